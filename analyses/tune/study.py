"""The smallest change that meets a designer's targets, confirmed on deals that the search never saw."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from analyses.examples import ExampleFinder, Examples, same_deals
from analyses.experiment import BASELINE, Experiment
from analyses.figures import Figures, Record, play_arms
from analyses.findings import Worry, worries
from analyses.measure import Measured, measure
from analyses.statistics.estimate import ALPHA, Estimate
from analyses.study import Result
from analyses.tune.candidates import CONFIG_NAME, DECK_NAME, FILES_FOLDER, Candidate, Workshop
from analyses.tune.knobs import what_varies
from analyses.tune.search import Outcome, Search
from analyses.tune.space import Point
from analyses.tune.targets import MET, MISSED, UNFINISHED, UNSURE, Target, guards, overall, read_targets
from analyses.tune.trials import Trial
from simulator.games.game import Dealing

if TYPE_CHECKING:
    from simulator.runs.runner import Runner

DEFAULT_TRIALS = 150
# Capped, so that extending a run of the default size keeps its pick and only firms up the confirmation.
_FEWEST_TRIAL_GAMES, _MOST_TRIAL_GAMES = 50, 1000
_SECOND_LOOK_TIMES, _SECOND_LOOK_GAMES = 5, 50_000
_OPENING_DEALS = -1  # the search numbers its own sets of deals from 0


@dataclass(frozen=True)
class Check:
    """One target, on the fresh deals."""

    target: Target
    before: Estimate | None
    after: Estimate | None
    status: str  # MET, MISSED or UNSURE

    def plain(self) -> dict[str, Any]:
        target = self.target
        return {
            "target": target.text,
            "metric": target.metric.name,
            "origin": target.origin,
            "at-least": target.low if math.isfinite(target.low) else None,
            "at-most": target.high if math.isfinite(target.high) else None,
            "status": self.status,
            "before": self.before and self.before.value,
            **(self.after.plain() if self.after else dict.fromkeys(("value", "low", "high"))),
        }


@dataclass(frozen=True, kw_only=True)
class Tuning(Result):
    """The arms are the baseline and, unless it is best left alone, the pick. Tables beside theirs:

    targets  target, metric, origin, at-least, at-most, status, before, value, low, high
    trials   stage, candidate, size, games, status, turns, and a column for each target's metric
    """

    figures: Figures
    pick: Candidate
    status: str
    checks: tuple[Check, ...]
    vary: tuple[str, ...]
    outcome: Outcome | None  # None if the game met the targets as it stood, so that nothing was searched
    candidates: Mapping[Point, Candidate]  # all that were tried
    worries: tuple[Worry, ...]  # about the pick
    examples: Examples | None


def check(experiment: Experiment) -> None:
    _prepare(experiment)[2].check()


def run(experiment: Experiment, runner: "Runner") -> Tuning:
    asked, vary, workshop = _prepare(experiment)
    targets, outcome = _search(experiment, runner, workshop, asked)
    pick = _built(workshop, outcome.pick if outcome else workshop.space.start)
    confirming = replace(experiment, games=_confirming_games(experiment, runner, pick, targets))
    if outcome and outcome.pick != workshop.space.start and _needless(confirming, runner, outcome, asked):
        pick = _built(workshop, workshop.space.start)
    arms = {BASELINE: experiment.match(), pick.name: pick.match}
    finder = ExampleFinder(*(arms if len(arms) == 2 and same_deals(*arms.values()) else [pick.name]))
    against = {arm: BASELINE for arm in arms if arm != BASELINE}
    figures = play_arms(confirming, runner, arms, against, watch=finder.add)
    checks = _checks(figures.measured, pick.name, targets)
    status, found = overall([one.status for one in checks]), worries(figures, pick.name)
    stages = outcome.stages if outcome else {}
    trials = [trial for stage in stages.values() for trial in stage]
    candidates = {trial.point: _built(workshop, trial.point) for trial in trials}
    records: dict[str, Sequence[Record]] = {
        "targets": [one.plain() for one in checks],
        "trials": _trial_records(stages, candidates),
    }
    summary = figures.summary() | {
        "status": status,
        "targets": records["targets"],
        "pick": _pick_record(pick),
        "search": {
            "vary": vary,
            "trials": max(len(candidates) - 1, 0),
            "games": sum(trial.games for trial in trials),
        },
        "worries": [worry.plain() for worry in found],
    }
    return Tuning(
        experiment=experiment,
        summary=summary,
        tables=figures.tables(**records),
        configs={FILES_FOLDER: pick.experiment(confirming)},
        figures=figures,
        pick=pick,
        status=status,
        checks=tuple(checks),
        vary=tuple(vary),
        outcome=outcome,
        candidates=candidates,
        worries=tuple(found),
        examples=finder.found(),
    )


def search_seed(seed: int, deals: int) -> int:
    """Far from the run's own seed, and from any other that a designer might type."""
    return int.from_bytes(hashlib.sha256(f"tune {seed} {deals}".encode()).digest()[:8]) >> 1


def _prepare(experiment: Experiment) -> tuple[list[Target], list[str], Workshop]:
    baseline = experiment.match()
    targets = read_targets(experiment, baseline)
    vary = what_varies(experiment, baseline, targets)
    return targets, vary, Workshop(experiment, vary, targets)


def _search(
    experiment: Experiment, runner: "Runner", workshop: Workshop, asked: Sequence[Target]
) -> tuple[list[Target], Outcome | None]:
    """The targets with their guards, and what was found."""
    games = min(max(experiment.games // 10, _FEWEST_TRIAL_GAMES), _MOST_TRIAL_GAMES)
    baseline, dealing = experiment.match(), Dealing(search_seed(experiment.seed, _OPENING_DEALS))
    opening = measure(runner, {BASELINE: replace(baseline, dealing=dealing)}, 4 * games, stage="opening")
    now = opening.estimates(BASELINE)
    if all(target.judge(now.get(target.metric.name)) == MET for target in asked):
        return list(asked), None
    targets = [
        *asked,
        *guards(asked, opening.metrics[BASELINE], {name: now[name].high for name in UNFINISHED}),
    ]
    play = _Trials(runner, workshop, experiment.seed, targets, now["turns"].value).play
    trials = experiment.asked.get("trials", DEFAULT_TRIALS)
    search = Search(
        workshop.space,
        play,
        lambda point: bool(workshop.build(point)),
        trials,
        games,
        dealing.seed,
        runner.choices.recall,
    )
    return targets, search.run()


@dataclass(frozen=True)
class _Trials:
    """Plays the search's candidates."""

    runner: "Runner"
    workshop: Workshop
    seed: int
    targets: Sequence[Target]
    turns: float  # of the game as it stands

    def play(self, stage: str, deals: int, points: Sequence[Point], games: int) -> list[Trial]:
        dealing, names = Dealing(search_seed(self.seed, deals)), [one.metric.name for one in self.targets]
        built = {point: _built(self.workshop, point) for point in points}
        arms = {one.name: replace(one.match, dealing=dealing) for one in built.values()}
        wanted = {*names, "turns"}
        measured = measure(self.runner, arms, games, stage=stage, wanted=lambda metric: metric.name in wanted)
        aimed_at_length = any(name.startswith("turns") for name in names)

        def trial(point: Point, one: Candidate) -> Trial:
            turns = measured.tally.sums(one.name, "turns")[0] / games
            stretch = 0.0 if aimed_at_length or one.name == BASELINE else math.log2(turns / self.turns)
            figures = [measured.estimate(one.name, name) for name in names]
            return Trial(point, one.size, games, self.targets, figures, turns, stretch)

        return [trial(point, one) for point, one in built.items()]


def _built(workshop: Workshop, point: Point) -> Candidate:
    candidate = workshop.build(point)
    assert candidate, "only points that can be played are tried"
    return candidate


def _confirming_games(
    experiment: Experiment, runner: "Runner", pick: Candidate, targets: Sequence[Target]
) -> int:
    """More than --games if those cannot tell. The smallest cure tends to lie near the edge of its target."""
    more = min(_SECOND_LOOK_TIMES * experiment.games, _SECOND_LOOK_GAMES)
    if more <= experiment.games:
        return experiment.games
    look = measure(runner, {pick.name: pick.match}, experiment.games, stage="first-look")
    return (
        more if overall([one.status for one in _checks(look, pick.name, targets)]) == UNSURE else look.games
    )


def _needless(experiment: Experiment, runner: "Runner", outcome: Outcome, asked: Sequence[Target]) -> bool:
    """Whether the unchanged game meets the targets on the confirming deals, which can tell more than the
    search's. A change may have beaten it there by luck alone."""
    if outcome.final[0].status == MISSED:
        return False
    look = measure(runner, {BASELINE: experiment.match()}, experiment.games, stage="unchanged")
    return all(one.status == MET for one in _checks(look, BASELINE, asked))


def _checks(measured: Measured, arm: str, targets: Sequence[Target]) -> list[Check]:
    """The figures before the change are those of the first arm."""

    def of(target: Target) -> Check:
        name, first = target.metric.name, next(iter(measured.metrics))
        after, corrected = (measured.estimate(arm, name, alpha) for alpha in (ALPHA, ALPHA / len(targets)))
        return Check(target, measured.estimate(first, name), after, target.judge(after, corrected))

    return [of(target) for target in targets]


def _pick_record(pick: Candidate) -> Record:
    return {
        "arm": pick.name,
        "rules": pick.rules,
        "letters": pick.letters,
        "size": pick.size,
        "config": CONFIG_NAME,
        "deck": f"{FILES_FOLDER}/{DECK_NAME}" if pick.deck else None,
    }


def _trial_records(
    stages: Mapping[str, Sequence[Trial]], candidates: Mapping[Point, Candidate]
) -> list[Record]:
    return [
        {
            "stage": stage,
            "candidate": candidates[trial.point].name,
            "size": trial.size,
            "games": trial.games,
            "status": trial.status,
            "turns": trial.turns,
            **{
                target.metric.name: figure and figure.value
                for target, figure in zip(trial.targets, trial.figures, strict=True)
            },
        }
        for stage, trials in stages.items()
        for trial in trials
    ]
