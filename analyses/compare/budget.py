"""How many games the side checks may play. Judged from the bots and never a clock, so that runs repeat."""

import math
from collections.abc import Collection, Mapping
from statistics import fmean
from typing import TYPE_CHECKING

from strategies.bot import kit_of

if TYPE_CHECKING:
    from strategies.match import Match

MOST_PLACEBO_GAMES = 10_000
_FEWEST_GAMES = 25  # in any side check
_SHARE = 0.18  # of the main stage's effort: short of a quarter, since efforts are rough
# Other tables need lexicons of their own, which take about as long to build as this many default games.
_LEAST_EFFORT = 5000
_USUAL_WORDS, _EXPERT_WORDS = 13_000, 110_000


def effort(match: "Match") -> float:
    """About how long a game takes, where the default table's takes 1."""
    kit = kit_of(match.setup.game_name)
    seats = []
    for bot, known in zip(match.bots, match.setup.vocabularies, strict=True):
        breadth = math.log(max(len(known.words) / _USUAL_WORDS, 1), _EXPERT_WORDS / _USUAL_WORDS)
        # The part of the way from the default bot to the expert, who weighs every move of every word.
        thorough = bot.method == "weights" and not bot.attention
        way = 0.4 + 0.6 * breadth if thorough else 0.35 * breadth
        seats.append(0.3 if bot.method == "random" else kit.expert_effort**way)
    slowdown = kit.chunk_games / match.chunk_games  # of a planner or a Python bot
    if match.holds_gil:
        slowdown *= fmean(bot.method == "python" for bot in match.bots)
    return slowdown if slowdown > 1 else fmean(seats)


def placebo_games(games: int) -> int:
    """A twentieth of a run, or up to a quarter of a small one. None at all for a very small one."""
    sample = min(max(games // 20, min(games // 4, 200)), MOST_PLACEBO_GAMES)
    return sample if sample >= _FEWEST_GAMES else 0


def games_for_table_checks(main: Collection["Match"]) -> int:
    """The smallest run that is worth checking at other tables: a round number."""
    games = max(_LEAST_EFFORT / max(fmean(map(effort, main)), 1), 2 * _FEWEST_GAMES)
    return int(float(f"{games:.1g}"))


def table_games(
    main: Collection["Match"], games: int, placebo: int, tables: Mapping[str, "Match"]
) -> dict[str, int]:
    """Games in each arm at each table. Sharing by the root of the effort gives the least noise in all."""
    budget = (_SHARE * games - placebo / len(main)) * fmean(map(effort, main))
    roots = {name: math.sqrt(effort(match)) for name, match in tables.items()}
    shares = {name: int(budget / sum(roots.values()) / root) for name, root in roots.items()}
    return {name: min(max(share, _FEWEST_GAMES), games // 2) for name, share in shares.items()}
