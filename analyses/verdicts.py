"""What the figures mean: whether a change matters, whether turn order is fair, and whether that holds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from analyses.measure import Contrast, Measured
from analyses.statistics.estimate import ALPHA, Estimate
from simulator.metrics import Metric

MATTERS, NO_EFFECT, UNSURE = "matters", "no noticeable effect", "not enough games to say"
HOLDS, FLIPS, CANNOT_TELL = "holds", "does not hold", "the sample cannot tell"

# The smallest change that players would notice. Length is a part of the baseline's; the others are shares.
THRESHOLDS = {"length": 0.05, "finishing": 0.02, "fairness": 0.05}
_BORDERLINE = 0.25  # of the threshold: an interval this close to it on both sides pins the effect there


@dataclass(frozen=True)
class Verdict:
    """On one primary metric. An effect that is surely there, but may be on either side of the
    threshold, is UNSURE with a `direction`: its size is in doubt, and its existence is not."""

    topic: str  # length, finishing or fairness
    metric: str
    label: str  # MATTERS, NO_EFFECT or UNSURE
    effect: Estimate  # the interval that was judged: corrected for many arms, and never of zero width
    threshold: float  # in the metric's unit
    direction: int  # 1 or -1 if the effect is surely above or below zero, else 0

    @property
    def size(self) -> float:
        """The effect in thresholds, so that topics can be ranked together."""
        return abs(self.effect.value) / self.threshold

    @property
    def least_size(self) -> float:
        """As `size`, for the end of the interval that is nearest zero."""
        return max(self.effect.low, -self.effect.high, 0) / self.threshold

    @property
    def borderline(self) -> bool:
        """Unsure only because the effect is about as large as the threshold. More games would add little."""
        ends = (abs(end) / self.threshold for end in (self.effect.low, self.effect.high))
        return (
            self.label == UNSURE and bool(self.direction) and all(abs(end - 1) <= _BORDERLINE for end in ends)
        )

    def plain(self) -> dict[str, Any]:
        return {
            "topic": self.topic,
            "metric": self.metric,
            "verdict": self.label,
            **self.effect.plain(),
            "threshold": self.threshold,
            "direction": self.direction,
            "borderline": self.borderline,
        }


def is_primary(metric: Metric) -> bool:
    return bool(metric.primary)


def primary_metrics(measured: Measured, arm: str) -> dict[str, str]:
    """Topic -> metric name."""
    names: dict[str, str] = {metric.primary: name for name, metric in measured.metrics[arm].items()}
    return {topic: names[topic] for topic in THRESHOLDS if topic in names}


def judge(measured: Measured, contrast: Contrast, comparisons: int = 1) -> tuple[Verdict, ...]:
    """A verdict for each topic, corrected for being one of `comparisons`. The first arm is the baseline."""
    baseline, alpha = next(iter(contrast)), ALPHA / comparisons
    verdicts = []
    for topic, metric in primary_metrics(measured, baseline).items():
        before = measured.estimate(baseline, metric)
        effect = measured.cautious(contrast, metric, alpha) or Estimate(0.0, -math.inf, math.inf)
        strict = measured.cautious(contrast, metric, alpha / len(THRESHOLDS)) or effect
        threshold = THRESHOLDS[topic] * (before.value if before and topic == "length" else 1)
        verdicts.append(verdict_on(topic, metric, effect, threshold, strict.sign))
    return tuple(verdicts)


def judge_order(measured: Measured, arm: str, comparisons: int = 1) -> Verdict:
    """On the arm's own turn-order gap: MATTERS is an unfair order, and NO_EFFECT a fair one."""
    metric = primary_metrics(measured, arm)["fairness"]
    gap = measured.estimate(arm, metric, ALPHA / comparisons)
    assert gap, "a spread always has an estimate"
    return verdict_on("fairness", metric, gap, THRESHOLDS["fairness"], gap.sign)


def verdict_on(topic: str, metric: str, effect: Estimate, threshold: float, direction: int) -> Verdict:
    """`direction` is the effect's sign, if that is sure once every topic is allowed for."""
    if direction and (effect.low >= threshold or effect.high <= -threshold):
        label = MATTERS
    elif -threshold < effect.low and effect.high < threshold:
        label = NO_EFFECT
    else:
        label = UNSURE
    return Verdict(topic, metric, label, effect, threshold, direction)


def overall(verdicts: Sequence[Verdict]) -> str:
    """It matters if any topic does, and has no noticeable effect only if none has."""
    labels = {verdict.label for verdict in verdicts}
    return next(label for label in (MATTERS, UNSURE, NO_EFFECT) if label in labels)


def topic_agreement(main: Verdict, other: Verdict) -> str:
    if main.label == UNSURE:
        return FLIPS if other.label == MATTERS and other.direction == -main.direction else CANNOT_TELL
    if main.label == NO_EFFECT:
        return {NO_EFFECT: HOLDS, MATTERS: FLIPS, UNSURE: CANNOT_TELL}[other.label]
    if max(main.direction * other.effect.low, main.direction * other.effect.high) < other.threshold:
        return FLIPS
    return HOLDS if other.label == MATTERS else CANNOT_TELL


def agreement(main: Sequence[Verdict], other: Sequence[Verdict]) -> str:
    """Whether the main verdict holds elsewhere: no topic may flip, and those that it rests on must hold."""
    found = {one: topic_agreement(one, two) for one, two in zip(main, other, strict=True)}
    if FLIPS in found.values():
        return FLIPS
    rests_on = [found[verdict] for verdict in main if verdict.label == overall(main)]
    return HOLDS if set(rests_on) == {HOLDS} else CANNOT_TELL
