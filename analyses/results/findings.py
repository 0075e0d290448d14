"""What deserves a designer's attention in an arm, whatever it is compared with."""

from dataclasses import dataclass, replace
from typing import Any

from analyses.evaluation.figures import Figures
from analyses.statistics.estimate import ALPHA, Estimate
from simulator.house_rules.rule import HouseRule
from simulator.metrics import HOUSE_FIRED, Metric
from simulator.runs.runner import Runner

_PROBE_GAMES = 500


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


def never_fired(figures: Figures, runner: Runner) -> dict[str, str]:
    """House rules that were in force in some arm and fired in none, each with a clause on why."""
    in_force = {
        rule.name: (arm, rule) for arm, match in figures.arms.items() for rule in match.setup.house_rules
    }
    fired = {
        metric.member
        for arm, metrics in figures.metrics.items()
        for name, metric in metrics.items()
        if metric.family == HOUSE_FIRED and figures.measured.tally.sums(arm, name)[0]
    }
    return {name: _why_idle(figures, runner, *each) for name, each in in_force.items() if name not in fired}


def _why_idle(figures: Figures, runner: Runner, arm: str, rule: HouseRule) -> str:
    """Plays the first games again with each of its conditions alone, to find one that is never met."""
    match, baseline = figures.arms[arm], figures.against.get(arm)
    if (
        baseline
        and figures.experiment.tweaks == {rule.name: True}
        and not figures.measured.identical(baseline, arm)
    ):
        return "the players steered clear of it"
    move = {name: test for name, test in rule.when.items() if name == "move"}
    parts = {name: replace(rule, when=move | {name: test}) for name, test in rule.when.items()}
    arms = {
        name: replace(match, setup=replace(match.setup, house_rules=(part,))) for name, part in parts.items()
    }
    chunks = list(runner.play(f"idle-{rule.name}", arms, min(figures.games, _PROBE_GAMES)))
    for name, part in parts.items():
        if not any(chunk[name]["house-fired"].any() for chunk in chunks):
            return (
                f"it never happened that a player {' and '.join(test.phrase for test in part.when.values())}"
            )
    return "each of its conditions was met, but never all at once"


def undecided_notes(figures: Figures) -> list[str]:
    arms = [arm for arm in figures.arms if not figures.measured.decided(arm)]
    if not arms:
        return []
    where = "" if len(arms) == len(figures.arms) else f" in {', '.join(arms)}"
    return [f"Nobody won a game{where}, so nothing can be said about the turn order{where and ' there'}."]
