"""A bot's settings, turned into the MIND that compiled code reads.

No bot file has a weight for blanks, draws, teams or a match. Their worth follows from the weights that it
has, so that every style plays for them.
"""

from dataclasses import replace

import numpy as np

from simulator.games.spelled_out.engine import Engine
from simulator.games.spelled_out.kernels.house_facts import DRAW, EXTRA_TURN, NEXT_DRAWS, SKIP_NEXT
from simulator.games.spelled_out.kernels.state import CERTAIN
from simulator.kernels.refs import ref_to
from simulator.limits import MAX_WORD_CARDS
from strategies.bot import Bot
from strategies.spelled_out.features import FEATURES
from strategies.spelled_out.rarity import Rarity
from strategies.spelled_out.state import ALL, METHODS, POINT

_BLANK = -0.35  # what laying a blank is worth, beside laying the hardest letter
_TEAMMATE_ZONE = -0.25  # an edit of a teammate's word, beside a gift: a rebuild picks up all that lies there
_HASTE = 4  # the rarity that every card takes on when a round of a match is about to end


def write_mind(mind: np.void, bot: Bot, engine: Engine, rarity: Rarity) -> None:
    """The mind refers to the arrays of `rarity`, and does not keep them alive."""
    weights = dict.fromkeys(FEATURES, 0.0) | dict(bot.weights)
    weights["vowel-gap"] /= 100  # the gap is counted in hundredths of a card
    mind["method"], mind["playouts"] = METHODS.index(bot.method), bot.playouts
    mind["attention"] = bot.attention or ALL
    mind["longest_word"] = bot.limits.get("longest-word", MAX_WORD_CARDS)
    mind["vowels"] = engine.records[0]["vowels"]
    mind["weights"] = tuple(round(weights[name] * POINT) for name in FEATURES)
    riddance = weights["cards-shed"] + weights["hard-letters"] * (rarity.letters / 100)
    if engine.records[0]["blanks"]:
        riddance = np.append(riddance, _BLANK * np.abs(riddance).max())
    mind["riddance"][: len(riddance)] = np.round(riddance * POINT)
    _write_bounds(mind, rarity, len(riddance))
    _write_sight(mind["sight"], bot)
    _write_effects(mind, engine)


def in_haste(bot: Bot) -> Bot:
    """The bot when every card that it keeps will soon count against it."""
    shed, hard = (abs(bot.weights.get(name, 0.0)) for name in ("cards-shed", "hard-letters"))
    return replace(bot, weights={**bot.weights, "cards-shed": 2 * shed + _HASTE * hard})


def _write_bounds(mind: np.void, rarity: Rarity, faces: int) -> None:
    mind["rare_words"], mind["rarest"] = ref_to(rarity.rare_words), rarity.rarest
    mind["rarity"][: len(rarity.letters)] = rarity.letters
    mind["by_riddance"][:faces] = np.argsort(mind["riddance"][:faces])
    mind["per_rarity"] = max(mind["weights"]["hard_letters"] // 100, 1)
    rest = mind["riddance"][:faces] - mind["per_rarity"] * mind["rarity"][:faces]
    mind["per_card"] = max(rest.max() + max(mind["weights"]["spare_copies"], 0), 0)


def _write_sight(sight: np.void, bot: Bot) -> None:
    sight["limited"] = any(map(bot.limits.get, ("edit-limit", "word-limit", "overlooks")))
    sight["edit_limit"] = bot.limits.get("edit-limit", MAX_WORD_CARDS)
    sight["word_limit"] = bot.limits.get("word-limit", MAX_WORD_CARDS)
    sight["overlooks"] = round(bot.limits.get("overlooks", 0) * CERTAIN)


def _write_effects(mind: np.void, engine: Engine) -> None:
    """A harm to one opponent is worth a like gain to the player, shared among all the rival sides."""
    weights, rules = mind["weights"], engine.setup.rules
    rivals = (rules["teams"] or rules["players"]) - 1
    mind["discard"] = weights["cards_shed"] + weights["discards"]
    mind["gift"] = weights["cards_shed"] + weights["gifts"]
    mind["teammate_gift"] = -abs(mind["gift"])
    mind["teammate_zone"] = round(_TEAMMATE_ZONE * abs(weights["gifts"]))
    mind["next_draw"], mind["skip"] = weights["gifts"] // rivals, weights["extra_turn"] // rivals
    mind["best_owed"] = max(mind["discard"], mind["gift"], 0)
    worth = np.array([-mind["discard"], mind["next_draw"], weights["extra_turn"], mind["skip"]])
    most = engine.records[0]["house"]["amounts"][[DRAW, NEXT_DRAWS, EXTRA_TURN, SKIP_NEXT]].sum(axis=1)
    mind["best_effects"] = np.maximum(worth, 0) @ most
