"""Perfect play of a small game that has no chance and hides nothing, by working out every position."""

from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Any

from simulator.games.own.chance import Stream, used
from simulator.games.own.mistakes import check_decision
from simulator.games.own.play import Play
from simulator.games.own.state import at_once, legal_moves, random_move
from strategies.search.returns import Returns, Values

_EFFORT = 20  # budgets of one decision, where all games open alike and so share the work
_EFFORT_FOR_ONE_GAME = 4
_DEEPEST = 250
_TRIALS, _MEETINGS = 300, 3  # as likely as not, among 15,000 positions


@dataclass(slots=True)
class Position:
    values: Values
    best: list[Any]  # moves
    after: dict[Any, "Position"]
    length: int  # moves to the end


class _Unsolvable(Exception):
    """Too large, or it meets chance or a choice at once, or a position can come round again."""


def perfect_move(play: Play, returns: Returns, steps: int) -> list[Any]:
    """The moves that are equally best, or none if the game is not small.

    Only the whole game is solved, from its opening, so the answer cannot depend on which games came before.
    """
    book = play.engine.book
    if book.hides:
        return []
    if steps not in play.memory:
        opening = Play(play.engine, play.dealing, play.number)
        budget = steps * (_EFFORT_FOR_ONE_GAME if opening.shuffled else _EFFORT)
        play.memory[steps] = _solved(
            _Opening(book.snapshot(opening.game).key, play.engine, opening), returns, budget
        )
    position = play.memory[steps]
    for move in play.made:
        position = position and position.after.get(move)
    return position.best if position else []


@dataclass(frozen=True)
class _Opening:
    key: Any
    engine: Any
    play: Play = field(compare=False)


@lru_cache(maxsize=16)
def _solved(opening: _Opening, returns: Returns, budget: int) -> Position | None:
    engine, luck = opening.play.engine, Stream(0)
    known: dict[Any, Position] = {}

    def solve(game: Any, depth: int) -> Position:
        nonlocal budget
        if game.winners is not None:
            return Position(returns(game), [], {}, 0)
        snapshot = engine.book.snapshot(game)
        if (key := snapshot.key) in known:
            return known[key]
        check_decision(game, engine.players)
        if at_once(game):
            raise _Unsolvable
        player, moves, after = game.player, list(legal_moves(game, game.player)), {}
        budget -= len(moves)
        if budget < 0 or depth >= min(_DEEPEST, engine.move_limit):
            raise _Unsolvable
        for move in moves:
            following = snapshot.copy()
            following.play(move, luck)
            if used(luck):
                raise _Unsolvable
            after[move] = solve(following, depth + 1)
        known[key] = _best_of(after, player)
        return known[key]

    try:
        return solve(opening.play.game, 0) if _looks_small(opening.play) else None
    except _Unsolvable:
        return None


def _looks_small(opening: Play) -> bool:
    """Whether random games keep meeting in the middle. It spares a large game the whole attempt."""
    engine: Any = opening.engine
    start, rng, luck = engine.book.snapshot(opening.game), Random(0), Stream(0)
    seen = set()
    for trial in range(1, _TRIALS + 1):
        game = start.copy()
        for _ in range(min(round(0.6 * engine.survey.moves), _DEEPEST)):
            if game.winners is None:
                check_decision(game, engine.players)
                game.play(random_move(game, rng.choice), luck)
        if used(luck):
            return False
        seen.add(engine.book.snapshot(game).key if game.winners is None else trial)
        if trial - len(seen) >= _MEETINGS:
            return True
    return engine.survey.moves < 3  # too short to have a middle


def _best_of(after: dict[Any, Position], player: int) -> Position:
    """A lost game is spun out, which gives a fallible opponent the most chances to slip."""

    def merit(position: Position) -> tuple[float, int]:
        own = position.values[player]
        return own, position.length * (own < max(position.values))

    top = max(map(merit, after.values()))
    best = [move for move, position in after.items() if merit(position) == top]
    return Position(after[best[0]].values, best, after, after[best[0]].length + 1)
