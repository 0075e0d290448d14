"""The records that the compiled bots think with."""

import numpy as np

from simulator.games.spelled_out.kernels.state import SIGHT
from simulator.kernels.blocks import LANES
from simulator.kernels.chance import STREAM
from simulator.kernels.lanes import BYTE_LOOKUP
from simulator.kernels.records import record_type
from simulator.kernels.refs import REF
from simulator.limits import MAX_FACES, MAX_WORD_CARDS
from strategies.spelled_out.features import FEATURES

METHODS = ("random", "greedy", "weights")
RANDOM, GREEDY, WEIGHING = range(3)
POINT = 10_000  # scores are whole numbers, so that every machine makes the same choices
MOST_CANDIDATES = 8
MOST_WAITING = 64  # so that a set of them is one integer

WEIGHTS = record_type(*(name.replace("-", "_").replace("pass", "passing") for name in FEATURES))

# A bot in a seat, as compiled code reads it.
AGENT = record_type(
    "share",  # 2**32 over its attention
    "method attention longest_word playouts vowels",  # vowels: a set of letters
    "discard gift teammate_gift next_draw skip teammate_zone",  # what one of each is worth
    "per_card per_rarity",  # no card is worth more than these give for its rarity
    "best_owed best_effects",  # the most that a discard or gift, and all other effects, can be worth
    sight=SIGHT,
    rare_words=REF,  # rarity.py describes these three
    rarest=(np.int64, MAX_WORD_CARDS + 1),
    rarity=(np.int64, MAX_FACES),
    weights=WEIGHTS,
    by_shed_value=(np.int64, MAX_FACES),  # the faces, from the least
    shed_value=(np.int64, MAX_FACES),  # what shedding a card of each letter is worth
)

# Moves that are yet to be scored: each one's group as a code, the letters under it, and the group's score.
WAITING = record_type(
    "count", **dict.fromkeys(("entries", "groups", "unders", "scores"), (np.int64, MOST_WAITING + LANES))
)

# One decision's working. The shortlist is `codes`, best first.
SCRATCH = record_type(
    "key wanted listed bar",  # bar: the least score that can still be listed
    "pool_size lean picked_up",
    "kept_rarity later_gain",  # the least that an edit keeps, and the most for a card beyond `best_gains`
    stream=STREAM,
    gains=BYTE_LOOKUP,  # by letter, if laid; 0 from NO_LETTER up, for the places that get no card
    best_gains=(np.int64, LANES + 2),  # no less than the most that so many cards can gain
    waiting=WAITING,
    **dict.fromkeys(("codes", "scores", "tie_breaks", "rewards"), (np.int64, MOST_CANDIDATES)),
)
