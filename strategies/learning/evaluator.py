"""What was learnt, as a search's evaluator."""

from collections.abc import Sequence
from random import Random
from typing import Any

from simulator.games.own.engine import Engine
from simulator.games.own.state import acting, at_once, legal_moves
from strategies.learning.policy import Agent
from strategies.learning.schedule import learners_returns
from strategies.search.returns import Values

_STEPS = 5  # that a look at the network costs
_MOST_FORCED = 50


class LearntEvaluator:
    def __init__(self, engine: Engine, agent: Agent, temperature: float = 1.0) -> None:
        """A higher `temperature` evens out the prior, so that the search may overrule it."""
        self._agent, self.returns, self._power = agent, learners_returns(engine), 1 / temperature

    def evaluate(self, game: Any, luck: Random, moves_left: int) -> tuple[Values, int]:
        """It has learnt only what decisions are worth, so forced moves are played first."""
        for made in range(min(moves_left, _MOST_FORCED)):
            if game.winners is not None:
                return self.returns(game), made
            offered = {seat: legal_moves(game, seat) for seat in acting(game)}
            for seat, moves in offered.items():
                if len(moves) > 1:
                    values = self._agent.judge(game, seat, moves)[1]
                    return values[-seat:] + values[:-seat], made + _STEPS
            game.play(
                {seat: moves[0] for seat, moves in offered.items()} if at_once(game) else moves[0], luck
            )
        return self.returns(game), min(moves_left, _MOST_FORCED)

    def prior(self, game: Any, seat: int, moves: Sequence[Any]) -> list[float]:
        odds = [chance**self._power for chance in self._agent.judge(game, seat, moves)[0]]
        whole = sum(odds)
        return [each / whole for each in odds]
