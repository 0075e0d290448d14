"""Picks a typical and an extreme deal as the games stream past. Chunk edges play no part."""

from dataclasses import dataclass

import numpy as np

from analyses.statistics.tally import Chunk, parted
from simulator.games.game import Setup
from strategies.match import Match

_POOL = 2000  # the first so many candidates, among which the typical deal is sought


@dataclass(frozen=True)
class Examples:
    """Game numbers. Twins are deals on which two arms parted; otherwise they are games of the last arm."""

    twins: bool
    typical: int  # of about median length, in both arms for twins
    extreme: int | None  # the largest change in length, or the longest game; None if there is no second deal


def same_deals(one: Match, other: Match) -> bool:
    """Arms that differ in players or cards share seeds, but their games are not twins."""

    def dealt(setup: Setup) -> tuple[object, ...]:
        return (
            setup.players,
            [card.name for card in setup.deck.cards],
            [card.name for card in setup.roles.cards],
        )

    return dealt(one.setup) == dealt(other.setup)


class ExampleFinder:
    """Watches one arm for its own games, or two for twins."""

    def __init__(self, *arms: str) -> None:
        self._arms = arms
        self._pool = np.empty((0, 1 + len(arms)), np.int64)  # a game's number, then its turns in each arm
        self._extreme = (-1, 0)  # how extreme, and the game's number

    def add(self, chunk: Chunk) -> None:
        rows = [chunk[arm] for arm in self._arms]
        games = np.column_stack([rows[0]["number"], *(arm["turns"] for arm in rows)]).astype(np.int64)
        if len(rows) == 2:
            games = games[parted(*rows)]
        if not len(games):
            return
        self._pool = np.concatenate([self._pool, games[: _POOL - len(self._pool)]])
        sizes = np.abs(games[:, 2] - games[:, 1]) if len(rows) == 2 else games[:, 1]
        if sizes.max() > self._extreme[0]:
            self._extreme = int(sizes.max()), int(games[sizes.argmax(), 0])

    def found(self) -> Examples | None:
        twins, extreme = len(self._arms) == 2, self._extreme[1]
        others = self._pool[self._pool[:, 0] != extreme]
        if not len(others):
            return Examples(twins, extreme, None) if len(self._pool) else None
        distances = np.abs(others[:, 1:] - np.median(self._pool[:, 1:], axis=0)).sum(axis=1)
        return Examples(twins, int(others[distances.argmin(), 0]), extreme)
