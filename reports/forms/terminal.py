"""An Answer as one screen of a terminal. What does not fit is left to the report, the least weighty first."""

from collections.abc import Mapping, Sequence
from textwrap import wrap

from rich.cells import cell_len
from rich.text import Text

from reports.document import Answer, Table
from reports.text import MARKS, Cell, plain

LINES, COLUMNS = 24, 80  # the smallest common screen, which the answer fits however wide this one is
_SURE_ROWS, _SHORTEST_NAME = 4, 16
_MARK_RANKS = {mark: rank for rank, mark in enumerate(MARKS)}


def to_terminal(answer: Answer, last: str, width: int) -> list[Text]:
    """Lines are never broken, so that they can be searched for and copied. `last` says where the rest is."""
    parts: dict[str, list[Text]] = {
        "opening": [Text(text, "bold") for text in (*answer.first, *answer.sentences[:1])],
        "advice": [Text(f"Advice: {text}", "bold") for text in answer.advice[:1]],
        "table": [],
        "measures": _measures(answer.measures),
        "sentences": [],
        "holds": [Text(" ".join(answer.holds), "dim")] if answer.holds else [],
        "hints": [],
        "last": [Text(plain(last))],
    }

    def offer(part: str, lines: list[Text]) -> bool:
        """Takes them in place of that part's own, if all then fits."""
        whole = [line for own in (parts | {part: lines}).values() for line in own]
        if fits := sum(-(-line.cell_len // COLUMNS) or 1 for line in whole) <= LINES:
            parts[part] = lines
        return fits

    def offer_rows(most: int) -> None:
        for rows in range(min(most, len(table.rows) if table else 0), 0, -1):
            if table and offer("table", _table(table, rows, min(width, COLUMNS))):
                return

    def offer_each(part: str, texts: Sequence[str]) -> None:
        for text in texts:
            offer(part, [*parts[part], Text(text)])

    table = answer.table
    if table:
        table = Table(table.header, [row for row in table.cells if row[0].text not in answer.measures])
    for text in answer.advice[1:]:
        offer("advice", [parts["advice"][0] + Text(f" {text}", "not bold")])
    offer_rows(_SURE_ROWS)
    offer_each("sentences", answer.sentences[1:2])
    offer_each("hints", answer.hints[:1])
    offer_rows(LINES)
    offer_each("sentences", answer.sentences[2:])
    offer_each("hints", answer.hints[1:])
    return [line for lines in parts.values() for line in lines]


def _measures(measures: Mapping[str, str]) -> list[Text]:
    """Two lines' worth, and a count of the rest."""
    told = [plain(f"{label}: {figures}.") for label, figures in measures.items()]
    for shown in range(len(told), -1, -1):
        left = f"Left out here: {len(told) - shown} of the game's own measures."
        line = " ".join(told if shown == len(told) else [*told[:shown], left])
        if cell_len(line) <= 2 * COLUMNS:
            break
    return [Text(line)] if told else []


def _table(table: Table, most: int, width: int) -> list[Text]:
    """The `most` newsworthy rows, in their own order. Small print is shown only if there is room."""

    def news(row: Sequence[Cell]) -> int:
        if row[0].strong:
            return -1
        return min((_MARK_RANKS[cell.mark] for cell in row if cell.sign), default=_MARK_RANKS["open"])

    every = table.cells
    rows = [every[at] for at in sorted(sorted(range(len(every)), key=lambda at: news(every[at]))[:most])]
    for notes, gap, space in ((True, 2, " "), (False, 2, " "), (False, 1, " "), (False, 1, "")):
        texts = [
            [plain(f"{cell if notes else cell.text}{space}{cell.sign}").strip() for cell in row]
            for row in rows
        ]
        widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]
        titles = [_title(plain(title.text), least) for title, least in zip(table.titles, widths, strict=True)]
        widths = [max(least, *map(cell_len, title)) for title, least in zip(titles, widths, strict=True)]
        if sum(widths) + gap * (len(widths) - 1) <= width:
            break
    else:
        widths[0] = min(widths[0], max(width - sum(widths[1:]) - len(widths[1:]), _SHORTEST_NAME))

    def line(parts: Sequence[str], styles: Sequence[str]) -> Text:
        cells = [Text(part, style) for part, style in zip(parts, styles, strict=True)]
        for cell, size, right in zip(cells, widths, table.numeric, strict=True):
            cell.truncate(size, overflow="ellipsis")
            cell.align("right" if right else "left", size)
        joined = Text(" " * gap).join(cells)
        joined.rstrip()
        return joined

    header = [line(parts, ["bold"] * len(parts)) for parts in zip(*titles, strict=True) if any(parts)]
    body = [
        line(parts, [MARKS[cell.mark][1] if cell.sign else "" for cell in row])
        for parts, row in zip(texts, rows, strict=True)
    ]
    key = Table(table.header, rows).key + (f"  ({most} of {len(every)} rows)" if most < len(every) else "")
    return [Text(), *header, *body, *([Text(key.strip(), "dim")] if key else []), Text()]


def _title(text: str, least: int) -> list[str]:
    """On two lines, as narrow as it can be unless its column is wide anyway."""
    tries = (wrap(text, size, break_long_words=False) for size in range(max(least, 1), len(text) + least + 2))
    return ["", "", *next(lines for lines in tries if len(lines) <= 2)][-2:]
