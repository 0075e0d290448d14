"""Words as rows of cards. With cards of several letters, a word can have several spellings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from simulator.errors import BadInput
from simulator.limits import MAX_WORD_CARDS, MAX_WORDS
from simulator.words.wordlist import WordList

_MAX_SPELLINGS = 4 * MAX_WORDS


@dataclass(frozen=True)
class Spellings:
    """Every way to spell a table's words in `faces`. One word's spellings are neighbours."""

    words: tuple[str, ...]  # sorted; all that any seat knows, spellable or not
    word: np.ndarray  # for each spelling, its place in `words`
    length: np.ndarray  # in cards
    letters: np.ndarray  # (spellings, longest) indices into `faces`, padded with zeros
    known_by: np.ndarray  # bit S is set if seat S (from 0) knows it


@lru_cache(maxsize=4)
def spell(vocabularies: tuple[WordList, ...], faces: tuple[str, ...]) -> Spellings:
    lists = list(dict.fromkeys(vocabularies))
    words = lists[0].words if len(lists) == 1 else tuple(sorted(set().union(*(each.known for each in lists))))
    known_by = np.zeros(len(words), np.int64)
    for each in lists:
        seats = sum(1 << seat for seat, own in enumerate(vocabularies) if own == each)
        known_by[[word in each.known for word in words] if len(lists) > 1 else slice(None)] |= seats

    places, rows = _spell_all(words, faces)
    length = np.fromiter(map(len, rows), np.int64, len(rows))
    longest = int(length.max(initial=1))
    letters = np.zeros((len(rows), longest), np.uint8)
    letters[np.arange(longest) < length[:, None]] = np.frombuffer(b"".join(rows), np.uint8)
    word = np.array(places, np.int64)
    return Spellings(words, word, length, letters, known_by[word])


def _spell_all(words: Sequence[str], faces: Sequence[str]) -> tuple[list[int], list[bytes]]:
    single = {ord(face): index for index, face in enumerate(faces) if len(face) == 1}
    alphabet = frozenset(map(chr, single))
    several = [face for face in faces if len(face) > 1]
    places: list[int] = []
    rows: list[bytes] = []
    for place, word in enumerate(words):
        if several and any(face in word for face in several):
            for row in spellings_of(word, faces):
                places.append(place)
                rows.append(row)
                if len(rows) > _MAX_SPELLINGS:
                    raise BadInput(
                        f"The cards spell these words in more than {_MAX_SPELLINGS:,} ways. "
                        "Use a shorter word list, or fewer cards of several letters."
                    )
        elif len(word) <= MAX_WORD_CARDS and alphabet.issuperset(word):
            places.append(place)
            rows.append(word.translate(single).encode("latin-1"))
    return places, rows


def spellings_of(word: str, faces: Sequence[str]) -> Iterator[bytes]:
    """Each way to write `word` in at most MAX_WORD_CARDS cards, as indices into `faces`."""
    # Knowing the fewest cards that finish the word from each place, the search never meets a dead end.
    fewest = [MAX_WORD_CARDS + 1] * len(word) + [0]
    fitting: list[list[tuple[int, int]]] = [[] for _ in word]
    for at in reversed(range(len(word))):
        fitting[at] = [
            (index, at + len(face)) for index, face in enumerate(faces) if word.startswith(face, at)
        ]
        fewest[at] = min((fewest[end] + 1 for _, end in fitting[at]), default=fewest[at])

    def extend(row: bytes, at: int) -> Iterator[bytes]:
        if at == len(word):
            yield row
            return
        for index, end in fitting[at]:
            if len(row) + 1 + fewest[end] <= MAX_WORD_CARDS:
                yield from extend(row + bytes([index]), end)

    return extend(b"", 0)
