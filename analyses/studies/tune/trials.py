"""A point that has been played, and how good it looks."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analyses.evaluation.targets import MET, MISSED, UNSURE, overall
from analyses.evaluation.verdicts import THRESHOLDS
from analyses.statistics.estimate import Estimate
from analyses.studies.tune.space import Point
from analyses.studies.tune.tables import TableKey
from analyses.studies.tune.targets import Goal

_COST_WEIGHT = 0.1  # a further rule must bring the game this much of a noticeable miss nearer
_UNNOTICED_STRETCH = math.log2(1 + THRESHOLDS["length"])
_UNMEASURED = 100.0  # the miss of a metric that has no figure


@dataclass(frozen=True)
class Trial:
    point: Point
    size: float
    games: int
    targets: Sequence[Goal]
    figures: Sequence[Estimate | None]  # one a target
    turns: float = 0.0  # at the main table; 0 if that was not played
    stretch: float = 0.0  # times that it doubles the game's length, unless a target is about length
    whole: bool = (
        True  # if not, it has only some tables' targets, and the others could only make it look worse
    )

    @property
    def tables(self) -> list[TableKey]:
        return list(dict.fromkeys(target.table for target in self.targets))

    @cached_property
    def cost(self) -> float:
        """How much it changes the game."""
        return round(float(costs(np.array(self.size), np.array(self.stretch))), 6)

    @cached_property
    def values(self) -> np.ndarray:
        return np.array([figure.value if figure else math.nan for figure in self.figures])

    @cached_property
    def doubts(self) -> np.ndarray:
        """About a standard error each. Counting it as a miss steers the search away from the edges."""
        return np.array([figure.halfwidth / 2 if figure and figure.bounded else 0 for figure in self.figures])

    @cached_property
    def score(self) -> float:
        """Lower is better."""
        return float(scores(self.targets, self.values, self.doubts, np.array(self.cost)))

    @property
    def miss(self) -> float:
        """Its score, without the size of the change."""
        return float(scores(self.targets, self.values, np.zeros(1), np.zeros(())))

    def worst_figures(self) -> dict[str, Estimate | None]:
        """By metric, from the table that is furthest from the target."""
        missed = misses(self.targets, self.values, 0)
        ranked = sorted(range(len(missed)), key=lambda at: missed[at])
        worst = {self.targets[at].metric.name: self.figures[at] for at in ranked}
        return {target.metric.name: worst[target.metric.name] for target in self.targets}

    @cached_property
    def worst(self) -> float:
        """The largest miss. It is negative when every figure is inside its target."""
        return float(misses(self.targets, self.values, 0).max())

    @property
    def inside(self) -> bool:
        return all(target.holds(value) for target, value in zip(self.targets, self.values, strict=True))

    @cached_property
    def _judged(self) -> list[tuple[bool, str]]:
        """For each target: whether it is a guard, and its status."""
        pairs = zip(self.targets, self.figures, strict=True)
        return [(target.origin == "guard", target.judge(each)) for target, each in pairs]

    @property
    def outlook(self) -> str:
        """Its status at the tables that it has played."""
        return overall([status for _, status in self._judged])

    @property
    def status(self) -> str:
        return self.outlook if self.whole else overall([self.outlook, UNSURE])

    @property
    def stalls(self) -> bool:
        """Whether it surely breaks a guard."""
        return (True, MISSED) in self._judged

    @property
    def only_stalls(self) -> bool:
        return self.stalls and all(guard or status == MET for guard, status in self._judged)

    @property
    def worst_table(self) -> TableKey:
        return self.targets[int(misses(self.targets, self.values, 0).argmax())].table


def costs(sizes: np.ndarray, stretches: np.ndarray) -> np.ndarray:
    """A game that is twice as long, or half, has changed as much as by one more rule."""
    return sizes + (np.abs(stretches) - _UNNOTICED_STRETCH).clip(min=0)


def misses(targets: Sequence[Goal], values: np.ndarray, doubts: np.ndarray | float) -> np.ndarray:
    """How far outside each target its value lies, in noticeable misses. Targets run along the last axis."""
    low, high, scale = np.array([(target.low, target.high, target.scale) for target in targets]).T
    return np.nan_to_num((np.maximum(low - values, values - high) + doubts) / scale, nan=_UNMEASURED)


def scores(targets: Sequence[Goal], values: np.ndarray, doubts: np.ndarray, cost: np.ndarray) -> np.ndarray:
    """Each target counts at the table where it is missed by most.

    Rounded, so that a machine's last digits cannot reorder a search.
    """
    missed, names = misses(targets, values, doubts).clip(min=0), _goals(targets)
    worst = [missed[..., names == name].max(axis=-1) for name in np.unique(names)]
    return (np.sum(worst, axis=0) + _COST_WEIGHT * cost).round(6)


def _goals(targets: Sequence[Goal]) -> np.ndarray:
    """A key that one target shares with itself at the other tables."""
    seen = Counter[tuple[object, str]]()
    keys = []
    for target in targets:
        seen[target.table, target.metric.name] += 1
        keys.append(f"{target.metric.name} {seen[target.table, target.metric.name]}")
    return np.array(keys)
