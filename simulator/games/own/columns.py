"""The `columns` of a designer's class: what each cell of a sheet may hold, and what a blank means."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from simulator.cards import Cell, Deck
from simulator.errors import BadInput
from simulator.games.own.options import values_in
from simulator.options import Switch, Text, show
from simulator.sheets.column_types import number_in, typed_column
from simulator.sheets.text import listed, lowercase, quoted, some


@dataclass(frozen=True)
class Column:
    """A column that your game needs. A blank cell holds the `default`, whose type is the column's.

    `range` is `(low, high)`, a list of the values allowed, or "deck" or "roles" for the name of a row there.
    """

    default: Cell
    range: Sequence[Cell] | None = None


def declared_columns(game_class: Any, attribute: str) -> dict[str, Column]:
    """A class may keep anything else under that name, such as the width of its board."""
    given = getattr(game_class, attribute, None)
    items = given.items() if isinstance(given, Mapping) else ()
    return {lowercase(heading): column for heading, column in items if isinstance(column, Column)}


def checked_rows(
    sheet: Deck, columns: Mapping[str, Column], sheets: Mapping[str, Deck]
) -> list[dict[str, Cell]]:
    """A row for each card, with its blanks filled in. Refuses a cell that the game could not play."""
    if not (columns and sheet.cards):
        return sheet.rows
    if missing := [quoted(heading) for heading in ("name", *columns) if heading not in sheet.columns]:
        raise BadInput(
            f"{sheet.name} has no column called {listed(missing, 'or')}. Its columns are "
            f"{listed(sheet.columns)}. Correct the heading, or add the column: its cells may stay blank."
        )
    rows: dict[str, dict[str, Cell]] = {}
    spellings: dict[str, dict[str, str]] = {heading: {} for heading in columns}
    for card in sheet.cards:
        row = {**card.fields, "name": card.name}
        for heading, column in columns.items():
            try:
                row[heading] = _read(row[heading], heading, column, sheets, spellings[heading])
            except ValueError as wanted:
                held = quoted(_typed(row[heading])) if row[heading] != "" else "nothing"
                raise BadInput(
                    f'In {sheet.name}, the row {card.name} has {held} under "{heading}". Write {wanted}.'
                ) from None
        first = rows.setdefault(card.name, row)
        if differing := [quoted(heading) for heading in columns if first[heading] != row[heading]]:
            raise BadInput(
                f"In {sheet.name}, two rows are called {card.name}, and differ under {listed(differing)}. "
                "Give each a name of its own."
            )
    return [rows[card.name] for card in sheet.cards]


def _typed(cell: Cell) -> str:
    return ("yes" if cell else "no") if isinstance(cell, bool) else show(cell)


def _read(
    cell: Cell, heading: str, column: Column, sheets: Mapping[str, Deck], spellings: dict[str, str]
) -> Cell:
    """Raises ValueError with what to write. One odd cell has made text of all its column's numbers."""
    blank = cell == "" or (cell is False and not isinstance(column.default, bool))
    text = _typed(column.default if blank else cell)
    if isinstance(column.range, str):
        sheet = sheets[column.range]
        names = list(dict.fromkeys(card.name for card in (*sheet.cards, *sheet.absent)))
        found = [name for name in names if lowercase(name) == lowercase(text)]
        if blank or text in names or found:
            return text if blank or text in names else found[0]
        raise ValueError(f"the name of a row of {sheet.name} ({some(names, most=30)}), or leave it blank")
    values = values_in(heading, column.default, column.range)
    if isinstance(values, Text):  # Hearts and hearts are one suit
        return spellings.setdefault(lowercase(text), text)
    if isinstance(values, Switch):
        if (truth := typed_column([text])[0]) in (True, False):
            return bool(truth)
        raise ValueError("yes or no")
    try:
        return values.parse(lowercase(text if (number := number_in(text)) is None else show(number)))
    except ValueError:
        raise ValueError(values) from None
