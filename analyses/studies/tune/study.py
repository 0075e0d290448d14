"""The smallest change that meets a designer's targets, confirmed on deals that the search never saw."""

import hashlib
import logging
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean

from analyses.evaluation.budget import Batch, Plan
from analyses.evaluation.examples import ExampleFinder, Examples, same_deals
from analyses.evaluation.figures import Figures, Record, play_arms
from analyses.evaluation.measure import Measured
from analyses.evaluation.panel import Sample, play_samples
from analyses.evaluation.skill import plan_skill
from analyses.evaluation.survey import Survey, ask_styles, is_surveyed
from analyses.evaluation.targets import MET, MISSED, UNSURE, overall
from analyses.experiment import BASELINE, Experiment
from analyses.results.findings import Worry, worries
from analyses.statistics.estimate import ALPHA, Estimate
from analyses.studies.tune.candidates import CONFIG_NAME, DECK_NAME, FILES_FOLDER, Candidate, CandidateBuilder
from analyses.studies.tune.checks import Check, check_targets
from analyses.studies.tune.knobs import RULES, what_varies
from analyses.studies.tune.search import ChangeSearch, SearchOutcome
from analyses.studies.tune.space import Point
from analyses.studies.tune.tables import MAIN_TABLE, TableKey, player_counts, sample_at, tables_of
from analyses.studies.tune.targets import Goal, guards, read_targets
from analyses.studies.tune.trials import Trial
from analyses.study import Result
from simulator.games.game import Dealing
from simulator.metrics import UNFINISHED
from simulator.options import PLAYERS
from simulator.runs.runner import Runner
from strategies.match import Match

DEFAULT_TRIALS = 150
# Capped, so that extending a run of the default size keeps its pick and only firms up the confirmation.
_FEWEST_TRIAL_GAMES, _MOST_TRIAL_GAMES = 50, 1000
_TABLES_IN_FULL = 3  # more tables than these share their games
_SECOND_LOOK_TIMES, _SECOND_LOOK_GAMES = 5, 50_000
_OPENING_DEALS = -1  # the search numbers its own sets of deals from 0
_HEATS = 100  # about what the opening, the shortlist and the final play, in trials
_FINAL_DEALS = 2  # before these, a candidate's bots learn it only roughly
_FINALISTS = 7  # about, with the refinements and the winner less each of its parts
_TABLES_PLAYED = 2.5  # by the usual candidate, before it is dropped


@dataclass(frozen=True, kw_only=True)
class Tuning(Result):
    """The arms are the baseline and, unless it is best left alone, the pick. Tables beside theirs:

    targets  target, metric, origin, style, players, at-least, at-most, status, before, value, low, high
    trials   stage, candidate, size, games, tables, status, turns, and each target's metric at its worst table
    """

    figures: Figures
    survey: Survey
    pick: Candidate
    status: str  # over all the checks
    checks: tuple[Check, ...]  # at every table, the run's own first
    vary: tuple[str, ...]
    outcome: (
        SearchOutcome | None
    )  # None if the game met the targets as it stood, so that nothing was searched
    candidates: Mapping[Point, Candidate]  # all that were tried
    worries: tuple[Worry, ...]  # about the pick
    examples: Examples | None

    @property
    def main_checks(self) -> list[Check]:
        return [check for check in self.checks if check.target.table == MAIN_TABLE]


def check(experiment: Experiment) -> None:
    tuner = _Tuner(experiment)
    tuner.builder.check()
    own = [target for target in tuner.asked if target.table == MAIN_TABLE]
    goal = f"The goal: {', '.join(target.text for target in own)}."
    if own[0].origin == "default":
        goal += " It is the default for these players: --target sets another."
    logging.getLogger("fairdeal").info(goal)


def plan(experiment: Experiment) -> Plan:
    """The game as it stands takes the place of each candidate."""
    tuner = _Tuner(experiment)
    start, share = tuner.built(tuner.builder.space.start), min(_TABLES_PLAYED / len(tuner.tables), 1)
    samples = [sample_at(table, start.name, start.matches, Dealing(), ()) for table in tuner.tables]
    arms = {one.label(arm): match for one in samples for arm, match in one.arms.items()}
    screened = {name: _screened(match) for name, match in arms.items()}
    points = math.prod(len(knob.values) for knob in tuner.builder.space.knobs) - 1
    return [
        Batch("search", screened, share * tuner.games * (tuner.trials + _HEATS), min(tuner.trials, points)),
        Batch("confirmation", arms, 2 * experiment.games, min(_FINALISTS, points)),
        *plan_skill(experiment, dict.fromkeys((BASELINE, "pick"), start.match), experiment.games),
    ]


def run(experiment: Experiment, runner: Runner) -> Tuning:
    tuner = _Tuner(experiment)
    targets, outcome = tuner.search(runner)
    unchanged = tuner.built(tuner.builder.space.start)
    pick = tuner.built(outcome.pick) if outcome else unchanged
    hopeless = outcome and not outcome.final
    # The confirming deals can tell more than the search's, where a change may have won by luck alone.
    doubtful = outcome and pick is not unchanged and not hopeless and outcome.final[0].status != MISSED
    more = min(_SECOND_LOOK_TIMES * experiment.games, _SECOND_LOOK_GAMES)
    # The smallest cure tends to lie near its target's edge, where --games may not tell.
    for games in [experiment.games] if hopeless or more <= experiment.games else [experiment.games, more]:
        if doubtful and tuner.meets_unchanged(runner, games):
            pick, doubtful = unchanged, False
        confirming = replace(tuner.experiment, games=games)
        figures, survey, examples = _confirm(confirming, runner, unchanged, pick, targets)
        checks = check_targets(targets, BASELINE, pick.name, partial(_confirmed, figures, survey))
        if (status := overall([one.status for one in checks])) != UNSURE:
            break
    figures, worrying = figures.with_skill(runner), worries(figures, pick.name)
    stages = outcome.stages if outcome else {}
    trials = [trial for stage in stages.values() for trial in stage]
    candidates = {trial.point: tuner.built(trial.point) for trial in trials}
    records: dict[str, Sequence[Record]] = {
        "targets": [one.as_json() for one in checks],
        "trials": _trial_records(stages, candidates),
    }
    summary = {
        **figures.summary(),
        **survey.summary(),
        "status": status,
        "targets": records["targets"],
        "pick": _pick_record(pick),
        "search": {
            "vary": tuner.vary,
            "trials": max(len(candidates) - 1, 0),
            "games": sum(trial.games * len(trial.tables) for trial in trials),
        },
        "worries": [worry.as_json() for worry in worrying],
    }
    return Tuning(
        experiment=experiment,
        summary=summary,
        tables=figures.tables(**records, **survey.records()),
        configs={FILES_FOLDER: pick.experiment(confirming)},
        figures=figures,
        survey=survey,
        pick=pick,
        status=status,
        checks=tuple(checks),
        vary=tuple(tuner.vary),
        outcome=outcome,
        candidates=candidates,
        worries=tuple(worrying),
        examples=examples,
    )


def search_seed(seed: int, deals: int) -> int:
    """Far from the run's own seed, and from any other that a designer might type."""
    return int.from_bytes(hashlib.sha256(f"tune {seed} {deals}".encode()).digest()[:8]) >> 1


class _Tuner:
    """Plays candidates at every table."""

    def __init__(self, experiment: Experiment) -> None:
        counts = player_counts(experiment)
        if counts:
            experiment = replace(experiment, settings={**experiment.settings, PLAYERS.name: counts[0]})
        baselines = {0: experiment.match()} | {n: experiment.match({PLAYERS.name: n}) for n in counts[1:]}
        self.experiment, self.tables = experiment, tables_of(experiment, counts[1:])
        self.asked = [
            replace(target, table=table, players=baselines[table.players].setup.players)
            for table in self.tables
            for target in read_targets(experiment, baselines[table.players])
        ]
        self.vary = what_varies(experiment, baselines[0], self.asked)
        self.builder = CandidateBuilder(experiment, self.vary, self.asked)
        games = min(max(experiment.games // 10, _FEWEST_TRIAL_GAMES), _MOST_TRIAL_GAMES)
        self.games = math.ceil(games * min(_TABLES_IN_FULL / len(self.tables), 1))  # of a trial, at a table
        self.trials = experiment.asked.get("trials", DEFAULT_TRIALS)

    def built(self, point: Point) -> Candidate:
        candidate = self.builder.build(point)
        assert candidate, "only points that can be played are tried"
        return candidate

    def search(self, runner: Runner) -> tuple[list[Goal], SearchOutcome | None]:
        """The targets with their guards, and what was found."""
        experiment, space = self.experiment, self.builder.space
        dealing = Dealing(search_seed(experiment.seed, _OPENING_DEALS))
        opening = self._play_unchanged(runner, "opening", self.tables, dealing, 4 * self.games)
        if all(target.judge(_figure(opening[target.table], target)) == MET for target in self.asked):
            return self.asked, None
        targets, keep_length = [], not experiment.asked.keys() & {"target", "vary"} and self.vary == [RULES]
        for table, sample in opening.items():
            own, arm = [target for target in self.asked if target.table == table], table.arm(BASELINE)
            targets += [
                *own,
                *guards(own, sample.measured.metrics[arm], sample.measured.estimates(arm), keep_length),
            ]
        aimed_at_length = any(target.metric.name.startswith("turns") for target in self.asked)
        # By deals, point and table: the game's length there, and each target's figure.
        known: dict[tuple[int, Point, TableKey], tuple[float, dict[int, Estimate | None]]] = {}

        def trial(deals: int, point: Point, tables: Sequence[TableKey], games: int) -> Trial:
            one, own = self.built(point), [target for target in targets if target.table in tables]
            turns = {table: known[deals, point, table][0] for table in tables}
            figures = [known[deals, point, target.table][1][id(target)] for target in own]
            stretch = fmean(math.log2(turns[table] / _turns(opening[table])) for table in tables)
            if aimed_at_length or one.name == BASELINE:
                stretch = 0
            whole = len(tables) == len(self.tables)
            return Trial(point, one.size, games, own, figures, turns.get(MAIN_TABLE, 0), stretch, whole)

        def play(
            stage: str, deals: int, asked: Mapping[Point, Sequence[TableKey]], games: int
        ) -> list[Trial]:
            dealing = Dealing(search_seed(experiment.seed, deals))
            new = [
                (point, table)
                for point in asked
                for table in asked[point]
                if (deals, point, table) not in known
            ]
            samples = [self._sample(point, table, dealing, deals < _FINAL_DEALS) for point, table in new]
            play_samples(runner, stage, samples, games)
            for (point, table), sample in zip(new, samples, strict=True):
                figures = {id(target): _figure(sample, target) for target in targets if target.table == table}
                known[deals, point, table] = _turns(sample), figures
            return [trial(deals, point, tables, games) for point, tables in asked.items()]

        def playable(point: Point) -> bool:
            return bool(self.builder.build(point))

        return targets, ChangeSearch(
            space, play, playable, self.tables, self.trials, self.games, dealing.seed
        ).outcome()

    def meets_unchanged(self, runner: Runner, games: int) -> bool:
        """On the confirming deals. It stops at the first table that does not."""
        dealing = Dealing(self.experiment.seed)
        for table in self.tables:
            sample = self._play_unchanged(runner, "unchanged", [table], dealing, games)[table]
            if any(one.judge(_figure(sample, one)) != MET for one in self.asked if one.table == table):
                return False
        return True

    def _play_unchanged(
        self, runner: Runner, stage: str, tables: Sequence[TableKey], dealing: Dealing, games: int
    ) -> dict[TableKey, Sample]:
        samples = {table: self._sample(self.builder.space.start, table, dealing) for table in tables}
        play_samples(runner, stage, list(samples.values()), games)
        return samples

    def _sample(self, point: Point, table: TableKey, dealing: Dealing, screening: bool = False) -> Sample:
        one = self.built(point)
        metrics = {"turns", *UNFINISHED, *(target.metric.name for target in self.asked)}
        matches = {
            players: _screened(match) if screening else match for players, match in one.matches.items()
        }
        return sample_at(table, one.name, matches, dealing, metrics)


def _screened(match: Match) -> Match:
    return replace(match, schooling=replace(match.schooling, screening=match.schooling.refreshing))


def _figure(sample: Sample, target: Goal) -> Estimate | None:
    return sample.measured.estimate(sample.arm, target.metric.name)


def _turns(sample: Sample) -> float:
    return float(sample.measured.tally.sums(sample.arm, "turns")[0] / sample.games) or 1.0


def _confirm(
    experiment: Experiment, runner: Runner, unchanged: Candidate, pick: Candidate, targets: Sequence[Goal]
) -> tuple[Figures, Survey, Examples | None]:
    """The pick beside the unchanged game, at every table."""
    counts = [TableKey(players=players) for players in pick.matches]
    arms = {table.arm(one.name): one.matches[table.players] for table in counts for one in (unchanged, pick)}
    against = {table.arm(pick.name): table.arm(BASELINE) for table in counts if pick is not unchanged}
    twinned = pick is not unchanged and same_deals(unchanged.match, pick.match)
    finder = ExampleFinder(BASELINE, pick.name) if twinned else ExampleFinder(pick.name)
    figures = play_arms(experiment, runner, arms, against, watch=finder.add)
    aimed, styled = {target.metric.name for target in targets}, any(target.table.style for target in targets)
    survey = ask_styles(
        replace(experiment, no_styles=not styled),
        runner,
        arms,
        against,
        experiment.games,
        wanted=lambda metric: is_surveyed(metric) or metric.name in aimed,
        in_full_unless=partial(_surely_misses, pick.name, targets),
    )
    return figures, survey, finder.found()


def _surely_misses(pick: str, targets: Sequence[Goal], sample: Sample) -> bool:
    """At every player count. It is far stricter than the last look, so it adds next to no errors."""
    missed = dict[TableKey, bool]()
    for one in targets:
        if one.table.style == sample.table:
            figure = sample.measured.estimate(one.table.arm(pick), one.metric.name, ALPHA / len(targets) / 10)
            missed[one.table] = missed.get(one.table, False) or one.judge(figure) == MISSED
    return bool(missed) and all(missed.values())


def _confirmed(figures: Figures, survey: Survey, candidate: str, table: TableKey) -> tuple[Measured, str]:
    return (survey.figures[table.style] if table.style else figures).measured, table.arm(candidate)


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
            "tables": len(trial.tables),
            "status": trial.status,
            "turns": trial.turns or None,
            **{name: figure and figure.value for name, figure in trial.worst_figures().items()},
        }
        for stage, trials in stages.items()
        for trial in trials
    ]
