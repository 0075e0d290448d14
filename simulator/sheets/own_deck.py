"""The deck of a designer's own game: any columns, and a dictionary for each physical card."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from simulator.cards import Cell
from simulator.limits import MAX_DECK_BYTES
from simulator.sheets import headings
from simulator.sheets.deck_sheet import DeckSheet
from simulator.sheets.headings import COUNTS, PERHAPS_COUNTS, Columns, called, uncommented
from simulator.sheets.reading import read_sheet
from simulator.sheets.sheet import Row, Sheet
from simulator.sheets.text import TOTAL, heading_key, is_number, lowercase, quoted, some
from simulator.sources import Source

_FIGURE = re.compile(r"[-+]?(\d{1,3}( \d{3})+|\d{1,30}|(?=\.\d))([.,]\d{1,30})?(e[-+]\d\d?)?", re.IGNORECASE)
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*")
_PLAIN_SIGNS = str.maketrans("−－．，", "--.,")
_SECTION = re.compile(r".{3,}:|\w+ cards", re.IGNORECASE)


@dataclass(frozen=True)
class OwnDeck:
    name: str
    cards: tuple[dict[str, Cell], ...]  # each has every heading but the count's; an empty cell is ""
    notes: tuple[str, ...] = ()


def read_own_deck(source: Source) -> OwnDeck:
    sheet = read_sheet(source, _weigh_header, "Deck", MAX_DECK_BYTES)
    deck = _OwnSheet(sheet, _find_header(sheet))
    cards: list[dict[str, Cell]] = []
    for row, count in deck.counted_rows():
        deck.check_size(row, len(cards) + count)
        card = {name: deck.value(row, column) for name, column in deck.columns.traits.items()}
        cards += [dict(card) for _ in range(count)]
    for name in deck.columns.traits:
        texts = [card[name] for card in cards if card[name] and isinstance(card[name], str)]
        if 0 < 2 * len(texts) <= sum(card[name] != "" for card in cards):
            odd = some([quoted(str(text)) for text in dict.fromkeys(texts)])
            deck.note(f"among the numbers under {quoted(name)}, these were kept as text: {odd}.")
    if not cards:
        raise deck.no_cards()
    return OwnDeck(source.name, tuple(cards), tuple(deck.notes))


def _weigh_header(cells: Sequence[str]) -> int:
    keys = set(map(heading_key, uncommented(cells)))
    return 2 * (len(keys) > 1 and not any(map(is_number, cells)) and any(keys & names for names in COUNTS))


def _find_header(sheet: Sheet) -> Row:
    """The row that names a count, or else the first that is as wide as the cards' rows are."""
    usual = Counter(len(row.filled) for row in sheet.top[1:] or sheet.top).most_common(1)[0][0]
    wide = [row for row in sheet.top if len(row.filled) >= usual]
    if usual == 1 and len(wide) > 2 and wide[1].number > wide[0].number + 1 == wide[2].number - 2:
        wide = wide[1:]  # a title, set apart from a single column
    header = next((row for row in sheet.top if _weigh_header(row.cells)), wide[0])
    if any(map(is_number, header.filled)):
        raise sheet.refusal(
            header,
            "there is no header, so nothing says what each column holds. Add a first row that names "
            'your columns, with "count" above any that says how many of each card there are.',
        )
    return header._replace(cells=uncommented(header.cells))


class _OwnSheet(DeckSheet):
    @cached_property
    def columns(self) -> Columns:
        body = [row for row in self.body if not self.is_labelled_total(row)]
        counts = headings.count_columns(self.header, body)
        headings.check_alike(self.sheet, self.header, body, counts, "count")
        traits: dict[str, int] = {}
        for at in sorted(set(range(max(len(row.cells) for row in (self.header, *body)))) - set(counts)):
            heading, cells = self.header.cell(at), [row.cell(at) for row in body]
            if not counts and heading_key(heading) in PERHAPS_COUNTS and headings.holds_counts(cells):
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
        if not counts:
            self.note('no column is called "count", so each row is one card.')
        elif heading_key(self.header.cell(counts[0])) != "count":
            self.note(f"{called(self.header, counts[0])} was read as how many of each card there are.")
        return Columns({"count": counts[0]} if counts else {}, traits)

    def label(self, row: Row) -> str:
        return row.cell(min(self.columns.traits.values(), default=None))

    def is_labelled_total(self, row: Row) -> bool:
        """'Total Recall' is a card."""
        labels = [cell for cell in row.filled if not (is_number(cell.rstrip("% ")) or cell.startswith("="))]
        alone = len(labels) == 1 < len(row.filled)
        return alone and bool(re.fullmatch(f"{TOTAL}( cards| in deck)?", heading_key(labels[0])))

    def is_heading(self, row: Row) -> bool:
        return self._is_alone(row) and bool(_SECTION.fullmatch(row.filled[0]))

    def is_prose(self, row: Row) -> bool:
        return self._is_alone(row) and row.filled[0].count(" ") > 2

    def _is_alone(self, row: Row) -> bool:
        return len(row.filled) == 1 < len(self.header.filled)

    def value(self, row: Row, column: int) -> Cell:
        text = row.cell(column)
        doubt = _THOUSANDS_OR_DECIMALS.fullmatch(text)
        # Semicolons part the cells where a comma marks the decimals.
        if doubt and (doubt[1] == "," or doubt[2] or self.sheet.separator == ";"):
            raise self.refusal(
                row, f"{quoted(text)} could be thousands or decimals. Write it as 1200, say, or as 1.2."
            )
        return _typed(text)


def _typed(text: str) -> Cell:
    figure = text.translate(_PLAIN_SIGNS)
    if not (figure and _FIGURE.fullmatch(figure)):
        return text
    number = Decimal(figure.replace(" ", "").replace(",", "."))
    return int(number) if number == int(number) else float(number)
