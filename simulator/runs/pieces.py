"""How a stage is cut up. Nothing here depends on the workers or on a clock.

A chunk is the same games of every arm, and is what a study is handed. A piece is part of one arm's
share of a chunk, and is what a worker is asked to play.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from simulator.metrics import Rows

_MOST_CHUNK_GAMES = 200_000  # over all arms, so that a wide sweep needs no more memory than a narrow one
_TAPER = 4  # near the end, a piece is at most this fraction of what is left
_SMALLEST_FRACTION = 8  # of an arm's usual piece


@dataclass(frozen=True)
class Piece:
    arm: str
    start: int
    stop: int

    def cut_into(self, parts: int) -> list["Piece"]:
        edges = sorted({self.start + (self.stop - self.start) * part // parts for part in range(parts + 1)})
        return [Piece(self.arm, start, stop) for start, stop in pairwise(edges)]


@dataclass(frozen=True)
class Cutting:
    sizes: Mapping[str, int]  # arm -> games in a piece
    games: int
    saved: int = 0  # a chunk ends where the saved games do, since the study may want no more than those
    first: int = 0

    def chunks(self) -> Iterator[tuple[int, int]]:
        step = max(min(max(self.sizes.values()), _MOST_CHUNK_GAMES // len(self.sizes)), 1)
        for start in range(self.first, self.games, step):
            stop = min(start + step, self.games)
            yield from pairwise((start, self.saved, stop) if start < self.saved < stop else (start, stop))

    def pieces(self, arm: str, start: int, stop: int, left: int) -> Iterator[Piece]:
        """`left` counts the stage's games from here on. Pieces shrink with it, so workers finish together."""
        usual = self.sizes[arm]
        while start < stop:
            size = max(min(usual, left // _TAPER), usual // _SMALLEST_FRACTION, 1)
            parts = -((start - stop) // size)
            games = (stop - start) // parts
            yield Piece(arm, start, start + games)
            start, left = start + games, left - games


def joined(parts: Sequence[Rows]) -> Rows:
    if len(parts) == 1:
        return parts[0]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
