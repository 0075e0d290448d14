"""The rows of a file of letter cards."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from simulator.limits import MAX_DECK_BYTES
from simulator.sheets.deck_sheet import DeckSheet
from simulator.sheets.headings import Columns, whole
from simulator.sheets.reading import read_sheet
from simulator.sheets.sheet import Row
from simulator.sheets.text import is_number, is_turkish, lowercase, quoted, some
from simulator.sources import Source
from simulator.wordplay.cards import labels
from simulator.wordplay.cards.columns import match_columns
from simulator.wordplay.cards.header import find_header, weigh_header
from simulator.wordplay.cards.kinds import LOWERCASE, UPPERCASE, kind_named

_COMMENT = re.compile(r"(# |//|#[^\W\d]+ )\D")  # but not the colour #ff0000, nor the card number # 12
_OTHER_DITTO = re.compile(r"-? ?(»{1,2}|,,|//|\|\|) ?-?|ditto|dito|idem|do\.|(same )?as above", re.I)
# Cards that share one of these must not earn a matching bonus for it.
_NOTHING = re.compile(r"[-–—]+|#?n/a", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    row: Row
    count: int
    case: str | None  # UPPERCASE or LOWERCASE, if a heading above the row says so


class LetterSheet(DeckSheet):
    def __init__(self, source: Source, roles: Sequence[str]) -> None:
        sheet = read_sheet(source, weigh_header, "Deck", MAX_DECK_BYTES)
        super().__init__(sheet, find_header(sheet, roles))
        self._roles = roles

    @cached_property
    def columns(self) -> Columns:
        untotalled = [row for row in self.body if not labels.is_labelled_total(row, "")]
        return match_columns(self, untotalled, self._roles)

    def label(self, row: Row) -> str:
        return self.cell(row, "letter")

    def is_labelled_total(self, row: Row) -> bool:
        pictured_sum = self.label(row).lower() == "sum" and self.cell(row, "picture")
        return labels.is_labelled_total(row, self.label(row)) and not pictured_sum

    def is_heading(self, row: Row) -> bool:
        return labels.is_section(row) or labels.is_summary(self.label(row) or row.cells[0])

    def as_meant(self, row: Row) -> Row | None:
        cells = ["〃" if _OTHER_DITTO.fullmatch(cell) else cell for cell in row.cells]
        return None if _COMMENT.match(row.cells[0]) else row._replace(cells=cells)

    def card_rows(self) -> Iterator[Row]:
        total = since_total = 0
        remarks = []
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
            elif any(map(row.cell, self.read_columns)):
                yield row
                total, since_total = total + self.count(row), since_total + self.count(row)
        if remarks:
            self.note(f"taken for headings or remarks, not cards: {some(remarks)}.")

    @cached_property
    def _last_row(self) -> int:
        """The last that is not a remark."""
        rows = (row for row in reversed(self.body) if not (labels.is_prose(row) or self.is_heading(row)))
        return next((row.number for row in rows), 0)

    def _is_bare_total(self, row: Row, total: int) -> bool:
        """With no label, or one that could be a card, only the sum gives it away."""
        label, count = self.label(row).lower(), self.cell(row, "count")
        figures = all(is_number(cell.rstrip("% ")) or cell.startswith("=") for cell in row.filled)
        unlabelled = label in ("all", "tot") or (not label and figures)
        adds_up = whole(count) == total or count.startswith("=")
        return unlabelled and adds_up and row.number == self._last_row and total > 1

    def entries(self) -> Iterator[Entry]:
        above = [row for row in self.sheet.top if row.number < self.header.number]
        sections = [*above[-1:], *filter(labels.is_section, self.body)]
        for row, count in (each for each in self.counted_rows() if each[1]):
            section = next((each for each in reversed(sections) if each.number < row.number), None)
            yield Entry(row, count, labels.case_named(section) if section else None)

    def lower(self, text: str) -> str:
        return lowercase(text, self._turkish)

    def described(self, text: str) -> str:
        """A picture or a trait's value, or "" for a dash or n/a."""
        return "" if _NOTHING.fullmatch(text) else self.lower(text)

    def traits(self, row: Row) -> dict[str, str]:
        values = {name: self.described(row.cell(column)) for name, column in self.columns.traits.items()}
        return {name: value for name, value in values.items() if value}

    @cached_property
    def prints_both_cases(self) -> bool:
        """Whether the cards read Aa, Bb, Cc. A lone Ll among single letters is a card of two."""
        return 2 * sum(in_both_cases(self.cell(row, "letter")) for row in self.body) > len(self.body)

    @cached_property
    def states_case(self) -> bool:
        """Whether the kind column tells capitals from lowercase. If so, a gap in it is not guessed at."""
        return any(kind_named(self.cell(row, "kind")) in (UPPERCASE, LOWERCASE) for row in self.body)

    @cached_property
    def numeral_column(self) -> int | None:
        """A column called "number" that the letter cards leave empty."""
        column = self.columns.traits.get("number")
        return None if any(self.cell(row, "letter") and row.cell(column) for row in self.body) else column

    @cached_property
    def _turkish(self) -> bool:
        return is_turkish({self.cell(row, "letter")[:1] for row in self.body})


def in_both_cases(text: str) -> bool:
    return text[:1].isupper() and text[1:].lstrip(" /") == lowercase(text[:1])
