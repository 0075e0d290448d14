"""The first deals of an arm, played again with other luck for the players."""

from dataclasses import replace

import numpy as np

from simulator.metrics import Rows
from simulator.runs.runner import Runner
from strategies.match import Match

MOST_REPLAYS = 10_000
_KEPT = ("first", "winners", "course")


def with_other_luck(match: Match) -> Match:
    return replace(match, dealing=replace(match.dealing, reseed=1, track_cards=False))


class FirstGames:
    """Keeps how an arm's first games went, so that only their replays need be played."""

    def __init__(self) -> None:
        self.games = 0
        self._parts: list[Rows] = []

    def add(self, rows: Rows) -> None:
        if room := MOST_REPLAYS - self.games:
            self._parts.append({name: rows[name][:room].copy() for name in _KEPT})
            self.games += len(self._parts[-1]["winners"])

    def replay(self, runner: Runner, stage: str, arm: str, match: Match, games: int) -> tuple[Rows, Rows]:
        """So many of the games as they went, and as they go in `match`."""
        again = FirstGames()
        for chunk in runner.play(stage, {arm: match}, games):
            again.add(chunk[arm])
        return self._rows(games), again._rows(games)

    def _rows(self, games: int) -> Rows:
        return {name: np.concatenate([part[name] for part in self._parts])[:games] for name in _KEPT}
