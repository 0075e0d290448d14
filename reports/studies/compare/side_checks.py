"""The main job's two side checks: the placebo, and the other tables."""

from analyses.evaluation.verdicts import (
    CANNOT_TELL,
    FLIPS,
    HOLDS,
    MATTERS,
    NO_EFFECT,
    THRESHOLDS,
    UNSURE,
    overall,
    side_by_side,
)
from analyses.experiment import BASELINE
from analyses.studies.compare.other_tables import TableCheck
from analyses.studies.compare.placebo import Divergence
from reports.charts.rows import Bars
from reports.document import Cell, Paragraph, Section, Table
from reports.sections.changes import Voice, change_table, label_of, topics
from reports.sections.details import RANGES
from reports.studies.compare.verdicts import Sides
from reports.wording import amount, capital, cell, counted, listed
from strategies.tables import TABLES, table_bots

_ALIKE = 0.1  # shares of changed winners that are surely this close are called much the same


def who_won(sides: Sides) -> Section:
    """Empty unless some twin games parted."""
    divergence, placebo = sides.result.divergence, sides.result.placebo
    title = "Did it change who won?"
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


def table_sentences(sides: Sides) -> list[str]:
    """Whether the verdict holds at the other tables."""
    result = sides.result
    checks = result.table_checks
    if result.identical and checks and all(check.identical for check in checks):
        names = listed((check.table for check in checks), "or")
        return [f"It changed nothing in smaller samples with {names} either."]
    subject = "The main table's verdict" + " on turn order" * (not result.variant)
    # With no change to judge, the check is of the gap itself, which unlike players would explain as well.
    mixed = [check for check in checks if not result.variant and _confounded_at(sides, check)]

    untested = [
        f"The table of {check.table} cannot test turn order: its unequal players keep their places."
        for check in mixed
    ]
    if not result.variant and sides.voice.by_seat:  # the main table gave no verdict on turn order to check
        return [
            f"With {each.table}, {_there(sides, each)}." for each in checks if each not in mixed
        ] + untested

    def tables(agreement: str) -> list[TableCheck]:
        return [check for check in checks if check.agreement == agreement and check not in mixed]

    sentences = []
    if held := tables(HOLDS):
        # A small sample confirms only what the verdict rests on, so the sentence claims no more.
        basis = [each.topic for each in result.verdicts[: len(THRESHOLDS)] if each.label == result.verdict]
        confirmed = f"{subject} on {topics(basis)}" if 0 < len(basis) < len(result.verdicts) else subject
        sentences.append(f"{confirmed} holds for {listed(check.table for check in held)} too.")
    for check in held if result.variant else ():
        pairs = side_by_side(result.verdicts, check.verdicts)
        if more := [there for here, there in pairs if there.label == MATTERS != here.label]:
            sentences.append(f"With {check.table}, the change also {_voice_at(sides, check).effect(more)}.")
    for check in tables(FLIPS):
        sentences.append(f"With {check.table}, {'however, ' * (not result.variant)}{_there(sides, check)}.")
    # Where the main verdict is in doubt there is none to hold, but another table may still have its own.
    in_doubt = (result.verdict or result.order[BASELINE].label) == UNSURE
    own = [check for check in tables(CANNOT_TELL) if in_doubt and overall(check.verdicts) == MATTERS]
    sentences += [f"With {check.table}, {_there(sides, check)}." for check in own]
    if unsure := [check.table for check in tables(CANNOT_TELL) if check not in own]:
        sentences.append(
            f"A small sample cannot tell whether {subject.lower()} holds for {listed(unsure, 'or')}."
        )
    return sentences + untested


def _there(sides: Sides, check: TableCheck) -> str:
    result = sides.result
    if not result.variant:
        if check.verdicts[0].label == UNSURE:
            return "the sample cannot tell whether turn order is fair"
        return f"turn order is {'unfair' if check.verdicts[0].label == MATTERS else 'fair, or nearly'}"
    voice = _voice_at(sides, check)
    return f"the change {voice.instead(result.verdicts, check.verdicts) or voice.effect(check.verdicts)}"


def _voice_at(sides: Sides, check: TableCheck) -> Voice:
    return Voice(sides.voice.finishing, _confounded_at(sides, check))


def _confounded_at(sides: Sides, check: TableCheck) -> bool:
    """Whether that table seats unlike players in an order that never changes."""
    return any(
        arm.fixed_order and len(set(table_bots(check.table, arm.players))) > 1 for arm in sides.arms.values()
    )


def other_tables(sides: Sides) -> Section:
    result = sides.result
    notes = [Paragraph(note, "note") for note in result.notes]
    if not result.table_checks:
        return Section("What was left out", notes)
    table = _change_table(sides) if result.variant else _order_table(sides)
    more = "For every kind of table and every reading of the rulebook, run simulate audit."
    return Section("Children, experts and what was left out", [table, *notes, Paragraph(more, "note")])


def _name(check: TableCheck) -> Cell:
    return Cell(capital(check.table), f"{TABLES[check.table].description} {counted(check.games, 'game')}.")


def _change_table(sides: Sides) -> Table:
    result = sides.result
    main = Cell("The main table", f"{counted(result.figures.games, 'game')}.")
    judged = [(main, result.verdicts), *((_name(check), check.verdicts) for check in result.table_checks)]
    return change_table("Table", judged, sides.voice)


def _order_table(sides: Sides) -> Table:
    (arm,) = sides.arms.values()
    metrics = [arm.primary(topic) for topic in THRESHOLDS]

    def fairness(check: TableCheck) -> str:
        if _confounded_at(sides, check):
            return "mixed up with skill"
        order = check.verdicts[0]
        return {MATTERS: "unfair", NO_EFFECT: "fair"}.get(order.label, label_of(order))

    rows: list[list[str | Cell]] = [
        [
            _name(check),
            *(cell(check.estimates.get(each.name), each.unit) for each in metrics),
            fairness(check),
        ]
        for check in sides.result.table_checks
    ]
    caption = f"Length is in turns and the gap in percentage points. {RANGES}"
    return Table(["Table", *(metric.label for metric in metrics), "Turn order"], rows, caption)
