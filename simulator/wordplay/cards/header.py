"""Where the header of a letter deck is, and what to add if it has none."""

from collections.abc import Sequence

from simulator.errors import BadInput
from simulator.sheets.headings import holds_counts, uncommented
from simulator.sheets.sheet import Row, Sheet
from simulator.sheets.text import heading_key, is_letters
from simulator.wordplay.cards.columns import HEADINGS, deck_made
from simulator.wordplay.cards.kinds import kind_named


def weigh_header(cells: Sequence[str]) -> int:
    """A header names a letter column. 'n' alone does not make one: it is also a card."""
    keys = set(map(heading_key, uncommented(cells)))
    ranks = [rank for rank, names in enumerate(HEADINGS["letter"]) if keys & names]
    if not ranks:
        return 0
    known = sum(any(keys & names for names in role) for role in HEADINGS.values())
    return known + (ranks[0] == 0) + len(keys & {"color", "colour", "category", "id"})


def find_header(sheet: Sheet, roles: Sequence[str]) -> Row:
    """One that is written as a comment counts only where there is no other."""
    plain = [row for row in sheet.top if uncommented(row.cells) == row.cells and weigh_header(row.cells) > 2]
    header = max(plain or sheet.top, key=lambda row: weigh_header(row.cells))
    # In a file without a header, the card "l, letter" would pass for one.
    rows_of_cards = (
        row
        for row in sheet.top
        if row.number < header.number and len(row.filled) >= len(header.filled) and _has_lone_letter(row)
    )
    if not weigh_header(header.cells) or (_has_lone_letter(header) and any(rows_of_cards)):
        raise _no_header(sheet, roles)
    if sum(len(cell) == 1 and cell.isalpha() for cell in header.cells) > 4:
        raise sheet.refusal(
            header, "the letters run across the sheet. Give each card a row, by pasting them transposed."
        )
    return header._replace(cells=uncommented(header.cells))


def _has_lone_letter(row: Row) -> bool:
    return any(len(cell) == 1 and cell.isalpha() for cell in row.cells)


def _no_header(sheet: Sheet, roles: Sequence[str]) -> BadInput:
    """It offers a header for each column that could be the count, with the deck that each would make."""
    rows = [row for row in sheet.rows() if _has_lone_letter(row)][:1000]
    columns = [
        [row.cell(at) for row in rows] for at in range(max((len(row.cells) for row in rows), default=1))
    ]
    letter = max(range(len(columns)), key=lambda at: sum(len(c) == 1 and is_letters(c) for c in columns[at]))
    numbers = [at for at, cells in enumerate(columns) if holds_counts(cells)]

    def header(count: int | None) -> str:
        figures = iter(["points"])
        texts = iter(["picture", "color", "category"] if "picture" in roles else [])
        names = {letter: "letter", count: "count"}
        for at, cells in enumerate(columns):
            if at not in names:
                kinds = "kind" in roles and any(map(kind_named, cells))
                names[at] = "kind" if kinds else next(figures if at in numbers else texts, f"trait{at + 1}")
        made = deck_made(rows, letter, count)
        line = sheet.separator.join(names[at] for at in range(len(columns)))
        return f"{line} ({made})" if rows else line

    only_points = "points" in roles and len(numbers) == 1
    choices = [header(None)] if only_points or not numbers else [header(count) for count in numbers[:3]]
    return sheet.refusal(
        sheet.top[0],
        "there is no header with a column called letter, so nothing says what each column holds. "
        f"Add a first row that names your columns in their order, such as {' or '.join(choices)}.",
    )
