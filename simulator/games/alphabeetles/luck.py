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
def set_keys(game: Record, seed: int, reseed: int, number: int) -> None:
    key = game_key(seed, number)
    game.cards_key, game.luck_key = mix(key, 0), mix(mix(key, 1), reseed)


@inlined
def round_stream(game: Record) -> Record:
    """Starts a round's luck, and gives the stream for its capital and shuffle."""
    game.round_luck = mix(game.luck_key, game.table.round)
    game.stream.state = mix(game.cards_key, game.table.round)
    return game.stream


@inlined
def turn_stream(game: Record, purpose: int) -> Record:
    table = game.table
    game.stream.state = mix(game.round_luck, (table.turn * MAX_PLAYERS + table.seat) * _PURPOSES + purpose)
    return game.stream
