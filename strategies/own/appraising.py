"""Each legal move's features, as the designer's game gives them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simulator.games.own.mistakes import checked_features
from simulator.games.own.state import as_chooser
from strategies.appraisal import Appraisal


def appraise(names: Sequence[str], play: Any) -> Appraisal:
    moves = play.moves()
    with play.guarded():
        found = [checked_features(as_chooser(play.game, play.seat), move) for move in moves]
    none = np.zeros(len(moves), bool)
    return Appraisal(
        features=np.array([[each.get(name, 0) for name in names] for each in found], float),
        winning=none,
        binding=none,
        missable=none,
        groups=np.zeros(len(moves), int),
        ideas=np.arange(len(moves)),
    )
