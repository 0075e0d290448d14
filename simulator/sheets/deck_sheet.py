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
from simulator.sheets.text import is_number, quoted, some

_COMMENT = re.compile(r"(# |//|#[^\W\d]+ )\D")  # but not the colour #ff0000, nor the card number # 12
_RULED = re.compile(r":?[-=]{3,}:?|```\w*")
_ERROR = re.compile(r"#(DIV/0|REF|VALUE|NUM|NULL|SPILL)!|#NAME\?|Err:\d{3}")
_DITTO = re.compile(
    r"""-? ?(["“”„〃″»]{1,2}|''|’’|,,|//|\|\|) ?-?|ditto|dito|idem|do\.|(same )?as above""", re.I
)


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
    def label(self, row: Row) -> str:
        """What names the row's card."""

    @abstractmethod
    def is_labelled_total(self, row: Row) -> bool: ...

    @abstractmethod
    def is_heading(self, row: Row) -> bool:
        """Whether the row heads a section of the cards, or figures that were worked out from them."""

    @abstractmethod
    def is_prose(self, row: Row) -> bool: ...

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

    def counted_rows(self) -> Iterator[tuple[Row, int]]:
        """Each with its number of cards, in file order. Rows with a count of 0 are left out."""
        total = since_total = 0
        remarks, unused, uncounted = [], [], []
        for row in self.body:
            if self.is_labelled_total(row) or self._is_bare_total(row, total):
                if (stated := whole(self.cell(row, "count"))) not in (None, total, since_total):
                    self.note(
                        f"row {row.number} gives a total of {stated}, but the rows above come to {total}."
                    )
                since_total = 0
            # Loose sentences pass only below all the cards. Among them, one may be a mistyped card.
            elif row.number > self._last_row or self.is_heading(row):
                remarks.append(f"{quoted(row.filled[0])} (row {row.number})")
            elif any(map(row.cell, self._read_columns)):
                self._check_cells(row)
                count = self.whole_number(row, "count") if self.cell(row, "count") else 1
                total, since_total = total + count, since_total + count
                if "count" in self.columns.roles and not self.cell(row, "count"):
                    uncounted.append(row)
                if count:
                    yield row, count
                else:
                    unused.append(row)
        if remarks:
            self.note(f"taken for headings or remarks, not cards: {some(remarks)}.")
        self._note_rows("an empty count is one card", uncounted)
        self._note_rows("a count of 0 adds no cards", unused)
        for column in self._read_columns:
            if any(row.faults.get(column) == PICTURE for row in self.body):
                where = called(self.header, column)
                self.note(f"{where} holds pictures, which cannot be read. Type their names in their place.")

    def check_size(self, row: Row, cards: int) -> None:
        if cards > MAX_CARDS:
            raise self.refusal(row, f"the deck passes {MAX_CARDS:,} cards here. Use fewer.")

    def no_cards(self) -> BadInput:
        return BadInput(f"{self.sheet.place} has no cards to play with. Add a row for each below the header.")

    def _note_rows(self, meaning: str, rows: list[Row]) -> None:
        if rows:
            self.note(f"{meaning} (row{'s' * (len(rows) > 1)} {some([str(row.number) for row in rows])}).")

    def _rows_below_header(self) -> list[Row]:
        rows = list(islice(self.sheet.rows(), MAX_DECK_ROWS + 1))
        if len(rows) > MAX_DECK_ROWS:
            raise BadInput(
                f"{self.sheet.place} has more than {MAX_DECK_ROWS:,} rows. "
                f"Keep a deck to {MAX_CARDS:,} cards."
            )
        return [
            row
            for row in rows
            if row.number > self.header.number and row.cells != self.header.cells
            if not (all(map(_RULED.fullmatch, row.filled)) or _COMMENT.match(row.cells[0]))
        ]

    def _without_dittos(self, rows: list[Row]) -> list[Row]:
        marked = [at for at, row in enumerate(rows) if any(map(_DITTO.fullmatch, row.cells))]
        for at in marked:
            if at == 0:
                raise self.refusal(rows[0], "a ditto mark has no card above it. Write the value out.")
            cells = enumerate(rows[at].cells)
            copied = [rows[at - 1].cell(column) if _DITTO.fullmatch(cell) else cell for column, cell in cells]
            rows[at] = rows[at]._replace(cells=copied)
        self._note_rows("a ditto mark repeats the cell above it", [rows[at] for at in marked])
        return [row for row in rows if row.filled]

    @cached_property
    def _read_columns(self) -> list[int]:
        return [*self.columns.roles.values(), *self.columns.traits.values()]

    @cached_property
    def _last_row(self) -> int:
        """The last that is not a remark."""
        rows = (row for row in reversed(self.body) if not (self.is_prose(row) or self.is_heading(row)))
        return next((row.number for row in rows), 0)

    def _is_bare_total(self, row: Row, total: int) -> bool:
        """With no label, or one that could be a card, only the sum gives it away."""
        label, count = self.label(row).lower(), self.cell(row, "count")
        figures = all(is_number(cell.rstrip("% ")) or cell.startswith("=") for cell in row.filled)
        unlabelled = label in ("all", "tot") or (not label and figures)
        adds_up = whole(count) == total or count.startswith("=")
        return unlabelled and adds_up and row.number == self._last_row and total > 1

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
        for column in self._read_columns:
            if column in needed or row.faults.get(column) != PICTURE:
                self.sheet.check_value(row, column)
            if _ERROR.fullmatch(row.cell(column)):
                raise self.refusal(row, f"a cell shows the error {quoted(row.cell(column))}. Mend it.")
            if len(row.cell(column)) > MAX_CELL_CHARACTERS:
                raise self.refusal(row, f"a cell is over {MAX_CELL_CHARACTERS:,} characters. Shorten it.")
