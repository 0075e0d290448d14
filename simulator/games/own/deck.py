"""A spreadsheet of cards with any columns, as a Deck."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from simulator.sheets.own_deck import Cell, read_own_deck
from simulator.sources import Source
from simulator.wordplay.cards.deck import Card, Deck


@dataclass(frozen=True)
class SheetCard(Card):
    """Its `letter` is its name: its first cell, or all of them if that does not tell it from others."""

    row: Mapping[str, Cell] = field(default_factory=dict, hash=False)


def read_deck(source: Source) -> Deck:
    sheet = read_own_deck(source)
    headings = tuple(sheet.cards[0])
    kinds = {tuple(row.values()) for row in sheet.cards}
    by_first = len({kind[:1] for kind in kinds}) == len(kinds)

    def name(row: Mapping[str, Cell]) -> str:
        cells = [cell if isinstance(cell, str) else f"{heading} {cell}" for heading, cell in row.items()]
        return ", ".join(filter(None, cells[:1] if by_first else cells)) or "blank"

    cards = tuple(SheetCard(place, name(row), row=row) for place, row in enumerate(sheet.cards))
    return Deck(sheet.name, cards, headings, sheet.notes)


def rows_of(deck: Deck) -> list[dict[str, Cell]]:
    return [dict(card.row) for card in deck.cards if isinstance(card, SheetCard)]
