"""What a Python bot sees. Seats and zones count from 1, and places in a word from 0."""

from dataclasses import dataclass

from simulator.options import Rules
from simulator.wordplay.cards.deck import LetterCard


@dataclass(frozen=True, slots=True)
class Move:
    """One legal move."""

    kind: str  # lay, edit, rebuild or pass
    word: str | None = None  # the zone's word after the move; None for a pass
    zone: int | None = None
    added: tuple[int, ...] = ()  # the places of an edit that are new piles
    spelling: tuple[str, ...] = ()  # the word, card by card
    laid: tuple[str, ...] = ()  # the letters that come from the hand, left to right
    blanks: tuple[str, ...] = ()  # those of them that blanks stand for


@dataclass(frozen=True, slots=True)
class Zone:
    word: str  # empty while the zone is
    cards: tuple[LetterCard, ...]  # the top of each pile
    size: int  # covered cards included
    spelling: tuple[str, ...] = ()  # the letter that each top card shows or, if it is a blank, stands for


@dataclass(frozen=True, slots=True)
class View:
    """A copy of all that the deciding seat may see."""

    seat: int
    hand: tuple[LetterCard, ...]  # in the order of their ids
    hand_sizes: tuple[int, ...]  # in seat order, as are the zones
    zones: tuple[Zone, ...]
    turn: int  # of this round, from 1
    rules: Rules
    first: int  # the seat that began this round
    last_zone: int | None  # where the latest word was made
    stock_size: int
    team: tuple[int, ...]  # the seats that win together, this one among them
    round: int  # from 1
    scores: tuple[int, ...]  # the cards that each seat was left with in earlier rounds
    picking: str  # when cards are asked for, what they are for: "discard", "give" or "trade"
