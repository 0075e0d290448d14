"""The main job's two side checks: the placebo, and the other tables."""

from analyses.compare.placebo import Divergence
from analyses.other_tables import TableCheck
from analyses.verdicts import MATTERS, NO_EFFECT
from reports.charts.rows import Bars
from reports.compare.verdicts import Sides, table_sentences
from reports.document import Block, Cell, Paragraph, Section, Table
from reports.sections.changes import change_cell, label_of
from reports.wording import amount, capital, cell, counted
from strategies.tables import TABLES

_ALIKE = 0.1  # shares of changed winners that are surely this close are called much the same


def who_won(sides: Sides) -> Section:
    """Empty unless some twin games parted."""
    divergence, placebo = sides.result.divergence, sides.result.placebo
    title = "Did it change who won?"
    if not (divergence and divergence.winner_if_parted):
        return Section(title, [])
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
        caption="Of the games whose course was altered. Lines are 95% ranges.",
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


def other_tables(sides: Sides) -> Section:
    result = sides.result
    blocks: list[Block] = []
    if result.table_checks:
        table = _change_table(sides) if result.variant else _order_table(sides)
        blocks = [Paragraph(" ".join(table_sentences(sides))), table]
    more = "For every kind of table and every reading of the rulebook, run simulate audit."
    notes = [Paragraph(note, "note") for note in (*result.notes, more)]
    return Section("Does it hold at other tables?", blocks + notes)


def _name(check: TableCheck) -> Cell:
    return Cell(capital(check.table), f"{TABLES[check.table].description} {counted(check.games, 'game')}.")


def _change_table(sides: Sides) -> Table:
    result = sides.result
    main = Cell("The main table", f"{counted(result.figures.games, 'game')}.")
    judged = [(main, result.verdicts), *((_name(check), check.verdicts) for check in result.table_checks)]
    arm = next(iter(sides.arms.values()))
    labels = [arm.primary(verdict.topic).label for verdict in result.verdicts]
    caption = (
        "What the change does to each figure: to length in %, and to the others in percentage points. "
        "A bold change matters. The other tables' ranges are widened to allow for their number."
    )
    return Table(["Table", *labels], [[name, *map(change_cell, row)] for name, row in judged], caption)


def _order_table(sides: Sides) -> Table:
    (arm,) = sides.arms.values()
    metrics = [arm.primary(topic) for topic in ("length", "finishing", "fairness")]

    def fairness(check: TableCheck) -> str:
        if sides.confounded_at(check):
            return "mixed up with skill"
        return {MATTERS: "unfair", NO_EFFECT: "fair"}.get(
            check.verdicts[0].label, label_of(check.verdicts[0])
        )

    rows: list[list[str | Cell]] = [
        [
            _name(check),
            *(cell(check.estimates.get(each.name), each.unit) for each in metrics),
            fairness(check),
        ]
        for check in sides.result.table_checks
    ]
    caption = "Length is in turns and the gap in percentage points. Each range is a 95% interval."
    return Table(["Table", *(metric.label for metric in metrics), "Turn order"], rows, caption)
