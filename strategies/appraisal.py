"""One decision as a bot of weights sees it: what searching for weights, and fitting them, start from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np


@dataclass(frozen=True)
class Appraisal:
    """Each array has a row for each of `play.moves()`, in that order."""

    features: np.ndarray  # a column for each of the kit's features
    winning: np.ndarray  # whether any bot of weights would make it, whatever its weights and limits
    binding: np.ndarray  # whether a player who sees it is not stuck
    missable: np.ndarray  # whether a player can overlook it
    groups: np.ndarray  # attention is so many ideas from each group
    ideas: np.ndarray  # moves of one group and one idea are noticed together
    # A limit's name -> the least value at which the move is thought of; 0 where it does not apply.
    needs: Mapping[str, np.ndarray] = field(default_factory=dict)
