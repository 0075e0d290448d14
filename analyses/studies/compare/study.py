"""The main job: the baseline beside one variant on the same deals, or the baseline alone."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from analyses.evaluation.advice import Evidence
from analyses.evaluation.budget import Batch, Plan
from analyses.evaluation.examples import ExampleFinder, Examples, same_deals
from analyses.evaluation.figures import Figures, Record, play_arms, precision_of
from analyses.evaluation.measure import Precision, change
from analyses.evaluation.replays import FirstGames
from analyses.evaluation.skill import SKILL_EDGE, plan_skill, skill_pair
from analyses.evaluation.survey import Survey, ask_styles, is_surveyed, plan_styles
from analyses.evaluation.verdicts import Verdict, judge_order, overall, verdict_records
from analyses.experiment import BASELINE, Experiment
from analyses.results.findings import Worry, never_fired, undecided_notes, worries
from analyses.statistics.tally import Chunk
from analyses.studies.compare.other_tables import (
    TableCheck,
    check_table,
    main_verdicts,
    plan_tables,
)
from analyses.studies.compare.placebo import Divergence, placebo_games, play_placebo
from analyses.studies.compare.strengths import Strength, try_strength
from analyses.study import Result
from simulator.metrics import Metric
from simulator.runs.job import MAIN_STAGE
from simulator.runs.runner import Runner
from strategies.match import Match

_BY_ROLE = "cannot be told from the roles"


@dataclass(frozen=True, kw_only=True)
class Answers:
    """What the games of a comparison say, beyond their figures."""

    figures: Figures
    variant: str | None  # the second arm's name; the first is BASELINE
    verdicts: tuple[Verdict, ...]  # on the variant, a topic each; empty without one
    evidence: Evidence | None  # on the variant, from every table
    identical: bool  # the variant changed none of the games
    order: Mapping[str, Verdict]  # arm -> on its own turn order: MATTERS is unfair, NO_EFFECT is fair
    worries: tuple[Worry, ...]
    never_fired: Mapping[str, str]  # house rule -> why
    divergence: Divergence | None  # None without a variant, or if its deals are not the baseline's
    placebo: Divergence | None
    table_checks: tuple[TableCheck, ...]
    survey: Survey
    strength: Strength | None
    examples: Examples
    lengths: Mapping[str, Mapping[int, int]]  # arm -> turns -> games
    notes: tuple[str, ...]  # sentences on what was left out, and why

    @property
    def verdict(self) -> str | None:
        return overall(self.verdicts) if self.verdicts else None


@dataclass(frozen=True, kw_only=True)
class Comparison(Answers, Result):
    """Tables, of which all but the first two are left out when they would be empty:

    metrics       arm, metric, label, unit, value, low, high
    effects       arm, against, metric, label, unit, value, low, high, corrected_low, corrected_high,
                  clear, verdict
    lengths       arm, turns, games
    changed       arm (the variant, or `placebo`), figure, games, value, low, high
    other-tables  table, games, agreement, topic, metric, verdict, value, low, high, threshold, direction,
                  borderline
    findings      about, arm, metric, holds, least, most, least-style, most-style, noticed-by, above
    styles        style, games, arm, then as other-tables from topic on
    """


def check(experiment: Experiment) -> None:
    _precision(experiment, experiment.arms())


def plan(experiment: Experiment) -> Plan:
    """Without another strength of the rule, which few runs try."""
    arms, games = experiment.arms(), experiment.games
    placebo = placebo_games(games) if experiment.tweaks else 0
    return [
        Batch(MAIN_STAGE, arms, games),
        Batch("placebo", {BASELINE: arms[BASELINE]}, placebo),
        *plan_tables(experiment, arms.values(), games, placebo)[0],
        *plan_styles(experiment, arms, games),
        *plan_skill(experiment, arms, games),
    ]


def run(experiment: Experiment, runner: Runner) -> Comparison:
    answers = _answers(experiment, runner)
    tables = answers.figures.tables(**_records(answers))
    return Comparison(experiment=experiment, summary=_summary(answers), tables=tables, **vars(answers))


def _precision(experiment: Experiment, arms: Mapping[str, Match]) -> Precision | None:
    return precision_of(experiment, arms, [change(*arms)] if experiment.tweaks else [])


def _answers(experiment: Experiment, runner: Runner) -> Answers:
    arms, variant = experiment.arms(), experiment.tweak_name or None
    twinned = len(arms) == 2 and same_deals(*arms.values())
    first, own, twins = FirstGames(), ExampleFinder(variant or BASELINE), ExampleFinder(*arms)

    def watch(chunk: Chunk) -> None:
        own.add(chunk)
        if twinned:
            twins.add(chunk)
            first.add(chunk[BASELINE])

    against = {variant: BASELINE} if variant else {}
    figures = play_arms(experiment, runner, arms, against, _precision(experiment, arms), watch=watch)
    measured, examples = figures.measured, twins.found() or own.found()
    assert examples, "at least one game was played"
    divergence = Divergence(figures.games, *measured.tally.divergences(*arms)) if twinned else None
    placebo, placebo_notes = _placebo(runner, figures, divergence, first)
    tables, table_notes = plan_tables(
        experiment, arms.values(), figures.games, placebo.games if placebo else 0
    )
    table_checks = [check_table(runner, batch, main_verdicts(measured)) for batch in tables]
    survey = ask_styles(experiment, runner, arms, against, figures.games, wanted=_is_asked, main=measured)
    identical = variant is not None and measured.identical(BASELINE, variant)
    figures = figures.with_skill(runner)
    verdicts = figures.verdicts[variant] if variant else ()
    evidence = strength = None
    if variant:
        samples = {check.table: check.verdicts for check in table_checks}
        evidence = replace(Evidence.of(figures, survey, variant), samples=samples)
        evidence = evidence.cleared(runner) if evidence.wanted else evidence
        strength = None if identical else try_strength(experiment, runner, evidence)
    return Answers(
        figures=figures,
        variant=variant,
        verdicts=verdicts,
        evidence=evidence,
        identical=identical,
        order={arm: judge_order(measured, arm) for arm in arms},
        worries=tuple(worry for arm in arms for worry in worries(figures, arm)),
        never_fired=never_fired(figures, runner),
        divergence=divergence,
        placebo=placebo,
        table_checks=tuple(table_checks),
        survey=survey,
        strength=strength,
        examples=examples,
        lengths={arm: measured.tally.histogram(arm, "turns-median") for arm in arms},
        notes=(*undecided_notes(figures), *placebo_notes, *table_notes),
    )


def _is_asked(metric: Metric) -> bool:
    return is_surveyed(metric) or not metric.family


def _placebo(
    runner: Runner, figures: Figures, divergence: Divergence | None, first: FirstGames
) -> tuple[Divergence | None, list[str]]:
    if not figures.against or (divergence and not divergence.parted):
        return None, []
    if divergence is None:
        return None, ["The two arms have different players or cards, so they share seeds but not deals."]
    if not (games := placebo_games(figures.games)):
        return None, ["The run is too small for a placebo, so changed winners cannot be set beside luck."]
    return play_placebo(runner, figures.arms[BASELINE], first, games), []


def _summary(answers: Answers) -> dict[str, Any]:
    figures = answers.figures
    return figures.summary() | {
        "verdict": answers.verdict,
        "verdicts": verdict_records(answers.verdicts),
        "decision": answers.evidence.decision if answers.evidence else None,
        "identical": answers.identical,
        "clear-effects": figures.corrected(),
        "turn-order": [
            {
                "arm": arm,
                **verdict.as_json(),
                **({"verdict": _BY_ROLE} if arm in figures.measured.by_role else {}),
            }
            for arm, verdict in answers.order.items()
        ],
        "worries": [worry.as_json() for worry in answers.worries],
        "never-fired": list(answers.never_fired),
        "changed": answers.divergence.as_json() if answers.divergence else None,
        "placebo": answers.placebo.as_json() if answers.placebo else None,
        "other-tables": [table.as_json() for table in answers.table_checks],
        **answers.survey.summary(),
        "skill": _skill(figures),
        "other-strength": answers.strength.as_json() if answers.strength else None,
        "examples": asdict(answers.examples),
        "notes": list(answers.notes),
    }


def _skill(figures: Figures) -> Record | None:
    if not (skill := figures.measured.skill):
        return None
    edges = [
        {"arm": arm, **edge.as_json()}
        for arm in figures.arms
        if (edge := skill.estimate(arm, SKILL_EDGE.name))
    ]
    games = skill.games * figures.arms[BASELINE].setup.players
    better, usual = skill_pair(figures.experiment)
    return {"games": games, "bot": better, "among": usual, "edges": edges}


def _records(answers: Answers) -> dict[str, Sequence[Record]]:
    divergences = [(answers.variant, answers.divergence), ("placebo", answers.placebo)]
    return {
        **answers.survey.records(),
        "lengths": [
            {"arm": arm, "turns": turns, "games": games}
            for arm, histogram in answers.lengths.items()
            for turns, games in histogram.items()
        ],
        "changed": [
            {"arm": arm, "figure": name, "games": divergence.games, **share.as_json()}
            for arm, divergence in divergences
            if divergence
            for name, share in divergence.shares().items()
        ],
        "other-tables": [
            {"table": table.table, "games": table.games, "agreement": table.agreement, **verdict.as_json()}
            for table in answers.table_checks
            for verdict in table.verdicts
        ],
    }
