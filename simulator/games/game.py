"""What a game must offer. Everything above the simulator works through these types, never a game's name."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, Literal, Protocol, TypeVar, get_args

from simulator.cards import Card, Deck
from simulator.errors import BadInput
from simulator.fingerprints import fingerprint
from simulator.house_rules.rule import HouseRule
from simulator.house_rules.vocabulary import HouseVocabulary
from simulator.options import Option, Rules
from simulator.sources import Source

if TYPE_CHECKING:
    from simulator.games.transcript_replay import Step
    from simulator.metrics import Metric, Rows
    from simulator.story import Story

DeckT = TypeVar("DeckT", bound=Deck)  # a game may have a richer kind of deck
Transcript = dict[str, Any]
PickCards = Callable[[Any, int], Sequence[Card]]  # (view, count) -> that many cards of view.hand

Part = Literal["words", "deck", "hands", "house-rules", "personas", "features", "roles"]
ALL_PARTS: frozenset[Part] = frozenset(get_args(Part)) - {"roles"}  # that a compiled game can have
# Completes "... needs a game with ...".
_NEEDS: dict[Part, str] = {
    "words": "letter cards and words",
    "deck": 'a deck. To give it one, save a spreadsheet beside its file and add deck = "cards.csv" to it',
    "hands": "a deal-size",
    "house-rules": "house rules in a config. Add the rule to the class as one of its `options` instead",
    "personas": "models of children and adults. Choose its players with --bots instead",
    "features": "features. Add features(self, move) to it: a dictionary of numbers about a move",
    "roles": 'roles. Add roles = ["Elves", "Orcs"], or a spreadsheet\'s name, to it, and read rules["roles"]',
}
NO_DECK = Deck("no deck", ())


@dataclass(frozen=True)
class Dealing:
    """Which games are played. Game i depends only on this and on i."""

    seed: int = 0
    reseed: int = 0  # another number keeps the deals, and gives the players other luck
    # Adds three 2-D columns, with one entry a card id: `dealt` (the seat, from 1, that was first dealt it,
    # or 0), `stranded` (1 if a hand held it at the end) and `fired` (times its picture or bonus took effect).
    track_cards: bool = False


@dataclass(frozen=True)
class Sight:
    """What a player is taken to see, where that is Fairdeal's reading of a designer's code."""

    told: str = ""  # for every report
    rests_on: str = ""  # to be said first where one seat nearly always wins
    nobody_first: bool = False  # the players open by choosing at once, so seats have no order


class Play(Protocol):
    """One game, stepped from Python through the same rules that play in bulk."""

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
    """A set-up, ready to be played. It holds no game, so threads can share it."""

    def deal(self, dealing: Dealing, number: int, record: bool = False) -> Play: ...


@dataclass(frozen=True)
class Traits:
    """What the games of a set-up are like, whoever plays them."""

    rivals: bool = True  # the players can beat each other
    order_by_role: bool = False  # a place in the turn order goes with a role
    moves: float = 50  # roughly, in a game


@dataclass(frozen=True, eq=False, repr=False)
class Game(Generic[DeckT]):
    """A game's declaration. Importing it loads neither Numba nor NumPy; its functions may.

    A part that it lacks is empty: no cards, no hand sizes, nothing that a house rule can say.
    """

    name: str
    title: str
    credit: str  # whose game it is
    rules_version: int  # changes whenever a set-up and seed would play differently
    options: Mapping[str, Option]  # `players` among them
    metrics: Callable[["Setup"], Sequence["Metric"]]  # beyond the common ones; one is primary="finishing"
    narrate: Callable[["Setup", Transcript], "Story"]
    engine: Callable[["Setup"], Engine]
    # (its Engine, a transcript, the Dealing if it names none, `record`) -> its decisions, or Impossible
    follow: Callable[[Any, Transcript, Dealing, bool], Iterator["Step"]]
    parts: frozenset[Part] = frozenset()
    words_made: Callable[[Transcript], Sequence[str]] | None = None  # in a game that has words
    compiled: bool = True  # if not, it is played in Python: slowly, and holding the GIL
    traits: Callable[["Setup"], Traits] = lambda setup: Traits()
    rulebook: str = ""  # the rules in prose, if the manual has no page for them
    rules_file: Source | None = None  # if a designer wrote it, and so it may have mistakes
    styles_name: str = ""  # of the file beside that one, in which `simulate styles` keeps what it finds
    saved_styles: Source | None = None  # that file, if it is there
    house: HouseVocabulary = HouseVocabulary((), ())  # noqa: RUF009 (frozen)
    read_deck: Callable[[Source | None], Deck] = lambda source: NO_DECK  # None is the game's own
    read_roles: Callable[[Source | None], Deck] = lambda source: NO_DECK  # as a card for each
    targets: tuple[str, ...] = ()  # the designer's own, in the words of `tune --target`
    check: Callable[["Setup"], None] = lambda setup: None  # raises BadInput if no game can be set up
    # The deck as these rules play it, and warnings. Raises BadInput if the two cannot be played together.
    prepare: Callable[[Rules, DeckT], tuple[DeckT, Sequence[str]]] = lambda rules, deck: (deck, ())
    hand_sizes: Callable[[Rules, DeckT], tuple[int, ...]] = lambda rules, deck: ()
    # Warnings about a house rule in force, given the rules, the deck as played and the hand sizes.
    house_doubts: Callable[[HouseRule, Rules, DeckT, Sequence[int]], Iterable[str]] = lambda *given: ()
    # An option as a rulebook would state it under these rules, or "" if its meaning says that already.
    stated: Callable[[str, Rules], str] = lambda name, rules: ""
    sight: Callable[["Setup"], Sight] = lambda setup: Sight()

    def has(self, part: Part) -> bool:
        return part in self.parts

    def need(self, part: Part, asker: str) -> None:
        """Refuses a study or an option that does not apply, and says what the game would need."""
        if not self.has(part):
            raise BadInput(f"{asker} does not apply to {self.title}: it needs a game with {_NEEDS[part]}.")


@dataclass(frozen=True)
class Setup(Generic[DeckT]):
    """One arm of an experiment, as `make_setup` has checked it: the rules, and any cards."""

    game: Game
    rules: Rules  # every option, house rules too, and any cells that the experiment names
    deck: DeckT  # as played: ids are those in transcripts
    vocabularies: tuple[Any, ...]  # what each seat knows, in a game where that matters
    declared: tuple[HouseRule, ...] = ()  # on or off
    warnings: tuple[str, ...] = ()
    # Those in force. If one has an option's name, that option keeps its default in `rules`.
    house_rules: tuple[HouseRule, ...] = ()
    roles: Deck = NO_DECK

    @property
    def game_name(self) -> str:
        return self.game.name

    @property
    def players(self) -> int:
        return self.rules["players"]

    @property
    def sight(self) -> Sight:
        return self.game.sight(self)

    @property
    def traits(self) -> Traits:
        return self.game.traits(self)

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return self.game.hand_sizes(self.rules, self.deck)

    def metrics(self) -> dict[str, "Metric"]:
        from simulator.metrics import fairness_metrics, house_metrics, length_metrics  # loads NumPy

        metrics = [
            *length_metrics(),
            *fairness_metrics(self.players),
            *self.game.metrics(self),
            *house_metrics(self.declared, self.house_rules),
        ]
        even = 1 / self.players
        return {each.name: replace(each, even=even) if each.unit == "edge" else each for each in metrics}

    @cached_property
    def digest(self) -> str:
        """The same for two set-ups only if they play alike. File names play no part."""
        house = [
            (rule.name, {name: test.accepts for name, test in rule.when.items()}, rule.then)
            for rule in self.house_rules
        ]
        rules = {name: self.rules[name] for name in self.game.options}
        cards = self.deck.cards, self.roles.cards
        return fingerprint(self.game_name, self.game.rules_version, rules, cards, self.vocabularies, house)


def lazily(module: str, name: str) -> Callable[..., Any]:
    """Stands for a function or class whose module is slow to import."""
    return lambda *args: getattr(import_module(module), name)(*args)
