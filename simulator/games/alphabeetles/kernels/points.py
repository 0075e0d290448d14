"""Points."""

from simulator.games.alphabeetles.kernels.house_facts import MULTIPLY, SCORE
from simulator.games.alphabeetles.kernels.state import MINUS, MOST_POINTS, OWN_CARDS
from simulator.kernels.bits import lowest_bit
from simulator.kernels.compiling import Record, inlined
from simulator.kernels.house import total_effect


@inlined
def winners_share(setup: Record, board: Record, seat: int) -> tuple[int, int]:
    """What `seat` would collect by winning the round as it stands: for cards, and for their double-cards."""
    if setup.scoring == OWN_CARDS:
        return setup.card_points[board.capital] + board.own_points[seat], board.own_doubled[seat]
    return board.pot, board.doubled


@inlined
def losers_share(setup: Record, board: Record, seat: int) -> int:
    """What `seat` would collect if another won the round as it stands."""
    return board.own_points[seat] + board.own_doubled[seat] if setup.scoring == OWN_CARDS else 0


@inlined
def collects(setup: Record, face: int) -> bool:
    """Whether a claim that was made with this face is paid."""
    return face != MINUS or setup.minus_finish_collects


@inlined
def claimed_points(setup: Record, board: Record, fired: int) -> int:
    """What the claim's holder collects if it stands."""
    cards, doubled = winners_share(setup, board, board.claim)
    return winnings(setup, (cards + doubled) * collects(setup, board.claim_face), board.double_winners, fired)


@inlined
def doubled_up(setup: Record, points: int, double_winners: int) -> int:
    return min(points << min(double_winners, setup.most_doublings), MOST_POINTS)


@inlined
def winnings(setup: Record, points: int, double_winners: int, fired: int) -> int:
    """What a round's winner collects for `points` on the board, with the house rules that the win `fired`."""
    points = doubled_up(setup, points, double_winners)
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
def minus_takes(setup: Record, board: Record, target: int) -> int:
    points = min(board.pot, setup.minus_cap) if setup.minus_cap else board.pot
    return -score_change(setup, board, target, -points)


@inlined
def best_score(setup: Record, board: Record) -> int:
    best = board.scores[0]
    for seat in range(1, setup.players):
        best = max(best, board.scores[seat])
    return best


@inlined
def lowest_seat(setup: Record, board: Record) -> int:
    """The first of the seats with the lowest score."""
    lowest = 0
    for seat in range(1, setup.players):
        lowest = seat if board.scores[seat] < board.scores[lowest] else lowest
    return lowest


@inlined
def leaders(setup: Record, board: Record) -> int:
    """The set of seats with the highest score."""
    best, seats = best_score(setup, board), 0
    for seat in range(setup.players):
        seats |= (board.scores[seat] == best) << seat
    return seats


@inlined
def best_rival_score(setup: Record, board: Record, seat: int) -> int:
    best = board.scores[1 if seat == 0 else 0]
    for other in range(setup.players):
        best = best if other == seat else max(best, board.scores[other])
    return best
