"""Points."""

from simulator.games.alphabeetles.firing import MULTIPLY, SCORE
from simulator.games.alphabeetles.state import MOST_POINTS
from simulator.kernels.bits import lowest_bit
from simulator.kernels.compiling import Record, inlined
from simulator.kernels.house import total_effect


@inlined
def winnings(rules: Record, points: int, double_winners: int, fired: int) -> int:
    """What a round's winner collects for `points` on the table, with the house rules that the win `fired`."""
    for _ in range(double_winners if rules.doubles_stack else min(double_winners, 1)):
        points = min(2 * points, MOST_POINTS)
    multipliers = fired & rules.house.having[MULTIPLY]
    while multipliers:
        points = min(points * rules.house.amounts[MULTIPLY, lowest_bit(multipliers)], MOST_POINTS)
        multipliers &= multipliers - 1
    return points + total_effect(rules.house, fired, SCORE)


@inlined
def score_change(rules: Record, table: Record, seat: int, points: int) -> int:
    """As much of `points` as a seat's score can take."""
    return points if rules.negative_scores else max(points, -table.scores[seat])


@inlined
def leaders(rules: Record, table: Record) -> int:
    """The set of seats with the highest score."""
    best, seats = table.scores[0], 0
    for seat in range(1, rules.players):
        best = max(best, table.scores[seat])
    for seat in range(rules.players):
        seats |= (table.scores[seat] == best) << seat
    return seats


@inlined
def best_rival_score(rules: Record, table: Record, seat: int) -> int:
    best = table.scores[1 if seat == 0 else 0]
    for other in range(rules.players):
        best = best if other == seat else max(best, table.scores[other])
    return best
