"""How rare letters and words are. Rare letters decide most scores, so most words need never be weighed.

Rarity is counted in hundredths. A word's is the sum of its letters', and its level is that over STEP.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from simulator.games.spelled_out.kernels.lexicon import Lexicon
from simulator.kernels.blocks import BLOCK_BITS, LANES, empty_blocks
from simulator.limits import MAX_WORD_CARDS

LEVELS, STEP = 96, 16
_SHORT_WORD = 5


@dataclass(frozen=True)
class Rarity:
    letters: np.ndarray
    rare_words: np.ndarray  # for each level, the set of words that reach it, laid out like the lexicon's
    rarest: np.ndarray  # for each length, the highest rarity of a word


@lru_cache(maxsize=16)
def rarity_of(lexicon: Lexicon, seat: int) -> Rarity:
    """A letter's is the log of the commonest letter's count over its own, in the seat's short words."""
    spellings = lexicon.spellings
    known = (spellings.known_by >> seat & 1).astype(bool)
    short = known & (spellings.length <= _SHORT_WORD)
    chosen = short if short.any() else known
    in_word = np.arange(spellings.letters.shape[1]) < spellings.length[:, None]
    counts = np.bincount(spellings.letters[in_word & chosen[:, None]], minlength=len(lexicon.faces)) + 1
    letters = np.round(100 * np.log(counts.max() / counts)).astype(np.int32)

    words = (letters[spellings.letters] * in_word).sum(axis=1)
    rarest = np.zeros(MAX_WORD_CARDS + 1, np.int64)
    np.maximum.at(rarest, spellings.length[known], words[known])
    stride = lexicon.record["stride"] // LANES
    levels, rare_words = np.zeros(stride * BLOCK_BITS, np.uint8), empty_blocks(LEVELS * stride)
    levels[lexicon.entry_of] = np.minimum(words // STEP, LEVELS - 1)
    for level, lanes in enumerate(rare_words.reshape(LEVELS, stride * LANES)):
        lanes[:] = np.packbits(levels >= level, bitorder="little").view("<i8")
    return Rarity(letters, rare_words, rarest)
