"""Cards and decks, as any game has them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Cell = str | int | float | bool


@dataclass(frozen=True)
class Card:
    """One physical card."""

    id: int  # its place in the deck
    name: str
    fields: Mapping[str, Cell] = field(hash=False)  # by column


@dataclass(frozen=True)
class Deck:
    name: str
    cards: tuple[Card, ...]
    notes: tuple[str, ...] = ()  # what the reader left out or assumed, as sentences
    stand_in: bool = False
    absent: tuple[Card, ...] = ()  # rows with a count of 0. The id is the place where each would stand

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(column for card in self.cards for column in card.fields))

    @property
    def rows(self) -> list[dict[str, Cell]]:
        """A fresh dictionary for each card."""
        return [dict(card.fields) for card in self.cards]
