"""What a person would see a player do: how often it makes each move, beside others."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from statistics import fmean
from typing import Any

from simulator.games.game import Dealing
from simulator.games.own.engine import Engine
from simulator.games.own.mistakes import GameFailure
from simulator.games.own.play import Chooser, Play
from strategies.learning.fields import Schema
from strategies.learning.values import frozen

Moves = Mapping[str, float]  # a move in words -> the times that one player makes it in a game

_DEALING = Dealing(2**66)  # no run's own
_MOST_MOVES = 200
_MOST_STALLS = 10  # since each is long
_NOTICED = 0.15  # of the standard deviation of a count: a smaller difference is not a habit


def watch(
    engine: Engine,
    schema: Schema,
    table: Callable[[Dealing, int], list[Chooser]],
    seats: Sequence[int],
    games: int,
    most: int,
) -> tuple[Moves, float]:
    """The commonest choices of those seats, and the share of games that were not over after `most` moves."""
    made: Counter[str] = Counter()
    pointed = [field for field in schema.fields if field.form == "pointed"]
    readers = [[field.reader(seat, engine.players) for field in pointed] for seat in range(engine.players)]

    def watched(chooser: Chooser) -> Chooser:
        def choose(play: Play, moves: Sequence[Any]) -> Any:
            move = chooser(play, moves) if chooser else play.thinking().choice(moves)
            cards = [card for read in readers[play.seat] for card in read(play.game, [move], ()) or ()]
            made[_in_words(play.printed(move), cards)] += 1
            return move

        return choose

    stalled = played = 0
    while played < games and stalled < _MOST_STALLS:
        number, played = played, played + 1
        with suppress(GameFailure):
            choosers = [
                watched(each) if at in seats else each for at, each in enumerate(table(_DEALING, number))
            ]
            (play := Play(engine, _DEALING, number)).run(choosers, most)
            stalled += play.game.winners is None
    return {
        move: count / played / len(seats) for move, count in made.most_common(_MOST_MOVES)
    }, stalled / played


def _in_words(printed: Any, cards: list[Any]) -> str:
    """A place in a hand or a row is told by the name of the card that lies there."""
    parts = list(printed) if isinstance(printed, list) else [printed]
    for card in map(frozen, cards):
        names = [part for part in (card if isinstance(card, tuple) else (card,)) if isinstance(part, str)]
        places = [at for at, part in enumerate(parts) if type(part) is int]
        if names and len(places) == 1:
            parts[places[0]] = names[0]
    return " ".join(_in_words(part, []) if isinstance(part, list) else str(part) for part in parts)


def differences(own: Moves, others: Sequence[Moves]) -> list[tuple[str, float, float]]:
    """Each move that it makes noticeably more or less, with its times and theirs. The plainest come first."""
    found = []
    for move in dict.fromkeys(move for each in (own, *others) for move in each):
        times, theirs = own.get(move, 0.0), fmean(other.get(move, 0.0) for other in others)
        if (gap := abs(times - theirs) / (0.5 + (times + theirs) / 2) ** 0.5) > _NOTICED:
            found.append((gap, move, times, theirs))
    return [each[1:] for each in sorted(found, reverse=True)]


def habit(own: Moves, others: Sequence[Moves], whom: str = "the others") -> str:
    """It follows "players who"."""
    if not others or not (found := differences(own, others)):
        return f"play much as {whom} do"
    move, times, theirs = found[0]
    if times < 0.05:
        return f"never choose “{move}”, where {whom} do so {_often(theirs)}"
    rest = f"{whom} never do" if theirs < 0.05 else f"{whom}: {theirs:.1f}"
    return f"choose “{move}” {_often(times)} ({rest})"


def _often(times: float) -> str:
    return f"{times:.1f} times a game"
