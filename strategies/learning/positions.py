"""A position kept beside others that its mover cannot tell from it, to find the fields that are secrets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any

from simulator.games.own.play import Play
from simulator.games.own.state import as_chooser
from strategies.learning.fields import Field

MOST_MOVES = 48  # that a learner weighs at one decision while it learns


@dataclass(frozen=True)
class Position:
    seat: int
    real: tuple[Any, Sequence[Any], list[Any]]  # the game, the moves and their features
    redealt: list[Any]
    moves: int  # of which only some may have been kept


def position_of(play: Play, moves: Sequence[Any], rng: Random, redeals: int = 2) -> Position:
    book, seat, count = play.engine.book, play.seat, len(moves)
    game, moves = (
        book.snapshot(play.game).copy(),
        rng.sample([*moves], MOST_MOVES) if count > MOST_MOVES else [*moves],
    )
    features = list(map(as_chooser(game, seat).features, moves)) if book.offers("features") else []
    imagine = play.engine.imaginer(game, seat) if book.hides and not book.has_tensor else None
    return Position(seat, (game, moves, features), [imagine(rng) for _ in range(redeals) if imagine], count)


@lru_cache(maxsize=4096)
def reader_of(field: Field, seat: int, players: int) -> Callable[..., list[Any] | None]:
    return field.reader(seat, players)


def gives_away(field: Field, position: Position, players: int) -> bool:
    if not position.redealt or position.seat in field.blind:
        return False
    real = (read := reader_of(field, position.seat, players))(*position.real)
    return any(read(game, *position.real[1:]) != real for game in position.redealt)
