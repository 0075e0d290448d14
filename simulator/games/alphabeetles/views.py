"""What a Python bot sees. Seats count from 1, and a face is a letter or the kind of a bonus card."""

from dataclasses import dataclass

from simulator.options import Rules
from simulator.wordplay.cards.deck import LetterCard


@dataclass(frozen=True, slots=True)
class Move:
    """One legal move. Cards with the same face are one choice."""

    kind: str  # add, cover, draw, pass, swap, take (a swap's second decision), minus or finish
    word: str | None = None  # the text after the move; None for a pass
    face: str | None = None  # of the card played, or taken
    letter: str | None = None  # the letter laid: the face, or what a wild stands for
    under: tuple[str, ...] = ()  # "double-card", "double-winner", or both in that order
    give: str | None = None  # the face that a swap gives away
    target: int | str | None = None  # of a swap or a minus: a seat, or "deck"


@dataclass(frozen=True, slots=True)
class View:
    """A copy of all that the deciding seat may see."""

    seat: int
    hand: tuple[LetterCard, ...]  # in the order of their ids
    hand_sizes: tuple[int, ...]  # in seat order, as are the scores
    scores: tuple[int, ...]
    text: str
    spelling: tuple[str, ...]  # the text, card by card
    pot: int
    doubled: int  # points that double-cards add to the pot for its winner
    double_winners: int  # played this round
    claim: int | None  # the seat that wins the round if the turn comes back to it
    sealed: bool  # a finishing move was made, and no letter has been added since
    round: int  # from 1
    turn: int  # of this round, from 1
    phase: str  # "turn"; "take", to pick a swap's card; "follow-up", after a draw or a swap
    fresh: LetterCard | None  # in a follow-up, the card just drawn or swapped for
    deck_size: int
    rules: Rules
    own_points: tuple[int, ...]  # of the letters that each seat has laid this round, with their double-cards
