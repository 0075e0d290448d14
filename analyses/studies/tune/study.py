"""The smallest change that meets a designer's targets, confirmed on deals that the search never saw."""

import hashlib
import logging
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from analyses.evaluation.examples import ExampleFinder, Examples, same_deals
from analyses.evaluation.figures import Figures, Record, play_arms
from analyses.evaluation.measure import Measured
from analyses.evaluation.survey import Survey, ask_styles, is_surveyed
from analyses.experiment import BASELINE, Experiment
from analyses.results.findings import Worry, worries
from analyses.studies.tune.candidates import CONFIG_NAME, DECK_NAME, FILES_FOLDER, Candidate, CandidateBuilder
from analyses.studies.tune.checks import Check, check_targets
from analyses.studies.tune.knobs import RULES, what_varies
from analyses.studies.tune.search import Outcome, Search
from analyses.studies.tune.space import Point
from analyses.studies.tune.tables import MAIN_TABLE, Table, play_tables, player_counts, tables_of
from analyses.studies.tune.targets import MET, MISSED, UNSURE, Target, guards, overall, read_targets
from analyses.studies.tune.trials import Trial
from analyses.study import Result
from simulator.games.game import Dealing
from simulator.metrics import UNFINISHED
from simulator.options import PLAYERS
from simulator.runs.runner import Runner

DEFAULT_TRIALS = 150
# Capped, so that extending a run of the default size keeps its pick and only firms up the confirmation.
_FEWEST_TRIAL_GAMES, _MOST_TRIAL_GAMES = 50, 1000
_TABLES_IN_FULL = 3  # more tables than these share their games
_SECOND_LOOK_TIMES, _SECOND_LOOK_GAMES = 5, 50_000
_OPENING_DEALS = -1  # the search numbers its own sets of deals from 0
_HEATS = 150  # about what the opening, the shortlist and the final play, in trials


@dataclass(frozen=True, kw_only=True)
class Tuning(Result):
    """The arms are the baseline and, unless it is best left alone, the pick. Tables beside theirs:

    targets  target, metric, origin, style, players, at-least, at-most, status, before, value, low, high
    trials   stage, candidate, size, games, status, turns, and each target's metric at its worst table
    """

    figures: Figures
    survey: Survey
    pick: Candidate
    status: str  # over all the checks
    checks: tuple[Check, ...]  # at every table, the run's own first
    vary: tuple[str, ...]
    outcome: Outcome | None  # None if the game met the targets as it stood, so that nothing was searched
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
    why = " It is the default for these players: --target sets another." * (own[0].origin == "default")
    logging.getLogger("fairdeal").info(f"The goal: {', '.join(target.text for target in own)}.{why}")


def run(experiment: Experiment, runner: Runner) -> Tuning:
    tuner = _Tuner(experiment)
    targets, outcome = tuner.search(runner)
    unchanged = tuner.built(tuner.builder.space.start)
    pick = tuner.built(outcome.pick) if outcome else unchanged
    hopeless = outcome and not outcome.final
    games = experiment.games if hopeless else tuner.confirming_games(runner, pick, targets)
    # The confirming deals can tell more than the search's, where a change may have won by luck alone.
    doubtful = outcome and pick is not unchanged and not hopeless and outcome.final[0].status != MISSED
    if doubtful and tuner.look(runner, "unchanged", unchanged, tuner.asked, games) == MET:
        pick = unchanged
    confirming = replace(tuner.experiment, games=games)
    figures, survey, examples = _confirm(confirming, runner, unchanged, pick, targets)

    def found(candidate: str, table: Table) -> tuple[Measured, str]:
        return (survey.figures[table.style] if table.style else figures).measured, table.arm(candidate)

    checks = check_targets(targets, BASELINE, pick.name, found)
    status, worrying = overall([one.status for one in checks]), worries(figures, pick.name)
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
            "games": sum(trial.games for trial in trials) * len(tuner.tables),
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

    def built(self, point: Point) -> Candidate:
        candidate = self.builder.build(point)
        assert candidate, "only points that can be played are tried"
        return candidate

    def search(self, runner: Runner) -> tuple[list[Target], Outcome | None]:
        """The targets with their guards, and what was found."""
        experiment, space, tables = self.experiment, self.builder.space, len(self.tables)
        games = min(max(experiment.games // 10, _FEWEST_TRIAL_GAMES), _MOST_TRIAL_GAMES)
        games = math.ceil(games * min(_TABLES_IN_FULL / tables, 1))
        trials = experiment.asked.get("trials", DEFAULT_TRIALS)
        runner.expect(tables * (games * (trials + _HEATS) + 3 * experiment.games))
        dealing = Dealing(search_seed(experiment.seed, _OPENING_DEALS))
        opening = self._play(runner, "opening", [self.built(space.start)], self.asked, dealing, 4 * games)
        now = {table: measured.estimates(arm) for (_, table), (measured, arm) in opening.items()}
        if all(target.judge(now[target.table].get(target.metric.name)) == MET for target in self.asked):
            return self.asked, None
        targets, keep_length = [], not experiment.asked.keys() & {"target", "vary"} and self.vary == [RULES]
        for (_, table), (measured, arm) in opening.items():
            own = [target for target in self.asked if target.table == table]
            targets += [*own, *guards(own, measured.metrics[arm], now[table], keep_length)]
        before = {table: _turns(*played) for (_, table), played in opening.items()}
        aimed_at_length = any(target.metric.name.startswith("turns") for target in self.asked)

        def play(stage: str, deals: int, points: Sequence[Point], games: int) -> list[Trial]:
            dealing = Dealing(search_seed(experiment.seed, deals))
            found = self._play(runner, stage, list(map(self.built, points)), targets, dealing, games)

            def trial(point: Point, one: Candidate) -> Trial:
                turns = {table: _turns(*found[one.name, table]) for table in self.tables}
                stretch = fmean(math.log2(turns[table] / before[table]) for table in self.tables)
                figures = [
                    measured.estimate(arm, target.metric.name)
                    for target in targets
                    for measured, arm in [found[one.name, target.table]]
                ]
                counted = not aimed_at_length and one.name != BASELINE
                return Trial(point, one.size, games, targets, figures, turns[MAIN_TABLE], stretch * counted)

            return [trial(point, self.built(point)) for point in points]

        def playable(point: Point) -> bool:
            return bool(self.builder.build(point))

        search = Search(space, play, playable, trials, games, dealing.seed, runner.choices.recall)
        return targets, search.run()

    def confirming_games(self, runner: Runner, pick: Candidate, targets: Sequence[Target]) -> int:
        """More than --games if those cannot tell. The smallest cure tends to lie near its target's edge."""
        games = self.experiment.games
        more = min(_SECOND_LOOK_TIMES * games, _SECOND_LOOK_GAMES)
        unsure = more > games and self.look(runner, "first-look", pick, targets, games) == UNSURE
        return more if unsure else games

    def look(self, runner: Runner, stage: str, one: Candidate, targets: Sequence[Target], games: int) -> str:
        """Its status on the confirming deals."""
        found = self._play(runner, stage, [one], targets, Dealing(self.experiment.seed), games)
        checks = check_targets(targets, one.name, one.name, lambda name, table: found[name, table])
        return overall([each.status for each in checks])

    def _play(
        self,
        runner: Runner,
        stage: str,
        candidates: Sequence[Candidate],
        targets: Sequence[Target],
        dealing: Dealing,
        games: int,
    ) -> dict[tuple[str, Table], tuple[Measured, str]]:
        metrics = {"turns", *UNFINISHED, *(target.metric.name for target in targets)}
        matches = {one.name: one.matches for one in candidates}
        return play_tables(runner, stage, matches, self.tables, dealing, games, metrics)


def _turns(measured: Measured, arm: str) -> float:
    return float(measured.tally.sums(arm, "turns")[0] / measured.games) or 1.0


def _confirm(
    experiment: Experiment, runner: Runner, unchanged: Candidate, pick: Candidate, targets: Sequence[Target]
) -> tuple[Figures, Survey, Examples | None]:
    """The pick beside the unchanged game, at every table."""
    counts = [Table(players=players) for players in pick.matches]
    arms = {table.arm(one.name): one.matches[table.players] for table in counts for one in (unchanged, pick)}
    against = {table.arm(pick.name): table.arm(BASELINE) for table in counts if pick is not unchanged}
    twinned = pick is not unchanged and same_deals(unchanged.match, pick.match)
    finder = ExampleFinder(*[BASELINE] * twinned, pick.name)
    figures = play_arms(experiment, runner, arms, against, watch=finder.add).with_skill(runner)
    aimed, styled = {target.metric.name for target in targets}, any(target.table.style for target in targets)
    survey = ask_styles(
        replace(experiment, no_styles=not styled),
        runner,
        arms,
        against,
        experiment.games,
        wanted=lambda metric: is_surveyed(metric) or metric.name in aimed,
        in_full=True,
    )
    return figures, survey, finder.found()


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
            **{name: figure and figure.value for name, figure in trial.worst_figures().items()},
        }
        for stage, trials in stages.items()
        for trial in trials
    ]
