"""How often a tweak changes a game and its winner, beside a placebo that only gives the bots other luck."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from analyses.compare.budget import MOST_PLACEBO_GAMES
from analyses.statistics.estimate import Estimate
from analyses.statistics.intervals import proportion
from analyses.statistics.tally import parted
from simulator.metrics import Rows
from simulator.runs.runner import Runner
from strategies.match import Match


@dataclass(frozen=True)
class Divergence:
    """A tweak that seldom fires parts few games, and the placebo parts nearly all. So it is
    `winner_if_parted` that can fairly be set beside the placebo's."""

    games: int
    parted: int  # games with other moves, or another result
    other_winner: int

    @property
    def course(self) -> Estimate:
        return proportion(self.parted, self.games)

    @property
    def winner(self) -> Estimate:
        return proportion(self.other_winner, self.games)

    @property
    def winner_if_parted(self) -> Estimate | None:
        return proportion(self.other_winner, self.parted) if self.parted else None

    def shares(self) -> dict[str, Estimate]:
        shares = {"changed-course": self.course, "changed-winner": self.winner}
        return shares | ({"changed-winner-if-parted": among} if (among := self.winner_if_parted) else {})

    def plain(self) -> dict[str, Any]:
        return {"games": self.games, **{name: share.plain() for name, share in self.shares().items()}}


class FirstGames:
    """Keeps how an arm's first games went, so that the placebo need not play them again."""

    def __init__(self) -> None:
        self._parts: list[Rows] = []
        self._room = MOST_PLACEBO_GAMES

    def add(self, rows: Rows) -> None:
        if self._room:
            self._parts.append({name: rows[name][: self._room].copy() for name in ("course", "winners")})
            self._room -= len(self._parts[-1]["course"])

    def rows(self, games: int) -> Rows:
        return {name: np.concatenate([part[name] for part in self._parts])[:games] for name in self._parts[0]}


def play_placebo(runner: Runner, baseline: Match, first: FirstGames, games: int) -> Divergence:
    reseeded = replace(baseline, dealing=replace(baseline.dealing, reseed=1))
    again = FirstGames()
    for chunk in runner.play("placebo", {"placebo": reseeded}, games):
        again.add(chunk["placebo"])
    before, after = first.rows(games), again.rows(games)
    return Divergence(
        games, int(parted(before, after).sum()), int((before["winners"] != after["winners"]).sum())
    )
