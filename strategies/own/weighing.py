"""Quick bots: each makes the move whose `features`, times its weights, add up to most."""

import math
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from simulator.errors import BadInput
from simulator.games.own.engine import usual_engine
from simulator.games.own.mistakes import checked_features
from simulator.games.own.play import Play
from simulator.games.own.rulebook import Rulebook
from simulator.games.own.state import as_chooser
from simulator.games.own.survey import sample
from strategies.bot import WHIM

_SURVEYED_MOVES = 2000


def best_weighed(play: Play, moves: Sequence[Any], weights: Mapping[str, float], attention: int) -> Any:
    if 0 < attention < len(moves) or WHIM in weights:
        return ranked(play, moves, weights, attention, play.thinking())[0]
    worths = _worths(as_chooser(play.game, play.seat), moves, weights)
    best = max(worths)
    if worths.count(best) == 1:
        return moves[worths.index(best)]
    return play.thinking().choice([move for move, worth in zip(moves, worths, strict=True) if worth == best])


def ranked(
    play: Play, moves: Sequence[Any], weights: Mapping[str, float], attention: int, rng: Random
) -> list[Any]:
    """The moves that the bot thinks of, best first, with ties in a random order."""
    noticed = rng.sample(moves, min(attention or len(moves), len(moves)))
    worths = dict(zip(noticed, _worths(as_chooser(play.game, play.seat), noticed, weights), strict=True))
    for move in noticed if WHIM in weights else ():
        worths[move] += weights[WHIM] * rng.random()
    return sorted(noticed, key=worths.__getitem__, reverse=True)


def _worths(game: Any, moves: Sequence[Any], weights: Mapping[str, float]) -> list[float]:
    worths = []
    for move in moves:
        found, worth = game.features(move), 0.0
        try:
            for name, weight in weights.items():
                worth += weight * found.get(name, 0)
        except (AttributeError, TypeError):
            worth = math.nan
        if not math.isfinite(worth):
            checked_features(game, move)
        worths.append(worth)
    return worths


def features_of(book: Rulebook) -> list[str]:
    """The names that turn up in random games: under the defaults, and with each switch thrown."""
    names: dict[str, None] = {}

    def note(play: Play, moves: Sequence[Any]) -> Any:
        for move in moves:
            names.update(dict.fromkeys(checked_features(as_chooser(play.game, play.seat), move)))
        return rng.choice(moves)

    rng = Random(0)
    thrown = [{name: not o.default} for name, o in book.options.items() if isinstance(o.default, bool)]
    for changes in [{}, *thrown] if book.offers("features") else []:
        for _ in sample(usual_engine(book, **changes), note, _SURVEYED_MOVES):
            pass
    if WHIM in names:
        raise BadInput(f"In {book.name}: features() gives '{WHIM}', which every bot has. Rename it.")
    return list(names)
