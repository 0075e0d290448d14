"""What the figures mean: whether a change matters, whether turn order is fair, and whether that holds."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from analyses.evaluation.measure import Contrast, Measured
from analyses.statistics.estimate import ALPHA, ZERO, Estimate
from simulator.metrics import SEATS, Metric
from simulator.role_metrics import ROLE_SPREAD, is_about_roles
from strategies.match import Match

MATTERS, NO_EFFECT, UNSURE = "matters", "no noticeable effect", "not enough games to say"
HOLDS, FLIPS, CANNOT_TELL = "holds", "does not hold", "the sample cannot tell"
LOCK_UP = "lock-ups"


@dataclass(frozen=True)
class Topic:
    """Something that designers judge a rule by."""

    threshold: float  # the smallest change that players would notice
    relative: bool = False  # the threshold is a part of the baseline's figure
    better: int = 0  # 1 or -1 if more, or less, is plainly better
    metrics: tuple[str, ...] = ()  # it is judged on the first of these that a game has
    part_of: str = ""  # the topic that it is listed under in a summary


TOPICS = {
    "length": Topic(0.05, relative=True, metrics=("turns-finished",)),
    "finishing": Topic(0.02, better=1),
    LOCK_UP: Topic(0.001, better=-1, metrics=("turn-limit-rate",)),  # told only where it seems to move
    "fairness": Topic(0.05, better=-1),
    "roles": Topic(0.05, better=-1, metrics=(ROLE_SPREAD,)),
    "closeness": Topic(0.2, relative=True, better=-1, metrics=("margin",)),
    "comebacks": Topic(0.05, better=1, metrics=("comeback-rate",)),
    "waiting": Topic(0.05, better=-1, metrics=("unplayable-turn-rate", "pass-rate")),
    "downtime": Topic(0.25, relative=True, better=-1, metrics=("longest-gap",), part_of="waiting"),
    "youngest": Topic(0.03, better=1),  # the wins of the seat that knows the fewest words
    "skill": Topic(0.05),  # from games of its own
}
# Every game has these three, and marks their metrics as `primary`.
THRESHOLDS = {name: TOPICS[name].threshold for name in ("length", "finishing", "fairness")}
EDGE_THRESHOLD = THRESHOLDS["fairness"] / 2  # with two players, the first mover's edge is half the gap
SKILL_METRIC = "skill-edge"
_BORDERLINE = 0.25  # of the threshold: an interval this close to it on both sides pins the effect there


@dataclass(frozen=True)
class Verdict:
    """On one topic. An effect that is surely there, but may be on either side of the
    threshold, is UNSURE with a `direction`: its size is in doubt, and its existence is not."""

    topic: str  # one of TOPICS
    metric: str
    label: str  # MATTERS, NO_EFFECT or UNSURE
    effect: Estimate  # the interval that was judged: corrected for many arms, and never of zero width
    threshold: float  # in the metric's unit
    direction: int  # 1 or -1 if the effect is surely above or below zero, else 0
    better: int = 0  # as its topic's, unless the game makes that a matter of taste

    @property
    def size(self) -> float:
        """The effect in thresholds, so that topics can be ranked together."""
        return abs(self.effect.value) / self.threshold

    @property
    def least_size(self) -> float:
        """As `size`, for the end of the interval that is nearest zero."""
        return max(self.effect.low, -self.effect.high, 0) / self.threshold

    @property
    def worse(self) -> bool:
        """Whether its value leans the way that is plainly worse, however slightly."""
        return self.better * self.effect.value < 0

    @property
    def harms(self) -> bool:
        return self.label == MATTERS and self.worse

    @property
    def counts_as_harm(self) -> bool:
        """Surely worse, and as large as its threshold: no number of games would clear it."""
        return bool(self.worse and self.direction and (self.harms or self.size >= 1 or self.borderline))

    @property
    def may_harm(self) -> bool:
        """Whether its interval reaches as far as a noticeable harm."""
        return min(self.better * self.effect.low, self.better * self.effect.high) <= -self.threshold

    @property
    def helps(self) -> bool:
        return self.label == MATTERS and self.better == self.direction

    @property
    def borderline(self) -> bool:
        """Unsure only because the effect is about as large as the threshold. More games would add little."""
        ends = (abs(end) / self.threshold for end in (self.effect.low, self.effect.high))
        return (
            self.label == UNSURE and bool(self.direction) and all(abs(end - 1) <= _BORDERLINE for end in ends)
        )

    def as_json(self) -> dict[str, Any]:
        return {
            "topic": (TOPICS[self.topic].part_of if self.topic in TOPICS else "") or self.topic,
            "metric": self.metric,
            "verdict": self.label,
            **self.effect.as_json(),
            "threshold": self.threshold,
            "direction": self.direction,
            "borderline": self.borderline,
        }


def is_judged(metric: Metric) -> bool:
    """Whether a verdict may rest on it."""
    named = any(metric.name in topic.metrics for topic in TOPICS.values())
    return named or bool(metric.primary) or metric.family == SEATS or is_about_roles(metric)


def youngest_seat(match: Match) -> int | None:
    """From 1, at a table whose players do not all know as many words."""
    sizes = [len(known.words) for known in match.setup.vocabularies]
    return sizes.index(min(sizes)) + 1 if len(set(sizes)) > 1 else None


def _further_topics(match: Match) -> dict[str, str]:
    """Topic -> metric, for the topics that only some games and tables have."""
    has, seat = match.setup.metrics(), youngest_seat(match)
    found = {name: [each for each in topic.metrics if each in has] for name, topic in TOPICS.items()}
    topics = {name: metrics[0] for name, metrics in found.items() if metrics and name != LOCK_UP}
    return topics | ({"youngest": f"{SEATS.name}-{seat}"} if seat else {})


def with_topics(measured: Measured, arms: Mapping[str, Match]) -> Measured:
    """Adds what a verdict needs to know of the game and the table."""
    together = frozenset(arm for arm, match in arms.items() if not match.setup.traits.rivals)
    topics = {arm: _further_topics(match) for arm, match in arms.items()}
    by_role = frozenset(arm for arm in arms.keys() - together if arms[arm].setup.traits.order_by_role)
    return replace(measured, topics=topics, together=together, by_role=by_role)


def primary_metrics(measured: Measured, arm: str) -> dict[str, str]:
    """Topic -> metric name."""
    names: dict[str, str] = {metric.primary: name for name, metric in measured.metrics[arm].items()}
    return {topic: names[topic] for topic in THRESHOLDS if topic in names}


def topic_metrics(measured: Measured, contrast: Contrast) -> dict[str, str]:
    """Topic -> metric name, for all that these arms share and have a figure for."""
    baseline = next(iter(contrast))

    def shared(topic: str, metric: str) -> bool:
        return all(
            measured.topics[arm].get(topic) == metric
            and metric in measured.metrics[arm]
            and (sums := measured.tally.sums(arm, metric))[1]
            and (sums[0] > 0 or arm != baseline or not TOPICS[topic].relative)
            for arm in contrast
        )

    further = measured.topics.get(baseline, {}).items()
    topics = primary_metrics(measured, baseline)
    if measured.by_role.intersection(contrast):
        del topics["fairness"]
    return topics | {topic: name for topic, name in further if shared(topic, name)}


def judge(measured: Measured, contrast: Contrast, comparisons: int = 1) -> tuple[Verdict, ...]:
    """A verdict for each topic, corrected for being one of `comparisons`. The first arm is the baseline."""
    topics, alpha = topic_metrics(measured, contrast), ALPHA / comparisons
    strict = alpha / len(TOPICS if measured.topics else topics)
    found = [judge_topic(measured, contrast, *each, alpha, strict) for each in topics.items()]
    (jams,) = TOPICS[LOCK_UP].metrics
    if all(jams in measured.metrics[arm] for arm in contrast):
        verdict = judge_topic(measured, contrast, LOCK_UP, jams, alpha, strict)
        found += [verdict] if verdict.size >= 1 else []
    if (skill := measured.skill) and contrast in measured.skill_contrasts:
        found.append(judge_topic(skill, contrast, "skill", SKILL_METRIC, alpha, strict))
    return tuple(found)


def judge_topic(
    measured: Measured, contrast: Contrast, topic: str, metric: str, alpha: float, strict: float
) -> Verdict:
    """The interval may miss with the chance `alpha`, and the direction be wrong with the chance `strict`."""
    effect = measured.cautious(contrast, metric, alpha) or Estimate(0.0, -math.inf, math.inf)
    wider = effect if strict == alpha else measured.cautious(contrast, metric, strict) or effect
    before = measured.estimate(next(iter(contrast)), metric) if TOPICS[topic].relative else None
    threshold = TOPICS[topic].threshold * (before.value if before and before.value else 1)
    if topic in THRESHOLDS and not any(map(measured.has_rivals, contrast)):
        # Nobody is ahead of anybody, and how often they all win is only how hard the game is.
        if topic == "fairness":
            return verdict_on(topic, metric, ZERO, threshold, 0)
        return verdict_on(topic, metric, effect, threshold, wider.sign)
    better = TOPICS[topic].better
    if topic == "youngest":
        better = _towards_even(measured, contrast, metric, effect.value)
    return replace(verdict_on(topic, metric, effect, threshold, wider.sign), better=better)


def _towards_even(measured: Measured, contrast: Contrast, seat: str, change: float) -> int:
    """More wins are better for the youngest, unless they leave that seat further from an even share."""
    baseline = next(iter(contrast))
    wins = {
        name: found.value
        for name, metric in measured.metrics[baseline].items()
        if metric.family == SEATS and (found := measured.estimate(baseline, name))
    }
    behind = sum(wins.values()) / len(wins) - wins[seat]
    return 1 if change / 2 < behind else -1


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


def verdict_records(verdicts: Sequence[Verdict]) -> list[dict[str, Any]]:
    """One for each topic of a summary. Where two share one, the graver speaks for both."""
    found: dict[str, Verdict] = {}
    for verdict in verdicts:
        topic = verdict.as_json()["topic"]
        rivals = (found.get(topic, verdict), verdict)
        found[topic] = max(rivals, key=lambda one: (one.harms, one.label == MATTERS, one.label == UNSURE))
    return [verdict.as_json() for verdict in found.values()]


def labels_by_metric(verdicts: Sequence[Verdict]) -> dict[str, str]:
    """`turns` too has the verdict on length, which is the first."""
    return {"turns": verdicts[0].label} | {verdict.metric: verdict.label for verdict in verdicts}


def overall(verdicts: Sequence[Verdict]) -> str:
    """It matters if any topic does, and has no noticeable effect only if none has.

    Skill is judged on a small sample, so a doubt about it is not a doubt about the whole.
    """
    labels = {verdict.label for verdict in verdicts if (verdict.topic, verdict.label) != ("skill", UNSURE)}
    return next(label for label in (MATTERS, UNSURE, NO_EFFECT) if label in labels)


def topic_agreement(main: Verdict, other: Verdict) -> str:
    if main.label == UNSURE:
        return FLIPS if other.label == MATTERS and other.direction == -main.direction else CANNOT_TELL
    if main.label == NO_EFFECT:
        return {NO_EFFECT: HOLDS, MATTERS: FLIPS, UNSURE: CANNOT_TELL}[other.label]
    if max(main.direction * other.effect.low, main.direction * other.effect.high) < other.threshold:
        return FLIPS
    return HOLDS if other.label == MATTERS else CANNOT_TELL


def side_by_side(main: Sequence[Verdict], other: Sequence[Verdict]) -> list[tuple[Verdict, Verdict]]:
    """On each topic that both have."""
    return [(one, two) for one in main for two in other if one.topic == two.topic]


def agreement(main: Sequence[Verdict], other: Sequence[Verdict]) -> str:
    """Whether the verdict holds elsewhere: no topic may flip, and those it chiefly rests on must hold."""
    found = {one: topic_agreement(one, two) for one, two in side_by_side(main, other)}
    if FLIPS in found.values():
        return FLIPS
    rests_on = [verdict for verdict in found if verdict.label == overall(main)]
    chiefly = [verdict for verdict in rests_on if verdict.topic in THRESHOLDS] or rests_on
    return HOLDS if {found[verdict] for verdict in chiefly} == {HOLDS} else CANNOT_TELL
