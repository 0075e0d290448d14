"""The generic bots of one table."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from simulator.errors import BadInput
from simulator.games.game import Dealing
from simulator.games.own.engine import Engine
from simulator.games.own.play import Chooser, Play
from simulator.metrics import Rows
from simulator.user_code.calling import prints_to_stderr
from strategies.bot import Bot
from strategies.own.weighing import best_weighed, ranked
from strategies.search.evaluator import RandomRolloutEvaluator
from strategies.search.mcts import ISMCTS
from strategies.search.returns import returns_of
from strategies.search.solver import perfect_move

_STEPS_A_SECOND = 800_000
_SHORTLIST = 3  # a bot with both weights and playouts searches among this many moves
_SOLVES_FROM = 2000  # steps; a bot with fewer never works a game out to its end


class Seats:
    """A `strategies.bot.CompiledBots`."""

    def __init__(self, engine: Engine, bots: Sequence[Bot]) -> None:
        self._engine = engine
        self._choosers = [_chooser(engine, bot) for bot in bots]

    def play(self, dealing: Dealing, start: int, stop: int) -> Rows:
        def played(number: int) -> Play:
            play = Play(self._engine, dealing, number)
            play.run(self._choosers)
            return play

        return self._engine.rows(map(played, range(start, stop)))

    def step(self, play: Any) -> None:
        with prints_to_stderr:
            play.run(self._choosers, 1)


def game_seconds(moves: float, bots: Sequence[Bot]) -> float:
    """From the steps that the bots take over a game of so many moves, where a random move takes one."""
    steps = fmean(bot.playouts or {"random": 1, "python": 30}.get(bot.method, 10) for bot in bots)
    return (moves * steps + 10) / _STEPS_A_SECOND


def _chooser(engine: Engine, bot: Bot) -> Chooser:
    weights = {name: weight for name, weight in bot.weights.items() if weight}
    if not bot.playouts:
        return (lambda play, moves: best_weighed(play, moves, weights, bot.attention)) if weights else None
    if engine.book.no_search:
        raise BadInput(f"The bot {bot.name} cannot play {engine.book.title}: {engine.book.no_search}")
    returns = returns_of(engine)

    def choose(play: Play, moves: Sequence[Any]) -> Any:
        rng = play.thinking()
        if weights:
            moves = ranked(play, moves, weights, bot.attention, rng)[:_SHORTLIST]
        elif bot.playouts >= _SOLVES_FROM and (perfect := perfect_move(play, returns, bot.playouts)):
            return rng.choice(perfect)
        return ISMCTS(play, RandomRolloutEvaluator(returns, bot.playouts, rng), bot.playouts, rng).best(moves)

    return choose
