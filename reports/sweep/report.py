"""The report of a sweep."""

from analyses.sweep.study import Sweep
from analyses.verdicts import MATTERS, NO_EFFECT, THRESHOLDS
from reports.document import Answer, Block, Bullets, Document, Folded, Section
from reports.sections.attention import house_section, house_sentences, precision_sentences
from reports.sections.changes import setting, topics
from reports.sections.closing import study_document
from reports.sweep import cells
from reports.sweep.deals import deal_sentences, deals_section, deals_table
from reports.sweep.switches import switch_sentences, switches_section, switches_table
from reports.wording import counted, listed

_SHOWN_ROWS, _SHOWN_NOTES = 20, 3


def answer(result: Sweep) -> Answer:
    tables = [
        *([switches_table(result)] if result.factors and not _scales(result) else []),
        cells.cells_table(result),
        *([deals_table(result, brief=True)] if result.best_deals else []),
    ]
    return Answer(_verdict(result), next((table for table in tables if len(table.rows) <= _SHOWN_ROWS), None))


def document(result: Sweep) -> Document:
    grid = result.grid
    return study_document(
        result,
        list(result.figures.arms.values()),
        topic=f"varying {listed(grid.axes)}",
        scope=f"{counted(len(grid.cells), 'set')} of rules (cells), "
        f"with {counted(result.figures.games, 'game')} in each",
        answer=answer(result),
        sections=[
            deals_section(result),
            switches_section(result),
            _cells(result),
            house_section(result.figures, result.never_fired),
            _left_out(result),
        ],
    )


def _scales(result: Sweep) -> list[str]:
    """The axes that vary, other than on/off rules."""
    grid = result.grid
    return [name for name, values in grid.axes.items() if name not in grid.switches and len(values) > 1]


def _verdict(result: Sweep) -> list[str]:
    opening = deal_sentences(result) or _scale_sentences(result)
    switches = switch_sentences(result)
    sentences = [
        *([*switches, *opening] if result.grid.tweak else [*opening, *switches]),
        cells.range_sentence(result, "length"),
        cells.range_sentence(result, "finishing"),
        cells.order_count(result),
        *house_sentences(result.figures, result.never_fired),
        *precision_sentences(result.figures),
    ]
    if skipped := result.grid.skipped:
        such = f"{', such as' if skipped[1:] else ':'} {setting(skipped[0].values)}"
        sentences.append(f"{counted(len(skipped), 'cell')} could not be played{such}.")
    return sentences


def _scale_sentences(result: Sweep) -> list[str]:
    """What the other axes change, judged from the cells whose on/off rules are those of the first."""
    grid, scales = result.grid, _scales(result)
    first = grid.cells[0].values
    verdicts = [
        verdict
        for cell in grid.cells[1:]
        if all(cell.values[name] == first[name] for name in grid.switches)
        and result.figures.against[cell.arm] == grid.cells[0].arm
        for verdict in result.figures.verdicts[cell.arm]
    ]
    if not verdicts:
        return []
    labels = {topic: {each.label for each in verdicts if each.topic == topic} for topic in THRESHOLDS}
    changed = [topic for topic, found in labels.items() if MATTERS in found]
    steady = [topic for topic, found in labels.items() if found == {NO_EFFECT}]
    unsure = [topic for topic in labels if topic not in changed + steady]
    sentences = [f"Varying {listed(scales)} noticeably changes {topics(changed)}."] * bool(changed)
    if steady:
        sentences.append(
            f"No value of {listed(scales, 'or')} noticeably moves "
            f"{topics(steady, 'or')} from that with {setting(first)}."
        )
    if unsure:
        sentences.append(
            f"These games do not settle whether varying {listed(scales)} noticeably changes "
            f"{topics(unsure, 'or')}."
        )
    return sentences


def _cells(result: Sweep) -> Section:
    blocks: list[Block] = [chart for topic in THRESHOLDS if (chart := cells.cell_chart(result, topic))]
    for title, table in (
        ("Every cell", cells.cells_table(result)),
        ("Wins by seat", cells.seats_table(result)),
    ):
        if table:
            blocks.append(table if len(table.rows) <= _SHOWN_ROWS else Folded(title, [table]))
    return Section("Cell by cell", blocks)


def _left_out(result: Sweep) -> Section:
    first, rest = result.notes[:_SHOWN_NOTES], result.notes[_SHOWN_NOTES:]
    blocks: list[Block] = [Bullets(first), *[Folded(f"{len(rest)} more", [Bullets(rest)])] * bool(rest)]
    return Section("What was left out", blocks if first else [])
