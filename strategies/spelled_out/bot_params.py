"""A bot's settings, turned into the AGENT that compiled code reads.

No bot file has a weight for blanks, draws, teams or a match. Their worth follows from the weights that it
has, so that every style plays for them.
"""

from dataclasses import replace

import numpy as np

from simulator.games.spelled_out.engine import Engine
from simulator.games.spelled_out.kernels.house_facts import DRAW, EXTRA_TURN, NEXT_DRAWS, SKIP_NEXT
from simulator.games.spelled_out.kernels.sight import ring_of
from simulator.games.spelled_out.kernels.state import ALL
from simulator.kernels.refs import ref_to
from simulator.limits import MAX_WORD_CARDS
from strategies.bot import Bot
from strategies.spelled_out.features import FEATURES
from strategies.spelled_out.rarity import Rarity, rarity_of
from strategies.spelled_out.state import METHODS, POINT

_BLANK = -0.35  # what laying a blank is worth, beside laying the hardest letter
_TEAMMATE_ZONE = -0.25  # an edit of a teammate's word, beside a gift: a rebuild picks up all that lies there
_HASTE = 4  # the rarity that every card takes on when a round of a match is about to end


def write_agent(agent: np.void, bot: Bot, engine: Engine, seat: int) -> list[object]:
    """Returns what the agent refers to, and does not keep alive."""
    vocabularies = engine.setup.vocabularies
    rarity = rarity_of(engine.lexicon, vocabularies.index(vocabularies[seat]))
    weights = dict.fromkeys(FEATURES, 0.0) | dict(bot.weights)
    weights["vowel-gap"] /= 100  # the gap is counted in hundredths of a card
    agent["method"], agent["playouts"] = METHODS.index(bot.method), bot.playouts
    agent["attention"] = bot.attention or ALL
    agent["share"] = 2**32 // agent["attention"]
    agent["longest_word"] = bot.limits.get("longest-word", MAX_WORD_CARDS)
    agent["vowels"] = engine.records[0]["vowels"]
    agent["weights"] = tuple(round(weights[name] * POINT) for name in FEATURES)
    shed_value = weights["cards-shed"] + weights["hard-letters"] * (rarity.letters / 100)
    if engine.records[0]["blanks"]:
        shed_value = np.append(shed_value, _BLANK * np.abs(shed_value).max())
    agent["shed_value"][: len(shed_value)] = np.round(shed_value * POINT)
    _write_bounds(agent, rarity, len(shed_value))
    _write_effects(agent, engine)
    return [rarity, _write_sight(agent["sight"], bot)]


def in_haste(bot: Bot) -> Bot:
    """The bot when every card that it keeps will soon count against it."""
    shed, hard = (abs(bot.weights.get(name, 0.0)) for name in ("cards-shed", "hard-letters"))
    return replace(bot, weights={**bot.weights, "cards-shed": 2 * shed + _HASTE * hard})


def _write_bounds(agent: np.void, rarity: Rarity, faces: int) -> None:
    agent["rare_words"], agent["rarest"] = ref_to(rarity.rare_words), rarity.rarest
    agent["rarity"][: len(rarity.letters)] = rarity.letters
    agent["by_shed_value"][:faces] = np.argsort(agent["shed_value"][:faces])
    agent["per_rarity"] = max(agent["weights"]["hard_letters"] // 100, 1)
    rest = agent["shed_value"][:faces] - agent["per_rarity"] * agent["rarity"][:faces]
    agent["per_card"] = max(rest.max() + max(agent["weights"]["spare_copies"], 0), 0)


def _write_sight(sight: np.void, bot: Bot) -> np.ndarray | None:
    sight["limited"] = any(map(bot.limits.get, ("edit-limit", "word-limit", "overlooks")))
    sight["edit_limit"] = bot.limits.get("edit-limit", MAX_WORD_CARDS)
    sight["word_limit"] = bot.limits.get("word-limit", MAX_WORD_CARDS)
    if not bot.limits.get("overlooks"):
        return None
    ring = ring_of(bot.limits["overlooks"])
    sight["overlooks"], sight["overlooked"] = True, ref_to(ring)
    return ring


def _write_effects(agent: np.void, engine: Engine) -> None:
    """A harm to one opponent is worth a like gain to the player, shared among all the rival sides."""
    weights, rules = agent["weights"], engine.setup.rules
    rivals = (rules["teams"] or rules["players"]) - 1
    agent["discard"] = weights["cards_shed"] + weights["discards"]
    agent["gift"] = weights["cards_shed"] + weights["gifts"]
    agent["teammate_gift"] = -abs(agent["gift"])
    agent["teammate_zone"] = round(_TEAMMATE_ZONE * abs(weights["gifts"])) if rules["teams"] else 0
    agent["next_draw"], agent["skip"] = weights["gifts"] // rivals, weights["extra_turn"] // rivals
    agent["best_owed"] = max(agent["discard"], agent["gift"], 0)
    worth = np.array([-agent["discard"], agent["next_draw"], weights["extra_turn"], agent["skip"]])
    most = engine.records[0]["house"]["amounts"][[DRAW, NEXT_DRAWS, EXTRA_TURN, SKIP_NEXT]].sum(axis=1)
    agent["best_effects"] = np.maximum(worth, 0) @ most
