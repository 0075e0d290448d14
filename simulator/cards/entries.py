"""The rows of a deck file that stand for cards, without its titles, totals and comments."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from simulator.cards.columns import find_header, is_number, match_columns, weigh_header
from simulator.cards.kinds import LOWERCASE, UPPERCASE, bonus_named, kind_named
from simulator.errors import BadInput
from simulator.limits import MAX_CARDS, MAX_CELL_CHARACTERS, MAX_DECK_BYTES
from simulator.sheets.reading import read_sheet
from simulator.sheets.sheet import Row
from simulator.sheets.text import heading_key, is_turkish, lowercase, quoted, some
from simulator.sources import Source

_MOST_ROWS = 20 * MAX_CARDS
_COMMENT = re.compile(r"(# |//|#[^\W\d]+ )\D")  # but not the colour #ff0000, nor the card number # 12
_TOTAL = re.compile(r"((grand|sub|deck|card|cards) ?)?(totals?|sum|summe|gesamt|итого|всего)\b")
# Three zeros after a point or comma could be decimals or thousands, so they do not match.
_WHOLE = re.compile(r"['+x×]? ?(\d{1,18})(?:[.,](?:0{0,2}|0{4,}))? ?(?:x|×|cards?|copy|copies|pts?|points?)?")


@dataclass(frozen=True)
class Entry:
    row: Row
    count: int


class DeckSheet:
    """A deck file with its columns matched. `notes` grows as the entries are read."""

    def __init__(self, source: Source, roles: Sequence[str], example: str) -> None:
        self.sheet = read_sheet(source, weigh_header, "Deck", MAX_DECK_BYTES)
        self.header = find_header(self.sheet, example)
        self.notes = list(self.sheet.notes)
        self.body = [row for row in self._rows_below_header() if not self._is_decoration(row)]
        untotalled = [row for row in self.body if not any(map(_says_total, row.filled[:1]))]
        self.columns = match_columns(self.sheet, self.header, untotalled, roles)
        for note in self.columns.notes:
            self.note(note)

    def note(self, sentence: str) -> None:
        self.notes.append(f"{self.sheet.place}: {sentence}")

    def cell(self, row: Row, role: str) -> str:
        return row.cell(self.columns.roles.get(role))

    def lower(self, text: str) -> str:
        return lowercase(text, self._turkish)

    def traits(self, row: Row) -> dict[str, str]:
        columns = self.columns.traits.items()
        return {name: self.lower(row.cell(column)) for name, column in columns if row.cell(column)}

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
        unused = []
        for row in self.body:
            if self._is_total(row, total):
                self._check_total(row, total, since_total)
                since_total = 0
            elif self._is_remark(row):
                self.note(f"row {row.number}, {quoted(row.filled[0])}, was taken for a remark.")
            elif any(map(row.cell, self._read_columns)):
                self._check_cells(row)
                count = self.whole_number(row, "count") if self.cell(row, "count") else 1
                total, since_total = total + count, since_total + count
                if count:
                    yield Entry(row, count)
                else:
                    unused.append(str(row.number))
        if unused:
            self.note(f"a count of 0 adds no cards ({'row' if len(unused) == 1 else 'rows'} {some(unused)}).")

    @cached_property
    def prints_both_cases(self) -> bool:
        """Whether the cards read Aa, Bb, Cc. A lone Ll among single letters is a card of two."""
        return 2 * sum(in_both_cases(self.cell(row, "letter")) for row in self.body) > len(self.body)

    @cached_property
    def states_case(self) -> bool:
        """Whether the kind column tells capitals from lowercase. If so, a gap in it is not guessed at."""
        return any(kind_named(self.cell(row, "kind")) in (UPPERCASE, LOWERCASE) for row in self.body)

    @cached_property
    def _turkish(self) -> bool:
        return is_turkish({self.cell(row, "letter")[:1] for row in self.body})

    @cached_property
    def _read_columns(self) -> list[int]:
        return [*self.columns.roles.values(), *self.columns.traits.values()]

    def _rows_below_header(self) -> list[Row]:
        rows = list(islice(self.sheet.rows(), _MOST_ROWS + 1))
        if len(rows) > _MOST_ROWS:
            raise BadInput(
                f"{self.sheet.place} has more than {_MOST_ROWS:,} rows. Keep a deck to {MAX_CARDS:,} cards."
            )
        return [row for row in rows if row.number > self.header.number]

    def _is_decoration(self, row: Row) -> bool:
        """The header again, a ruled line or a comment."""
        ruled = all(re.fullmatch(r":?[-=]{3,}:?", cell) for cell in row.filled)
        return row.cells == self.header.cells or ruled or bool(_COMMENT.match(row.cells[0]))

    def _is_total(self, row: Row, total: int) -> bool:
        letter = self.cell(row, "letter")
        if _says_total(letter):
            return not self.cell(row, "picture") or heading_key(letter) != "sum"
        if letter and not is_number(letter) and letter != "=":
            return False
        if any(_says_total(cell) for cell in row.filled[:1]):
            return True
        figures = all(is_number(cell) or cell.startswith("=") for cell in row.filled)
        count = self.cell(row, "count")
        adds_up = _whole(count) == total or count.startswith("=")
        return not letter and figures and adds_up and row is self.body[-1]

    def _check_total(self, row: Row, total: int, since_total: int) -> None:
        stated = _whole(self.cell(row, "count"))
        if stated not in (None, total, since_total):
            self.note(f"row {row.number} gives a total of {stated}, but the rows above come to {total}.")

    def _is_remark(self, row: Row) -> bool:
        """A sentence on its own in the first column, below all the cards."""
        return row.number > self._last_card_row

    @cached_property
    def _last_card_row(self) -> int:
        def is_prose(row: Row) -> bool:
            return (
                len(row.cells) == 1
                and " " in row.cells[0]
                and len(row.cells[0]) > 8
                and not bonus_named(row.cells[0])
            )

        return max((row.number for row in self.body if not is_prose(row)), default=0)

    def _check_cells(self, row: Row) -> None:
        if len(row.cells) > self.header.width:
            raise self.sheet.refusal(
                row,
                f"it has {len(row.cells)} cells, but the header has {self.header.width}. "
                "Name every column, and put quotation marks round text that holds the separator.",
            )
        for column in self._read_columns:
            self.sheet.check_saved(row, column)
            if len(row.cell(column)) > MAX_CELL_CHARACTERS:
                raise self.sheet.refusal(
                    row, f"a cell is over {MAX_CELL_CHARACTERS:,} characters. Shorten it."
                )


def in_both_cases(text: str) -> bool:
    return text[:1].isupper() and text[1:].lstrip(" /") == lowercase(text[:1])


def _says_total(cell: str) -> bool:
    return bool(_TOTAL.match(heading_key(cell)))


def _whole(text: str) -> int | None:
    match = _WHOLE.fullmatch(text.lower())
    return int(match[1]) if match else None
