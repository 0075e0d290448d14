"""A designer's class, found in its file and checked against the contract."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from simulator.cards import Card, Deck
from simulator.errors import BadInput
from simulator.games.game import NO_DECK, Setup
from simulator.games.own.columns import checked_rows, declared_columns
from simulator.games.own.copying import Snapshot
from simulator.games.own.hidden.sight import what_is_seen
from simulator.games.own.hidden.slots import sight_of
from simulator.games.own.hidden.watching import SetUp
from simulator.games.own.mistakes import their_traceback
from simulator.games.own.name import OwnName
from simulator.games.own.options import read_options
from simulator.games.own.sharing import imprint, shared_by
from simulator.games.own.state import takes_player
from simulator.games.own.tracing import impatient
from simulator.options import Option, Rules, show
from simulator.roles import MAX_ROLES, ROLES, LineUp, dealt_line_up, fixed_line_up, role_names
from simulator.sheets.own_deck import read_own_deck
from simulator.sources import Source
from simulator.user_code.calling import prints_to_stderr
from simulator.user_code.loading import accepts, find_class

_SET_UP_TRIES = 5
# Method -> what it takes after self.
_NEEDED = {"moves": (), "play": ("move", "rng"), "__init__": ("rules", "rng")}
_OPTIONAL = {"redeal": ("player", "rng"), "measure": (), "features": ("move",), "describe": ("player",)}


@dataclass(frozen=True, eq=False)
class Rulebook:
    """All that is known of a game before it is set up. An adapter for other people's games extends it."""

    name: str
    title: str
    credit: str
    digest: str
    game_class: Any
    options: Mapping[str, Option]
    keys: Mapping[str, str] = field(default_factory=dict)  # an option's name -> as the class spells it
    hidden: Mapping[str, str] = field(default_factory=dict)  # attribute's path -> who sees it
    shared: Mapping[str, Any] = field(default_factory=dict)  # what its games share, before any was played
    deck_name: str = ""
    deck: Source | None = None
    no_search: str = ""  # why a bot that looks ahead could not help cheating, if it could not
    has_tensor: bool = False  # a learner reads `game.tensor(player)`, and not its attributes
    surveyed_games: int = 200  # at most
    roles: Source | tuple[str, ...] = ()  # a spreadsheet, or names

    def offers(self, method: str) -> bool:
        return callable(getattr(self.game_class, method, None))

    @property
    def hides(self) -> bool:
        return bool(self.secrets) or self.offers("redeal")

    @property
    def redeals(self) -> bool:
        """Whether it is taken at its word on what is secret."""
        return self.offers("redeal")

    @cached_property
    def secrets(self) -> dict[str, str]:
        return {path: who for path, who in self.hidden.items() if who != "everyone"}

    def sight(self, path: str) -> str:
        """Who sees an attribute by `hidden`: "everyone", "owner" or "nobody". Of a pile, all see its size.

        A path is names and dots, without indexes: `seats.hand` for `seats[0].hand` or `seats[0]["hand"]`.
        """
        return sight_of(self.hidden, path)

    def read_deck(self, source: Source | None) -> Deck:
        source = source or self.deck
        return read_own_deck(source) if source and self.deck_name else NO_DECK

    def read_roles(self, source: Source | None) -> Deck:
        if isinstance(given := source or self.roles, Source):
            roles = read_own_deck(given, "Roles")
        else:
            roles = Deck("the roles", tuple(Card(at, name, {"name": name}) for at, name in enumerate(given)))
        if len(names := set(role_names(roles))) > MAX_ROLES:
            raise BadInput(f"There are {len(names)} roles in {roles.name}. Keep at most {MAX_ROLES}.")
        return roles if names else NO_DECK

    def prepare(self, rules: Rules, deck: Deck) -> tuple[Deck, Sequence[str]]:
        return deck, ()

    def check(self, setup: Setup) -> None:
        """Refuses rules under which no game can be set up, such as more cards than the deck has."""
        rules, deck, roles = setup.rules, setup.deck, setup.roles
        fresh_rules = self.rules_maker(rules, deck, roles)
        for seed in range(_SET_UP_TRIES):
            try:
                with prints_to_stderr, impatient(self.title):
                    self.game_class(fresh_rules(), Random(seed))
            except BadInput:
                raise
            except Exception as error:
                problem = their_traceback(error)
            else:
                return
        changed = ", ".join(f"{k}={show(v)}" for k, v in rules.items() if v != self.options[k].default)
        if deck.cards != self.read_deck(None).cards:
            changed = ", ".join(filter(None, [changed, f"these {len(deck.cards)} cards of {deck.name}"]))
        if changed:  # else it is a plain mistake, which the check tells with the command that replays it
            raise BadInput(f"{self.title} cannot be set up with {changed}. {problem}")

    def rules_maker(self, rules: Rules, deck: Deck, roles: Deck = NO_DECK) -> Callable[..., dict[str, Any]]:
        """Each game gets a dictionary and cards of its own, since it may shuffle or mark them.

        What this returns takes the game's line-up of roles. Without one, it makes do with any.
        """
        spelt = {self.keys.get(name, name): value for name, value in rules.items()}
        has_deck, names, sheets = bool(self.deck_name), role_names(roles), {"deck": deck, ROLES: roles}
        rows = checked_rows(roles, declared_columns(self.game_class, "role_columns"), sheets)
        cards = checked_rows(deck, declared_columns(self.game_class, "columns"), sheets)
        any_line_up = fixed_line_up(rules, roles)
        if rows and not any_line_up:
            any_line_up = dealt_line_up(len(rows), rules["players"], 0, 0)

        def fresh_rules(line_up: LineUp = ()) -> dict[str, Any]:
            fresh = spelt.copy()
            if has_deck:
                fresh["deck"] = list(map(dict.copy, cards))
            if rows:
                by_row = isinstance(self.roles, Source)
                fresh[ROLES] = [rows[at].copy() if by_row else names[at] for at in line_up or any_line_up]
            return fresh

        return fresh_rules

    def snapshot(self, game: Any) -> Snapshot:
        return Snapshot(game)

    def printed(self, game: Any, seat: int, move: Any) -> Any:
        """A move as a transcript holds it."""
        if type(move) in (str, int, float, bool, type(None)):
            return move
        return [self.printed(game, seat, part) for part in move] if type(move) is tuple else str(move)

    def imaginer(self, game: Any, player: int) -> Callable[[Random], Any]:
        """Of a game that hides nothing, or `redeals`. Ask the engine, which knows the others too."""
        assert self.redeals or not self.secrets
        copy = self.snapshot(game).copy
        if not self.hides:
            return lambda rng: copy()
        return lambda rng: self.redealt(copy(), player, rng)

    def redealt(self, game: Any, player: int, rng: Random) -> Any:
        game.redeal(player, rng)
        return game

    def what_is_seen(self, players: int, set_up: SetUp) -> tuple[str, str]:
        return what_is_seen(self.hidden, self.imaginer if self.redeals else None, players, set_up)


def read_rulebook(name: OwnName) -> Rulebook:
    found = game_class(name.file, name.target)
    try:
        options = read_options(given := getattr(found, "options", {}))
        hidden = _hidden(getattr(found, "hidden", {}))
    except BadInput as error:
        raise BadInput(f"In {name.file.name}: {error}") from None
    title = re.sub(r"(?<=[a-z])(?=[A-Z0-9])|_", " ", found.__name__)
    summary = " ".join(inspect.cleandoc(found.__doc__ or "").partition("\n\n")[0].split())
    credit = f"{title} was played by the rules in {name.file.name}. {summary}".strip()
    keys, deck = {key.lower(): key for key in given}, sheet_named_by(found, "deck")
    shared = {key: imprint(value) for key, value in shared_by(found).items()}
    digest = name.file.digest
    return Rulebook(name, title, credit, digest, found, options, keys, hidden, shared, deck, name.deck)


def sheet_named_by(found: type, attribute: str) -> str:
    """A class may also keep a plain list under that name."""
    return name if isinstance(name := getattr(found, attribute, ""), str) else ""


@lru_cache(maxsize=32)
def game_class(file: Source, target: str) -> type:
    found = find_class(file, target, "game", {"moves": "self", "play": "self, move, rng"})
    for method, takes in (_NEEDED | _OPTIONAL).items():
        form, function = f"{method}({', '.join(('self', *takes))})", getattr(found, method, None)
        if function is None and method in _OPTIONAL:
            continue
        if function is None or function is object.__init__:
            raise BadInput(f"The game {found.__name__} in {file.name} has no {method}. Add {form}.")
        bound = inspect.ismethod(function) or isinstance(inspect.getattr_static(found, method), staticmethod)
        count = len(takes) + (not bound) + (method == "moves" and callable(function) and takes_player(found))
        if not callable(function) or not accepts(function, count):
            line = f", line {function.__code__.co_firstlineno}" if inspect.isfunction(function) else ""
            raise BadInput(f"In {file.name}{line}: {method} must be a method of the form {form}.")
    return found


def _hidden(given: Any) -> dict[str, str]:
    if not isinstance(given, Mapping) or any(
        type(path) is not str or who not in ("nobody", "owner", "everyone") for path, who in given.items()
    ):
        raise BadInput(
            f"hidden cannot be {given!r}. Say who sees each attribute, such as "
            '{"stock": "nobody", "hands": "owner", "market": "everyone"}.'
        )
    return dict(given)
