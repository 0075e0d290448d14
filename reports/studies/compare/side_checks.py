"""The main job's two side checks: the placebo, and the other tables."""

from analyses.evaluation.verdicts import MATTERS, NO_EFFECT, THRESHOLDS
from analyses.experiment import BASELINE
from analyses.studies.compare.other_tables import TableCheck
from analyses.studies.compare.placebo import Divergence
from analyses.studies.compare.study import Comparison
from reports.charts.rows import Bars
from reports.document import Cell, Paragraph, Section, Table
from reports.sections.arm import Arm
from reports.sections.changes import Voice, change_table, label_of
from reports.sections.details import RANGES
from reports.wording import amount, capital, cell, counted
from strategies.tables import TABLES, table_bots

_ALIKE = 0.1  # shares of changed winners that are surely this close are called much the same


def who_won(result: Comparison) -> Section:
    """Empty unless some twin games parted."""
    divergence, placebo = result.divergence, result.placebo
    title = "Who won"
    if not (divergence and divergence.winner_if_parted):
        return Section(title)
    found = (
        f"The change altered {amount(divergence.course.value, 'share')} of games, and the winner "
        f"of {amount(divergence.winner.value, 'share')}. That says less than it seems to: once a single move "
        "differs, the rest of the game is scrambled."
    )
    if not placebo:
        return Section(title, [Paragraph(found)])
    control = (
        f"So as a placebo, {counted(placebo.games, 'deal')} were played again with no rule changed, and only "
        "the players' own luck drawn afresh. That alone changed the winner of "
        f"{amount(placebo.winner.value, 'share')}."
    )
    if not placebo.winner_if_parted:
        return Section(title, [Paragraph(found), Paragraph(control)])
    chart = Bars(
        name="changed-winner",
        title=_beside_placebo(divergence, placebo),
        label="Games with another winner",
        unit="share",
        series={
            "": {"The change": divergence.winner_if_parted, "Luck alone (placebo)": placebo.winner_if_parted}
        },
        caption="Of the games whose course was altered.",
    )
    return Section(title, [Paragraph(found), Paragraph(control), chart])


def _beside_placebo(divergence: Divergence, placebo: Divergence) -> str:
    change, luck = divergence.winner_if_parted, placebo.winner_if_parted
    assert change and luck
    start = "Where it alters a game, the change picks another winner"
    if change.low > luck.high or change.high < luck.low:
        return f"{start} {'more' if change.value > luck.value else 'less'} often than luck alone does."
    if max(change.high - luck.low, luck.high - change.low) < _ALIKE:
        return f"{start} about as often as luck alone does."
    return "These games cannot tell the change from luck alone, in how often it picks another winner."


def other_tables(result: Comparison) -> Section:
    blocks: list[Table | Paragraph] = [Paragraph(note, "note") for note in result.notes]
    if result.table_checks and result.variant:
        main = Cell("The main table", f"{counted(result.figures.games, 'game')}.")
        rows = [(main, result.verdicts), *((_name(check), check.verdicts) for check in result.table_checks)]
        blocks.insert(0, change_table("Table", rows, Voice.of(result.figures, result.figures.arms)))
    elif result.table_checks:
        blocks.insert(0, _order_table(result))
    return Section("Other tables" if result.table_checks else "Left out", blocks)


def _name(check: TableCheck) -> Cell:
    return Cell(capital(check.table), f"{TABLES[check.table].description} {counted(check.games, 'game')}.")


def mixed_with_skill(arm: Arm, check: TableCheck) -> bool:
    """Whether that table seats unlike players in an order that never changes."""
    return arm.fixed_order and len(set(table_bots(check.table, arm.players))) > 1


def _order_table(result: Comparison) -> Table:
    arm = Arm(result.figures, BASELINE)
    metrics = [arm.primary(topic) for topic in THRESHOLDS]

    def row(check: TableCheck) -> list[str | Cell]:
        order = check.verdicts[0]
        fairness = {MATTERS: "unfair", NO_EFFECT: "fair"}.get(order.label, label_of(order))
        if mixed_with_skill(arm, check):
            fairness = "mixed up with skill"
        return [_name(check), *(cell(check.estimates.get(one.name), one.unit) for one in metrics), fairness]

    caption = f"Length is in turns and the gap in percentage points. {RANGES}"
    header = ["Table", *(metric.label for metric in metrics), "Turn order"]
    return Table(header, list(map(row, result.table_checks)), caption)
