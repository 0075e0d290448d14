"""Wins added up deal by deal. All the line-ups of one deal share its luck, so they are one observation."""

from collections.abc import Mapping
from itertools import permutations

import numpy as np

from analyses.evaluation.measure import Measured
from analyses.statistics.estimate import ALPHA, Estimate
from analyses.statistics.tally import Chunk, Tally
from analyses.studies.tournament.entrants import Seating
from simulator.metrics import LEARNER, WHOLE_WIN, Metric, Rows, ratio, seat_wins

WIN_SHARE, WIN_RATE = "win-share", "win-rate"


def _share(name: str, meaning: str, top: str, bottom: str) -> Metric:
    return Metric(name, name, "share", meaning, ratio(top, bottom))


def _against(rival: str) -> str:
    return f"against {rival}"


class Scores:
    """Every figure is for one seat, so it does not depend on how many seats a bot holds."""

    def __init__(self, tables: Mapping[str, Seating]) -> None:
        self._tables = tables
        self.names = list(dict.fromkeys(name for seating in tables.values() for name in seating.names))
        self._measured = Measured(Tally({name: self._metrics(name) for name in self.names}))

    def add(self, chunk: Chunk) -> None:
        # The tally wants every arm to look like games, so the scores ride on one line-up's rows:
        # one with learners, if any has, so that their spread is in the intervals.
        games = max(chunk.values(), key=lambda rows: LEARNER in rows)
        totals = {name: self._zeros(name, len(games["turns"])) for name in self.names}
        for arm, seating in self._tables.items():
            _add_table(totals, seating, chunk[arm])
        self._measured.tally.add({name: {**games, **columns} for name, columns in totals.items()})

    def share(self, bot: str, alpha: float = ALPHA) -> Estimate | None:
        """Of the games that somebody won. Among equal bots it is one over the number of players."""
        return self._measured.estimate(bot, WIN_SHARE, alpha)

    def rate(self, bot: str) -> Estimate | None:
        """Of all games."""
        return self._measured.estimate(bot, WIN_RATE)

    def against(self, bot: str, rival: str, alpha: float = ALPHA) -> Estimate | None:
        """When one of the two won at a table that they shared, how often it was `bot`."""
        return self._measured.estimate(bot, _against(rival), alpha)

    def _rivals(self, bot: str) -> list[str]:
        return [name for name in self.names if name != bot]

    def _metrics(self, bot: str) -> dict[str, Metric]:
        metrics = [
            _share(WIN_SHARE, "Decided games won.", "won", "decided"),
            _share(WIN_RATE, "All games won.", "won", "played"),
            *(
                _share(_against(rival), "Its part of the two bots' wins.", f"won {rival}", f"shared {rival}")
                for rival in self._rivals(bot)
            ),
        ]
        return {metric.name: metric for metric in metrics}

    def _zeros(self, bot: str, deals: int) -> dict[str, np.ndarray]:
        paired = [f"{column} {rival}" for rival in self._rivals(bot) for column in ("won", "shared")]
        return {column: np.zeros(deals, np.int64) for column in ("won", "decided", "played", *paired)}


def _add_table(totals: Mapping[str, dict[str, np.ndarray]], seating: Seating, rows: Rows) -> None:
    wins = [seat_wins(rows, seat) * seating.weight for seat in range(len(seating.names))]
    seats, decided = list(zip(seating.names, wins, strict=True)), sum(wins)
    for name, won in seats:
        totals[name]["won"] += won
        totals[name]["decided"] += decided
        totals[name]["played"] += WHOLE_WIN * seating.weight
    for (name, won), (rival, lost) in permutations(seats, 2):
        if name != rival:
            totals[name][f"won {rival}"] += won
            totals[name][f"shared {rival}"] += won + lost


def side_of(estimate: Estimate | None, even: float) -> int:
    """1 or -1 if the whole interval is above or below `even`, else 0."""
    return (estimate.low > even) - (estimate.high < even) if estimate else 0
