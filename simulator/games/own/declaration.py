"""A game that is not compiled, as a Game: a designer's plain class, or one of OpenSpiel's."""

import inspect
import re
from functools import lru_cache, partial

from simulator.games.game import Game, Part, Setup, Traits
from simulator.games.own.engine import engine_for
from simulator.games.own.metrics import metrics
from simulator.games.own.name import OwnName, styles_file_name
from simulator.games.own.open_spiel import open_spiel_rulebook
from simulator.games.own.roles import with_roles
from simulator.games.own.rulebook import Rulebook, read_rulebook
from simulator.games.own.story import narrate
from simulator.games.own.survey import Survey
from simulator.games.own.transcript_replay import follow

HARNESS_VERSION = 1  # raise it whenever the same class and seed would play differently
_TARGET = re.compile(r"\w\s*[<>=]+\s*[-.\w]|\s(under|below|over|above|between)\s+[-.\d]|^even-roles$")


@lru_cache(maxsize=32)
def rulebook_of(name: str) -> Rulebook:
    if isinstance(name, OwnName):
        return with_roles(read_rulebook(name), name.roles)
    return open_spiel_rulebook(name)


def survey_of(setup: Setup) -> Survey:
    return engine_for(rulebook_of(setup.game_name), setup).survey


@lru_cache(maxsize=32)
def own_game(name: str) -> Game:
    book = rulebook_of(name)
    parts: dict[Part, bool] = {
        "deck": bool(book.deck_name),
        "features": book.offers("features"),
        "roles": bool(book.roles),
    }
    files = name if isinstance(name, OwnName) else None
    return Game(
        name=book.name,
        title=book.title,
        credit=book.credit,
        rules_version=HARNESS_VERSION + int(book.digest[:12], 16),
        options=book.options,
        metrics=partial(metrics, book),
        narrate=narrate,
        engine=partial(engine_for, book),
        follow=follow,
        parts=frozenset(part for part, there in parts.items() if there),
        compiled=False,
        traits=_traits,
        rulebook=inspect.getdoc(book.game_class) or "",
        rules_file=files.file if files else None,
        styles_name=styles_file_name(files.file, files.target) if files else "",
        saved_styles=files.styles if files else None,
        read_deck=book.read_deck,
        read_roles=book.read_roles,
        targets=_targets(book),
        sight=lambda setup: engine_for(book, setup).sight,
        prepare=book.prepare,
        check=book.check,
    )


def _traits(setup: Setup) -> Traits:
    survey = survey_of(setup)
    return Traits(setup.players > 1 and not survey.together, survey.order_by_role, survey.moves)


def _targets(book: Rulebook) -> tuple[str, ...]:
    """A class may keep anything else under that name, such as the squares that an archer aims at."""
    given = getattr(book.game_class, "targets", ())
    typed = [given] if isinstance(given, str) else given
    if not isinstance(typed, list | tuple) or not all(isinstance(text, str) for text in typed):
        return ()
    return tuple(typed) if any(map(_TARGET.search, typed)) or set(typed) == {"even"} else ()
