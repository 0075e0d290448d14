"""A game's state is the designer's own object. Search, solver, learner, Python bots and people all ask it so:

    who is to act     acting(game): one seat, or several who choose at once
    their moves       legal_moves(game, seat)
    apply             game.play(move, rng), or game.play({seat: move}, rng) if at_once(game)
    copy              rulebook.snapshot(game).copy()
    redeal            engine.imaginer(game, seat)(rng): a copy, with what the seat cannot see drawn afresh
    observe           observe(engine, game, seat), or describe(...) as text; rulebook.sight(path)
    returns           game.winners and game.scores, which strategies.search.returns makes one number a player

There is no wrapper, which would cost a call on every move of every imagined game.
"""

import copy
import inspect
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

AT_ONCE = frozenset((list, tuple, range))  # the types of a `player` that names several


def at_once(game: Any) -> bool:
    return type(game.player) in AT_ONCE


def acting(game: Any) -> list[int]:
    """In seat order."""
    return sorted(map(int, game.player)) if at_once(game) else [game.player]


@lru_cache(maxsize=256)
def takes_player(game_class: type) -> bool:
    """Whether it has `moves(player)`. An optional parameter of another name is the designer's affair."""
    function = game_class.moves  # type: ignore[attr-defined]
    unbound = inspect.isfunction(inspect.getattr_static(game_class, "moves"))
    return any(
        each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
        and (each.default is each.empty or each.name in ("player", "seat", "who", "p"))
        for each in list(inspect.signature(function).parameters.values())[unbound:][:1]
    )


def legal_moves(game: Any, seat: int) -> Sequence[Any]:
    return game.moves(seat) if takes_player(game.__class__) else game.moves()


def random_move(game: Any, choice: Callable[[Sequence[Any]], Any]) -> Any:
    """What `game.play` takes next, with each seat's move picked by `choice`."""
    if at_once(game):
        return {seat: choice(game.moves(seat)) for seat in acting(game)}
    return choice(legal_moves(game, game.player))


def as_chooser(game: Any, seat: int) -> Any:
    """The game to ask for `features`: its `player` is the one who is choosing. It is only to be read."""
    return with_player(copy.copy(game), seat) if at_once(game) else game


def with_player(game: Any, seat: int) -> Any:
    if at_once(game):
        try:
            game.player = seat
        except AttributeError:  # it is a property
            game.__class__ = _seated(game.__class__, seat)
    return game


@lru_cache(maxsize=64)
def _seated(game_class: type, seat: int) -> type:
    return type(game_class.__name__, (game_class,), {"player": seat, "__slots__": ()})
