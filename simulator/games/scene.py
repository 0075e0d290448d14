"""What a person at a game is shown and offered, in a form that any game can fill and any page can draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class ShownCard:
    id: int | None  # None unless it is in the hand
    text: str
    note: str = ""  # a picture's name, or what a bonus card is
    corner: str = ""  # points
    colour: str = ""
    traits: tuple[str, ...] = ()  # the others
    types: str = ""  # what choosing it adds to the move being typed
    fresh: bool = False  # only just laid or drawn


@dataclass(frozen=True)
class Pile:
    label: str
    cards: tuple[ShownCard, ...]


@dataclass(frozen=True)
class ShownSeat:
    """What everybody can see of one seat."""

    facts: tuple[str, ...] = ()
    zone: tuple[ShownCard, ...] | None = None  # None in a game without zones
    piles: tuple[Pile, ...] = ()


@dataclass(frozen=True)
class Scene:
    """All that the deciding seat may see. Only `hand`, `held` and `text` are secret from the others."""

    places: tuple[ShownSeat, ...]
    facts: tuple[str, ...] = ()
    middle: tuple[ShownCard, ...] = ()
    hand: tuple[ShownCard, ...] = ()
    text: str = ""
    task: str = ""  # what is asked of the seat, if it is not a whole turn
    call: str = ""  # what the seat may call out with this move, or else be penalised
    piles: tuple[Pile, ...] = ()  # that are nobody's
    held: tuple[Pile, ...] = ()


@dataclass(frozen=True)
class Offer:
    """One legal move."""

    rank: int  # in `play.moves()`
    label: str
    group: str = ""  # a heading that it shares with others
    doubtful: bool = False  # it may not be what was meant, so ask before making it
    card: ShownCard | None = None  # the one that it names


class Confided(str):
    """A line of news in short, of which a seat may be told more."""

    fuller: Mapping[int | None, str]  # by seat from 0, and under None for any onlooker

    def __new__(cls, line: str, fuller: Mapping[int | None, str]) -> "Confided":
        confided = super().__new__(cls, line)
        confided.fuller = fuller
        return confided


class Host(Protocol):
    """Puts one recorded `Play` to people. The game's own moves decide what is legal; a host only explains."""

    rules: str  # in a few paragraphs
    prompt: str  # how to type a move; empty if every move is among the offers
    spells: bool  # a move is made of several cards, so choosing one does not end it

    def scene(self, seat: int | None = None) -> Scene:
        """For the deciding seat. Once the game is over, `seat` may name another."""

    def call_out(self, called: bool) -> None:
        """Whether a person makes the scene's `call` with the next move. Chance decides for a bot."""

    def offers(self) -> Sequence[Offer]:
        """Opens a person's decision, and lists the moves that need no typing."""

    def find(self, typed: str) -> Sequence[Offer]:
        """The moves that `typed` can mean. If there are none, a BadInput says why."""

    def pointer(self) -> str:
        """A sentence that helps to find a move, or nothing."""

    def news(self) -> list[str]:
        """What everybody saw happen since this was last asked."""

    def deed(self) -> str:
        """The latest decision without what came of it, such as "lays CAT"."""
