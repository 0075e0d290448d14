"""At which tables the pick of a search meets its targets."""

from collections.abc import Iterable, Iterator

from analyses.evaluation.findings import DEPENDS
from analyses.experiment import BASELINE
from analyses.studies.tune.checks import Check
from analyses.studies.tune.study import Tuning
from analyses.studies.tune.tables import TableKey
from analyses.studies.tune.targets import MET, MISSED, overall
from reports.charts.rows import Dots
from reports.document import Aside, Cell, Section, Table
from reports.sections.styles import MAIN_TABLE, NOT_ASKED, who
from reports.wording import amount, capital, cell, counted, listed, player_counts, uncapital

_NAMED = 3


def all_tables(result: Tuning) -> str:
    """Empty if only one table was played."""
    counts = dict.fromkeys(str(check.target.players) for check in result.checks)
    players = f"{listed(counts)} players" if len(counts) > 1 else ""
    return " with ".join(filter(None, ["every style of play" * bool(result.survey), players]))


def everywhere(result: Tuning) -> str:
    return f", for {tables}" if (tables := all_tables(result)) else ""


def _name(result: Tuning, check: Check, by_habit: bool = False) -> str:
    style = check.target.table.style
    name = (who(result.survey, style) if by_habit else style) if style else MAIN_TABLE
    several = any(other.target.table.players for other in result.checks)
    return f"{name} ({player_counts([check.target.players])})" if several else name


def asked(checks: Iterable[Check]) -> list[Check]:
    """Without the guards."""
    return [check for check in checks if check.target.origin != "guard"]


def for_whom(result: Tuning) -> Iterator[str]:
    if not result.survey:
        yield NOT_ASKED
    if not all_tables(result):
        return
    edge = result.survey.first_mover(BASELINE)
    on_order = any(check.target.metric.primary == "fairness" for check in asked(result.checks))
    if result.status == MISSED and on_order and edge and edge.holds == DEPENDS:
        helped, hurt = (who(result.survey, edge.on_side(side)[0]) for side in (1, -1))
        yield f"The styles pull apart: as the game stands, moving first helps {helped}, and hurts {hurt}."
    by_table: dict[TableKey, list[Check]] = {}
    for check in result.checks:
        by_table.setdefault(check.target.table, []).append(check)
    statuses = {_name(result, own[0]): overall([one.status for one in own]) for own in by_table.values()}
    met, missed = ([name for name in statuses if statuses[name] == status] for status in (MET, MISSED))
    subject = "The game as it stands" if result.pick.name == BASELINE else "The change"
    played = counted(len(statuses), "table")
    if len(met) == len(statuses):
        yield f"{subject} does what was asked at all {played} that were played."
    else:
        works = f"does what was asked at {len(met)} ({listed(met, most=_NAMED)})" if met else ""
        where = "every one" if len(missed) == len(statuses) else str(len(missed))
        fails = f"surely falls short at {where}" if missed else ""
        told = listed(filter(None, [works, fails])) or "is in doubt at every one"
        yield f"Of the {played} that were played, {uncapital(subject)} {told}."
    worst = max(asked(result.checks), key=lambda check: check.miss)
    if worst.after:
        yield f"It does worst with {_name(result, worst, by_habit=True)}. {_moves(result, worst)}."
    was = max(asked(result.checks), key=lambda one: one.target.miss(one.before.value) if one.before else 0)
    if was.target.table != worst.target.table and result.pick.name != BASELINE and was.after:
        yield Aside(f"The game did worst with {_name(result, was, by_habit=True)}. {_moves(result, was)}.")
    harmed = sorted((one for one in result.checks if one.worsened), key=lambda check: -check.miss)
    if harmed:
        where = listed(dict.fromkeys(_name(result, one) for one in harmed), most=_NAMED)
        example = _moves(result, harmed[0], f" for {_name(result, harmed[0])}")
        yield f"It makes things worse for {where}. {example}."


def _moves(result: Tuning, check: Check, where: str = " there") -> str:
    assert check.after
    metric, before = check.target.metric, check.before if result.pick.name != BASELINE else None
    was = f", from {amount(before.value, metric.unit)} before" if before else ""
    return f"{metric.label}{where}: {amount(check.after.value, metric.unit)}{was}"


def chart(result: Tuning) -> list[Dots]:
    """The target that is missed by most, at every table."""
    worst = max(asked(result.checks), key=lambda check: check.miss)
    if not (all_tables(result) and worst.after):
        return []
    target, metric = worst.target, worst.target.metric
    own = [check for check in asked(result.checks) if check.target.metric.name == metric.name]
    after = {_name(result, one): one.after for one in own if one.after}
    before = {_name(result, one): one.before for one in own if one.before}
    values = [figure.value for figure in after.values()]
    changed = result.pick.name != BASELINE
    alike = len({(one.target.low, one.target.high) for one in own}) == 1
    return [
        Dots(
            name="every-table",
            title=capital(
                f"{'with the change, ' * changed}{uncapital(metric.label)} runs from "
                f"{amount(min(values), metric.unit)} to {amount(max(values), metric.unit)}."
            ),
            label=metric.label,
            unit=metric.unit,
            series={"No change": before, "The change": after} if changed else {"": after},
            reference=min(target.low, target.high, key=lambda end: abs(end - max(values))) if alike else None,
            reference_name="Edge of the target",
        )
    ]


def section(result: Tuning) -> Section:
    rows: list[list[str | Cell]] = [
        [
            capital(_name(result, check)),
            check.target.text,
            cell(check.before, check.target.metric.unit),
            cell(check.after, check.target.metric.unit),
            Cell(check.status, strong=check.status != MET),
        ]
        for check in result.checks
        if check.target.origin != "guard" or check.status != MET
    ]
    table = Table(["Table", "Target", "Before", "After", "Verdict"], rows)
    return Section("At every table", [table] if all_tables(result) else [])
