"""A spreadsheet of cards with any columns, as a Deck."""

from collections.abc import Mapping

from simulator.cards import Card, Cell, Deck
from simulator.sheets.own_deck import read_own_deck
from simulator.sources import Source


def read_deck(source: Source) -> Deck:
    sheet = read_own_deck(source)
    kinds = {tuple(row.values()) for row in sheet.cards}
    by_first = len({kind[:1] for kind in kinds}) == len(kinds)

    def name(row: Mapping[str, Cell]) -> str:
        cells = [cell if isinstance(cell, str) else f"{heading} {cell}" for heading, cell in row.items()]
        return ", ".join(filter(None, cells[:1] if by_first else cells)) or "blank"

    cards = tuple(Card(place, name(row), row) for place, row in enumerate(sheet.cards))
    return Deck(sheet.name, cards, sheet.notes)
