"""Teams. A side is a team or, where there are none, one player: `setup.sides[seat]` is its set of seats."""

from simulator.kernels.bits import has_bit, lowest_bit
from simulator.kernels.compiling import Array, Record, inlined, kernel


@inlined
def same_side(setup: Record, seat: int, other: int) -> bool:
    return has_bit(setup.sides[seat], other)


@inlined
def with_teammates(setup: Record, seats: int) -> int:
    everyone = 0
    while seats:
        everyone |= setup.sides[lowest_bit(seats)]
        seats &= seats - 1
    return everyone


@inlined
def is_one_side(setup: Record, seats: int) -> bool:
    return seats != 0 and seats == setup.sides[lowest_bit(seats)]


@kernel
def side_total(setup: Record, seat: int, counts: Array) -> int:
    total = 0
    for other in range(setup.players):
        total += counts[other] if same_side(setup, seat, other) else 0
    return total


@kernel
def lowest_and_highest(setup: Record, counts: Array) -> tuple[int, int]:
    """From a count for each seat: the sides that have the lowest, and those that have the highest."""
    least = most = counts[0]
    for seat in range(setup.players):
        least, most = min(least, counts[seat]), max(most, counts[seat])
    lowest = highest = 0
    for seat in range(setup.players):
        lowest |= setup.sides[seat] if counts[seat] == least else 0
        highest |= setup.sides[seat] if counts[seat] == most else 0
    return lowest, highest
