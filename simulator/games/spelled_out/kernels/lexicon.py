"""The words of a table, indexed so that a few operations on blocks find every word that a hand can make.

Entries of one length fill whole blocks of 512. A set's blocks lie together, so that the processor fetches the
next while a search reads this one. The sets follow each other in this order, and each is known by its start:

    known[seat]            the seat knows the word
    over[copies][letter]   the word has more than `copies` of the letter
    at[place][letter]      the word has the letter at that place
    short[bundle][copies]  the word has more of one of a few letters than these copies of each

The last save time: a hand is checked with one set for each bundle of two or three letters, not one a letter.

Where all seats know the same words, short words are dealt round their blocks, so that a bot that wants only a
few need read only a block or two. Few long words are ever legal, so their groups are read whole. They are put
in blocks that share a letter, which a player who lacks it skips.
"""

from bisect import bisect_left
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from simulator.games.spelled_out.kernels.state import ENTRY, HEAD, LEXICON, NO_LETTER
from simulator.kernels.blocks import BLOCK_BITS, LANES, Block, empty_blocks, load_block_after
from simulator.kernels.compiling import Array, Record, array_view, inlined
from simulator.kernels.lanes import look_up
from simulator.kernels.records import prefetch
from simulator.kernels.refs import follower, int32s, int64s, ref_to
from simulator.limits import MAX_PLAYERS, MAX_WORD_CARDS
from simulator.wordplay.words.spelling import Spellings, spell
from simulator.wordplay.words.wordlist import WordList

_entries = follower(ENTRY, spacing=HEAD)
_LONG = MAX_WORD_CARDS // HEAD  # the room that a long word takes
_LONGEST_DEALT = 6
_MOST_SETS, _MOST_BLOCKS = 64, 2**15  # for one bundle


@dataclass(frozen=True, eq=False)
class Lexicon:
    record: np.void
    sets: np.ndarray
    arrays: tuple[np.ndarray, ...]  # the others that the record refers to
    spellings: Spellings
    faces: tuple[str, ...]
    word_of: np.ndarray  # for each entry, its place in spellings.words; -1 where a block is padded
    entry_of: np.ndarray  # for each spelling
    spelling_of: np.ndarray  # for each entry
    _spelled: dict[int, tuple[str, ...]] = field(default_factory=dict)  # a Python bot may read every move

    def spelling(self, entry: int) -> tuple[str, ...]:
        if entry not in self._spelled:
            row = self.spelling_of[entry]
            letters = self.spellings.letters[row, : self.spellings.length[row]].tolist()
            self._spelled[entry] = tuple([self.faces[letter] for letter in letters])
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

    in_word = np.arange(spellings.letters.shape[1]) < spellings.length[:, None]
    letter_sets = np.bitwise_or.reduce(np.int64(1) << spellings.letters, axis=1, where=in_word)
    if (spellings.known_by == spellings.known_by[:1]).all():
        record["longest_dealt"] = _LONGEST_DEALT
    entry_of = np.empty(len(spellings.length), np.int64)
    for length in np.flatnonzero(blocks):
        (alike,), first = np.nonzero(spellings.length == length), record["first_block"][length] * BLOCK_BITS
        places = np.arange(len(alike))
        if length <= record["longest_dealt"]:
            places = places % blocks[length] * BLOCK_BITS + places // blocks[length]
        elif record["longest_dealt"]:
            alike = alike[_by_shared_letter(letter_sets[alike], len(faces))]
        else:  # words that more seats know come first, so a child's search stops before the expert's words
            alike = alike[np.argsort(~np.bitwise_count(spellings.known_by[alike]), kind="stable")]
        entry_of[alike] = first + places
    shared = np.full(blocks.sum(), -1, np.int64)
    np.bitwise_and.at(shared, entry_of // BLOCK_BITS, letter_sets)

    spelling_of, word_of = np.full((2, blocks.sum() * BLOCK_BITS), -1)
    spelling_of[entry_of], word_of[entry_of] = np.arange(len(entry_of)), spellings.word
    twins = np.zeros(len(word_of), np.int32)
    twins[entry_of] = entry_of[_next_spelling(spellings.word)]
    record["has_twins"] = (twins[entry_of] != entry_of).any()
    record["first_long"] = record["first_block"][HEAD + 1] * BLOCK_BITS
    arrays = {
        "letters": _letters(spellings, entry_of, len(word_of), record["first_long"]),
        "lengths": np.repeat(np.arange(len(blocks), dtype=np.int32), blocks),
        "shared_letters": shared,
        "twins": twins,
    }
    sets = _index(record, spellings, entry_of)
    for name, array in {**arrays, "sets": sets}.items():
        record[name] = ref_to(array)
    return Lexicon(record, sets, tuple(arrays.values()), spellings, faces, word_of, entry_of, spelling_of)


def _by_shared_letter(letter_sets: np.ndarray, faces: int) -> np.ndarray:
    """An order in which whole blocks of words have a letter in common, and as rare a one as may be."""
    having = letter_sets >> np.arange(faces)[:, None] & 1 == 1
    turn = np.full(len(letter_sets), faces)
    for rank, letter in enumerate(np.argsort(having.sum(axis=1), kind="stable")):
        (left,) = np.nonzero(having[letter] & (turn == faces))
        turn[left[: len(left) // BLOCK_BITS * BLOCK_BITS]] = rank
    return np.argsort(turn, kind="stable")


def _letters(spellings: Spellings, entry_of: np.ndarray, entries: int, first_long: int) -> np.ndarray:
    """The short words, which most games keep to, are packed so that they stay in the processor's cache."""
    letters, width = np.full((entries + 1, MAX_WORD_CARDS), NO_LETTER, np.uint8), spellings.letters.shape[1]
    in_word = np.arange(width) < spellings.length[:, None]
    letters[entry_of, :width] = np.where(in_word, spellings.letters, NO_LETTER)
    return np.concatenate([letters[:first_long, :HEAD].ravel(), letters[first_long:].ravel()]).view(np.int64)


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
    stride = record["first_block"][-1] | 1  # odd, to spread the sets over the cache
    record["stride"] = stride * LANES

    first_short = first_at + record["longest"] * faces
    spelled = np.arange(copies.shape[1]) < spellings.length[:, None]
    for count in range(record["most_copies"]):
        record["most_needed"][spellings.letters[spelled & (copies == count)]] = count + 1
    bundles = _bundles(record["most_needed"][:faces] + 1, min(_MOST_SETS, _MOST_BLOCKS // stride))
    short_sets = sum((record["most_needed"][bundle] + 1).prod() for bundle in bundles)

    sets = empty_blocks((first_short + short_sets) * stride)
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
    _index_bundles(record, sets.reshape(-1, stride * LANES), bundles, first_short)
    return sets


def _bundles(counts: np.ndarray, most_sets: int) -> list[list[int]]:
    """Each letter can be held in so many `counts` that matter, and a bundle needs a set for every mix."""
    bundles: list[list[int]] = []
    for letter in np.argsort(counts, kind="stable").tolist():
        if not bundles or counts[bundles[-1]].prod() * counts[letter] > most_sets:
            bundles.append([])
        bundles[-1].append(letter)
    return bundles


def _index_bundles(record: np.void, sets: np.ndarray, bundles: list[list[int]], first: int) -> None:
    record["bundle_pairs"] = -(-len(bundles) // 2)
    # Bundles are read in pairs, so an odd one is followed by the empty set.
    firsts = record["no_cards"]["too_many"]
    firsts[:] = (MAX_PLAYERS + record["most_copies"] * record["faces"]) * record["stride"]
    for number, bundle in enumerate(bundles):
        firsts[number], mixes = first * record["stride"], 1
        for letter in bundle:
            record["bundle"][letter], record["step"][letter] = number, mixes * record["stride"]
            for copies in range(record["most_needed"][letter], -1, -1):
                start = first + copies * mixes
                too_many = sets[MAX_PLAYERS + copies * record["faces"] + letter]
                np.bitwise_or(sets[first : first + mixes], too_many, out=sets[start : start + mixes])
            mixes *= record["most_needed"][letter] + 1
        first += mixes


@array_view
def letters_of(lexicon: Record, entry: int) -> Array:
    return _entries(lexicon.letters)[entry + max(entry - lexicon.first_long, 0) * (_LONG - 1)].letters


@inlined
def heads_of(lexicon: Record, entries: Block) -> Block:
    """The letters of words no longer than HEAD, a lane each."""
    return look_up(int64s(lexicon.letters), entries)


@inlined
def expect(lexicon: Record, entry: int) -> None:
    """Starts to fetch such a word. Waiting for each in turn would be the largest cost of weighing words."""
    prefetch(_entries(lexicon.letters), entry)


@inlined
def length_of(lexicon: Record, entry: int) -> int:
    return int32s(lexicon.lengths)[entry // BLOCK_BITS]


@inlined
def shared_letters(lexicon: Record, start: int) -> int:
    return int64s(lexicon.shared_letters)[start]


@inlined
def twin_of(lexicon: Record, entry: int) -> int:
    return int32s(lexicon.twins)[entry] if lexicon.has_twins else entry


@inlined
def known_to(lexicon: Record, seat: int) -> int:
    """The set of words that the seat knows."""
    return seat * lexicon.stride


@inlined
def over(lexicon: Record, copies: int, letter: int) -> int:
    """The set of words with more than `copies` of `letter`."""
    return (MAX_PLAYERS + min(copies, lexicon.most_copies) * lexicon.faces + letter) * lexicon.stride


@inlined
def at(lexicon: Record, place: int, letter: int) -> int:
    """The set of words with `letter` at `place`."""
    return (MAX_PLAYERS + (lexicon.most_copies + 1 + place) * lexicon.faces + letter) * lexicon.stride


@inlined
def blocks_apart(lexicon: Record, places: int) -> int:
    """From the set of words with a letter at some place, to the set with it so many `places` later."""
    return places * lexicon.faces * (lexicon.stride // LANES)


@inlined
def block_start(lexicon: Record, length: int, block: int) -> int:
    """Where a block of words of one length lies within every set."""
    return lexicon.first_block[length] + block


@inlined
def words(lexicon: Record, start: int, word_set: int) -> Array:
    """The block of a set that lies at `start`."""
    return load_block_after(int64s(lexicon.sets), start, word_set)
