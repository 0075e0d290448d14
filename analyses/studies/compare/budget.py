"""How many games the side checks may play."""

import math
from collections.abc import Collection, Mapping

from analyses.evaluation.effort import effort, mean_effort
from analyses.evaluation.replays import MOST_REPLAYS
from strategies.match import Match

_FEWEST_GAMES = 25  # in any side check
_SHARE = 0.18  # of the main stage's effort: short of a quarter, since efforts are rough
# Other tables need lexicons of their own, which take about as long to build as this many default games.
_LEAST_EFFORT = 5000


def placebo_games(games: int) -> int:
    """A twentieth of a run, or up to a quarter of a small one. None at all for a very small one."""
    sample = min(max(games // 20, min(games // 4, 200)), MOST_REPLAYS)
    return sample if sample >= _FEWEST_GAMES else 0


def games_for_table_checks(main: Collection[Match]) -> int:
    """The smallest run that is worth checking at other tables: a round number."""
    games = max(_LEAST_EFFORT / max(mean_effort(main), 1), 2 * _FEWEST_GAMES)
    return int(float(f"{games:.1g}"))


def table_games(
    main: Collection[Match], games: int, placebo: int, tables: Mapping[str, Match]
) -> dict[str, int]:
    """Games in each arm at each table. Sharing by the root of the effort gives the least noise in all."""
    budget = (_SHARE * games - placebo / len(main)) * mean_effort(main)
    roots = {name: math.sqrt(effort(match)) for name, match in tables.items()}
    shares = {name: int(budget / sum(roots.values()) / root) for name, root in roots.items()}
    return {name: min(max(share, _FEWEST_GAMES), games // 2) for name, share in shares.items()}
