"""One game told for people, in a form that any game can fill and any report can draw."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Face:
    """A card as it is drawn."""

    text: str
    note: str = ""  # small print that tells it from others: a picture, or points
    fresh: bool = field(default=False, compare=False)  # laid by the move being told


@dataclass(frozen=True)
class Spread:
    """A labelled row of cards: a hand, a deck or a word."""

    label: str
    faces: tuple[Face, ...]


@dataclass(frozen=True)
class Step:
    """Two tellings of one deal part at their first unequal step."""

    turn: int  # from 1; 0 for a step between turns, such as a new round
    text: str
    spreads: tuple[Spread, ...] = ()
    view: str = field(default="", compare=False)  # what the player saw before it, in a game without spreads


@dataclass(frozen=True)
class Story:
    number: int
    opening: str  # who begins
    deal: tuple[Spread, ...]  # enough to set the game up at a real table
    steps: tuple[Step, ...]
    ending: str
