"""The stock: the cards that were not dealt. It lies in `state.deck` as a ring, from the place `stock_top`."""

from simulator.games.spelled_out.house import PASS
from simulator.games.spelled_out.kernels.hands import add_card
from simulator.games.spelled_out.kernels.house_facts import DRAW, NEXT_DRAWS
from simulator.games.spelled_out.kernels.seating import is_out, next_seat
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.house import total_effect


@kernel
def _draw(setup: Record, state: Record, seat: int, count: int) -> None:
    """From the top, while the stock lasts."""
    board, turn = state.board, state.turn
    for _ in range(min(count, board.stock_size)):
        card = state.deck[state.stock_top]
        state.stock_top = (state.stock_top + 1) % setup.cards
        board.stock_size -= 1
        add_card(setup, state.hands[seat], card)
        board.hand_sizes[seat] += 1
        turn.drawn_cards[turn.drawn], turn.drawn_by[turn.drawn] = card, seat
        turn.drawn += 1


@inlined
def _put_under(setup: Record, state: Record, card: int) -> None:
    state.deck[(state.stock_top + state.board.stock_size) % setup.cards] = card
    state.board.stock_size += 1


@inlined
def _own_draws(setup: Record, move: Record, fired: int) -> int:
    return (setup.pass_draws if move.kind == PASS else 0) + total_effect(setup.house, fired, DRAW)


@inlined
def next_draws(setup: Record, board: Record, fired: int) -> int:
    return 0 if is_out(board, next_seat(setup, board.seat)) else total_effect(setup.house, fired, NEXT_DRAWS)


@kernel
def make_draws(setup: Record, state: Record) -> None:
    """All that a turn draws, once the mover has parted with what they owe."""
    board, turn = state.board, state.turn
    _draw(setup, state, board.seat, turn.trades)
    for place in range(turn.parted - turn.trades, turn.parted):
        _put_under(setup, state, turn.parted_with[place])
    _draw(setup, state, board.seat, _own_draws(setup, turn.move, turn.fired))
    _draw(setup, state, next_seat(setup, board.seat), next_draws(setup, board, turn.fired))
    if setup.refill:
        _draw(setup, state, board.seat, board.dealt[board.seat] - board.hand_sizes[board.seat])


@kernel
def stays_empty(setup: Record, board: Record, move: Record, fired: int) -> bool:
    """Whether a hand that this move empties is still empty after `make_draws`."""
    if _own_draws(setup, move, fired):
        return board.stock_size == 0
    return not setup.refill or board.stock_size <= next_draws(setup, board, fired)
