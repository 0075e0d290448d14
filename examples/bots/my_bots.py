"""Two bots in plain Python. Both play either game:

simulate --bots examples/bots/my_bots.py:Longest,casual,casual
simulate tournament --games 200 --bots examples/bots/my_bots.py:VowelKeeper,random,casual
"""

from collections.abc import Sequence
from typing import Any

from numpy.random import Generator

VOWELS = frozenset("aeiou")


class Longest:
    """Makes the longest word that it can."""

    def choose(self, view: Any, moves: Sequence[Any], rng: Generator) -> Any:
        return max(moves, key=lambda move: len(move.word or ""))


class VowelKeeper:
    """Glances at a few moves, makes the word with the fewest vowels, and discards consonants first."""

    glances = 12

    def choose(self, view: Any, moves: Sequence[Any], rng: Generator) -> Any:
        # A move is built only when it is looked at, so a sample is much quicker than a loop over them all.
        seen = [moves[rank] for rank in rng.integers(len(moves), size=self.glances)]
        return min(seen, key=lambda move: (move.word is None, vowel_share(move.word or "")))

    def discard(self, view: Any, count: int, rng: Generator) -> list[Any]:
        return sorted(view.hand, key=lambda card: card.letter in VOWELS)[:count]


def vowel_share(word: str) -> float:
    return sum(letter in VOWELS for letter in word) / max(len(word), 1)
