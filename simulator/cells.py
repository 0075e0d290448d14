"""Each cell of a deck or of a sheet of roles as an option, NAME.COLUMN, and the sheet with some changed."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache

from simulator.cards import Card, Cell, Deck
from simulator.errors import BadInput
from simulator.limits import MAX_CARDS, MAX_POINTS
from simulator.options import Option, Switch, Text, Value, Values, Whole, show
from simulator.sheets.column_types import number_in
from simulator.sheets.text import counted, is_letters, listed, lowercase, some, tidy
from simulator.wordplay.cards.deck import LetterCard, LetterDeck
from simulator.wordplay.cards.export import card_fields

COUNT = "count"
AS_PRINTED = "as printed"  # the default, where the rows of one name differ

Design = tuple[tuple[str, Cell], ...]  # a card's fields: what its copies have in common


@dataclass(frozen=True)
class Figure:
    def parse(self, text: str) -> Cell:
        if (value := number_in(text)) is None or re.search(r",\d{3}$", text):  # thousands, or decimals?
            raise ValueError(text)
        return value

    def __str__(self) -> str:
        return "a number"


@dataclass(frozen=True)
class Letters:
    def parse(self, text: str) -> str:
        if not is_letters(text):
            raise ValueError(text)
        return lowercase(text)

    def __str__(self) -> str:
        return "a letter"


@dataclass(frozen=True, kw_only=True)
class CellOption(Option):
    row: str
    column: str

    def parse(self, value: Value) -> Value:
        text = tidy(show(value))
        if text == show(self.default):
            return self.default
        return text if isinstance(self.values, Text) else super().parse(text)


def row_name(card: Card) -> str:
    """What tells its row from the others."""
    if isinstance(card, LetterCard):
        return card.picture or (card.letter if card.kind == "letter" else _kind_and_letter(card))
    return card.name


def _kind_and_letter(card: LetterCard) -> str:
    return f"{card.kind} {card.letter}" if is_letters(card.letter) else card.kind


def _design(card: Card) -> Design:
    return tuple(card.fields.items())


def _named_rows(deck: Deck) -> dict[str, dict[Design, Card]]:
    """Name -> a card of each row. A letter card goes by its kind too, and by a letter that has one row."""
    named: dict[str, dict[Design, Card]] = {}
    by_letter: dict[str, dict[Design, Card]] = {}
    for card in (*deck.cards, *deck.absent):
        named.setdefault(row_name(card), {})[_design(card)] = card
        if isinstance(card, LetterCard):
            named.setdefault(card.kind, {})[_design(card)] = card
            by_letter.setdefault(card.letter, {})[_design(card)] = card
    for letter, rows in by_letter.items():
        if len(rows) == 1:
            named.setdefault(letter, rows)
    named.pop("", None)
    return named


def columns_of(deck: Deck) -> Sequence[str]:
    return (*card_fields(deck), *deck.traits) if isinstance(deck, LetterDeck) else deck.columns


def _values_of(deck: Deck, column: str) -> Values:
    if isinstance(deck, LetterDeck):
        printed: dict[str, Values] = {"letter": Letters(), "points": Whole(0, MAX_POINTS)}
        return printed.get(column, Text()) if column not in deck.traits else Text()
    kinds = {type(card.fields[column]) for card in (*deck.cards, *deck.absent) if card.fields[column] != ""}
    if kinds == {bool}:
        return Switch()
    return Figure() if kinds and kinds <= {int, float} else Text()


@lru_cache(maxsize=64)
def cells_of(deck: Deck) -> Mapping[str, CellOption]:
    """By name, spelt as the sheet spells its rows."""
    copies = Counter(map(_design, deck.cards))
    columns = {column: _values_of(deck, column) for column in columns_of(deck)} | {COUNT: Whole(0, MAX_CARDS)}
    cells = {}
    for row, cards in _named_rows(deck).items():
        bonus = all(isinstance(card, LetterCard) and not is_letters(card.letter) for card in cards.values())
        for column, values in columns.items():
            if bonus and column in ("letter", "points", "picture"):
                continue
            now = {
                copies[design] if column == COUNT else card.fields.get(column, "")
                for design, card in cards.items()
            }
            name, default = f"{row}.{column}", now.pop() if len(now) == 1 else AS_PRINTED
            meaning = f"How many of {row} there are." if column == COUNT else f"The {column} of {row}."
            cells[name] = CellOption(name, default, values, "cell", meaning, row=row, column=column)
    return cells


def _key(name: str) -> str:
    """A name as it is looked up, whatever its capitals and whatever parts its words."""
    return re.sub(r"[-_ ]+", " ", lowercase(tidy(name))).replace("’", "'")


@lru_cache(maxsize=64)
def _by_key(deck: Deck) -> Mapping[str, CellOption]:
    return {_key(name): cell for name, cell in reversed(list(cells_of(deck).items()))}


def find_cell(sheets: Sequence[Deck], name: str) -> CellOption | None:
    found = (cells_of(sheet).get(name) or _by_key(sheet).get(_key(name)) for sheet in sheets if sheet.cards)
    return next(filter(None, found), None)


def unknown_cell(sheets: Sequence[Deck], name: str) -> BadInput:
    """Says which half of the name is wrong, and offers the nearest."""
    sheets = [sheet for sheet in sheets if sheet.cards]
    cells = [cell for sheet in sheets for cell in cells_of(sheet).values()]
    rows = {_key(cell.row): cell.row for cell in cells}
    halves = [(name[:at], name[at + 1 :]) for at, mark in enumerate(name) if mark == "."]
    row, column = next(((r, c) for r, c in reversed(halves) if _key(r) in rows), (halves or [(name, "")])[-1])
    sharing = {
        row_name(card): None
        for sheet in sheets
        for card in sheet.cards
        if isinstance(card, LetterCard) and card.letter == _key(row)
    }
    if _key(row) not in rows and sharing:
        return BadInput(
            f"The letter {row} has several rows: {some(list(sharing))}. "
            f"Name one, as in '{next(iter(sharing))}.{column or COUNT}'."
        )
    near = rows[_key(row)] if _key(row) in rows else _nearest(row, rows)
    columns = {_key(cell.column): cell.column for cell in cells if cell.row == near}
    meant = _nearest(column, columns)
    hint = f" Did you mean '{near}.{meant}'?" if meant else ""
    if _key(row) not in rows:
        hint = hint or (f" Did you mean '{near}'?" if near else "")
        where = listed((sheet.name for sheet in sheets), "or")
        return BadInput(
            f"No row of {where} is called '{row}'.{hint} The rows are: {some(list(rows.values()), most=30)}."
        )
    if not column:
        choices = listed((f"{near}.{each}" for each in columns.values()), "or")
        return BadInput(f"Say which cell of {near} to change: {choices}.")
    return BadInput(f"{near} has no column '{column}'.{hint} Its columns are: {', '.join(columns.values())}.")


def _nearest(name: str, spelt: Mapping[str, str]) -> str:
    return next((spelt[key] for key in get_close_matches(_key(name), spelt, n=1, cutoff=0.5)), "")


def with_cells(deck: Deck, values: Mapping[str, Value]) -> Deck:
    """As if the sheet had been edited. A count is each row's. Names that it lacks are passed over."""
    cells, rows = cells_of(deck), _named_rows(deck)
    edits: dict[Design, dict[str, Value]] = {}
    for name, value in values.items():
        if name in cells and value != AS_PRINTED:
            for design in rows[cells[name].row]:
                edits.setdefault(design, {})[cells[name].column] = value
    cards = [_edited(card, edits.get(_design(card), {})) for card in _recounted(deck, edits)]
    if not 0 < len(cards) <= MAX_CARDS:
        raise BadInput(
            f"That leaves {deck.name} with {counted(len(cards), 'card')}. Keep from 1 to {MAX_CARDS:,}."
        )
    # Another row may still name one that is out, as its pair.
    out = {card.name: replace(card, id=len(cards)) for card in (*deck.cards, *deck.absent)}
    absent = [] if isinstance(deck, LetterDeck) else sorted(out.keys() - {card.name for card in cards})
    placed = tuple(replace(card, id=place) for place, card in enumerate(cards))
    return replace(deck, cards=placed, absent=tuple(map(out.__getitem__, absent)))


def _recounted(deck: Deck, edits: Mapping[Design, Mapping[str, Value]]) -> Iterator[Card]:
    """A row's first copies keep their places, and new ones follow its last."""
    copies, seen = Counter(map(_design, deck.cards)), Counter[Design]()
    absent = {_design(card): card for card in deck.absent if _design(card) not in copies}
    for card in sorted((*absent.values(), *deck.cards), key=lambda card: card.id):
        design = _design(card)
        wanted, before = int(edits.get(design, {}).get(COUNT, copies[design])), seen[design]
        seen[design] += 1
        if seen[design] >= copies[design]:
            yield from [card] * (wanted - before)
        elif before < wanted:
            yield card


def _edited(card: Card, edits: Mapping[str, Value]) -> Card:
    cells = {column: value for column, value in edits.items() if column != COUNT}
    if not isinstance(card, LetterCard):
        return replace(card, name=show(cells.get("name", card.name)), fields={**card.fields, **cells})
    printed = {
        column: cells.pop(column) for column in ("letter", "picture", "points", "kind") if column in cells
    }
    return replace(card, **printed, traits={**card.traits, **cells})  # type: ignore[arg-type, dict-item]
