"""A rival with other tastes. One who only meets their own like is lost against any other plan."""

from collections.abc import Sequence

import numpy as np

from simulator.kernels.compiling import Array

_TASTE = 2.0  # the spread of its likings, in log odds
_MOST_CREDIT = 5  # games that it may lose in a row, however many it has won


class Partner:
    """The learner itself, with random likings for moves, and with some, all or none of its judgement.

    One that wins stays on, since it has found a hole in the learner's play, or a better plan.
    """

    def __init__(self, learner: Array, rng: np.random.Generator) -> None:
        self._learner, self._rng, self._credit = learner, rng, -1
        self.net = np.zeros_like(learner)

    def sit_down(self, used: int, of_moves: Sequence[int]) -> None:
        """`of_moves` are those of the `used` rows that weigh moves. The last weight of each is its bias."""
        if self._credit < 0:
            self._credit, self._rows = 0, np.array(of_moves, int)
            self._heed = min(max(self._rng.uniform(-0.2, 1.8), 0), 1)
            self._likings = self._rng.normal(0, _TASTE, len(of_moves))
        self.net[:used] = self._learner[:used]
        self.net[self._rows] *= self._heed
        self.net[self._rows, -1] += self._likings

    def note(self, values: Sequence[float], seat: int) -> None:
        won = values[seat] > min(values) and values[seat] == max(values)
        self._credit = min(self._credit + (len(values) if won else -1), _MOST_CREDIT)
