"""A deck, as every game and report sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

BLANK, BLANK_FACE = "blank", "?"  # the kind and the letter of a card that stands for any face


@dataclass(frozen=True)
class Card:
    """One physical card. Text is lowercase; a bonus card has no letter."""

    id: int
    letter: str
    kind: str = "letter"
    points: int = 0
    picture: str = ""
    traits: Mapping[str, str] = field(default_factory=dict, hash=False)  # blank values are left out


@dataclass(frozen=True)
class Deck:
    name: str
    cards: tuple[Card, ...]
    traits: tuple[str, ...] = ()  # the names of the trait columns
    notes: tuple[str, ...] = ()  # what the reader left out or assumed, as sentences
    stand_in: bool = False

    @property
    def faces(self) -> tuple[str, ...]:
        """The deck's alphabet. In the engine, a letter is an index into it."""
        return tuple(sorted({card.letter for card in self.cards if card.letter} - {BLANK_FACE}))
