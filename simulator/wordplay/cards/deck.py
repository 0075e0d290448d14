"""The cards and deck of a word game."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from simulator.cards import Card, Cell, Deck

BLANK, BLANK_FACE = "blank", "?"  # the kind and the letter of a card that stands for any face


@dataclass(frozen=True)
class LetterCard(Card):
    """Text is lowercase. A bonus card has no letter, and is named for its kind."""

    name: str = field(init=False, repr=False, compare=False)
    fields: Mapping[str, Cell] = field(init=False, repr=False, compare=False)
    letter: str
    kind: str = "letter"
    points: int = 0
    picture: str = ""
    traits: Mapping[str, str] = field(default_factory=dict, hash=False)  # blank values are left out

    def __post_init__(self) -> None:
        printed: dict[str, Cell] = {"letter": self.letter, "picture": self.picture}
        if self.kind not in ("letter", BLANK):
            printed = {"kind": self.kind, "letter": self.letter, "points": self.points if self.letter else ""}
        vars(self).update(name=self.letter or self.kind, fields={**self.traits, **printed})


@dataclass(frozen=True)
class LetterDeck(Deck):
    cards: tuple[LetterCard, ...]
    traits: tuple[str, ...] = ()  # the names of the trait columns
    guess: str = ""  # the old code page that its file was read as, if nobody named one

    @property
    def faces(self) -> tuple[str, ...]:
        """The deck's alphabet. In the engine, a letter is an index into it."""
        return tuple(sorted({card.letter for card in self.cards if card.letter} - {BLANK_FACE}))
