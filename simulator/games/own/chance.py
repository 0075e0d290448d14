"""The streams of chance in one game: the set-up's, each player's luck, and the bots' own."""

from collections.abc import Sequence
from copy import copy
from functools import partial
from math import floor
from random import Random
from typing import Any

MASK = 2**64 - 1
_SMALL, _LARGEST_DECK = 2**20, 2000


class Luck(Random):
    """A `Random` whose commonest methods take under half the time. Their bias is below one in 10^9."""

    def randint(self, a: int, b: int) -> int:
        if type(a) is type(b) is int and 0 <= b - a < _SMALL:
            return a + floor(self.random() * (b - a + 1))
        return super().randint(a, b)

    def choice(self, seq: Any) -> Any:
        return seq[floor(self.random() * size)] if 0 < (size := len(seq)) < _SMALL else super().choice(seq)

    def shuffle(self, x: Any) -> None:
        if type(x) is not list:
            return super().shuffle(x)
        keys = iter(awake(self).random, None)
        return x.sort(key=partial(next, keys))  # next() ignores the card that it is given as a default

    def sample(self, population: Any, k: int, *, counts: Any = None) -> Any:
        if (
            counts is not None
            or type(population) not in (list, tuple, range)
            or not k <= len(population) <= 2 * k
        ):
            return super().sample(population, k, counts=counts)
        self.shuffle(pool := list(population))
        return pool[:k]


class Stream(Luck):
    """Seeds itself when it is first used, since seeding takes as long as ten moves and many streams idle.

    From then on it is a plain `Luck`, and costs nothing extra.
    """

    gauss_next = None

    def __init__(self, key: int) -> None:
        self._key = key

    def random(self) -> float:
        return Random.random(awake(self))

    def getrandbits(self, k: int, /) -> int:
        return Random.getrandbits(awake(self), k)


class _FromFloats(Luck):
    """Apart from `Tape`, since `Random` draws whole numbers from `random` only in a class without this."""

    def getrandbits(self, k: int, /) -> int:
        return Random(self.random()).getrandbits(k)


class Tape(_FromFloats):
    """Keeps what it draws and shuffles, so that a step can be played again with one thing changed."""

    gauss_next = None

    def __new__(cls, *_: Any) -> "Tape":
        return super().__new__(cls)

    def __init__(self, source: Random, given: Sequence[float] = ()) -> None:
        self._source, self._given = source, given
        self.drawn: list[float] = []
        self.shuffles: list[tuple[range, list[Any]]] = []  # each one's places in `drawn`, and its cards

    def random(self) -> float:
        at = len(self.drawn)
        self.drawn.append(self._given[at] if at < len(self._given) else self._source.random())
        return self.drawn[at]

    def shuffle(self, x: Any) -> None:
        start = len(self.drawn)
        for at in range(len(x) - 1, 0, -1):
            other = floor(self.random() * (at + 1))
            x[at], x[other] = x[other], x[at]
        self.shuffles.append((range(start, len(self.drawn)), x.tolist() if hasattr(x, "tolist") else list(x)))

    def sample(self, population: Any, k: int, *, counts: Any = None) -> Any:
        if not isinstance(population, Sequence) or counts or not 0 <= k <= len(population) <= _LARGEST_DECK:
            return Random.sample(self, population, k, counts=counts)
        self.shuffle(cards := list(population))
        return cards[:k]

    def rolls(self) -> list[int]:
        """The places in `drawn` that are no part of a shuffle."""
        return sorted(set(range(len(self.drawn))).difference(*(span for span, _ in self.shuffles)))

    def fork(self) -> "Tape":
        """Draws what this would, and leaves it to do so."""
        return Tape(copy(self._source), self._given)


def awake(stream: Any) -> Random:
    """Seeded, so that a method taken from it is the quick one."""
    if type(stream) is Stream:  # a caller may hold on to the method above
        stream.__class__ = Luck  # type: ignore[assignment]
        stream.seed(stream._key)
    return stream


def used(stream: Random) -> bool:
    return type(stream) is not Stream


def scrambled(number: int) -> int:
    """SplitMix64's step, so that neighbouring numbers give unrelated ones."""
    number = (number + 1) * 0x9E3779B97F4A7C15 & MASK
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9 & MASK
    number = (number ^ number >> 27) * 0x94D049BB133111EB & MASK
    return number ^ number >> 31
