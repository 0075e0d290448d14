"""Quantiles of whole numbers, with intervals from order statistics. They err on the wide side."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from scipy.special import betainc, ndtr

from analyses.statistics.estimate import Estimate
from analyses.statistics.tally import Tally

_ANGLES = np.linspace(0, 2 * np.pi, 720, endpoint=False)
_UNSEEN_GAMES = 4  # taken to fall on different sides in the two arms, so that none seen proves nothing


def quantile_estimate(tally: Tally, arm: str, metric: str, alpha: float) -> Estimate:
    ranks = _ranks(tally.games, tally.metrics[arm][metric].level, alpha / 2)
    low, value, high = _at_ranks(tally.histogram(arm, metric), np.array(ranks)).tolist()
    return Estimate(value, low, high)


def quantile_contrast(tally: Tally, weights: Mapping[str, int], metric: str, alpha: float) -> Estimate | None:
    """The range of the difference over a joint region for the true quantiles' ranks in two arms."""
    if len(weights) != 2:
        return None
    taken, added = sorted(weights, key=weights.__getitem__)
    before, after = (quantile_estimate(tally, arm, metric, alpha).value for arm in (taken, added))
    radius = math.sqrt(-2 * math.log(alpha))  # of the circle that holds 1 - alpha of two normals
    ranks = _ranks(tally.games, tally.metrics[added][metric].level, float(ndtr(-radius)))
    if ranks[0] < 1 or ranks[2] > tally.games:
        return Estimate(after - before, -math.inf, math.inf)

    def around(arm: str, lag: float) -> np.ndarray:
        return _at_ranks(
            tally.histogram(arm, metric), np.interp(np.cos(_ANGLES - lag), (-1, 0, 1), ranks).round()
        )

    correlation = _correlation(tally, taken, added, metric, min(before, after))
    differences = np.append(around(added, math.acos(correlation)) - around(taken, 0), after - before)
    return Estimate(after - before, float(differences.min()), float(differences.max()))


@lru_cache(maxsize=256)
def _ranks(games: int, level: float, tail: float) -> tuple[int, int, int]:
    """The ranks, from 1, of the lower end, the quantile and the upper end. Ends may fall off the sample."""

    def at_most(count: int) -> float:
        return betainc(games - count, count + 1, 1 - level)

    low, high = (bisect_left(range(games), chance, key=at_most) for chance in (tail, 1 - tail))
    return low, max(math.ceil(round(level * games, 6)), 1), high + 1


def _at_ranks(histogram: Mapping[int, int], ranks: np.ndarray) -> np.ndarray:
    values = np.array([-math.inf, *histogram, math.inf])
    return values[np.searchsorted(np.cumsum([0, *histogram.values()]), ranks)]


def _correlation(tally: Tally, one: str, other: str, metric: str, edge: float) -> float:
    """Of two arms' games falling below the edge: the weaker reading, with ties on either side."""

    def below(limit: float) -> float:
        first, second, both = (
            sum(games for value, games in tally.histogram(a, metric, b).items() if value <= limit)
            / tally.games
            for a, b in ((one, one), (other, other), (one, other))
        )
        scale = math.sqrt(first * (1 - first) * second * (1 - second))
        return (both - first * second - _UNSEEN_GAMES / (2 * tally.games)) / scale if scale else 0.0

    return max(min(below(edge), below(edge - 1)), -1.0)
