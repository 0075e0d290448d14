"""A sheet of a designer's own game, of cards or roles: any columns, and nothing guessed at."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import isclose

from simulator.cards import Card, Cell, Deck
from simulator.limits import MAX_DECK_BYTES
from simulator.sheets import headings
from simulator.sheets.column_types import is_truth, number_in, typed_column
from simulator.sheets.deck_sheet import DeckSheet
from simulator.sheets.headings import COUNTS, Columns, called, holds_counts, ranked, uncommented, whole
from simulator.sheets.reading import read_sheet
from simulator.sheets.sheet import Row, Sheet
from simulator.sheets.text import TOTAL, heading_key, is_number, lowercase, quoted, some
from simulator.sources import Source

_SURE_COUNTS = COUNTS[0] - ranked("n, nb, db, ks, cant, duplication, duplicates")[0]
_NUMBERINGS = ranked("number, num, no, nr, nº")[0]
_PERHAPS_COUNTS = _NUMBERINGS.union(
    *COUNTS, *ranked("total, cards, frequency, freq, distribution, tiles, stock, occurrences, amt, copy")
)
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*")
_TOTAL = re.compile(f"{TOTAL}( (number |no )?(of )?cards| in deck| count)?")
_SECTION = re.compile(r".{3,}:|\w+ cards|([-=*–—]{2,}).+\1|\[.+\]", re.IGNORECASE)
_COMMENT = re.compile(r"#+ (?!of )|//")


def read_own_deck(source: Source, title: str = "Deck") -> Deck:
    """Of a workbook's several sheets, only the one that `source` names or that has this title is read."""
    sheet = read_sheet(source, _weigh_header, title, MAX_DECK_BYTES, by_header=False)
    own = _OwnSheet(sheet, _find_header(sheet))
    counted = list(own.counted_rows())
    columns = {name: own.values([row for row, _ in counted], name) for name in own.columns.traits}
    cards: list[Card] = []
    absent = []
    for at, (row, count) in enumerate(counted):
        own.check_size(row, len(cards) + count)
        name, fields = own.label(row) or "blank", {heading: cells[at] for heading, cells in columns.items()}
        if not count:
            absent.append(Card(len(cards), name, fields))
        cards += [Card(len(cards) + copy, name, fields) for copy in range(count)]
    if not cards:
        raise own.no_cards()
    if title == "Deck" and "count" not in own.columns.roles:
        own.note('no column is called "count", so each row is one card.')
    return Deck(source.name, tuple(cards), tuple(own.notes), absent=tuple(absent))


def _weigh_header(cells: Sequence[str]) -> int:
    keys = set(map(heading_key, uncommented(cells)))
    return 2 * (len(keys) > 1 and not any(map(is_number, cells)) and bool(keys & _SURE_COUNTS))


def _find_header(sheet: Sheet) -> Row:
    """The row that names a column of counts, or else the first that is as wide as the cards' rows are."""
    for at, row in enumerate(sheet.top):
        header = row._replace(cells=uncommented(row.cells))
        counts = headings.columns_called(header, _SURE_COUNTS) if _weigh_header(row.cells) else []
        if counts and holds_counts([below.cell(counts[0]) for below in sheet.top[at + 1 :]]):
            return header
    usual = Counter(len(row.filled) for row in sheet.top[1:] or sheet.top).most_common(1)[0][0]
    # A column that numbers the rows may have no heading.
    wide = [row for row in sheet.top if len(row.filled) + (len(row.filled) > 1 and not row.cells[0]) >= usual]
    if usual == 1 and len(wide) > 2 and wide[1].number > wide[0].number + 1 == wide[2].number - 2:
        wide = wide[1:]  # a title, set apart from a single column
    if any(map(is_number, wide[0].filled)):
        raise sheet.refusal(
            wide[0],
            "there is no header, so nothing says what each column holds. Add a first row that names "
            'your columns, with "count" above any that says how many of each card there are.',
        )
    return wide[0]._replace(cells=uncommented(wide[0].cells))


def _is_figure(cell: str) -> bool:
    return number_in(cell.rstrip("% ")) is not None or cell.startswith("=")


def _may_count(heading: str, cells: Sequence[str]) -> bool:
    key, filled = heading_key(heading), [cell for cell in cells if cell]
    if key in _NUMBERINGS and len(filled) > 5 and list(map(whole, filled)) == list(range(1, len(filled) + 1)):
        return False
    named = key in _PERHAPS_COUNTS or {"count", "qty", "quantity", "copies"} & set(key.split())
    return bool(named) and holds_counts(filled) and set(filled) != {"1"}


class _OwnSheet(DeckSheet):
    def as_meant(self, row: Row) -> Row:
        return row._replace(cells=[row.several_lines.get(at, cell) for at, cell in enumerate(row.cells)])

    @cached_property
    def columns(self) -> Columns:
        body = [
            row for row in self.body if not any(_TOTAL.fullmatch(heading_key(cell)) for cell in row.cells)
        ]
        counts = headings.columns_called(self.header, _SURE_COUNTS)
        headings.check_alike(self.sheet, self.header, body, counts, "count")
        traits: dict[str, int] = {}
        for at in sorted(set(range(max(len(row.cells) for row in (self.header, *self.body)))) - set(counts)):
            heading, cells = self.header.cell(at), [row.cell(at) for row in body]
            if not counts and _may_count(heading, cells):
                raise self.refusal(
                    self.header,
                    f"{called(self.header, at)} may or may not say how many of each card there are. "
                    'If it does, call it "count". If not, add a column called "count" that holds 1s.',
                )
            if heading:
                first = traits.setdefault(lowercase(heading), at)
                headings.check_alike(self.sheet, self.header, body, (first, at), quoted(lowercase(heading)))
            elif any(cells):
                self.note(f"{called(self.header, at)} has no heading, so it was left out.")
        if counts and heading_key(self.header.cell(counts[0])) != "count":
            self.note(f"{called(self.header, counts[0])} was read as how many of each card there are.")
        return Columns({"count": counts[0]} if counts else {}, traits)

    def label(self, row: Row) -> str:
        traits = self.columns.traits
        return row.cell(traits.get("name", min(traits.values(), default=None)))

    def card_rows(self) -> Iterator[Row]:
        # Where most rows are a name alone, they cannot be headings.
        names_alone = 2 * sum(len(row.filled) == 1 for row in self.body) > len(self.body)
        sections: list[list[Row]] = [[]]
        remarks, totals = [], []
        for row in self.body:
            alone = len(row.filled) == 1 < len(self.header.filled)
            heads = _SECTION.fullmatch(row.filled[0]) and row is not self.body[-1]
            if alone and (heads or _COMMENT.match(row.filled[0])):
                remarks.append(f"{quoted(row.filled[0])} (row {row.number})")
                sections.append([])
            elif self._says_total(row) and self._is_bare(row) and self._adds_up(row, sections[-1]):
                totals.append(row)
                sections.append([])
            elif alone and not names_alone and not _is_figure(row.filled[0]):
                raise self._unclear(
                    row, f"{quoted(row.filled[0])} stands alone", "end a heading with a colon"
                )
            else:
                sections[-1].append(row)
        rows = [row for section in sections for row in section]
        for row in rows.copy():
            if self._is_total(row, rows):
                totals.append(row)
                rows.remove(row)
        if remarks:
            self.note(f"taken for headings or remarks, not cards: {some(remarks)}.")
        self.note_rows("a total is not a card", sorted(totals, key=lambda row: row.number))
        self.note_rows(
            "a # does not switch a card off", [row for row in rows if _COMMENT.match(row.cells[0])]
        )
        return iter(rows)

    def _is_total(self, row: Row, rows: Sequence[Row]) -> bool:
        """Refuses a row that could be either a card or figures about the cards."""
        label, count = heading_key(self.label(row)), self.cell(row, "count")
        if label in ("average", "avg", "mean", "median") and whole(count) is None:
            raise self._unclear(row, f"{quoted(self.label(row))} may be worked out from the cards")
        if self._says_total(row):
            if self._adds_up(row, others := [other for other in rows if other is not row]):
                return True
            if count and self._is_bare(row) and row.filled != [count]:
                cure = f"the other rows come to {sum(map(self.count, others))}. Mend it, or delete the row"
                raise self.refusal(row, f"it gives a total of {count}, but {cure}.")
            if not any(not _is_figure(cell) for cell in row.filled):
                raise self._unclear(row, "it has figures, and no name")
            if not count and row is rows[-1]:
                raise self._unclear(row, "it says that it is a total, but is not the sum of the others")
        elif not label and "name" in self.columns.traits and not self.label(row):
            raise self._unclear(row, "it has no name")
        if re.search(rf"\b{TOTAL}\b", label):
            above = rows[: rows.index(row)]
            if any(self._adds_up(row, above[at:]) for at in self._section_starts(above)):
                raise self._unclear(row, f"{quoted(self.label(row))} may be a total of the rows above")
        return False

    def _section_starts(self, rows: Sequence[Row]) -> list[int]:
        """After a gap, and with two rows or more to follow."""
        return [at for at in range(len(rows) - 1) if at == 0 or rows[at].number > rows[at - 1].number + 1]

    def _says_total(self, row: Row) -> bool:
        """In so many words, or by being figures alone among named cards. 'Total Recall' is a card."""
        words = [cell for cell in row.filled if not _is_figure(cell)]
        if not words:
            return not self.label(row) and self._has_names
        return bool(_TOTAL.fullmatch(heading_key(words[0] if len(words) == 1 else self.label(row))))

    @cached_property
    def _has_names(self) -> bool:
        return any(label and not _is_figure(label) for label in map(self.label, self.body))

    def _is_bare(self, row: Row) -> bool:
        """Whether it holds nothing but a count and perhaps a word, or calls itself a subtotal."""
        others = [cell for at, cell in enumerate(row.cells) if cell and at != self.columns.roles.get("count")]
        return (len(others) == 1 and not _is_figure(others[0])) or heading_key(row.filled[0]).startswith(
            "sub"
        )

    def _adds_up(self, row: Row, rows: Sequence[Row]) -> bool:
        """By its count or, if it has none, by any column."""
        if count := self.cell(row, "count"):
            stated = sum(whole(self.cell(other, "count") or "1") or 0 for other in rows)
            return bool(rows) and (whole(count) == stated or count.startswith("="))
        return len(rows) > 1 and any(
            isclose(number, sum(number_in(other.cell(at)) or 0 for other in rows))
            for at, number in enumerate(map(number_in, row.cells))
            if number
        )

    def _unclear(self, row: Row, why: str, other_cure: str = "") -> Exception:
        return self.refusal(
            row,
            f"{why}, so it may or may not be a card. If it is, give it a name of its own and a number "
            f'under "count". If not, delete the row{f", or {other_cure}" if other_cure else ""}.',
        )

    def values(self, rows: Sequence[Row], heading: str) -> Sequence[Cell]:
        texts = [row.cell(self.columns.traits[heading]) for row in rows]
        filled = [text for text in texts if text]
        odd = [
            text for text in filled if number_in(text) is None and not _THOUSANDS_OR_DECIMALS.fullmatch(text)
        ]
        for row, text in zip(rows, texts, strict=True):
            doubt = not odd and _THOUSANDS_OR_DECIMALS.fullmatch(text)
            # Semicolons part the cells where a comma marks the decimals.
            if doubt and (doubt[1] == "," or doubt[2] or self.sheet.separator == ";"):
                raise self.refusal(
                    row, f"{quoted(text)} could be thousands or decimals. Write it as 1200, say, or as 1.2."
                )
        if heading == "name" and odd:  # cards may be called Yes and No
            return texts
        cells = typed_column(texts)
        odd = [text for text in odd if not is_truth(text)]
        if cells == texts and len(filled) >= 2 * len(odd) and filled:
            why = some([*map(quoted, dict.fromkeys(odd))]) or "cells that would not stay apart as numbers"
            self.note(f"every cell under {quoted(heading)} is text, because of {why}.")
        return cells
