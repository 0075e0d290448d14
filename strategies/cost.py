"""What a game costs to play, in seconds of a usual core. Judged from the bots alone, so that runs repeat."""

import math
from collections.abc import Sequence
from statistics import fmean

from simulator.games.game import Setup
from strategies.bot import Bot, BotKit
from strategies.learning.recipe import Schooling

CHUNK_SECONDS = 0.25

_USUAL_WORDS, _EXPERT_WORDS = 13_000, 110_000
_A_PLAYOUT, _PYTHON_BOTS, _RANDOM = 3, 50, 0.3  # in games of the default table


def usual_cost(kit: BotKit) -> float:
    return CHUNK_SECONDS / kit.chunk_games


def game_cost(kit: BotKit, setup: Setup, bots: Sequence[Bot], schooling: Schooling) -> float:
    if kit.cost:
        return kit.cost(setup, bots, schooling)
    seats = [
        _seat_effort(kit, bot, len(known.words)) for bot, known in zip(bots, setup.vocabularies, strict=True)
    ]
    return usual_cost(kit) * (fmean(seats) + _A_PLAYOUT * sum(bot.playouts for bot in bots))


def _seat_effort(kit: BotKit, bot: Bot, words: int) -> float:
    if bot.method in ("python", "random"):
        return _PYTHON_BOTS if bot.method == "python" else _RANDOM
    breadth = math.log(max(words / _USUAL_WORDS, 1), _EXPERT_WORDS / _USUAL_WORDS)
    # The part of the way from the default bot to the expert, who weighs every move of every word.
    thorough = bot.method == "weights" and not bot.attention
    return kit.expert_effort ** (0.4 + 0.6 * breadth if thorough else 0.35 * breadth)
