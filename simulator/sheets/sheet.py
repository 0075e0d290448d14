"""A table of text, whatever file it came from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from simulator.errors import BadInput
from simulator.limits import MAX_COLUMNS, MAX_ROWS

_TOP_ROWS = 50

Weigh = Callable[
    [Sequence[str]], int
]  # how much a row looks like a header: 0 not at all, 1 a little, or more


class Row(NamedTuple):
    """A row that is not empty."""

    number: int  # from 1, as the designer's own program shows it
    cells: list[str]  # tidied, up to the last that is filled
    width: int  # with the empty cells that were written after those
    unsaved: frozenset[int] = frozenset()  # the columns of formulas that have no value
    merged: frozenset[int] = frozenset()  # the columns filled from a merged cell that began above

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

    @cached_property
    def top(self) -> list[Row]:
        """The rows among which a header may be."""
        return list(islice(self.rows(), _TOP_ROWS))

    def header_weight(self, weigh: Weigh) -> int:
        return max((weigh(row.cells) for row in self.top), default=0)

    def refusal(self, row: Row, problem: str) -> BadInput:
        return row_refusal(self.place, row.number, problem)

    def check_saved(self, row: Row, column: int | None) -> None:
        if column in row.unsaved:
            raise self.refusal(
                row,
                "a formula has no saved value. Open the file in a spreadsheet program, "
                "mend any cell that shows an error, and save it again.",
            )


def row_refusal(place: str, number: int, problem: str) -> BadInput:
    return BadInput(f"{place}, row {number}: {problem}")


def too_many_rows(place: str) -> BadInput:
    return BadInput(f"{place} has more than {MAX_ROWS:,} rows. Use a shorter file.")


def too_many_columns(place: str, number: int) -> BadInput:
    return row_refusal(
        place, number, f"there are more than {MAX_COLUMNS} columns. Give each card or word a row of its own."
    )
