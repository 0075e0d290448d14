"""How often a tweak changes a game and its winner, beside a placebo that only gives the bots other luck."""

from dataclasses import dataclass
from typing import Any

from analyses.evaluation.budget import Allowance
from analyses.evaluation.replays import MOST_REPLAYS, FirstGames, with_other_luck
from analyses.statistics.estimate import Estimate
from analyses.statistics.intervals import proportion
from analyses.statistics.tally import parted
from simulator.runs.runner import Runner
from strategies.match import Match

_ALLOWANCE = Allowance(0.05, 1 / 4, 200, fewest=25)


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

    def as_json(self) -> dict[str, Any]:
        return {"games": self.games, **{name: share.as_json() for name, share in self.shares().items()}}


def placebo_games(games: int) -> int:
    return min(_ALLOWANCE.games(games), MOST_REPLAYS)


def play_placebo(runner: Runner, baseline: Match, first: FirstGames, games: int) -> Divergence:
    before, after = first.replay(runner, "placebo", "placebo", with_other_luck(baseline), games)
    return Divergence(
        games, int(parted(before, after).sum()), int((before["winners"] != after["winners"]).sum())
    )
