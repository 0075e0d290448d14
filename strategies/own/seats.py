"""The bots of one table of an own game."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from simulator.errors import BadInput
from simulator.games.game import Dealing
from simulator.games.own.chance import scrambled
from simulator.games.own.engine import Engine
from simulator.games.own.play import Chooser, Play
from simulator.metrics import Rows
from simulator.user_code.calling import prints_to_stderr
from strategies.bot import Bot, learners_at
from strategies.learning.learnt import learner_of
from strategies.own.ladder import looks_ahead
from strategies.own.weighing import best_weighed, ranked
from strategies.search.evaluator import Evaluator, RandomRolloutEvaluator
from strategies.search.mcts import ISMCTS
from strategies.search.returns import returns_of
from strategies.search.solver import perfect_move

_SHORTLIST = 3  # a bot with both weights and playouts searches among this many moves
_DOUBT = 3.5  # a guided search's prior is evened out by this much for each step of sharpness
_SOLVES_FROM = 2000  # steps; a bot with fewer never works a game out to its end


class Seats:
    """A `strategies.bot.CompiledBots`."""

    def __init__(self, engine: Engine, bots: Sequence[Bot]) -> None:
        self._engine = engine
        self._tables = [
            [_chooser(engine, bot, learner) for bot in bots] for learner in range(learners_at(bots))
        ]

    def choosers(self, number: int) -> list[Chooser]:
        return self._tables[learner_of(number, len(self._tables))]

    def play(self, dealing: Dealing, start: int, stop: int) -> Rows:
        def played(number: int) -> Play:
            play = Play(self._engine, dealing, number)
            play.run(self.choosers(number))
            return play

        return self._engine.rows(map(played, range(start, stop)))

    def step(self, play: Any) -> None:
        with prints_to_stderr:
            play.run(self.choosers(play.number), 1)


def _chooser(engine: Engine, bot: Bot, learner: int) -> Chooser:
    if not bot.training:
        return _unlearnt(engine, bot)
    assert bot.learnt, "a match is prepared before it is seated"
    choose, training = _learner(engine, bot, learner), bot.training
    if training.slips:
        choose = _slipping(choose, training.slips)
    return training.restricted(choose)


def _unlearnt(engine: Engine, bot: Bot) -> Chooser:
    weights = {name: weight for name, weight in bot.weights.items() if weight}
    if not bot.playouts:
        return (lambda play, moves: best_weighed(play, moves, weights, bot.attention)) if weights else None
    search = _searching(engine, bot)
    if not weights:
        return _solving(engine, bot, search)
    return lambda play, moves: search(
        play, ranked(play, moves, weights, bot.attention, play.thinking())[:_SHORTLIST]
    )


def _learner(engine: Engine, bot: Bot, learner: int) -> Any:
    from strategies.learning.evaluator import LearntEvaluator  # loads Numba

    assert bot.learnt
    manner, policies = bot.learnt.manner, bot.learnt.policies
    if manner == "search":
        return _solving(engine, bot, _searching(engine, bot))
    agent = agent_of(engine, policy := policies[learner % len(policies)])
    if not looks_ahead(bot, manner == "guided"):
        return _solving(engine, bot, agent.choose)
    # Where the policy alone lost to a search, it is only a hint. Mixed play is not sharpened, and stands.
    temperature = 1 + _DOUBT * (policy.sharpness - 1) if manner == "guided" else 1
    evaluator = LearntEvaluator(engine, agent, temperature)
    return _solving(engine, bot, _searching(engine, bot, lambda rng: evaluator))


@lru_cache(maxsize=32)
def agent_of(engine: Engine, policy: Any) -> Any:
    from strategies.learning.policy import Agent

    return Agent(engine, policy)


def _searching(engine: Engine, bot: Bot, evaluator: Callable[[Random], Evaluator] | None = None) -> Any:
    if engine.book.no_search:
        raise BadInput(f"The bot {bot.name} cannot play {engine.book.title}: {engine.book.no_search}")
    returns = returns_of(engine)

    def choose(play: Play, moves: Sequence[Any]) -> Any:
        rng = play.thinking()
        judge = evaluator(rng) if evaluator else RandomRolloutEvaluator(returns, bot.playouts, rng)
        search = ISMCTS(play, judge, bot.playouts, rng)
        return search.best(moves if evaluator else search.richest(moves))

    return choose


def _solving(engine: Engine, bot: Bot, otherwise: Any) -> Any:
    if bot.playouts < _SOLVES_FROM or engine.book.hides or engine.book.no_search:
        return otherwise
    returns = returns_of(engine)

    def choose(play: Play, moves: Sequence[Any]) -> Any:
        perfect = [move for move in perfect_move(play, returns, bot.playouts) if move in moves]
        return play.thinking().choice(perfect) if perfect else otherwise(play, moves)

    return choose


def _slipping(otherwise: Any, share: float) -> Any:
    def choose(play: Play, moves: Sequence[Any]) -> Any:
        chance = scrambled(scrambled(play.decision_key)) / 2**64 / share
        return moves[int(chance * len(moves))] if chance < 1 else otherwise(play, moves)

    return choose
