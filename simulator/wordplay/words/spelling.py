"""Words as rows of cards. With cards of several letters, a word can have several spellings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np

from simulator.errors import BadInput
from simulator.limits import MAX_SPELLINGS, MAX_WORD_CARDS
from simulator.wordplay.words.wordlist import WordList

# For each number of letters that a face has: the face that begins at each place in a text, or -1.
_Fitting = dict[int, np.ndarray]


@dataclass(frozen=True)
class Spellings:
    """Every way to spell a table's words in `faces`. One word's spellings are neighbours."""

    words: tuple[str, ...]  # sorted; all that any seat knows, spellable or not
    word: np.ndarray  # for each spelling, its place in `words`
    length: np.ndarray  # in cards
    letters: np.ndarray  # (spellings, longest) indices into `faces`, padded with zeros
    known_by: np.ndarray  # bit S is set if seat S (from 0) knows it


def spell(vocabularies: tuple[WordList, ...], faces: tuple[str, ...]) -> Spellings:
    words, knows, (word, length, letters) = _spell_together(frozenset(vocabularies), faces)
    known_by = np.zeros(len(words), np.int64)
    for seat, own in enumerate(vocabularies):
        known_by[knows[own]] |= 1 << seat
    return Spellings(words, word, length, letters, known_by[word])


@lru_cache(maxsize=8)
def _spell_together(
    lists: frozenset[WordList], faces: tuple[str, ...]
) -> tuple[tuple[str, ...], dict[WordList, np.ndarray], tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """What does not depend on who sits where: a tournament seats the same lists in every order."""
    # Each list is sorted already, which the sort makes use of.
    words = tuple(sorted(dict.fromkeys(chain.from_iterable(each.words for each in lists))))
    knows = {
        each: np.fromiter(map(each.known.__contains__, words), bool)
        if len(each.words) < len(words)
        else np.ones(len(words), bool)
        for each in lists
    }
    return words, knows, _spell_all(words, faces)


def _spell_all(words: Sequence[str], faces: Sequence[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """All the words at once, as one text. Spellings are counted before any is written out."""
    sizes = np.fromiter(map(len, words), np.int64, len(words))
    ends = np.cumsum(sizes + 1) - 1
    fitting = _fitting("\n".join(words) + "\n", faces)
    ways = _ways_to_finish(fitting, ends, sizes)
    counts = ways[ends - sizes]
    if counts.sum() > MAX_SPELLINGS:
        raise BadInput(
            f"The cards spell these words in more than {MAX_SPELLINGS:,} ways. "
            "Use a shorter word list, or fewer cards of several letters."
        )
    word = np.repeat(np.arange(len(words)), counts)
    rank = np.arange(len(word)) - (np.cumsum(counts) - counts)[word]  # among its own word's spellings
    length = np.zeros(len(word), np.int64)
    letters = np.zeros((len(word), sizes[word].max(initial=1)), np.uint8)
    going, at = np.arange(len(word)), (ends - sizes)[word]
    for place in range(letters.shape[1]):
        letters[going, place], at, rank = _next_cards(fitting, ways, at, rank)
        length[going] += 1
        unfinished = at < ends[word[going]]
        going, at, rank = going[unfinished], at[unfinished], rank[unfinished]
    return word, length, np.ascontiguousarray(letters[:, : length.max(initial=1)])


def _fitting(text: str, faces: Sequence[str]) -> _Fitting:
    spare = max(map(len, faces), default=1)  # so that looking ahead never runs off the end
    codes = np.frombuffer((text + "\n" * spare).encode("utf-32-le"), np.uint32)
    fitting = {size: np.full(len(codes), -1, np.int16) for size in sorted({1, *map(len, faces)})}
    for index, face in enumerate(faces):
        places = np.flatnonzero(codes == ord(face[0]))
        for offset, letter in enumerate(face[1:], 1):
            places = places[codes[places + offset] == ord(letter)]
        fitting[len(face)][places] = index
    return fitting


def _ways_to_finish(fitting: _Fitting, ends: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """For each place in the text, how many rows of cards spell the rest of its word."""
    ways = np.zeros(len(fitting[1]), np.int32)
    ways[ends] = 1
    for left in range(1, min(sizes.max(initial=0), MAX_WORD_CARDS) + 1):
        at = ends[sizes >= left] - left
        total = sum(ways[at + size] * (face[at] >= 0) for size, face in fitting.items())
        ways[at] = np.minimum(total, MAX_SPELLINGS + 1)
    return ways


def _next_cards(
    fitting: _Fitting, ways: np.ndarray, at: np.ndarray, rank: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The first card of the rank-th way to finish from each place, then the place and rank after it."""
    card, after, open_ = np.zeros(len(at), np.int16), at, np.ones(len(at), bool)
    for size, face in fitting.items():
        through = ways[at + size] * (face[at] >= 0)
        taken = open_ & (rank < through)
        open_ &= ~taken
        card, after, rank = np.where(taken, face[at], card), after + size * taken, rank - through * open_
    return card, after, rank
