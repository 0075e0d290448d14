"""The one rule for advice: stay with the game, unless a change is surely better and surely harms nobody."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count

from analyses.evaluation.figures import Figures
from analyses.evaluation.findings import ALWAYS, DEPENDS, Finding
from analyses.evaluation.measure import Contrast, Measured, change
from analyses.evaluation.panel import LEARNERS, Sample, play_samples
from analyses.evaluation.survey import Survey
from analyses.evaluation.targets import MET, MISSED, Target, judge_targets, targets_of
from analyses.evaluation.verdicts import MATTERS, NO_EFFECT, TOPICS, UNSURE, Verdict, judge, verdict_on
from analyses.statistics.estimate import ALPHA, ZERO, Estimate
from simulator.runs.runner import Runner

ADOPT, TASTE, STAY, UNDECIDED = "adopt", "a matter of taste", "stay", "undecided"
MAIN = ""  # the main table, among the styles' names
TARGET = "target"  # the topic of a verdict on one of the designer's targets
RARE_CHANGE = 0.001  # of games: a table that played every week would not meet it in years
# Metric -> topic. A change wrecks the game if it takes one of these above `wrecked_above`.
WRECKS = {
    "all-tie-rate": "ties",
    "stalemate-rate": "ties",
    "turn-limit-rate": "time-outs",
    "pass-rate": "passes",
    "passing-rate": "passes",
    "forced-rate": "forced moves",
}
_SPARE = 1.4  # an interval that would only just fit settles a question half the time
_WORSENING = 0.05
_UNBOUNDED_GROWTH = 100
_WORTH_TRYING = 4  # the guess at how many games a style needs may be this many times too high


@dataclass(frozen=True)
class Evidence:
    """All that was found about one change. The first arm of the `contrast` is the game as it stands."""

    figures: Figures
    survey: Survey
    contrast: Contrast
    verdicts: Sequence[Verdict]  # at the main table
    # Small samples at further tables. They can show a harm, and are not asked to rule one out.
    samples: Mapping[str, Sequence[Verdict]] = field(default_factory=dict)
    further: Mapping[str, Measured] = field(default_factory=dict)  # by style: games played to rule out harm

    @classmethod
    def of(cls, figures: Figures, survey: Survey, arm: str) -> "Evidence":
        return cls(figures, survey, change(figures.against[arm], arm), figures.verdicts[arm])

    @cached_property
    def findings(self) -> dict[str, Finding]:
        """By topic, with the main table as one more style."""
        measured, by_style = self.figures.measured, self.survey.effects(self.contrast)
        found: dict[str, Finding] = {}
        for main in self.verdicts:
            if main.topic == "fairness" and not any(map(measured.has_rivals, self.contrast)):
                continue
            tables = {MAIN: main, **(by_style[main.topic].verdicts if main.topic in by_style else {})}
            if main.topic == "fairness" and any(map(self.figures.unequal_in_fixed_seats, self.contrast)):
                tables = {name: replace(verdict, better=0) for name, verdict in tables.items()}
            if main.topic != "length" and TOPICS[main.topic].relative and "length" in found:
                lengths = found["length"].verdicts
                tables = {name: _beyond_length(one, lengths.get(name)) for name, one in tables.items()}
            found[main.topic] = Finding("", main.topic, main.metric, tables)
        return found

    @property
    def main(self) -> list[Verdict]:
        return [finding.verdicts[MAIN] for finding in self.findings.values()]

    @cached_property
    def aims(self) -> dict[Target, Verdict]:
        """On how much nearer the change comes to each of the designer's targets, at the main table."""
        if len(self.contrast) != 2:
            return {}
        figures, (old, new) = self.figures, self.contrast
        targets, found = targets_of(figures.experiment, figures.arms[old].setup), {}
        sides = (judge_targets(targets, figures.measured, arm) for arm in (old, new))
        for target, before, after in zip(targets, *sides, strict=True):
            alpha = ALPHA / (len(targets) * max(len(figures.against), 1))
            effect = figures.measured.cautious(self.contrast, target.metric.name, alpha)
            if before.figure and after.figure and effect:
                gain = max(target.miss(before.figure.value), 0) - max(target.miss(after.figure.value), 0)
                reach, statuses = effect.halfwidth / target.scale, {before.status, after.status}
                nearer = ZERO if statuses == {MET} else Estimate(gain, gain - reach, gain + reach)
                verdict = verdict_on(TARGET, target.metric.name, nearer, 1, nearer.sign)
                if statuses == {MET, MISSED}:
                    verdict = replace(verdict, label=MATTERS, direction=1 if gain > 0 else -1)
                found[target] = replace(verdict, better=1)
        return found

    @cached_property
    def _everywhere(self) -> list[tuple[str, Verdict]]:
        aims = [(MAIN, verdict) for verdict in self.aims.values()]
        found = [each for finding in self.findings.values() for each in finding.verdicts.items()]
        # The main table's intervals allow for its learners already.
        return aims + [each for each in found if each[0] == MAIN or self.survey.panel.kind != LEARNERS]

    @property
    def size(self) -> float:
        """The surest of its effects at any table, in thresholds."""
        return max(verdict.least_size for _, verdict in self._everywhere)

    @property
    def noticed(self) -> bool:
        return any(finding.noticed_by for finding in self.findings.values())

    @cached_property
    def identical(self) -> bool:
        """It changed no game at the main table, and nothing that any style would notice."""
        return (
            len(self.contrast) == 2 and self.figures.measured.identical(*self.contrast) and not self.noticed
        )

    @cached_property
    def untried(self) -> bool:
        """It never came into play: house rules that did not fire, or settings of a rule that is off."""
        old, *_, new = (self.figures.arms[arm].setup for arm in self.contrast)
        tally, arm, options = self.figures.measured.tally, list(self.contrast)[-1], new.game.options

        def idle(name: str) -> bool:
            if any(rule.name == name for rule in new.house_rules):
                return not tally.sums(arm, f"fired-{name}")[0]
            needs = options[name].needs if name in options else ()
            return bool(needs) and not any(new.rules[need] for need in needs)

        added = [rule.name for rule in new.house_rules if rule not in old.house_rules]
        changed = added + [name for name, value in new.rules.items() if value != old.rules.get(name)]
        return self.identical and bool(changed) and all(map(idle, changed))

    @cached_property
    def _shared(self) -> list[Verdict]:
        """What the main table notices with no style against it, or some style notices with all behind it."""
        return [
            finding.verdicts[MAIN if MAIN in finding.noticed_by else finding.noticed_by[0]]
            for finding in self.findings.values()
            if finding.noticed_by and finding.holds != DEPENDS
            if MAIN in finding.noticed_by or finding.holds == ALWAYS
        ]

    @property
    def gains(self) -> list[Verdict]:
        """A style that loses too little to notice does not spoil the main table's gain."""
        aims = [verdict for verdict in self.aims.values() if verdict.helps]
        shared = aims[:1] + [verdict for verdict in self._shared if verdict.helps]
        return shared + [verdict for verdict in self.main if verdict.helps and verdict not in shared]

    @property
    def tastes(self) -> list[Verdict]:
        """Length and skill, unless a target has a say in it."""
        aimed: set[str] = {
            target.metric.primary for target, verdict in self.aims.items() if verdict.label != NO_EFFECT
        }
        aimed |= {name for name, topic in TOPICS.items() if topic.relative and topic.better}
        return [verdict for verdict in self._shared if not verdict.better and verdict.topic not in aimed]

    @property
    def wanted(self) -> bool:
        return bool(self.gains or self.tastes)

    @cached_property
    def harms(self) -> list[tuple[str, Verdict]]:
        """Each table's, the largest first."""
        samples = {
            name: judge(own, self.contrast, len(self.survey.figures)) for name, own in self.further.items()
        }
        judged = {topic for topic, finding in self.findings.items() if finding.verdicts[MAIN].better}
        sampled = [
            (table, one)
            for table, own in ({**samples, **self.samples}).items()
            for one in own
            if one.topic in judged
        ]
        found = [(table, one) for table, one in (*self._everywhere, *sampled) if one.counts_as_harm]
        return self.wrecks + sorted(
            found, key=lambda each: (each[1].label != MATTERS, each[1].topic != TARGET, -each[1].size)
        )

    @property
    def wrecks(self) -> list[tuple[str, Verdict]]:
        """At the main table. Where all win or lose as one, a game that nobody wins is only a hard one."""
        measured, found = self.figures.measured, []
        old, *_, new = self.contrast
        for metric, topic in WRECKS.items():
            before, after = (measured.estimate(arm, metric) for arm in (old, new))
            wrecked = before and after and after.value > wrecked_above(before)
            if wrecked and (metric != "stalemate-rate" or measured.has_rivals(old)):
                effect = measured.cautious(self.contrast, metric) or ZERO
                found.append((MAIN, Verdict(topic, metric, MATTERS, effect, _WORSENING, 1, better=-1)))
        return found

    @cached_property
    def doubts(self) -> list[tuple[str, Verdict]]:
        """The harms that these games cannot rule out.

        All must be ruled out at once, so many tests make a false clearance rarer, and need no correction
        (Berger's intersection-union test). These verdicts have plain one-sided 95% bounds.
        """
        found = []
        for table, verdict in self._everywhere:
            if verdict.topic == TARGET:
                found += [] if verdict.helps else [(table, verdict)]
            elif verdict.better and verdict.may_harm:
                plain = (
                    self._measured(table).cautious(self.contrast, verdict.metric, 2 * ALPHA) or verdict.effect
                )
                found.append((table, replace(verdict, effect=plain)))
        return [(table, verdict) for table, verdict in found if verdict.may_harm]

    def _measured(self, table: str) -> Measured:
        figures = self.survey.latest(table, self.contrast) if table else self.figures
        return self.further.get(table) or figures.measured

    def _games_to_clear(self, table: str) -> float:
        return self._measured(table).games * _growth(one for own, one in self.doubts if own == table)

    def cleared(self, runner: Runner, stage: str = "clearing") -> "Evidence":
        """For a change that is wanted. Where only the styles' few games leave a harm open, they play more.

        None plays more games than the main table did, and the first that stays in doubt ends it.
        """
        evidence, most = self, self.figures.games
        while evidence.doubts and not evidence.harms:
            needs = {table: evidence._games_to_clear(table) for table, _ in evidence.doubts}
            style = max(needs, key=needs.__getitem__)
            if MAIN in needs or needs.keys() & evidence.further or needs[style] > _WORTH_TRYING * most:
                break
            arms = {arm: self.survey.figures[style].arms[arm] for arm in self.contrast}
            sample = Sample(style, arms, [self.contrast])
            play_samples(runner, stage, [sample], min(round_games(needs[style]), most))
            evidence = replace(evidence, further={**evidence.further, style: sample.measured})
        return evidence

    @property
    def harmless(self) -> bool:
        return not (self.harms or self.doubts)

    @property
    def unsettled(self) -> list[Verdict]:
        """At the main table. Skill has a small sample, and more games add little to a borderline effect."""
        return [
            one
            for one in (*self.main, *self.aims.values())
            if one.label == UNSURE and one.topic != "skill" and not one.borderline
        ]

    @cached_property
    def decision(self) -> str:
        if self.identical:
            return STAY if self.rarest_seen <= RARE_CHANGE and not self.untried else UNDECIDED
        if self.harms:
            return STAY
        if self.wanted:
            return UNDECIDED if self.doubts else ADOPT if self.gains else TASTE
        return UNDECIDED if self.unsettled else STAY

    @property
    def rarest_seen(self) -> float:
        """A change to a smaller share of games than this is missed by over 1 such run in 20."""
        return 1 - 0.05 ** (1 / self.figures.games)

    @cached_property
    def games_needed(self) -> int:
        """In all, to settle what is undecided; else 0."""
        if self.decision != UNDECIDED or self.untried:
            return 0
        if self.identical:
            return round_games(3 / RARE_CHANGE)  # by the rule of three
        if self.wanted:
            return self.games_to_clear
        return games_to_settle(self.figures.games, self.unsettled)

    @property
    def games_to_clear(self) -> int:
        """Of its `doubts`."""
        needs = (self._games_to_clear(table) for table, _ in self.doubts)
        return round_games(max(2 * self.figures.games, *needs))


def wrecked_above(now: Estimate) -> float:
    """Most games, or most moves. A game may be like that already, as a race of dice is."""
    return max(0.5, now.value + _WORSENING)


def _beyond_length(verdict: Verdict, length: Verdict | None) -> Verdict:
    """A margin or a longest wait grows with the game. A harm must outgrow that, and a gain noticeably so."""
    if not (length and length.label == MATTERS and length.direction * verdict.effect.value > 0):
        return verdict
    own, game = (
        1 + TOPICS[one.topic].threshold * one.effect.value / one.threshold for one in (verdict, length)
    )
    beyond = length.direction * (own / game - 1) > (0 if verdict.worse else TOPICS[verdict.topic].threshold)
    return verdict if beyond else replace(verdict, better=0)


def best_of(options: Mapping[str, Evidence]) -> str | None:
    """Among those that the rule would adopt, the first that is not surely behind the best.

    Give them nearest the game as it stands first, so that luck does not choose between equals.
    """
    good = {
        name: max(one.gains, key=lambda gain: gain.size)
        for name, one in options.items()
        if one.decision == ADOPT
    }
    bar = max((gain.least_size for gain in good.values()), default=0)
    return next((name for name, gain in good.items() if 2 * gain.size - gain.least_size >= bar), None)


def games_to_settle(games: int, verdicts: Iterable[Verdict]) -> int:
    """About how many in all would put each of these on one side of its threshold."""
    return round_games(max(_growth(verdicts), 2) * games)


def round_games(games: float) -> int:
    """The next of 100, 200, 500, 1,000 and so on."""
    return next(step * 10**power for power in count(2) for step in (1, 2, 5) if step * 10**power >= games)


def _growth(verdicts: Iterable[Verdict]) -> float:
    """An effect with no sure direction is taken to be nil, and any other to be as large as it looks."""

    def growth(verdict: Verdict) -> float:
        if not math.isfinite(verdict.effect.halfwidth):
            return _UNBOUNDED_GROWTH
        room = max(abs(1 - verdict.size), 0.25) if verdict.direction else 1
        if verdict.may_harm and not verdict.worse:
            room = max(room, 1)
        return (_SPARE * verdict.effect.halfwidth / (room * verdict.threshold)) ** 2

    return max(map(growth, verdicts), default=0)
