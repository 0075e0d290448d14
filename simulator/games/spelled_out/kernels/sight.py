"""The moves that a player with limits does not think of. To the rules, that player cannot make them.

A word that does not come to mind is overlooked for the whole turn, in every zone. Each turn lays a ring of
random bits over the lexicon at a new `shift`, and a word is overlooked if its bit is set.
"""

from functools import cache, lru_cache

import numpy as np

from simulator.games.spelled_out.house import REBUILD
from simulator.kernels.blocks import LANES, Block
from simulator.kernels.compiling import Record, inlined
from simulator.kernels.lanes import load_lanes
from simulator.kernels.refs import int64s

RING_LANES = 2048


@cache
def _even_draws() -> np.ndarray:
    """A word keeps to one column, which has one draw from each equal part of 0 to 1, in a random order."""
    rng = np.random.RandomState(0)  # the one generator whose numbers NumPy never changes
    return (rng.random_sample((RING_LANES, 64)).argsort(axis=0) + rng.random_sample(64)) / RING_LANES


@lru_cache(maxsize=16)
def ring_of(overlooks: float) -> np.ndarray:
    """For a SIGHT's `overlooked`. Its start is repeated at its end, so that no block has to wrap round."""
    ring = np.packbits(_even_draws() < overlooks, bitorder="little").view("<i8")
    return np.concatenate([ring, ring[:LANES]])


@inlined
def overlooked_words(sight: Record, start: int) -> Block:
    return load_lanes(int64s(sight.overlooked), (sight.shift + start * LANES) & (RING_LANES - 1))


@inlined
def misses_group(sight: Record, move: Record) -> bool:
    return move.length > sight.word_limit or (sight.stuck != 0 and move.kind != REBUILD)


@inlined
def least_kept(setup: Record, sight: Record, move: Record) -> int:
    """How many old letters an edit must keep. Every other place takes a card."""
    return max(setup.must_keep, move.length - sight.edit_limit) if sight.limited else setup.must_keep
