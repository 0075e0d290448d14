"""The moves that a player with limits does not think of. To the rules, that player cannot make them."""

from simulator.games.spelled_out.house import EDIT, REBUILD
from simulator.games.spelled_out.kernels.state import CERTAIN
from simulator.kernels.bits import count_bits
from simulator.kernels.chance import mix
from simulator.kernels.compiling import Record, inlined


@inlined
def misses_group(sight: Record, move: Record) -> bool:
    return move.length > sight.word_limit or (sight.stuck != 0 and move.kind != REBUILD)


@inlined
def misses_word(sight: Record, move: Record, laid: int) -> bool:
    """A word that does not come to mind is overlooked for the whole turn, in every zone."""
    too_many_cards = (move.kind == EDIT) & (count_bits(laid) > sight.edit_limit)
    return too_many_cards | (mix(sight.key, move.entry) & (CERTAIN - 1) < sight.overlooks)
