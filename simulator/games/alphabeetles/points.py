"""Points."""

from simulator.games.alphabeetles.house_facts import MULTIPLY, SCORE
from simulator.games.alphabeetles.state import MOST_POINTS
from simulator.kernels.bits import lowest_bit
from simulator.kernels.compiling import Record, inlined
from simulator.kernels.house import total_effect


@inlined
def winnings(setup: Record, points: int, double_winners: int, fired: int) -> int:
    """What a round's winner collects for `points` on the board, with the house rules that the win `fired`."""
    for _ in range(double_winners if setup.doubles_stack else min(double_winners, 1)):
        points = min(2 * points, MOST_POINTS)
    multipliers = fired & setup.house.having[MULTIPLY]
    while multipliers:
        points = min(points * setup.house.amounts[MULTIPLY, lowest_bit(multipliers)], MOST_POINTS)
        multipliers &= multipliers - 1
    return points + total_effect(setup.house, fired, SCORE)


@inlined
def score_change(setup: Record, board: Record, seat: int, points: int) -> int:
    """As much of `points` as a seat's score can take."""
    return points if setup.negative_scores else max(points, -board.scores[seat])


@inlined
def leaders(setup: Record, board: Record) -> int:
    """The set of seats with the highest score."""
    best, seats = board.scores[0], 0
    for seat in range(1, setup.players):
        best = max(best, board.scores[seat])
    for seat in range(setup.players):
        seats |= (board.scores[seat] == best) << seat
    return seats


@inlined
def best_rival_score(setup: Record, board: Record, seat: int) -> int:
    best = board.scores[1 if seat == 0 else 0]
    for other in range(setup.players):
        best = best if other == seat else max(best, board.scores[other])
    return best
