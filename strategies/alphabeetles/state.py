"""A compiled bot: its habits, and what it works out during one decision and one plan."""

import numpy as np

from simulator.games.alphabeetles.kernels.state import FACES, SETUP, STATE
from simulator.games.alphabeetles.kernels.unseen import GUESS
from simulator.kernels.records import record_type
from simulator.kernels.refs import REF
from simulator.limits import MAX_FACES
from strategies.alphabeetles.features import FEATURES

SHORTLIST = 8  # moves that a planner plays out

AGENT = record_type(
    "attention",
    "longest_word",
    "word_limit",
    "playouts",
    "unseen",  # cards in the deck and in opponents' hands
    "jokers",  # those of them that could lay any letter,
    "finishing_cards",  # and those that could make a finishing move
    "rival_cards",  # in opponents' hands
    "next_cards",  # in the next player's
    "wanted",  # places on the shortlist,
    "listed",  # and how many are filled
    "overlooked",  # the set of letters that it does not see it could add
    "adds",  # the set of letters that could be added, if it had them
    noticed=(np.int64, 2),  # the sets that it would think of adding, and of covering with
    weighs=np.bool_,
    limited=np.bool_,
    steers=np.bool_,  # for house rules on wins
    last_chance=np.bool_,  # the hand may not be kept for another round
    overlooks=np.float64,
    replacement=np.float64,  # the worth of the card that a refill gives for one spent
    blind=np.float64,  # the worth of getting an unseen card at random
    word_chances=REF,
    weights=(np.float64, len(FEATURES)),
    usefulness=(np.float64, MAX_FACES),
    prospects=(np.float64, FACES),  # the worth of getting each face now, to play or to keep
    moves=(np.int64, SHORTLIST),  # best first
    scores=(np.float64, SHORTLIST),
)
SCRATCH = record_type(
    swing=np.float64,  # the lead that multiplies the odds of winning by e, with one round left
    totals=(np.float64, SHORTLIST),
    setup=SETUP,  # as the planner supposes it
    agent=AGENT,  # of everyone in a play-out
    guess=GUESS,
    world=STATE,
)
