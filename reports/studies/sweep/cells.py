"""A sweep's cells, as charts and as a table."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from analyses.evaluation.verdicts import MATTERS, THRESHOLDS
from analyses.experiment import Change, Changes, show_change
from analyses.statistics.estimate import ALPHA, Estimate
from analyses.studies.sweep.study import Sweep
from reports.charts import Chart
from reports.charts.curves import Curves
from reports.charts.heat_map import HeatMap
from reports.charts.rows import Bars
from reports.document import Cell, Table
from reports.sections.arm import CONFOUNDED, Arm
from reports.sections.changes import GAP_NOTE, option_name, setting
from reports.sections.details import arms_table
from reports.wording import amount, capital, cell, extremes, listed
from simulator.metrics import SEATS, Metric

_MOST_CURVES, _MOST_BARS = 7, 24


def arms_of(result: Sweep) -> dict[str, Arm]:
    """Each cell, under a name that can follow "with"."""
    return {setting(cell.values): Arm(result.figures, cell.arm) for cell in result.grid.cells}


def _figures(result: Sweep, topic: str) -> dict[str, Estimate]:
    found = {name: arm.figure(arm.primary(topic)) for name, arm in arms_of(result).items()}
    return {name: each for name, each in found.items() if each}


def range_sentence(result: Sweep, topic: str) -> str:
    """The lowest cell and the highest, which are named only if they surely differ."""
    arms, figures = arms_of(result), _figures(result, topic)
    metric = next(iter(arms.values())).primary(topic)
    if not figures:
        return f"{metric.label}: nothing could be measured."
    ends = extremes(figures)
    low, high = (amount(figures[end].value, metric.unit) for end in ends)
    if low == high:
        return f"{metric.label}: {low}{' throughout' if len(figures) == len(arms) > 1 else ''}."
    if not _surely_apart(result, metric):
        return f"{metric.label}: from {low} to {high}, a difference that may be only luck."
    return f"{metric.label}: from {low} with {ends[0]} to {high} with {ends[1]}."


def _surely_apart(result: Sweep, metric: Metric) -> bool:
    """Whether any two cells differ, allowing for how many there are. The same deals show it soonest."""
    paired = (verdict for verdicts in result.figures.verdicts.values() for verdict in verdicts)
    if any(verdict.direction for verdict in paired if verdict.topic == metric.primary):
        return True
    arms = [arm for arm in arms_of(result).values() if arm.figure(metric)]
    found = [result.figures.measured.estimate(arm.name, metric.name, ALPHA / len(arms)) for arm in arms]
    return min(each.high for each in found if each) < max(each.low for each in found if each)


def unfair_cells(result: Sweep) -> str:
    arms = {name: arm for name, arm in arms_of(result).items() if arm.has_rivals and not arm.confounded}
    unfair = [name for name, arm in arms.items() if result.order[arm.name].label == MATTERS]
    where = "every one of these" if len(unfair) == len(arms) else listed(unfair, most=3)
    return f"At the main table, turn order is unfair with {where}." if unfair else ""


def _make_a_curve(values: Sequence[Change]) -> bool:
    """Whether they are numbers, and more than two."""
    return len(values) > 2 and all(
        isinstance(one, int | float) and not isinstance(one, bool) for one in values
    )


def cell_chart(result: Sweep, topic: str) -> Chart | None:
    """Curves along the longest axis if it is one of numbers, bars for a few cells, or else a heat map."""
    figures, axes = _figures(result, topic), result.grid.axes
    if len(figures) < 2 or not any(each.value for each in figures.values()):
        return None
    arms = arms_of(result)
    metric = next(iter(arms.values())).primary(topic)
    if topic == "finishing" and not _surely_apart(result, metric):
        return None  # it would be a flat line, or a map of noise
    across = max(axes, key=lambda name: (_make_a_curve(axes[name]), len(axes[name])))

    def others(values: Changes) -> str:
        return setting({name: value for name, value in values.items() if name != across})

    series: dict[str, dict[Change, Estimate]] = {}
    for each in result.grid.cells:
        if estimate := figures.get(setting(each.values)):
            series.setdefault(others(each.values), {})[each.values[across]] = estimate
    gap = topic == "fairness"
    notes = [GAP_NOTE] if gap else []
    if gap and any(arm.confounded for arm in arms.values()):
        notes.append(CONFOUNDED)
    common: dict[str, Any] = {
        "name": topic,
        "title": range_sentence(result, topic),
        "label": metric.label,
        "unit": metric.unit,
        "caption": " ".join(notes),
    }
    line: dict[str, Any] = {"reference": THRESHOLDS[topic], "reference_name": "Noticeable"} if gap else {}
    if _make_a_curve(axes[across]) and len(series) <= _MOST_CURVES:
        curves = cast(Mapping[str, Mapping[float, Estimate]], series)
        return Curves(**common, **line, across=option_name(across), series=curves)
    if len(figures) <= _MOST_BARS or len(series) == 1:
        return Bars(**common, **line, series={"": figures})
    down = listed(option_name(name) for name in axes if name != across)

    def row_name(row: str) -> str:
        return row.removeprefix(f"{down} ").removesuffix(f" {down}")

    return HeatMap(
        **common,
        down=down,
        across=option_name(across),
        rows=list(map(row_name, series)),
        columns=[show_change(value) for value in axes[across]],
        values={
            (row_name(row), show_change(column)): estimate.value
            for row, found in series.items()
            for column, estimate in found.items()
        },
    )


def cells_table(result: Sweep) -> Table:
    return arms_table("Rules", {name: (arm, result.order[arm.name]) for name, arm in arms_of(result).items()})


def seats_table(result: Sweep) -> Table | None:
    """Only where some cell's seats differ, as with a handicap."""
    arms = arms_of(result)
    if not any(arm.uneven for arm in arms.values()):
        return None
    seats = [str(seat) for seat in range(1, max(arm.players for arm in arms.values()) + 1)]
    rows = [
        [Cell(capital(name)), *(cell(arm.members(SEATS).get(seat), "share") for seat in seats)]
        for name, arm in arms.items()
    ]
    return Table(
        ["Rules", *(f"Seat {seat}" for seat in seats)], rows, "The share of all games that each seat won."
    )
