"""What a game costs to play. Judged from the bots and never a clock, so that runs repeat."""

import math
from collections.abc import Iterable
from statistics import fmean

from strategies.kits import kit_of
from strategies.match import Match

_USUAL_WORDS, _EXPERT_WORDS = 13_000, 110_000
_STEPS_OF_A_PLAIN_MOVE = 10


def effort(match: Match) -> float:
    """About how long a game takes, where one of quick bots with the usual words takes 1."""
    if not match.setup.vocabularies:  # a designer's own game, where a search's steps are the whole cost
        return fmean(1 + bot.playouts / _STEPS_OF_A_PLAIN_MOVE for bot in match.bots)
    kit = kit_of(match.setup.game_name)
    slowdown = kit.chunk_games / match.chunk_games  # of a planner or a Python bot
    seats = []
    for bot, known in zip(match.bots, match.setup.vocabularies, strict=True):
        breadth = math.log(max(len(known.words) / _USUAL_WORDS, 1), _EXPERT_WORDS / _USUAL_WORDS)
        # The part of the way from the default bot to the expert, who weighs every move of every word.
        thorough = bot.method == "weights" and not bot.attention
        way = 0.4 + 0.6 * breadth if thorough else 0.35 * breadth
        seats.append(0.3 if bot.method == "random" else kit.expert_effort**way)
    if match.holds_gil:
        slowdown *= fmean(bot.method == "python" for bot in match.bots)
    return slowdown if slowdown > 1 else fmean(seats)


def mean_effort(matches: Iterable[Match]) -> float:
    return fmean(map(effort, matches))
