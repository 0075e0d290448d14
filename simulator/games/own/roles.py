"""The `roles` of a designer's class. One that never reads `rules["roles"]` keeps that name for itself."""

from dataclasses import replace
from typing import Any

from simulator.errors import BadInput
from simulator.games.game import Dealing
from simulator.games.own.columns import declared_columns
from simulator.games.own.engine import Engine
from simulator.games.own.mistakes import GameFailure
from simulator.games.own.options import ROLES_OPTION
from simulator.games.own.play import Play
from simulator.games.own.rulebook import Rulebook
from simulator.games.own.tracing import impatient
from simulator.roles import ROLES
from simulator.sources import Source
from simulator.user_code.calling import prints_to_stderr

_GAMES, _MOVES = 5, 500


class _RolesWanted(BaseException):
    """Passes through whatever the game catches."""


class _WithoutRoles(dict[str, Any]):
    def __contains__(self, key: object) -> bool:
        if key == ROLES:
            raise _RolesWanted
        return super().__contains__(key)

    def __getitem__(self, key: str) -> Any:
        if key not in self:
            raise KeyError(key)
        return super().__getitem__(key)

    def get(self, key: str, default: Any = None) -> Any:
        return super().__getitem__(key) if key in self else default

    def copy(self) -> "_WithoutRoles":
        return _WithoutRoles(self)


def with_roles(book: Rulebook, sheet: Source | None) -> Rulebook:
    """`sheet` is the spreadsheet that the class names, if that was found."""
    given = getattr(book.game_class, ROLES, None)
    if given is None or ROLES in book.options:
        return book
    names = isinstance(given, list | tuple) and all(isinstance(name, str) and name.strip() for name in given)
    declared = sheet or (tuple(given) if names else ())
    # Columns that are declared can only be checked with the roles at hand.
    checked = any(declared_columns(book.game_class, name) for name in ("columns", "role_columns"))
    if not checked and not _reads_roles(book, if_it_fails=bool(declared)):
        return book
    if not declared:
        problem = (
            f"the spreadsheet of roles {given} does not exist. Save it beside the game's file."
            if isinstance(given, str)
            else f'roles cannot be {given!r}. List names, as in ["Elves", "Orcs"], or name a spreadsheet.'
        )
        raise BadInput(f"In {book.name}: {problem}")
    return replace(book, options={**book.options, ROLES: ROLES_OPTION}, roles=declared)


def _reads_roles(book: Rulebook, if_it_fails: bool) -> bool:
    """By playing a little without them."""
    engine = Engine(
        book, {name: option.default for name, option in book.options.items()}, book.read_deck(None)
    )
    fresh_rules = engine.fresh_rules
    engine.fresh_rules = lambda *line_up: _WithoutRoles(fresh_rules())
    try:
        with impatient(book.title), prints_to_stderr:
            for number in range(_GAMES):
                play = Play(engine, Dealing(), number)
                play.run([None] * engine.players, _MOVES)
                with play.guarded():
                    if play.over and book.offers("measure"):
                        play.game.measure()
    except _RolesWanted:
        return True
    except GameFailure as failure:  # as when it looks for them in a copy of its rules
        return if_it_fails or f"'{ROLES}'" in str(failure)
    return False
