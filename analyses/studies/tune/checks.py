"""Whether the pick meets each target at each table, on deals that the search never saw."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from analyses.evaluation.measure import Measured
from analyses.statistics.estimate import ALPHA, Estimate, columns
from analyses.studies.tune.tables import TableKey
from analyses.studies.tune.targets import Goal


@dataclass(frozen=True)
class Check:
    target: Goal
    before: Estimate | None
    after: Estimate | None
    status: str  # MET, MISSED or UNSURE

    @property
    def miss(self) -> float:
        return self.target.miss(self.after.value) if self.after else math.inf

    @property
    def worsened(self) -> bool:
        """The change surely takes the figure further out than it was."""
        if not (self.before and self.after):
            return False
        apart = self.after.low > self.before.high or self.after.high < self.before.low
        return apart and self.miss > max(self.target.miss(self.before.value), 0)

    def as_json(self) -> dict[str, Any]:
        target = self.target
        return {
            **target.as_json(),
            "origin": target.origin,
            "style": target.table.style or None,
            "players": target.players,
            "status": self.status,
            "before": self.before and self.before.value,
            **columns(self.after),
        }


def check_targets(
    targets: Sequence[Goal], before: str, after: str, found: Callable[[str, TableKey], tuple[Measured, str]]
) -> list[Check]:
    """`found` gives the games of a candidate at a table, and its arm among them."""

    def estimate(candidate: str, target: Goal, alpha: float = ALPHA) -> Estimate | None:
        measured, arm = found(candidate, target.table)
        return measured.estimate(arm, target.metric.name, alpha)

    def check(target: Goal) -> Check:
        figure, corrected = estimate(after, target), estimate(after, target, ALPHA / len(targets))
        return Check(target, estimate(before, target), figure, target.judge(figure, corrected))

    return [check(target) for target in targets]
