"""Tables and charts of any metrics, made from their declarations."""

from collections.abc import Iterable, Mapping, Sequence

from analyses.evaluation.verdicts import THRESHOLDS, Verdict
from analyses.statistics.estimate import Estimate
from reports.charts.rows import Bars
from reports.document import Cell, Table
from reports.sections.arm import Arm, order_label
from reports.wording import MISSING, capital, cell, listed, ordinal, unit_name, unit_of_change
from simulator.metrics import DECIDED_ORDER, ORDER, SEATS, Family, Metric

RANGES = "A range shows how far luck could have moved a figure."
POINTS = "A change in a % is in percentage points."
_MOST_BARS, _MOST_NAMED = 10, 4


def metrics_of(arms: Iterable[Arm]) -> list[Metric]:
    """Every metric that some arm has a figure for, but none of a turn order that goes with the roles."""
    found = {
        name: metric
        for arm in arms
        for name, metric in arm.metrics.items()
        if arm.figure(metric) and not (arm.by_role and _of_order(metric))
    }
    return list(found.values())


def _of_order(metric: Metric) -> bool:
    return metric.family in (ORDER, DECIDED_ORDER) or metric.name in ("order-spread", "first-mover-edge")


def metric_name(metric: Metric) -> str:
    """Its label, and its unit unless that shows in the figures."""
    unit = unit_name(metric.unit)
    evident = unit in ("%", "times", "") or unit in metric.label.lower()
    return metric.label if evident else f"{metric.label}, in {unit}"


def effect_cell(arm: Arm, metric: Metric, strong: bool = False) -> Cell:
    """The arm's figure minus its baseline's."""
    baseline = Arm(arm.figures, arm.figures.against[arm.name])
    if not (arm.figure(metric) and baseline.figure(metric)):
        return Cell(MISSING)
    return cell(arm.figures.effects[arm.name].get(metric.name), unit_of_change(metric.unit), True, strong)


def figures_table(arms: Mapping[str, Arm], metrics: Iterable[Metric], caption: str = "") -> Table:
    """One arm, or two and their difference, which is bold where it is clear."""
    last = list(arms.values())[-1]
    effects = last.figures.effects.get(last.name)

    def row(metric: Metric) -> list[Cell]:
        cells = [Cell(metric_name(metric), "" if metric.family else metric.meaning)]
        cells += [cell(arm.figure(metric), metric.unit) for arm in arms.values()]
        if effects is not None:
            cells.append(effect_cell(last, metric, metric.name in effects and effects[metric.name].clear))
        return cells

    columns = ["Figure"] if effects is None else [*map(capital, arms), "Change"]
    return Table(["What", *columns], [row(metric) for metric in metrics], caption)


def arms_table(heading: str, arms: Mapping[str, tuple[Arm, Verdict]]) -> Table:
    """A row for each arm, with its primary figures and the verdict on its turn order."""
    first, _ = next(iter(arms.values()))
    rivals = any(arm.has_rivals for arm, _ in arms.values())
    metrics = [first.primary(topic) for topic in THRESHOLDS if rivals or topic != "fairness"]

    def row(name: str, arm: Arm, order: Verdict) -> list[str | Cell]:
        cells: list[str | Cell] = [capital(name), *(cell(arm.figure(each), each.unit) for each in metrics)]
        return [*cells, order_label(arm, order)] if rivals else cells

    header, caption = [heading, *map(metric_name, metrics)], RANGES
    if rivals:
        header.append("Turn order")
        caption += " The last column allows for the number of rows."
    return Table(header, [row(name, *each) for name, each in arms.items()], caption)


def wins_chart(title: str, arms: Mapping[str, Arm], family: Family) -> Bars:
    """By seat, in all games as every sentence on seats counts them, or by place in the turn order."""
    *_, last = arms.values()

    def row(member: int) -> str:
        if family != SEATS:
            return f"Moves {ordinal(member)}"
        names = {arm.seat_name(member) for arm in arms.values() if member <= arm.players}
        return capital(names.pop()) if len(names) == 1 else f"Seat {member}"

    won = last.decided / last.figures.games if family == SEATS else 1
    return Bars(
        name="seats" if family == SEATS else "turn-order",
        title=capital(title),
        label="All games won" if family == SEATS else "Finished games won",
        unit="share",
        series={
            capital(name): {row(int(member)): share for member, share in arm.members(family).items()}
            for name, arm in arms.items()
        },
        reference=won / last.players if all(arm.players == last.players for arm in arms.values()) else None,
        caption="The fair share allows for the games that nobody won." if won < 1 else "",
    )


def _clearance(members: Mapping[str, Estimate], top: Sequence[str]) -> float:
    """How far the ranges of `top` lie above those of all the other members."""
    rest = [figure.high for name, figure in members.items() if name not in top]
    if not (rest and members.keys() >= set(top)):
        return 0
    return min(members[name].low for name in top) - max(rest)


def standing_out(members: Mapping[str, Estimate], most: int = _MOST_NAMED) -> list[str]:
    """The few highest, cut where they are furthest clear of all the rest. Empty, if no cut is clear."""
    ranked = sorted(members, key=lambda name: -members[name].value)
    cuts = [ranked[:count] for count in range(1, min(most, len(ranked) // 2) + 1)]
    top = max(cuts, key=lambda cut: _clearance(members, cut), default=[])
    return top if top and _clearance(members, top) > 0 else []


def family_charts(arms: Mapping[str, Arm]) -> list[Bars]:
    """A chart for each family that asks for one. Its title names the arm, unless it is true of all."""
    families = {metric.family: metric.unit for metric in metrics_of(arms.values()) if metric.family}
    charts = (_family_chart(arms, family, unit) for family, unit in families.items() if family.title)
    return [chart for chart in charts if chart]


def _family_chart(arms: Mapping[str, Arm], family: Family, unit: str) -> Bars | None:
    series = {name: arm.members(family) for name, arm in arms.items()}
    last_name, last = list(series.items())[-1]
    if not any(figure.value for figure in last.values()):
        return None
    if all(name[:1].isdigit() for name in last):  # a scale, which keeps its order and has one peak
        shown, highest = list(last), standing_out(last, 1) or sorted(standing_out(last), key=list(last).index)
    else:
        peaks = {name: max(each[name].value for each in series.values() if name in each) for name in last}
        shown = sorted(filter(peaks.get, last), key=lambda name: -peaks[name])[:_MOST_BARS]
        highest = standing_out(last)
    title = (
        family.title.format(listed(highest)).rstrip(".") if highest else f"{family.label}: none stands out"
    )
    if any(_clearance(each, highest) <= 0 if highest else standing_out(each) for each in series.values()):
        title += f" (with {last_name})"
        first_name, first = next(iter(series.items()))
        if highest and (before := standing_out(first)) and set(before) != set(highest):
            title += f"; {listed(before)} (with {first_name})"
    return Bars(
        name=family.name,
        title=f"{title}.",
        label=family.label,
        unit=unit,
        series={
            capital(name): {member: members[member] for member in shown if member in members}
            for name, members in series.items()
        },
        caption=f"The highest {len(shown)} of {len(last)}." if len(shown) < len(last) else "",
    )
