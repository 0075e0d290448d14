"""The tasks that learning gives to workers: a learner's course, an exam, and watching a bot play."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np

from simulator import __version__
from simulator.fingerprints import fingerprint
from simulator.games.game import Dealing, Setup
from simulator.games.own.declaration import rulebook_of
from simulator.games.own.engine import Engine, engine_for
from simulator.games.own.mistakes import GameFailure, winners_mask
from simulator.games.own.play import Chooser, Play
from simulator.games.own.survey import sample
from simulator.runs.preparation import Arrays
from strategies.bot import Bot, bot_digest
from strategies.learning.habits import watch
from strategies.learning.policy import Policy
from strategies.learning.recipe import Restriction
from strategies.learning.schema import schema_of
from strategies.learning.training import Course, learn, most_moves
from strategies.learning.values import attributes_of, frozen
from strategies.own.seats import Seats
from strategies.plugins import code_digest
from strategies.python_seat import PythonSeat, python_bots_playing
from strategies.search.returns import returns_of

_MOST_MOVES = 100_000  # of an exam
_EXAM_DEALS = 2**65  # with a run's seed added, those of no run and no course


@dataclass(frozen=True)
class Lesson:
    """A `simulator.runs.preparation.Task` whose result is a Policy."""

    setup: Setup
    seed: int
    decisions: int
    cost: float
    start: Policy | None = None
    against: tuple[Bot, ...] = ()  # one a seat. It takes each seat in turn
    restriction: Restriction | None = None
    gentle: bool = False

    @cached_property
    def key(self) -> str:
        restriction = [type(self.restriction).__name__, self.restriction]
        start = self.start and self.start.digest
        return _key(self.setup, self.against, self.seed, self.decisions, start, restriction, self.gentle)

    def __call__(self) -> Arrays:
        engine = engine_of(self.setup)
        table = Opponents(engine, self.against).choosers if self.against else None
        with python_bots_playing():
            course = Course(self.seed, self.decisions, self.start, table, self.restriction, self.gentle)
            return learn(engine, course).arrays


@dataclass(frozen=True)
class Exam:
    """A Task whose result is the bot's score on each deal."""

    setup: Setup
    seed: int
    bot: Bot
    among: Bot
    deals: range
    cost: float

    @cached_property
    def key(self) -> str:
        return _key(self.setup, (self.bot, self.among), self.seed, self.deals.start, self.deals.stop)

    def __call__(self) -> Arrays:
        engine = engine_of(self.setup)
        own, others = (Opponents(engine, (bot,) * engine.players) for bot in (self.bot, self.among))
        scores, lengths = [], [0]
        with python_bots_playing():
            for number in self.deals:
                if lengths[0] > _MOST_MOVES:  # bots that stall would take for ever
                    break
                with suppress(GameFailure):  # the run will meet it too, in a game that can be replayed
                    dealing = Dealing(_EXAM_DEALS + self.seed)
                    choosers = own.choosers(dealing, number), others.choosers(dealing, number)
                    scores.append(_score(engine, dealing, number, *choosers, lengths))
        return {"scores": np.array(scores or [even_score(self.setup)])}


@dataclass(frozen=True)
class Watch:
    """A Task whose result is the moves that a bot makes in a game, as JSON."""

    setup: Setup
    tables: tuple[tuple[int, tuple[Bot, ...]], ...]  # its seat, and the bot in each
    games: int  # at each table
    cost: float

    @cached_property
    def key(self) -> str:
        bots = [bot for _, table in self.tables for bot in table]
        return _key(self.setup, bots, "watch", [seat for seat, _ in self.tables], self.games)

    def __call__(self) -> Arrays:
        engine, made = engine_of(self.setup), defaultdict[str, float](float)
        with python_bots_playing():
            for seat, bots in self.tables:
                table = Opponents(engine, bots).choosers
                found, _ = watch(engine, schema_of(engine), table, [seat], self.games, most_moves(engine))
                for move, times in found.items():
                    made[move] += times / len(self.tables)
        return {"moves": np.frombuffer(json.dumps(made).encode(), np.uint8)}


def even_score(setup: Setup) -> float:
    return 1 / setup.players if returns_of(engine_of(setup)).rivals else 0.5


def _score(
    engine: Engine,
    dealing: Dealing,
    number: int,
    own: list[Chooser],
    others: list[Chooser],
    lengths: list[int],
) -> float:
    """Among rivals, its wins over every seat. Partners play the deal as a table, and so do the others."""

    def played(choosers: Sequence[Chooser]) -> Play:
        play = Play(engine, dealing, number)
        play.run(choosers, most_moves(engine))
        lengths[0] += len(play.made)
        return play

    returns, players, won = returns_of(engine), engine.players, 0.0
    if not returns.rivals:
        with (play := played(own)).guarded():
            return (np.sign(sum(returns(play.game)) - sum(returns(played(others).game))) + 1) / 2
    for seat in range(players):
        with (play := played([*others[:seat], own[seat], *others[seat + 1 :]])).guarded():
            winners = winners_mask(play.game.winners or [], players)
        won += (winners >> seat & 1) / winners.bit_count() if winners else 1 / players
    return won / players


class Opponents:
    def __init__(self, engine: Engine, bots: Sequence[Bot]) -> None:
        self._bots, self._seats = bots, Seats(engine, bots)

    def choosers(self, dealing: Dealing, number: int) -> list[Chooser]:
        return [
            _python(PythonSeat(bot, dealing, number, seat)) if bot.method == "python" else chooser
            for seat, (bot, chooser) in enumerate(zip(self._bots, self._seats.choosers(number), strict=True))
        ]


def _python(seat: PythonSeat) -> Chooser:
    return lambda play, moves: seat.choose(play, list(moves))  # a list that it may sort


def engine_of(setup: Setup) -> Engine:
    return engine_for(rulebook_of(setup.game_name), setup)


def _key(setup: Setup, bots: Sequence[Bot], *rest: object) -> str:
    players = [
        [bot_digest(bot), bot.learnt and bot.learnt.digest, bot.method == "python" and code_digest(bot)]
        for bot in bots
    ]
    return fingerprint(_our_code(), setup.digest, _conduct(engine_of(setup)), players, *rest)[:24]


@cache
def _our_code() -> list[str]:
    home = Path(__file__).parent.parent
    files = sorted(file for folder in ("learning", "own", "search") for file in (home / folder).rglob("*.py"))
    return [__version__, fingerprint([file.read_text("utf-8") for file in files])]


@lru_cache(maxsize=256)
def _conduct(engine: Engine) -> str:
    """How a few random games go. A game may read a file that its digest knows nothing of."""
    ends = [
        [[frozen(move) for move in play.made], play.game.winners, frozen(attributes_of(play.game), 5)]
        for play in sample(engine, None, 300)
    ]
    return fingerprint(repr(ends))
