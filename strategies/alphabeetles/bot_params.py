"""A bot's settings, turned into the AGENT that compiled code reads."""

import numpy as np

from simulator.games.alphabeetles.engine import Engine
from simulator.games.alphabeetles.kernels.house_facts import has_rules_on_wins
from simulator.games.alphabeetles.kernels.lexicon import ROOT
from simulator.games.alphabeetles.kernels.state import FACES
from simulator.kernels.refs import ref_to
from simulator.limits import MAX_FACES, MAX_WORD_CARDS
from strategies.alphabeetles.features import FEATURES
from strategies.alphabeetles.steering import word_chances
from strategies.bot import Bot


def write_agent(agent: np.void, bot: Bot, engine: Engine, seat: int, chances: dict[int, np.ndarray]) -> None:
    """The agent may refer to an array that this adds to `chances`, and does not keep it alive."""
    row = engine.lexicon.rows[seat]
    agent["weighs"], agent["playouts"] = True, bot.playouts
    agent["limited"] = any(map(bot.limits.get, ("word-limit", "overlooks")))
    agent["overlooks"] = bot.limits.get("overlooks", 0)
    agent["word_limit"] = bot.limits.get("word-limit", MAX_WORD_CARDS)
    agent["attention"] = bot.attention or FACES
    agent["longest_word"] = bot.limits.get("longest-word", MAX_WORD_CARDS)
    agent["weights"] = [bot.weights.get(name, 0.0) for name in FEATURES]
    agent["usefulness"] = _usefulness(engine.trie[row], engine.setup.rules["min-word-length"] + 1)
    if bot.weights.get("steering") and has_rules_on_wins(engine.records[0]):
        if row not in chances:
            chances[row] = word_chances(engine, seat)
        agent["steers"], agent["word_chances"] = True, ref_to(chances[row])


def _usefulness(nodes: np.ndarray, short: int) -> np.ndarray:
    """How many words of up to `short` cards each letter ends, as a share of the most that any does."""
    stop = ROOT
    for _ in range(short):
        # The trie is laid out level by level, so a level's first child is where the next level starts.
        stop = (nodes["first_child"][stop] if stop < len(nodes) else 0) or len(nodes)
    ends = np.ascontiguousarray(nodes["ends"][:stop]).astype("<i8").view(np.uint8)
    words = np.unpackbits(ends, bitorder="little").reshape(-1, MAX_FACES).sum(axis=0)
    return words / max(words.max(), 1)
