"""The random streams of one game.

Each starts afresh from the round, or from the turn and its purpose. So two arms on one deal draw the same
numbers wherever they stand alike, even after a rule has used a number in one arm and not in the other.
"""

from simulator.kernels.chance import game_key, mix
from simulator.kernels.compiling import Record, inlined
from simulator.limits import MAX_PLAYERS

# A turn's first purposes are its decisions, numbered by their phase.
BLIND_PICK, FORGETTING, _PURPOSES = 3, 4, 5


@inlined
def set_keys(state: Record, seed: int, reseed: int, number: int) -> None:
    key = game_key(seed, number)
    state.cards_key, state.luck_key = mix(key, 0), mix(mix(key, 1), reseed)


@inlined
def round_stream(state: Record) -> Record:
    """Starts a round's luck, and gives the stream for its capital and shuffle."""
    state.round_luck = mix(state.luck_key, state.board.round)
    state.stream.state = mix(state.cards_key, state.board.round)
    return state.stream


@inlined
def turn_stream(state: Record, purpose: int) -> Record:
    board = state.board
    state.stream.state = mix(state.round_luck, (board.turn * MAX_PLAYERS + board.seat) * _PURPOSES + purpose)
    return state.stream


@inlined
def noticing_stream(state: Record) -> Record:
    """The same at each decision of a turn, so that what a player has overlooked stays overlooked."""
    state.stream.state = mix(mix(state.round_luck, -1), state.board.turn)
    return state.stream
