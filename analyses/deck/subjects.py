"""The sets of cards that a study speaks of: each letter, each picture and each kind of bonus card."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from simulator.wordplay.cards.deck import LetterDeck
from simulator.wordplay.cards.kinds import UPPERCASE

Ids = tuple[int, ...]


@dataclass(frozen=True)
class Subject:
    kind: Literal["letter", "bonus", "picture"]
    name: str
    letter: str  # empty for a bonus card
    cards: Ids


def dealable(deck: LetterDeck) -> Ids:
    """Capitals are turned up on the table, and never reach a hand."""
    return tuple(card.id for card in deck.cards if card.kind != UPPERCASE)


def faces(deck: LetterDeck) -> list[Subject]:
    """The letters in order, then the bonus cards."""
    letters: dict[str, list[int]] = defaultdict(list)
    bonuses: dict[str, list[int]] = defaultdict(list)
    for card in (deck.cards[number] for number in dealable(deck)):
        (letters[card.letter] if card.letter else bonuses[card.kind]).append(card.id)
    return [
        *(Subject("letter", letter, letter, tuple(ids)) for letter, ids in sorted(letters.items())),
        *(Subject("bonus", kind, "", tuple(ids)) for kind, ids in bonuses.items()),
    ]


def pictures(deck: LetterDeck) -> list[Subject]:
    """One picture on two letters makes two subjects, since the letter is most of what a card is worth."""
    found = defaultdict(list)
    for card in deck.cards:
        if card.picture:
            found[card.letter, card.picture].append(card.id)
    return [Subject("picture", name, letter, tuple(ids)) for (letter, name), ids in sorted(found.items())]
