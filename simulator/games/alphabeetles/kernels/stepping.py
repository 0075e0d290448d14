"""The compiled steps by which Python plays one game. Games between compiled bots never need them.

Each takes its records as arrays of one.
"""

from simulator.games.alphabeetles.kernels import moves, rounds, rules
from simulator.games.alphabeetles.kernels.piles import draw_cards, empty_hands
from simulator.games.alphabeetles.kernels.state import PLAYING, TURN
from simulator.kernels.compiling import Array, entry


@entry
def start_game(states: Array, seed: int, reseed: int, number: int) -> None:
    rounds.start_game(states[0], seed, reseed, number)


@entry
def next_round(setups: Array, states: Array) -> None:
    rounds.next_round(setups[0], states[0])


@entry
def list_moves(setups: Array, states: Array, codes: Array, overlooked: int) -> int:
    """Fills the menu, writes its moves out, and tells how many there are."""
    state = states[0]
    moves.list_moves(setups[0], state.board, state.hands[state.board.seat], state.menu, overlooked)
    for rank in range(state.menu.size):
        codes[rank] = moves.move_at(state.menu, rank)
    return state.menu.size


@entry
def make_move(setups: Array, states: Array, move: int) -> bool:
    """Tells whether the move ended the round, which is then scored."""
    setup, state = setups[0], states[0]
    rules.make_move(setup, state, move)
    if state.board.ending != PLAYING:
        rounds.end_round(setup, state)
    return state.board.ending != PLAYING


@entry
def deal_again(setups: Array, states: Array, sizes: Array) -> None:
    """Deals hands of these sizes from the top of the deck, in place of those held."""
    setup, state = setups[0], states[0]
    empty_hands(setup, state)
    for seat in range(setup.players):
        draw_cards(setup, state, seat, sizes[seat])


@entry
def arrange(setups: Array, states: Array, capital: int, starter: int) -> None:
    state = states[0]
    state.board.starter, state.board.phase, state.tally.row.first = starter, TURN, starter + 1
    rounds.turn_up(setups[0], state.board, capital)
