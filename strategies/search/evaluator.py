"""What a search is told of the positions that it reaches, as by OpenSpiel's `mcts.Evaluator`."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any, Protocol

from simulator.games.own.chance import awake
from simulator.games.own.state import random_move, takes_player
from strategies.search.returns import Returns, Values


class Evaluator(Protocol):
    """Every game that it is given is an imagined one."""

    @property
    def returns(self) -> Returns:
        """Of a game that is over. Its other values are on the same scale."""

    def evaluate(self, game: Any, luck: Random, moves_left: int) -> tuple[Values, int]:
        """A value for each player of a game that it may play on, and the steps that this cost."""

    def prior(self, game: Any, seat: int, moves: Sequence[Any]) -> list[float] | None:
        """A probability above 0 for each move, or None if it has no opinion."""


class RandomRolloutEvaluator:
    """Plays on at random, as far as a search of so many steps can afford."""

    def __init__(self, returns: Returns, steps: int, rng: Random) -> None:
        self.returns, self._rng = returns, awake(rng)
        # Where the score tells who will win, many short looks say more than a few random games.
        horizon = returns.players * round(math.log2(steps) - 6) if returns.trusts_lead else steps // 3
        self._horizon = max(horizon, 1)

    def evaluate(self, game: Any, luck: Random, moves_left: int) -> tuple[Values, int]:
        random, seated, count = self._rng.random, takes_player(game.__class__), 0
        for count in range(min(self._horizon, moves_left)):  # noqa: B007
            if game.winners is not None:
                break
            if seated:
                game.play(random_move(game, self._rng.choice), luck)
            else:
                moves = game.moves()
                game.play(moves[int(random() * len(moves))], luck)
        return self.returns(game), count

    def prior(self, game: Any, seat: int, moves: Sequence[Any]) -> None:
        return None
