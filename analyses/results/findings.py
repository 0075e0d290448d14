"""What deserves a designer's attention in an arm, whatever it is compared with."""

from dataclasses import dataclass
from typing import Any

from analyses.evaluation.figures import Figures
from analyses.statistics.estimate import ALPHA, Estimate
from simulator.metrics import HOUSE_FIRED, Metric


@dataclass(frozen=True)
class Worry:
    """A metric that is surely above its `worry_above`. The sentence for it is `metric.worry`."""

    arm: str
    metric: Metric
    estimate: Estimate

    def as_json(self) -> dict[str, Any]:
        names = {"arm": self.arm, "metric": self.metric.name, "above": self.metric.worry_above}
        return names | self.estimate.as_json()


def worries(figures: Figures, arm: str) -> list[Worry]:
    """Corrected for how many metrics could have raised one."""
    watched = [
        (metric, metric.worry_above)
        for name, metric in figures.metrics[arm].items()
        if metric.worry_above is not None and name in figures.estimates[arm]
    ]
    return [
        Worry(arm, metric, figures.estimates[arm][metric.name])
        for metric, limit in watched
        if (cautious := figures.measured.estimate(arm, metric.name, ALPHA / len(watched)))
        and cautious.low > limit
    ]


def never_fired(figures: Figures) -> tuple[str, ...]:
    """House rules that were in force in some arm, and fired in none."""
    in_force = dict.fromkeys(rule.name for match in figures.arms.values() for rule in match.setup.house_rules)
    fired = {
        metric.member
        for arm, metrics in figures.metrics.items()
        for name, metric in metrics.items()
        if metric.family == HOUSE_FIRED and figures.measured.tally.sums(arm, name)[0]
    }
    return tuple(name for name in in_force if name not in fired)


def undecided_notes(figures: Figures) -> list[str]:
    arms = [arm for arm in figures.arms if not figures.measured.decided(arm)]
    if not arms:
        return []
    where = "" if len(arms) == len(figures.arms) else f" in {', '.join(arms)}"
    return [f"Nobody won a game{where}, so nothing can be said about the turn order{where and ' there'}."]
