"""The rows of a deck file that stand for cards, without its titles, totals and comments."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from simulator.errors import BadInput
from simulator.limits import MAX_CARDS, MAX_CELL_CHARACTERS, MAX_DECK_BYTES, MAX_DECK_ROWS
from simulator.sheets.reading import read_sheet
from simulator.sheets.sheet import Row
from simulator.sheets.text import is_turkish, lowercase, quoted, some
from simulator.sources import Source
from simulator.wordplay.cards import labels
from simulator.wordplay.cards.columns import find_header, match_columns, weigh_header
from simulator.wordplay.cards.kinds import LOWERCASE, UPPERCASE, kind_named

# Three zeros after a point or comma could be decimals or thousands, so they do not match.
_WHOLE = re.compile(r"['+x×]? ?(\d{1,18})(?:[.,](?:0{0,2}|0{4,}))? ?(?:x|×|cards?|copy|copies|pts?|points?)?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?e\+?0?\d")
# Cards that share one of these must not earn a matching bonus for it.
_NOTHING = re.compile(r"[-–—]+|#?n/a", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    row: Row
    count: int
    case: str | None  # UPPERCASE or LOWERCASE, if a heading above the row says so


class DeckSheet:
    """A deck file with its columns matched. `notes` grows as the entries are read."""

    def __init__(self, source: Source, roles: Sequence[str], example: str) -> None:
        self.sheet = read_sheet(source, weigh_header, "Deck", MAX_DECK_BYTES)
        self.header = find_header(self.sheet, example)
        self.notes = list(self.sheet.notes)
        self.body = [
            row
            for row in self._rows_below_header()
            if row.cells != self.header.cells and not labels.is_ornament(row)
        ]
        untotalled = [row for row in self.body if not labels.is_labelled_total(row, "")]
        self.columns = match_columns(self.sheet, self.header, untotalled, roles)
        for note in self.columns.notes:
            self.note(note)

    def note(self, sentence: str) -> None:
        self.notes.append(f"{self.sheet.place}: {sentence}")

    def cell(self, row: Row, role: str) -> str:
        return row.cell(self.columns.roles.get(role))

    def lower(self, text: str) -> str:
        return lowercase(text, self._turkish)

    def described(self, text: str) -> str:
        """A picture or a trait's value, or "" for a dash or n/a."""
        return "" if _NOTHING.fullmatch(text) else self.lower(text)

    def traits(self, row: Row) -> dict[str, str]:
        values = {name: self.described(row.cell(column)) for name, column in self.columns.traits.items()}
        return {name: value for name, value in values.items() if value}

    def whole_number(self, row: Row, role: str) -> int:
        text = self.cell(row, role)
        if (number := _whole(text)) is None:
            raise self.sheet.refusal(
                row, f"the {role} cannot be {quoted(text)}. Write a plain whole number, 0 or more, such as 3."
            )
        return number

    def entries(self) -> Iterator[Entry]:
        """In file order. Rows with a count of 0 are left out."""
        total = since_total = 0
        above = [row for row in self.sheet.top if row.number < self.header.number]
        case = labels.case_named(above[-1]) if above else None
        remarks, unused, uncounted = [], [], []
        for row in self.body:
            if self._is_total(row, total):
                self._check_total(row, total, since_total)
                since_total = 0
            elif self._is_remark(row):
                remarks.append(f"{quoted(row.filled[0])} (row {row.number})")
                case = labels.case_named(row) if labels.is_section(row) else case
            elif any(map(row.cell, self._read_columns)):
                self._check_cells(row)
                count = self.whole_number(row, "count") if self.cell(row, "count") else 1
                total, since_total = total + count, since_total + count
                if "count" in self.columns.roles and not self.cell(row, "count"):
                    uncounted.append(row)
                if count:
                    yield Entry(row, count, case)
                else:
                    unused.append(row)
        if remarks:
            self.note(f"taken for headings or remarks, not cards: {some(remarks)}.")
        for rows, meaning in (
            (uncounted, "an empty count is one card"),
            (unused, "a count of 0 adds no cards"),
        ):
            if rows:
                self.note(
                    f"{meaning} (row{'s' * (len(rows) > 1)} {some([str(row.number) for row in rows])})."
                )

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

    @cached_property
    def _read_columns(self) -> list[int]:
        return [*self.columns.roles.values(), *self.columns.traits.values()]

    def _rows_below_header(self) -> list[Row]:
        rows = list(islice(self.sheet.rows(), MAX_DECK_ROWS + 1))
        if len(rows) > MAX_DECK_ROWS:
            raise BadInput(
                f"{self.sheet.place} has more than {MAX_DECK_ROWS:,} rows. "
                f"Keep a deck to {MAX_CARDS:,} cards."
            )
        return [row for row in rows if row.number > self.header.number]

    def _is_total(self, row: Row, total: int) -> bool:
        letter, count = self.cell(row, "letter"), self.cell(row, "count")
        if labels.is_labelled_total(row, letter):
            return letter.lower() != "sum" or not self.cell(row, "picture")
        # With no label, or one that could be a card, only the sum gives it away.
        unlabelled = letter.lower() in ("all", "tot") or (not letter and labels.holds_only_figures(row))
        adds_up = _whole(count) == total or count.startswith("=")
        return unlabelled and adds_up and row.number == self._last_row and total > 1

    def _check_total(self, row: Row, total: int, since_total: int) -> None:
        stated = _whole(self.cell(row, "count"))
        if stated not in (None, total, since_total):
            self.note(f"row {row.number} gives a total of {stated}, but the rows above come to {total}.")

    def _is_remark(self, row: Row) -> bool:
        """Loose sentences pass only below all the cards. Among them, one may be a mistyped card."""
        return row.number > self._last_row or self._is_heading(row)

    def _is_heading(self, row: Row) -> bool:
        return labels.is_section(row) or labels.is_summary(self.cell(row, "letter") or row.cells[0])

    @cached_property
    def _last_row(self) -> int:
        """The last that is not a remark."""
        rows = (row for row in reversed(self.body) if not (labels.is_prose(row) or self._is_heading(row)))
        return next((row.number for row in rows), 0)

    def _check_cells(self, row: Row) -> None:
        if len(row.cells) > self.header.width:
            raise self.sheet.refusal(
                row,
                f"it has {len(row.cells)} cells, but the header has {self.header.width}. "
                "Name every column, and put quotation marks round text that holds the separator.",
            )
        if self.columns.roles.get("count") in row.merged:
            raise self.sheet.refusal(
                row,
                "its count is merged with the one above, so it could be for each row or for them all. "
                "Give each row a count of its own.",
            )
        for column in self._read_columns:
            self.sheet.check_saved(row, column)
            if len(row.cell(column)) > MAX_CELL_CHARACTERS:
                raise self.sheet.refusal(
                    row, f"a cell is over {MAX_CELL_CHARACTERS:,} characters. Shorten it."
                )


def in_both_cases(text: str) -> bool:
    return text[:1].isupper() and text[1:].lstrip(" /") == lowercase(text[:1])


def _whole(text: str) -> int | None:
    text = text.lower()
    if _SCIENTIFIC.fullmatch(text):
        text = f"{float(text.replace(',', '.')):.15g}"
    match = _WHOLE.fullmatch(text)
    return int(match[1]) if match else None
