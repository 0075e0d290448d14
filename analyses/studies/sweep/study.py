"""A grid of rules, one arm a cell, all from the same seed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from analyses.evaluation.budget import Batch, Plan
from analyses.evaluation.figures import (
    Effect,
    Figures,
    Record,
    corrected_effects,
    effect_record,
    play_arms,
    precision_of,
)
from analyses.evaluation.measure import Precision, change
from analyses.evaluation.skill import plan_skill
from analyses.evaluation.survey import Survey, ask_styles, plan_styles
from analyses.evaluation.verdicts import (
    Verdict,
    judge,
    judge_order,
    labels_by_metric,
    primary_metrics,
    verdict_records,
)
from analyses.experiment import Change, Changes, Experiment, show_change
from analyses.results.findings import never_fired, undecided_notes
from analyses.results.playability import ENOUGH_GAMES
from analyses.statistics.estimate import columns
from analyses.studies.sweep.choices import (
    CRITERION,
    DEAL,
    LONG,
    SHORT,
    STALLS,
    Choice,
    Contenders,
    choose,
    fields_of,
    sweeps_deal,
)
from analyses.studies.sweep.grid import Cell, Factor, Grid, lay_out
from analyses.study import Result
from simulator.options import Value
from simulator.runs.job import MAIN_STAGE
from simulator.runs.runner import Runner
from strategies.match import Match


@dataclass(frozen=True)
class FactorEffect:
    """Verdicts and `Effect.corrected` allow for the number of factors."""

    factor: Factor
    effects: Mapping[str, Effect]
    verdicts: tuple[Verdict, ...]


@dataclass(frozen=True, kw_only=True)
class Sweep(Result):
    """Effects are against the first cell; those of a cell with the --rule are against the same cell without.

    Tables beside `metrics` and `effects`, left out when they would be empty:

    cells       arm, a column for each axis, then each primary metric with its _low and _high
    factors     kind, rules, a column for each other axis, metric, value, low, high, corrected_low,
                corrected_high, clear, verdict
    best-deals  players, a column for each other axis, deal-size, arm, own, finishes, reasonable_length,
                order_verdict, as_good
    skipped     arm, a column for each axis, problem
    findings, styles  as in a comparison
    """

    figures: Figures  # with the game as it stands, where that was not listed
    grid: Grid  # its axes, cells and skipped cells
    order: Mapping[str, Verdict]  # arm -> on its own turn order, corrected for the number of cells
    factors: tuple[FactorEffect, ...]
    choices: tuple[Choice, ...]
    survey: Survey
    never_fired: Mapping[str, str]  # house rule -> why
    notes: tuple[str, ...]  # one for each skipped cell, then any others


def check(experiment: Experiment) -> None:
    _precision(experiment, lay_out(experiment))


def plan(experiment: Experiment) -> Plan:
    grid, games = lay_out(experiment), experiment.games
    arms = _arms(grid, list(fields_of(experiment, grid)))
    skill = plan_skill(experiment, arms, games) if grid.switches or not sweeps_deal(grid) else []
    return [Batch(MAIN_STAGE, arms, games), *skill, *plan_styles(experiment, arms, games)]


def run(experiment: Experiment, runner: Runner) -> Sweep:
    grid = lay_out(experiment)
    factors, fields, against = grid.factors(), list(fields_of(experiment, grid)), grid.against()
    arms, deals = _arms(grid, fields), sweeps_deal(grid)
    by_rule, by_value = [one.contrast for one in factors], [each for one in fields for each in one.contrasts]
    contrasts = by_rule + [contrast for contrast in by_value if contrast not in by_rule]
    figures = play_arms(experiment, runner, arms, against, _precision(experiment, grid), contrasts)
    # Skill is a matter of taste, which picks no deal, and a sweep of deals has many cells.
    figures = figures.with_skill(runner, by_rule if deals else contrasts or None)
    effects = [_factor_effect(figures, factor, len(factors)) for factor in factors]
    survey = ask_styles(
        experiment, runner, arms, against, figures.games, contrasts=contrasts, main=figures.measured
    )
    choices = [choose(field, figures, survey, len(by_value), deals, runner) for field in fields]
    unfired = never_fired(figures, runner)
    notes = [*(f"{cell.arm} was skipped. {cell.problem}" for cell in grid.skipped), *undecided_notes(figures)]
    listed = replace(figures, arms=grid.arms)
    styles = replace(
        survey,
        figures={
            name: replace(one, arms={arm: one.arms[arm] for arm in grid.arms})
            for name, one in survey.figures.items()
        },
    )
    # With very few games, one stall would decide whether a deal suits.
    records = _records(grid, figures, effects, choices if deals and figures.games >= ENOUGH_GAMES else [])
    return Sweep(
        experiment=experiment,
        summary=_summary(grid, listed, records)
        | styles.summary()
        | {"never-fired": list(unfired), "notes": notes},
        tables=listed.tables(**records, **survey.records()),
        figures=figures,
        grid=grid,
        order={arm: judge_order(figures.measured, arm, len(arms)) for arm in arms},
        factors=tuple(effects),
        choices=tuple(choices),
        survey=survey,
        never_fired=unfired,
        notes=tuple(notes),
    )


def _arms(grid: Grid, fields: Sequence[Contenders]) -> dict[str, Match]:
    return {**grid.arms, **{field.own.arm: field.match for field in fields}}


def _precision(experiment: Experiment, grid: Grid) -> Precision | None:
    return precision_of(experiment, grid.arms, [change(plain, arm) for arm, plain in grid.twins().items()])


def _factor_effect(figures: Figures, factor: Factor, comparisons: int) -> FactorEffect:
    effects = corrected_effects(figures.measured, factor.contrast, comparisons)
    return FactorEffect(factor, effects, judge(figures.measured, factor.contrast, comparisons))


def _summary(grid: Grid, figures: Figures, records: Mapping[str, Sequence[Record]]) -> dict[str, Any]:
    return figures.summary() | {
        "axes": {name: [_plain(value) for value in values] for name, values in grid.axes.items()},
        "verdicts": [
            {"arm": arm, **record}
            for arm, verdicts in figures.verdicts.items()
            for record in verdict_records(verdicts)
        ],
        "factors": [record for record in records["factors"] if record["verdict"]],
        "best-deals": records["best-deals"],
        "best-deal-criterion": CRITERION if records["best-deals"] else None,
        "skipped": records["skipped"],
    }


def _records(
    grid: Grid, figures: Figures, effects: Sequence[FactorEffect], picks: Sequence[Choice]
) -> dict[str, Sequence[Record]]:
    return {
        "cells": [_cell_record(cell, figures) for cell in grid.cells],
        "factors": [record for effect in effects for record in _factor_records(effect)],
        "best-deals": [_pick_record(pick, figures) for pick in picks],
        "skipped": [
            {"arm": cell.arm, **_axis_columns(cell.values), "problem": cell.problem} for cell in grid.skipped
        ],
    }


def _cell_record(cell: Cell, figures: Figures) -> Record:
    record = {"arm": cell.arm, **_axis_columns(cell.values)}
    for name in primary_metrics(figures.measured, cell.arm).values():
        record |= columns(figures.estimates[cell.arm][name], name)
    return record


def _factor_records(found: FactorEffect) -> list[Record]:
    factor, labels = found.factor, labels_by_metric(found.verdicts)
    names = {"kind": factor.kind, "rules": " and ".join(factor.rules), **_axis_columns(factor.context)}
    return [
        {**names, "metric": name, **effect_record(effect), "verdict": labels.get(name, "")}
        for name, effect in found.effects.items()
    ]


def _pick_record(choice: Choice, figures: Figures) -> Record:
    pick, faults = choice.pick, choice.faults[choice.pick.arm]
    return {
        "players": figures.arms[pick.arm].setup.players,
        **_axis_columns(choice.field.context),
        "deal-size": _plain(pick.values[DEAL]),
        "arm": pick.arm,
        "own": pick is choice.field.own,
        "finishes": STALLS not in faults,
        "reasonable_length": SHORT not in faults and LONG not in faults,
        "order_verdict": judge_order(figures.measured, pick.arm, len(figures.arms)).label,
        "as_good": ", ".join(show_change(cell.values[DEAL]) for cell in choice.as_good),
    }


def _axis_columns(values: Changes) -> Record:
    return {name: _plain(value) for name, value in values.items()}


def _plain(value: Change) -> Value:
    return value if isinstance(value, Value) else show_change(value)
