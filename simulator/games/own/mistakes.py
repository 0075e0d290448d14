"""What went wrong in a designer's game, told in their terms and with none of our traceback."""

import math
import reprlib
import sys
import traceback
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from pathlib import PurePath
from typing import Any

import numpy as np

from simulator.errors import BadInput, BotFailure
from simulator.games.own.state import acting, at_once, legal_moves, takes_player

_COLLECTIONS = (list, tuple, set, frozenset, range)
_OURS = ("simulator", "strategies")
REDEAL = "Write redeal(self, player, rng), to draw afresh all that the player cannot see."

brief = reprlib.Repr()
brief.maxother = brief.maxstring = 80


class GameFailure(BotFailure):
    """A designer's game raised an error, or broke the contract. A run hands it back as it does a bot's."""

    def __str__(self) -> str:
        return f"{self.bot} failed in game {self.number}. {self.problem}"


class Mistake(Exception):
    """The game broke the contract. The message is the cause and the cure."""


def diagnose(error: BaseException, game: Any, players: int) -> str | None:
    """None if the error is neither raised by the designer's code nor explained by the game's state."""
    if isinstance(error, Mistake | BadInput):
        return str(error)
    if type(error).__name__ == "SpielError":
        return f"OpenSpiel raised an error: {error}"
    if theirs := their_traceback(error):
        return theirs
    try:
        check_decision(game, players)
        if has_scores(game):
            scores_of(game, players)
    except Mistake as mistake:
        return str(mistake)
    except Exception as other:
        return their_traceback(other)
    return None


def failed_when_imagined(error: BaseException) -> Mistake:
    """For a game whose secrets are imagined from `hidden`."""
    return Mistake(
        "It cannot be played on once what `hidden` names is drawn afresh, as when the players have had clues "
        f"to it. {REDEAL} {their_traceback(error) or ''}".strip()
    )


def their_traceback(error: BaseException) -> str | None:
    frames = list(traceback.walk_tb(error.__traceback__))
    kept = [place for place in frames if _package(place[0]) not in _OURS]
    # A library that we called is no more theirs than we are.
    while kept and not is_theirs(kept[0][0]):
        kept.pop(0)
    if not kept:
        return None
    stack = traceback.StackSummary.extract(iter(kept))
    shown = [(PurePath(place.filename).name, place.lineno, place.name, place.line) for place in stack]
    lines = [*traceback.format_list(shown), *traceback.format_exception_only(error)]  # type: ignore[arg-type]
    return "".join(["Its code raised an error.\nTraceback (most recent call last):\n", *lines]).rstrip()


def is_theirs(frame: Any) -> bool:
    return _package(frame) not in (*_OURS, *sys.stdlib_module_names, "numpy", "numba", "llvmlite")


def _package(frame: Any) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def check_decision(game: Any, players: int) -> None:
    """Of a game that is not over."""
    for name, cure in (("winners", "None"), ("player", "0")):
        if not hasattr(game, name):
            raise Mistake(f"It has no `{name}`. Set self.{name} = {cure} in __init__.")
    if game.winners is not None:
        return
    if at_once(game):
        seats = list(game.player)
        if not (seats and all(is_player(seat, players) for seat in seats) and len(set(seats)) == len(seats)):
            raise Mistake(
                f"`player` is {brief.repr(game.player)}. Those who choose at once must be one or more "
                f"different players from 0 to {players - 1}."
            )
        if not takes_player(game.__class__):
            raise Mistake(
                f"`player` is {brief.repr(game.player)}, so they choose at once, but moves(){at(game.moves)} "
                "is not told whose moves are wanted. Write moves(self, player)."
            )
    elif not is_player(game.player, players):
        raise Mistake(
            f"`player` is {brief.repr(game.player)}, but with {players} playing it must be a whole number "
            f"from 0 to {players - 1}, or a list of those who choose at once. "
            "To pass the turn, write (self.player + 1) % players."
        )
    for seat in acting(game):
        _check_moves(game, legal_moves(game, seat))


def _check_moves(game: Any, moves: Any) -> None:
    if not isinstance(moves, Sequence) or isinstance(moves, str):
        raise Mistake(f"moves(){at(game.moves)} returned {brief.repr(moves)}. Return a list.")
    if not moves:
        raise Mistake(
            f"moves(){at(game.moves)} is empty while `winners` is None. "
            'Offer a "pass" move, or end the game by setting winners to a list.'
        )
    for move in moves:
        try:
            hash(move)
        except TypeError:
            raise Mistake(
                f"moves(){at(game.moves)} offers {brief.repr(move)}, which is not hashable. "
                "Use text, a number or a tuple, such as the card's name."
            ) from None


def winners_mask(winners: Any, players: int) -> int:
    if isinstance(winners, _COLLECTIONS):
        mask = 0
        for player in winners:
            if not is_player(player, players) or mask >> player & 1:
                break
            mask |= 1 << player
        else:
            return int(mask)
    raise Mistake(
        f"`winners` is {brief.repr(winners)}. Keep it None while the game goes on; then make it a list of "
        f"different players from 0 to {players - 1}, such as [self.player], or [] if nobody won."
    )


def has_scores(game: Any) -> bool:
    """A game may have none until it ends."""
    return getattr(game, "scores", None) is not None


def scores_of(game: Any, players: int) -> list[float]:
    scores: Any = getattr(game, "scores", None)
    try:
        if len(scores) == players and not isinstance(scores, dict) and math.isfinite(sum(scores)):
            return list(scores)
    except TypeError:
        pass
    raise Mistake(f"`scores` is {brief.repr(scores)}. Make it a list of {players} numbers, one a player.")


def measures_of(game: Any) -> Mapping[str, Any]:
    given = game.measure()
    if not isinstance(given, Mapping):
        raise Mistake(f"measure(){at(game.measure)} returned {brief.repr(given)}. Return a dictionary.")
    for name, value in given.items():
        number = type(value) is int or (isinstance(value, Real | np.bool_) and not math.isinf(value))
        if not (isinstance(name, str) and name and (number or value is None)):
            raise Mistake(
                f"measure(){at(game.measure)} gave {brief.repr(name)}: {brief.repr(value)}. "
                "Give each name a number, or None where it does not apply."
            )
    return given


def checked_features(game: Any, move: Any) -> Mapping[str, float]:
    found = game.features(move)
    if not isinstance(found, Mapping) or not all(
        isinstance(name, str) and isinstance(value, Real | np.bool_) and math.isfinite(value)
        for name, value in found.items()
    ):
        raise Mistake(
            f"features({brief.repr(move)}){at(game.features)} returned {brief.repr(found)}. "
            "Return a dictionary that gives each name a number."
        )
    return found


def is_player(player: Any, players: int) -> bool:
    return (type(player) is int or isinstance(player, Integral)) and 0 <= int(player) < players


def at(method: Any) -> str:
    """Where a method begins, to follow its name."""
    code = getattr(method, "__code__", None)
    return f" ({PurePath(code.co_filename).name}, line {code.co_firstlineno})" if code else ""
