"""The words of a table, indexed so that a few operations on blocks find every word that a hand can make.

Entries of one length fill whole blocks of 512. A set's blocks lie together, so that the processor fetches the
next while a search reads this one. The sets follow each other in this order, and each is known by its start:

    known[seat]            the seat knows the word
    over[copies][letter]   the word has more than `copies` of the letter
    at[place][letter]      the word has the letter at that place
"""

from bisect import bisect_left
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from simulator.games.spelled_out.state import ENTRY, LEXICON
from simulator.kernels.blocks import BLOCK_BITS, LANES, empty_blocks, load_block_after
from simulator.kernels.compiling import Array, Record, array_view, inlined
from simulator.kernels.records import prefetch
from simulator.kernels.refs import follower, int64s, ref_to
from simulator.limits import MAX_PLAYERS, MAX_WORD_CARDS
from simulator.wordplay.words.spelling import Spellings, spell
from simulator.wordplay.words.wordlist import WordList

_entries = follower(ENTRY)


@dataclass(frozen=True)
class Lexicon:
    record: np.void
    sets: np.ndarray
    entries: np.ndarray
    spellings: Spellings
    faces: tuple[str, ...]
    word_of: np.ndarray  # for each entry, its place in spellings.words; -1 where a block is padded
    entry_of: np.ndarray  # for each spelling
    _spelled: dict[int, tuple[str, ...]] = field(default_factory=dict)  # a Python bot may read every move

    def spelling(self, entry: int) -> tuple[str, ...]:
        if entry not in self._spelled:
            found = self.entries[entry]
            self._spelled[entry] = tuple(
                self.faces[each] for each in found["letters"][: found["length"]].tolist()
            )
        return self._spelled[entry]

    def entries_of(self, word: str) -> np.ndarray:
        """Empty, if nobody knows the word or the cards cannot spell it."""
        place = bisect_left(self.spellings.words, word)
        known = self.spellings.words[place : place + 1] == (word,)
        start, stop = np.searchsorted(self.spellings.word, [place, place + known])
        return self.entry_of[start:stop]

    @property
    def most_blocks(self) -> int:
        """The blocks of the commonest length."""
        return int(np.diff(self.record["first_block"]).max())


@lru_cache(maxsize=8)  # an audit takes turns among five
def build_lexicon(vocabularies: tuple[WordList, ...], faces: tuple[str, ...]) -> Lexicon:
    spellings = spell(vocabularies, faces)
    record = np.zeros(1, LEXICON)[0]
    blocks = -(-np.bincount(spellings.length, minlength=MAX_WORD_CARDS + 1) // BLOCK_BITS)
    record["first_block"][1:] = np.cumsum(blocks)
    record["faces"], record["longest"] = len(faces), spellings.length.max(initial=0)

    # Words that more seats know come first, so a child's search stops before the expert's words.
    order = np.lexsort((-np.bitwise_count(spellings.known_by).astype(int), spellings.length))
    lengths = spellings.length[order]
    entry_of = np.empty_like(order)
    rank = np.arange(len(order)) - np.searchsorted(lengths, lengths)
    entry_of[order] = record["first_block"][lengths] * BLOCK_BITS + rank

    entries = np.zeros(blocks.sum() * BLOCK_BITS, ENTRY)
    entries["letters"][entry_of, : spellings.letters.shape[1]] = spellings.letters
    entries["length"][entry_of] = spellings.length
    entries["twin"][entry_of] = entry_of[_next_spelling(spellings.word)]
    word_of = np.full(len(entries), -1)
    word_of[entry_of] = spellings.word
    sets = _index(record, spellings, entry_of)
    record["sets"], record["entries"] = ref_to(sets), ref_to(entries)
    return Lexicon(record, sets, entries, spellings, faces, word_of, entry_of)


def _next_spelling(word: np.ndarray) -> np.ndarray:
    following = np.arange(len(word)) + 1
    is_last = following == np.searchsorted(word, word, "right")
    return np.where(is_last, np.searchsorted(word, word), following)


def _earlier_copies(spellings: Spellings, faces: int) -> np.ndarray:
    """For each place of each spelling, how often its letter came before."""
    seen = np.zeros((len(spellings.word), faces), np.uint8)
    copies = np.zeros_like(spellings.letters)
    for place in range(copies.shape[1]):
        (reaching,) = np.nonzero(spellings.length > place)
        letters = spellings.letters[reaching, place]
        copies[reaching, place] = seen[reaching, letters]
        seen[reaching, letters] += 1
    return copies


def _index(record: np.void, spellings: Spellings, entry_of: np.ndarray) -> np.ndarray:
    faces = record["faces"]
    copies = _earlier_copies(spellings, faces)
    record["most_copies"] = int(copies.max(initial=0)) + 1
    first_at = MAX_PLAYERS + (record["most_copies"] + 1) * faces
    record["stride"] = stride = record["first_block"][-1] | 1  # odd, to spread the sets over the cache

    sets = empty_blocks((first_at + record["longest"] * faces) * stride)
    length = spellings.length
    block = entry_of // BLOCK_BITS - record["first_block"][length]
    lane = entry_of // 64
    bit = np.int64(1) << entry_of % 64

    def add(members: np.ndarray, set_number: np.ndarray | int) -> None:
        # No bit is added twice, so adding is OR-ing, and NumPy is much quicker at it.
        np.add.at(sets, lane[members] + set_number * stride * LANES, bit[members])

    for seat in range(MAX_PLAYERS):
        (known,) = np.nonzero(spellings.known_by >> seat & 1)
        add(known, seat)
        np.maximum.at(record["known_blocks"][seat], length[known], block[known] + 1)
    for place in range(copies.shape[1]):
        (reaching,) = np.nonzero(length > place)
        letters = spellings.letters[reaching, place].astype(int)
        add(reaching, MAX_PLAYERS + copies[reaching, place].astype(int) * faces + letters)
        add(reaching, first_at + place * faces + letters)
    return sets


@array_view
def letters_of(lexicon: Record, entry: int) -> Array:
    return _entries(lexicon.entries)[entry].letters


@inlined
def expect(lexicon: Record, entry: int) -> None:
    """Starts to fetch an entry. Waiting for each in turn would be the largest cost of weighing words."""
    prefetch(_entries(lexicon.entries)[entry])


@inlined
def length_of(lexicon: Record, entry: int) -> int:
    return _entries(lexicon.entries)[entry].length


@inlined
def twin_of(lexicon: Record, entry: int) -> int:
    return _entries(lexicon.entries)[entry].twin


@inlined
def known_to(lexicon: Record, seat: int) -> int:
    """The set of words that the seat knows."""
    return seat * lexicon.stride


@inlined
def over(lexicon: Record, copies: int, letter: int) -> int:
    """The set of words with more than `copies` of `letter`."""
    return (MAX_PLAYERS + min(copies, lexicon.most_copies) * lexicon.faces + letter) * lexicon.stride


@inlined
def over_one_more(lexicon: Record, over_set: int, letter: int) -> int:
    """From the set of words with more than some copies of `letter`, the set for one copy more."""
    return min(over_set + lexicon.faces * lexicon.stride, over(lexicon, lexicon.most_copies, letter))


@inlined
def at(lexicon: Record, place: int, letter: int) -> int:
    """The set of words with `letter` at `place`."""
    return (MAX_PLAYERS + (lexicon.most_copies + 1 + place) * lexicon.faces + letter) * lexicon.stride


@inlined
def block_start(lexicon: Record, length: int, block: int) -> int:
    """Where a block of words of one length lies within every set."""
    return lexicon.first_block[length] + block


@inlined
def words(lexicon: Record, start: int, word_set: int) -> Array:
    """The block of a set that lies at `start`."""
    return load_block_after(int64s(lexicon.sets), start, word_set)
