"""Plays a study's arms at a table of each style, and spends further games where a question is open.

A style is looked at after at most three counts of games, all fixed beforehand. Every interval is corrected
for all three, so it does not matter which of them the results themselves led to.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from analyses.evaluation.budget import Allowance, Batch, mean_cost
from analyses.evaluation.figures import Figures, Record
from analyses.evaluation.findings import FIRST_MOVER, NEVER, SOMETIMES, WORRY, Finding
from analyses.evaluation.measure import Contrast, Measured, change
from analyses.evaluation.panel import LEARNERS, Panel, Sample, Way, panel_of, play_samples
from analyses.evaluation.verdicts import (
    EDGE_THRESHOLD,
    MATTERS,
    NO_EFFECT,
    THRESHOLDS,
    UNSURE,
    Verdict,
    is_judged,
    judge_order,
    judge_topic,
    topic_metrics,
    verdict_on,
)
from analyses.experiment import Experiment
from analyses.statistics.estimate import ALPHA, ZERO
from simulator.metrics import Metric
from simulator.runs.runner import Runner
from strategies.match import Match

STAGE = "styles"
LOOKS = (1, 3, 10)  # in multiples of the first
STYLES_ALLOWANCE = Allowance(0.25, 1, 20_000, 200_000)  # over all styles
_RESERVE = 0.5  # of the budget again, for a style that is likely to turn a verdict
_TURNS = 4  # the hope of such a style, beside at most 1 for any other
_FIRST_LOOKS = 3  # the budget, in first looks at every style
_USUALLY_SPENT = 0.8  # of the budget
_WORTH_PLAYING = 0.55  # the hope that keeps an arm in play, for each main table's worth of its cost
_EARLY_LOOK = 4  # a style that plays in full is first looked at after this fraction of its games
_FEWEST_GAMES = 10
_CHEAPEST = 0.1  # a style beside a slow table may play ten times as many games
_ENOUGH_IDENTICAL = 200  # games, over all styles, before "it changed none" counts as an answer
EDGE, LOCK_UPS = "first-mover-edge", "stalemate-rate"

Question = tuple[str, str, str]  # a finding's subject, topic and metric


@dataclass(frozen=True)
class Survey:
    """Empty with --no-styles."""

    panel: Panel
    figures: Mapping[str, Figures]  # by style, under the names of the study's own arms
    contrasts: Mapping[str, Contrast]  # by the subject of their findings
    findings: tuple[Finding, ...]
    # By style: the looks after its `figures`, if those were at fewer and fewer of the arms.
    later: Mapping[str, Sequence[Figures]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.figures)

    @property
    def ways(self) -> dict[str, Way]:
        return {way.name: way for way in self.panel.ways}

    def effects(self, of: str | Contrast) -> dict[str, Finding]:
        """By topic, for an arm against its baseline or for any contrast that was asked about."""
        subject = next((name for name, contrast in self.contrasts.items() if contrast == of), of)
        return {one.topic: one for one in self.findings if one.of_effect and one.subject == subject}

    def latest(self, style: str, subject: str | Contrast) -> Figures:
        """The games behind that style's verdicts on it."""
        arms = set(self.contrasts.get(subject, [subject]) if isinstance(subject, str) else subject)
        return [self.figures[style], *(one for one in self.later.get(style, ()) if arms <= one.arms.keys())][
            -1
        ]

    def verdicts(self, arm: str) -> list[tuple[str, Verdict]]:
        """On the arm's effect: each style's, on every topic."""
        return [each for finding in self.effects(arm).values() for each in finding.verdicts.items()]

    def first_mover(self, arm: str) -> Finding | None:
        return next((one for one in self.findings if (one.subject, one.topic) == (arm, FIRST_MOVER)), None)

    def worries(self, arm: str) -> list[Finding]:
        """Those that are surely over their limit for some style."""
        return [one for one in self.findings if (one.subject, one.topic) == (arm, WORRY) and one.noticed_by]

    def order(self, arm: str) -> dict[str, Verdict]:
        """On the arm's own turn order, by style."""
        return {
            style: judge_order(one.measured, arm, len(self.figures) * len(LOOKS) * len(one.arms))
            for style, one in self.figures.items()
        }

    def summary(self) -> dict[str, Any]:
        styles = [
            {"name": name, "habit": self.ways[name].habit} | self._summary(name) for name in self.figures
        ]
        findings = [finding.as_json() for finding in self.findings]
        return {"asked-of": self.panel.kind if self else None, "styles": styles, "findings": findings}

    def _summary(self, style: str) -> dict[str, Any]:
        """An arm that played on has `games` of its own."""
        first, *later = (look.summary() for look in (self.figures[style], *self.later.get(style, ())))
        arms = [*first["arms"], *(arm | {"games": look["games"]} for look in later for arm in look["arms"])]
        effects = [effect for look in (first, *later) for effect in look["effects"]]
        return {
            "games": first["games"],
            "arms": list({arm["name"]: arm for arm in arms}.values()),
            "effects": list({(effect["arm"], effect["metric"]): effect for effect in effects}.values()),
        }

    def records(self) -> dict[str, Sequence[Record]]:
        """`findings`, and `styles`, which has the corrected figure of each style behind each finding."""
        return {
            "findings": [one.as_json() | {"noticed-by": ", ".join(one.noticed_by)} for one in self.findings],
            "styles": [
                {
                    "style": style,
                    "games": self.latest(style, one.subject).games,
                    "arm": one.subject,
                    **verdict.as_json(),
                }
                for one in self.findings
                for style, verdict in one.verdicts.items()
            ],
        }


def is_surveyed(metric: Metric) -> bool:
    return is_judged(metric) or metric.name == EDGE or metric.member.isdigit() or _worries(metric)


def plan_styles(
    experiment: Experiment, arms: Mapping[str, Match], games: int, stage: str = STAGE
) -> list[Batch]:
    """About what `ask_styles` will play."""
    panel = panel_of(experiment)
    ways = () if panel.kind == LEARNERS else panel.ways  # theirs are the main stage's games
    tables = [{arm: way.at(match) for arm, match in arms.items()} for way in ways]
    others = [table for table in tables if not _same(table, arms)]
    spent = _USUALLY_SPENT * STYLES_ALLOWANCE.games(games, len(arms)) / max(len(others), 1)
    return [
        Batch(stage, table, max(spent / _cost(table, arms), min(games, _FEWEST_GAMES))) for table in others
    ]


def _same(table: Mapping[str, Match], arms: Mapping[str, Match]) -> bool:
    return all(match.digest == arms[arm].digest for arm, match in table.items())


def _cost(table: Mapping[str, Match], arms: Mapping[str, Match]) -> float:
    """In games of the main table."""
    return max(mean_cost(table.values()) / mean_cost(arms.values()), _CHEAPEST)


def ask_styles(
    experiment: Experiment,
    runner: Runner,
    arms: Mapping[str, Match],
    against: Mapping[str, str],
    games: int,
    *,
    contrasts: Iterable[Contrast] = (),
    stage: str = STAGE,
    wanted: Callable[[Metric], bool] = is_surveyed,
    one_look: bool = False,
    main: Measured | None = None,
    in_full_unless: Callable[[Sample], bool] | None = None,
    chiefly: Collection[str] | None = None,
) -> Survey:
    """`games` is what each arm of the main stage played. It sets the budget.

    There are findings on each arm, on each arm's effect `against` its baseline, and on any other `contrasts`.
    A style that is the main table's own takes the `main` stage's games, and plays none.
    With `in_full_unless` there is no budget: a style plays all `games`, unless an early look has settled it.
    Arms other than those that it is `chiefly` about play on only where that is likely to settle something.
    """
    panel, in_full = panel_of(experiment), bool(in_full_unless)
    if not panel.ways:
        return Survey(panel, {}, {}, ())
    effects = {arm: change(baseline, arm) for arm, baseline in against.items()}
    effects |= {_named(contrast): contrast for contrast in contrasts if contrast not in effects.values()}
    samples = [_StyleSample(way, arms, effects, wanted, len(panel.ways)) for way in panel.ways]
    budget = STYLES_ALLOWANCE.games(games, len(arms))
    alike: dict[int, list[_StyleSample]] = defaultdict(list)
    if panel.kind == LEARNERS:
        if not main:
            pooled = Sample("", arms, effects.values(), wanted)
            play_samples(runner, stage, [pooled], games if in_full else max(budget, _FEWEST_GAMES))
            main = pooled.measured
        samples = [
            sample.of_learner(main, at) for at, sample in enumerate(samples, 1) if at in main.tally.learners
        ]
        if not samples:
            return Survey(panel, {}, {}, ())
        one_look = True
    for sample in samples:
        if main and _same(sample.arms, arms):
            sample.measured, sample.cost = main, 0
    playing = [sample for sample in samples if sample.cost]
    for sample in playing:
        sample.first = max(int(budget / _FIRST_LOOKS / len(playing) / sample.cost), min(games, _FEWEST_GAMES))
        alike[max(games // _EARLY_LOOK, 1) if in_full else sample.first].append(sample)
    for first, group in alike.items():
        play_samples(runner, stage, group, first)
    if in_full_unless:
        play_samples(runner, stage, [sample for sample in playing if not in_full_unless(sample)], games)
    for sample in samples:
        sample.look()
    while not (one_look or in_full):
        left = budget - sum(sample.cost * sample.games for sample in samples)
        if not (step := _next_step(samples, left, _RESERVE * budget)):
            break
        sample, total, hopes = step
        if chiefly is not None:
            sample.narrow(hopes, chiefly)
        play_samples(runner, stage, [sample], total)
        sample.look()
    looks = {sample.table: list(sample.figures(experiment, against)) for sample in samples}
    findings = [
        one
        for one in _findings(samples)
        if one.topic != WORRY or one.noticed_by or (one.metric, one.holds) == (LOCK_UPS, NEVER)
    ]
    figures = {style: own.pop(0) for style, own in looks.items()}
    return Survey(panel, figures, effects, tuple(findings), looks)


def _named(contrast: Contrast) -> str:
    added, taken = ([arm for arm, weight in contrast.items() if weight == sign] for sign in (1, -1))
    return f"{' and '.join(added)} against {' and '.join(taken)}"


class _StyleSample(Sample):
    """One style's games so far, and its verdicts on them."""

    def __init__(
        self,
        way: Way,
        arms: Mapping[str, Match],
        contrasts: Mapping[str, Contrast],
        wanted: Callable[[Metric], bool],
        styles: int,
    ) -> None:
        super().__init__(
            way.name, {arm: way.at(one) for arm, one in arms.items()}, contrasts.values(), wanted
        )
        self.contrasts, self.cost = contrasts, _cost(self.arms, arms)
        self.first = 0  # games at its first look
        self.verdicts: dict[Question, Verdict] = {}
        self.identical: dict[str, bool] = {}  # by subject
        self._whole, self._earlier = self.measured.metrics, list[tuple[Mapping[str, Match], Measured]]()
        self._alpha = self._effects_alpha = ALPHA / (styles * len(LOOKS))

    def of_learner(self, pooled: Measured, learner: int) -> "_StyleSample":
        """Its effects are sure only if the pooled ones are, so they need no correction for the learners."""
        self.measured, self.cost, self._effects_alpha = pooled.of_learner(learner), 0, ALPHA
        return self

    def look(self) -> None:
        """Effects, first movers and worries are three families, each with its own chance of error."""
        judged = (*self._effects(), *self._first_movers(), *self._worries())
        self.verdicts |= {(subject, one.topic, one.metric): one for subject, one in judged}
        pairs = {name: each for name, each in self.contrasts.items() if len(each) == 2 and self.plays(name)}
        self.identical |= {name: self.measured.identical(*pair) for name, pair in pairs.items()}

    def plays(self, subject: str) -> bool:
        return all(arm in self.arms for arm in self.contrasts.get(subject, [subject]))

    def narrow(self, hopes: Mapping[str, float], kept: Collection[str]) -> None:
        """The verdicts on the arms that it drops stand as they are."""
        cheapest, wanted = min(match.cost for match in self.arms.values()), set(kept)
        for subject, hope in hopes.items():
            own = self.contrasts.get(subject, [subject])
            if hope >= _WORTH_PLAYING * max(self.arms[arm].cost for arm in own) / cheapest:
                wanted.update(own)
        if wanted < self.arms.keys():
            self._earlier.append((self.arms, self.measured))
            self.arms = {arm: match for arm, match in self.arms.items() if arm in wanted}
            self.measured = replace(self.measured, tally=self.measured.tally.only(wanted))

    def figures(self, experiment: Experiment, against: Mapping[str, str]) -> Iterator[Figures]:
        for arms, measured in (*self._earlier, (self.arms, self.measured)):
            both = {arm: baseline for arm, baseline in against.items() if arm in arms and baseline in arms}
            yield Figures(experiment, arms, both, measured)

    def _effects(self) -> Iterator[tuple[str, Verdict]]:
        for subject, contrast in self.contrasts.items():
            if not self.plays(subject):
                continue
            topics = topic_metrics(self.measured, contrast)
            alpha = self._effects_alpha / (len(self.contrasts) * len(topics))
            # `turns` has a finding too. It comes first, so that the topic's own takes its place in `effects`.
            for topic, metric in dict.fromkeys([("length", "turns"), *topics.items()]):
                yield subject, judge_topic(self.measured, contrast, topic, metric, alpha, alpha)

    def _first_movers(self) -> Iterator[tuple[str, Verdict]]:
        for arm in self.arms:
            if not self.measured.has_rivals(arm) or arm in self.measured.by_role:
                continue
            if edge := self.measured.estimate(arm, EDGE, self._alpha / len(self._whole)):
                yield arm, verdict_on(FIRST_MOVER, EDGE, edge, EDGE_THRESHOLD, edge.sign)

    def _worries(self) -> Iterator[tuple[str, Verdict]]:
        watched = [
            (arm, name, metric.worry_above or 0)
            for arm, metrics in self._whole.items()
            for name, metric in metrics.items()
            if _worries(metric)
        ]
        for arm, name, limit in watched:
            if arm in self.arms and (found := self.measured.estimate(arm, name, self._alpha / len(watched))):
                label = MATTERS if found.low > limit else NO_EFFECT if found.high <= limit else UNSURE
                yield arm, Verdict(WORRY, name, label, found, limit, int(label == MATTERS))


def _worries(metric: Metric) -> bool:
    return bool(metric.worry_above) and not metric.family


def _findings(samples: Sequence[_StyleSample]) -> Iterator[Finding]:
    verdicts: dict[Question, dict[str, Verdict]] = defaultdict(dict)
    for sample in samples:
        for key, verdict in sample.verdicts.items():
            verdicts[key][sample.table] = verdict
    idle = {
        subject
        for subject in samples[0].identical
        if sum(sample.games for sample in samples) >= _ENOUGH_IDENTICAL
        and all(sample.identical[subject] for sample in samples)
    }
    for (subject, topic, metric), by_style in verdicts.items():
        finding = Finding(subject, topic, metric, by_style)
        if finding.of_effect and subject in idle:
            nil = {
                style: verdict_on(topic, metric, ZERO, one.threshold, 0) for style, one in by_style.items()
            }
            finding = replace(finding, verdicts=nil)
        yield finding


def _next_step(
    samples: Sequence[_StyleSample], left: float, reserve: float
) -> tuple[_StyleSample, int, dict[str, float]] | None:
    """The style whose next look is likeliest to settle something, within the budget, and its hopes."""
    unsettled = [finding for finding in _findings(samples) if finding.holds == SOMETIMES]
    steps = []
    for sample in samples:
        games = next((sample.first * times for times in LOOKS if sample.first * times > sample.games), None)
        if games is None:
            continue
        hopes = [
            _hope(one, sample.table, games / sample.games) if sample.plays(one.subject) else 0
            for one in unsettled
        ]
        if any(hopes) and sample.cost * (games - sample.games) <= left + reserve * (max(hopes) > _TURNS / 2):
            best = {
                subject: hope
                for hope, subject in sorted(zip(hopes, (one.subject for one in unsettled), strict=True))
                if hope
            }
            steps.append((max(hopes) + sum(hopes) / len(hopes) / 4, sample, games, best))
    return max(steps, key=lambda step: step[0])[1:] if steps else None


def _hope(finding: Finding, style: str, growth: float) -> float:
    """Roughly, what that many times the games at this style's table would do for an open finding."""
    verdict = finding.verdicts.get(style)
    if verdict is None or verdict.direction or (finding.topic == WORRY and verdict.label != UNSURE):
        return 0.0
    value, reach = verdict.effect.value, verdict.effect.halfwidth / math.sqrt(growth)
    if finding.topic == WORRY:
        return min(value / verdict.threshold, 1.0) ** 2 / 2
    if not 0 < reach < math.inf:
        return 0.0
    signed = min(abs(value) / reach, 1.0) ** 2
    small = min(max(verdict.threshold - abs(value), 0) / reach, 1.0) ** 2 if verdict.label == UNSURE else 0.0
    # Nothing is more worth knowing than that some style goes the other way.
    turns = any(other.direction * value < 0 for other in finding.verdicts.values())
    weight = 1.0 if finding.topic in THRESHOLDS or finding.topic == FIRST_MOVER else 0.3
    return weight * max(signed * (_TURNS if turns else 1), small / 2)
