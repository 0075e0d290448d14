"""The records that the compiled bots think with."""

import numpy as np

from simulator.games.spelled_out.state import SIGHT
from simulator.kernels.chance import STREAM
from simulator.kernels.records import record_type
from simulator.limits import MAX_FACES
from strategies.spelled_out.features import FEATURES

METHODS = ("random", "greedy", "weights")
RANDOM, GREEDY, WEIGHING = range(3)
POINT = 10_000  # scores are whole numbers, so that every machine makes the same choices
MOST_CANDIDATES = 8

WEIGHTS = record_type(" ".join(name.replace("-", "_").replace("pass", "passing") for name in FEATURES))

MIND = record_type(
    "method attention longest_word playouts vowels "  # vowels: a set of letters
    "discard gift teammate_gift next_draw skip teammate_zone "  # what one of each is worth
    "best_parting best_effects",  # the most that a discard or gift, and all other effects, can be worth
    ("sight", SIGHT),
    ("weights", WEIGHTS),
    ("riddance", np.int64, MAX_FACES),  # what shedding a card of each letter is worth
)

# One decision's working. The shortlist is `codes`, best first.
THOUGHT = record_type(
    "key wanted listed bar pool_size pool_vowels picked_up",  # bar: the least score that can still be listed
    ("stream", STREAM),
    ("gains", np.int64, (2, MAX_FACES)),  # by letter, if laid; the second row, for letters kept, stays 0
    *((name, np.int64, MOST_CANDIDATES) for name in ("codes", "scores", "tie_breaks", "rewards")),
)
