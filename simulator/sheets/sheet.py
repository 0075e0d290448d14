"""Rows of text, whatever file it came from."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from types import MappingProxyType
from typing import NamedTuple

from simulator.errors import BadInput
from simulator.limits import MAX_COLUMNS
from simulator.sheets.text import tidy

_TOP_ROWS = 50
PICTURE = "a cell holds a picture, which cannot be read. Type what it shows in its place."

# How much a row looks like a header: 0 not at all, 1 a little, or more.
Weigh = Callable[[Sequence[str]], int]


class Row(NamedTuple):
    """A row that is not empty."""

    number: int  # from 1, as the designer's own program shows it
    cells: list[str]  # tidied, up to the last that is filled
    width: int  # with the empty cells that were written after those
    faults: Mapping[int, str] = MappingProxyType({})  # column -> why its cell has no value
    merged: frozenset[int] = frozenset()  # the columns filled from a merged cell that began above
    several_lines: Mapping[int, str] = MappingProxyType({})  # column -> its cell, with the line breaks kept

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Sheet:
    place: str  # the file, and the sheet if it has several, for messages
    rows: Callable[[], Iterator[Row]]  # streams them from the start
    notes: tuple[str, ...] = ()
    separator: str = ","  # for showing a row as the file would have it
    guess: str = ""  # the old code page that it was read as, if nobody named one

    @cached_property
    def top(self) -> list[Row]:
        """The rows among which a header may be."""
        return list(islice(self.rows(), _TOP_ROWS))

    def refusal(self, row: Row, problem: str) -> BadInput:
        """With the notes, since a wrong encoding or sheet may be the real cause."""
        return row_refusal(self.place, row.number, " ".join((problem, *self.notes)))

    def check_value(self, row: Row, column: int) -> None:
        if column in row.faults:
            raise self.refusal(row, row.faults[column])


def with_line_breaks(written: Sequence[object]) -> dict[int, str]:
    broken = {at: cell for at, cell in enumerate(written) if isinstance(cell, str) and "\n" in cell.strip()}
    return {at: "\n".join(map(tidy, cell.strip().splitlines())) for at, cell in broken.items()}


def row_refusal(place: str, number: int, problem: str) -> BadInput:
    return BadInput(f"{place}, row {number}: {problem}")


def too_many_columns(place: str, number: int) -> BadInput:
    return row_refusal(
        place, number, f"there are more than {MAX_COLUMNS} columns. Give each card or word a row of its own."
    )
