"""The streams of chance in one game: the set-up's, each player's luck, and the bots' own."""

from random import Random
from typing import Any

MASK = 2**64 - 1


class Stream(Random):
    """Seeds itself when it is first used, since seeding takes as long as ten moves and many streams idle.

    From then on it is a plain `Random`, and costs nothing extra.
    """

    gauss_next = None

    def __init__(self, key: int) -> None:
        self._key = key

    def random(self) -> float:
        return Random.random(_woken(self))

    def getrandbits(self, k: int, /) -> int:
        return Random.getrandbits(_woken(self), k)


def _woken(stream: Any) -> Random:
    if type(stream) is Stream:  # a caller may hold on to the method above
        stream.__class__ = Random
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
