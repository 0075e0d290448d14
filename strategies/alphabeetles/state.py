"""A compiled bot: its habits, and what it works out during one decision."""

from collections.abc import Sequence

import numpy as np

from simulator.games.alphabeetles.engine import Engine
from simulator.games.alphabeetles.lexicon import ROOT
from simulator.games.alphabeetles.state import FACES, record
from simulator.limits import MAX_FACES, MAX_WORD_CARDS
from strategies.alphabeetles.features import FEATURES
from strategies.bot import Bot

SHORTLIST = 8  # moves that a planner plays out

MIND = record(
    "attention",
    "longest_word",
    "playouts",
    "unseen",  # cards in the deck and in opponents' hands
    "wanted",  # places on the shortlist,
    "listed",  # and how many are filled
    weighs=np.bool_,
    weights=(np.float64, len(FEATURES)),
    usefulness=(np.float64, MAX_FACES),
    prospects=(np.float64, FACES),  # the worth of getting each face now, to play or to keep
    moves=(np.int64, SHORTLIST),  # best first
    scores=(np.float64, SHORTLIST),
)


def minds_of(engine: Engine, bots: Sequence[Bot]) -> np.ndarray:
    minds = np.zeros(len(bots), MIND)
    for mind, bot, row in zip(minds, bots, engine.lexicon.rows, strict=True):
        mind["weighs"], mind["playouts"] = bot.method == "weights", bot.playouts
        mind["attention"], mind["longest_word"] = bot.attention or FACES, bot.longest_word or MAX_WORD_CARDS
        if mind["weighs"]:
            mind["weights"] = [bot.weights[name] for name in FEATURES]
            mind["usefulness"] = _usefulness(engine.trie[row], engine.setup.rules["min-word-length"] + 1)
    return minds


def _usefulness(nodes: np.ndarray, short: int) -> np.ndarray:
    """How many words of up to `short` cards each letter ends, as a share of the most that any does."""
    stop = ROOT
    for _ in range(short):
        # The trie is laid out level by level, so a level's first child is where the next level starts.
        stop = (nodes["first_child"][stop] if stop < len(nodes) else 0) or len(nodes)
    ends = np.ascontiguousarray(nodes["ends"][:stop]).astype("<i8").view(np.uint8)
    words = np.unpackbits(ends, bitorder="little").reshape(-1, MAX_FACES).sum(axis=0)
    return words / max(words.max(), 1)
