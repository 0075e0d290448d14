"""A grid of rules, one arm a cell, all from the same seed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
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
from analyses.evaluation.verdicts import Verdict, judge, judge_order, primary_metrics
from analyses.experiment import Change, Changes, Experiment, show_change
from analyses.results.findings import never_fired, undecided_notes
from analyses.statistics.estimate import columns
from analyses.studies.sweep.best_deal import CRITERION, DEAL, BestDeal, best_deals
from analyses.studies.sweep.grid import Cell, Factor, Grid, lay_out
from analyses.study import Result
from simulator.options import Value
from simulator.runs.job import MAIN_STAGE
from simulator.runs.runner import Runner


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
    best-deals  players, a column for each other axis, deal-size, arm, finishes, reasonable_length,
                order_verdict, as_good
    skipped     arm, a column for each axis, problem
    findings, styles  as in a comparison
    """

    figures: Figures
    grid: Grid  # its axes, cells and skipped cells
    order: Mapping[str, Verdict]  # arm -> on its own turn order, corrected for the number of cells
    factors: tuple[FactorEffect, ...]
    best_deals: tuple[BestDeal, ...]
    survey: Survey
    never_fired: tuple[str, ...]
    notes: tuple[str, ...]  # one for each skipped cell, then any others


def check(experiment: Experiment) -> None:
    _precision(experiment, lay_out(experiment))


def plan(experiment: Experiment) -> Plan:
    grid, games = lay_out(experiment), experiment.games
    skill = plan_skill(experiment, grid.arms, games) if grid.switches or DEAL not in grid.axes else []
    return [Batch(MAIN_STAGE, grid.arms, games), *skill, *plan_styles(experiment, grid.arms, games)]


def run(experiment: Experiment, runner: Runner) -> Sweep:
    grid = lay_out(experiment)
    factors = grid.factors()
    contrasts = [factor.contrast for factor in factors]
    against = grid.against()
    figures = play_arms(experiment, runner, grid.arms, against, _precision(experiment, grid), contrasts)
    # The deal is picked for fairness alone, and a sweep of it has many cells.
    figures = figures.with_skill(runner, contrasts if contrasts or DEAL in grid.axes else None)
    effects = [_factor_effect(figures, factor, len(factors)) for factor in factors]
    survey = ask_styles(
        experiment, runner, grid.arms, against, figures.games, contrasts=contrasts, main=figures.measured
    )
    picks, unfired = best_deals(grid, figures, survey), never_fired(figures)
    notes = [f"{cell.arm} was skipped. {cell.problem}" for cell in grid.skipped]
    notes += undecided_notes(figures)
    records = _records(grid, figures, effects, picks)
    summary = (
        _summary(grid, figures, records) | survey.summary() | {"never-fired": list(unfired), "notes": notes}
    )
    return Sweep(
        experiment=experiment,
        summary=summary,
        tables=figures.tables(**records, **survey.records()),
        figures=figures,
        grid=grid,
        order={arm: judge_order(figures.measured, arm, len(grid.arms)) for arm in grid.arms},
        factors=tuple(effects),
        best_deals=tuple(picks),
        survey=survey,
        never_fired=unfired,
        notes=tuple(notes),
    )


def _precision(experiment: Experiment, grid: Grid) -> Precision | None:
    return precision_of(experiment, grid.arms, [change(plain, arm) for arm, plain in grid.twins().items()])


def _factor_effect(figures: Figures, factor: Factor, comparisons: int) -> FactorEffect:
    effects = corrected_effects(figures.measured, factor.contrast, comparisons)
    return FactorEffect(factor, effects, judge(figures.measured, factor.contrast, comparisons))


def _summary(grid: Grid, figures: Figures, records: Mapping[str, Sequence[Record]]) -> dict[str, Any]:
    return figures.summary() | {
        "axes": {name: [_plain(value) for value in values] for name, values in grid.axes.items()},
        "verdicts": [
            {"arm": arm, **verdict.as_json()}
            for arm, verdicts in figures.verdicts.items()
            for verdict in verdicts
        ],
        "factors": [record for record in records["factors"] if record["verdict"]],
        "best-deals": records["best-deals"],
        "best-deal-criterion": CRITERION if records["best-deals"] else None,
        "skipped": records["skipped"],
    }


def _records(
    grid: Grid, figures: Figures, effects: Sequence[FactorEffect], picks: Sequence[BestDeal]
) -> dict[str, Sequence[Record]]:
    return {
        "cells": [_cell_record(cell, figures) for cell in grid.cells],
        "factors": [record for effect in effects for record in _factor_records(effect)],
        "best-deals": [_pick_record(pick) for pick in picks],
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
    factor, labels = found.factor, {verdict.metric: verdict.label for verdict in found.verdicts}
    names = {"kind": factor.kind, "rules": " and ".join(factor.rules), **_axis_columns(factor.context)}
    return [
        {**names, "metric": name, **effect_record(effect), "verdict": labels.get(name, "")}
        for name, effect in found.effects.items()
    ]


def _pick_record(pick: BestDeal) -> Record:
    return {
        "players": pick.players,
        **_axis_columns(pick.context),
        "deal-size": _plain(pick.deal_size),
        "arm": pick.arm,
        "finishes": pick.finishes,
        "reasonable_length": pick.reasonable_length,
        "order_verdict": pick.order.label,
        "as_good": ", ".join(map(show_change, pick.as_good)),
    }


def _axis_columns(values: Changes) -> Record:
    return {name: _plain(value) for name, value in values.items()}


def _plain(value: Change) -> Value:
    return value if isinstance(value, Value) else show_change(value)
