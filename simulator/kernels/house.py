"""Reading the house-rule lookups from compiled code."""

from simulator.house_rules.vocabulary import LARGEST_COUNT
from simulator.kernels.bits import lowest_bit
from simulator.kernels.compiling import Record, inlined


@inlined
def accepting_count(house: Record, condition: int, count: int) -> int:
    return house.accepts[condition, min(count, LARGEST_COUNT)]


@inlined
def total_effect(house: Record, fired: int, effect: int) -> int:
    """The sum of one effect's amounts over the set of rules that fired."""
    total = 0
    fired &= house.having[effect]
    while fired:
        total += house.amounts[effect, lowest_bit(fired)]
        fired &= fired - 1
    return total
