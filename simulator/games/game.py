"""What a game must offer. Everything above the simulator works through these types, never a game's name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol

from simulator.house_rules.vocabulary import HouseVocabulary
from simulator.options import Option, Rules
from simulator.sources import Source
from simulator.wordplay.cards.deck import Card, Deck

if TYPE_CHECKING:
    from simulator.metrics import Metric, Rows
    from simulator.setup import Setup
    from simulator.story import Story

Transcript = dict[str, Any]
PickCards = Callable[[Any, int], Sequence[Card]]  # (view, count) -> that many cards of view.hand


@dataclass(frozen=True)
class Dealing:
    """Which games are played. Game i depends only on this and on i."""

    seed: int = 0
    reseed: int = 0  # another number keeps the deals, and gives the players other luck
    # Adds three 2-D columns, with one entry a card id: `dealt` (the seat, from 1, that was first dealt it,
    # or 0), `stranded` (1 if a hand held it at the end) and `fired` (times its picture or bonus took effect).
    track_cards: bool = False


class Play(Protocol):
    """One game, stepped from Python through the same compiled rules that play in bulk."""

    @property
    def over(self) -> bool: ...

    @property
    def seat(self) -> int:
        """Whose decision it is, from 0."""

    def view(self) -> Any:
        """A read-only copy of what that seat may see."""

    def moves(self) -> Sequence[Any]:
        """Every legal move, each built when it is asked for. `move in moves` is quick for any object."""

    def apply(self, move: Any, pick_cards: PickCards | None = None) -> None:
        """Makes one of `moves()`. Cards to part with come from `pick_cards`, or else at random."""

    def redraw_hidden(self, seed: int) -> None:
        """Shuffles every card that the deciding seat cannot see among the places that it cannot see."""

    def transcript(self) -> Transcript:
        """The game so far. Needs `record=True` at the deal."""

    def row(self) -> "Rows":
        """The finished game's row."""


class Engine(Protocol):
    """A set-up, compiled. It holds no game, so threads can share it."""

    def deal(self, dealing: Dealing, number: int, record: bool = False) -> Play: ...


@dataclass(frozen=True)
class Game:
    """A game's declaration. Importing it loads neither Numba nor NumPy; its functions may."""

    name: str
    title: str
    credit: str  # whose game it is
    rules_version: int  # raise it whenever a set-up and seed would play differently
    options: Mapping[str, Option]  # `players` and `deal-size` among them
    house: HouseVocabulary
    read_deck: Callable[[Source | None], Deck]  # None is the stand-in
    # The deck as these rules play it, and warnings. Raises BadInput if the two cannot be played together.
    prepare: Callable[[Rules, Deck], tuple[Deck, Sequence[str]]]
    hand_sizes: Callable[[Rules, Deck], tuple[int, ...]]
    metrics: Callable[["Setup"], Sequence["Metric"]]  # beyond the common ones; one is primary="finishing"
    narrate: Callable[["Setup", Transcript], "Story"]
    engine: Callable[["Setup"], Engine]


def lazily(module: str, name: str) -> Callable[..., Any]:
    """Stands for a function or class whose module is slow to import."""
    return lambda *args: getattr(import_module(module), name)(*args)
