"""The cheapest bot in plain Python, which shows what the bridge to Python costs."""

from collections.abc import Sequence
from typing import Any

import numpy as np


class Random:
    def choose(self, view: Any, moves: Sequence[Any], rng: np.random.Generator) -> Any:
        return moves[int(rng.integers(len(moves)))]
