"""Who sits next, who is handed cards, and whose turn it is."""

from simulator.games.spelled_out.kernels.house_facts import EXTRA_TURN, SKIP_NEXT
from simulator.kernels.bits import has_bit
from simulator.kernels.compiling import Record, inlined


@inlined
def next_seat(setup: Record, seat: int) -> int:
    return seat + 1 if seat + 1 < setup.players else 0


@inlined
def is_out(board: Record, seat: int) -> bool:
    return has_bit(board.out, seat)


@inlined
def receiver_of(setup: Record, board: Record, move: Record) -> int:
    """Who would be handed the move's gifts."""
    return move.zone if move.zone != board.seat else next_seat(setup, board.seat)


@inlined
def _moves_again(setup: Record, board: Record, turn: Record) -> bool:
    """No turn limit holds once somebody is out, so an extra turn then needs a hand that has shrunk."""
    if not turn.fired & setup.house.having[EXTRA_TURN]:
        return False
    return board.out == 0 or 0 < board.hand_sizes[board.seat] < turn.held


@inlined
def next_mover(setup: Record, board: Record, turn: Record) -> tuple[int, bool]:
    """Whose turn follows, and whether play comes round to the starter on the way. Spends any lost turns."""
    seat = next_seat(setup, board.seat)
    if turn.fired & setup.house.having[SKIP_NEXT]:
        board.skipped |= 1 << seat
    if _moves_again(setup, board, turn):
        return board.seat, False
    lap_over = seat == board.first
    while has_bit(board.skipped, seat):
        board.skipped ^= 1 << seat
        seat = next_seat(setup, seat)
        lap_over |= seat == board.first
    return seat, lap_over
