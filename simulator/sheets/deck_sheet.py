"""The rows of any game's deck file that stand for cards, without its titles, totals and comments."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from simulator.errors import BadInput
from simulator.limits import MAX_CARDS, MAX_CELL_CHARACTERS, MAX_DECK_ROWS
from simulator.sheets.headings import Columns, called, whole
from simulator.sheets.sheet import PICTURE, Row, Sheet
from simulator.sheets.text import quoted, some

_RULED = re.compile(r":?[-=]{3,}:?|```\w*")
_ERROR = re.compile(r"#(DIV/0|REF|VALUE|NUM|NULL|SPILL)!|#NAME\?|Err:\d{3}")
_DITTO = re.compile(r"""-? ?(["“”„〃″]{1,2}|''|’’) ?-?""")


class DeckSheet(ABC):
    """A subclass knows its kind of deck: what the columns mean, and which labels are no cards."""

    def __init__(self, sheet: Sheet, header: Row) -> None:
        self.sheet, self.header = sheet, header
        self.notes = list(sheet.notes)  # grows as the rows are read
        self.body = self._without_dittos(self._rows_below_header())

    @property
    @abstractmethod
    def columns(self) -> Columns: ...

    @abstractmethod
    def card_rows(self) -> Iterator[Row]:
        """The body without its headings and totals."""

    @abstractmethod
    def as_meant(self, row: Row) -> Row | None:
        """A row as this kind of deck takes it, or None for a comment."""

    def note(self, sentence: str) -> None:
        self.notes.append(f"{self.sheet.place}: {sentence}")

    def refusal(self, row: Row, problem: str) -> BadInput:
        return self.sheet.refusal(row, problem)

    def cell(self, row: Row, role: str) -> str:
        return row.cell(self.columns.roles.get(role))

    def whole_number(self, row: Row, role: str) -> int:
        text = self.cell(row, role)
        if (number := whole(text)) is None:
            raise self.refusal(
                row, f"the {role} cannot be {quoted(text)}. Write a plain whole number, 0 or more, such as 3."
            )
        return number

    def count(self, row: Row) -> int:
        return self.whole_number(row, "count") if self.cell(row, "count") else 1

    def counted_rows(self) -> Iterator[tuple[Row, int]]:
        """Each with its number of cards, which may be 0, in file order."""
        rows = []
        for row in self.card_rows():
            if any(map(row.cell, self.read_columns)):
                self._check_cells(row)
                rows.append(row)
                yield row, self.count(row)
        if "count" in self.columns.roles:
            self.note_rows("an empty count is one card", [row for row in rows if not self.cell(row, "count")])
        self.note_rows("a count of 0 adds no cards", [row for row in rows if not self.count(row)])
        for column in self.read_columns:
            if any(row.faults.get(column) == PICTURE for row in self.body):
                where = called(self.header, column)
                self.note(f"{where} holds pictures, which cannot be read. Type their names in their place.")

    def check_size(self, row: Row, cards: int) -> None:
        if cards > MAX_CARDS:
            raise self.refusal(row, f"the deck passes {MAX_CARDS:,} cards here. Use fewer.")

    def no_cards(self) -> BadInput:
        return BadInput(f"{self.sheet.place} has no cards to play with. Add a row for each below the header.")

    def note_rows(self, meaning: str, rows: list[Row]) -> None:
        if rows:
            noun = "rows" if len(rows) > 1 else "row"
            self.note(f"{meaning} ({noun} {some([str(row.number) for row in rows])}).")

    def _rows_below_header(self) -> list[Row]:
        rows = list(islice(self.sheet.rows(), MAX_DECK_ROWS + 1))
        if len(rows) > MAX_DECK_ROWS:
            raise BadInput(
                f"{self.sheet.place} has more than {MAX_DECK_ROWS:,} rows. "
                f"Keep a deck to {MAX_CARDS:,} cards."
            )
        below = (row for row in rows if row.number > self.header.number and row.cells != self.header.cells)
        return [
            meant
            for row in below
            if not all(map(_RULED.fullmatch, row.filled)) and (meant := self.as_meant(row))
        ]

    def _without_dittos(self, rows: list[Row]) -> list[Row]:
        marked = [at for at, row in enumerate(rows) if any(map(_DITTO.fullmatch, row.cells))]
        for at in marked:
            if at == 0:
                raise self.refusal(rows[0], "a ditto mark has no card above it. Write the value out.")
            cells = enumerate(rows[at].cells)
            copied = [rows[at - 1].cell(column) if _DITTO.fullmatch(cell) else cell for column, cell in cells]
            rows[at] = rows[at]._replace(cells=copied)
        self.note_rows("a ditto mark repeats the cell above it", [rows[at] for at in marked])
        return [row for row in rows if row.filled]

    @cached_property
    def read_columns(self) -> list[int]:
        return [*self.columns.roles.values(), *self.columns.traits.values()]

    def _check_cells(self, row: Row) -> None:
        if len(row.cells) > self.header.width:
            raise self.refusal(
                row,
                f"it has {len(row.cells)} cells, but the header has {self.header.width}. "
                "Name every column, and put quotation marks round text that holds the separator.",
            )
        if self.columns.roles.get("count") in row.merged:
            raise self.refusal(
                row,
                "its count is merged with the one above, so it could be for each row or for them all. "
                "Give each row a count of its own.",
            )
        needed = [column for role, column in self.columns.roles.items() if role != "picture"]
        for column in self.read_columns:
            if column in needed or row.faults.get(column) != PICTURE:
                self.sheet.check_value(row, column)
            if _ERROR.fullmatch(row.cell(column)):
                raise self.refusal(row, f"a cell shows the error {quoted(row.cell(column))}. Mend it.")
            if len(row.cell(column)) > MAX_CELL_CHARACTERS:
                raise self.refusal(row, f"a cell is over {MAX_CELL_CHARACTERS:,} characters. Shorten it.")
