"""Intervals from a value and its variance that stay honest for rare events and few games."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from scipy.special import gammaincinv, stdtrit

from analyses.statistics.estimate import ALPHA, Estimate

_FEW_EVENTS = 3  # up to here Wilson's near end is too bold, and Poisson's replaces it


@lru_cache(maxsize=256)
def critical(games: float, alpha: float) -> float:
    """Student's two-sided multiplier for this many (effective) games."""
    return float(-stdtrit(max(games - 1, 1), alpha / 2)) if games > 1 else math.inf


def unbiased(games: float) -> float:
    """Bessel's factor for a variance."""
    return games / max(games - 1, 1)


def margin(variance: Any, step: float, games: float, alpha: float) -> Any:
    """The half-width for a difference; `variance` may be an array.

    When few games differ, their variance says little about those that might have. So the margin also
    allows for a few unseen games that each move the result by `step`. That part fades as 1 / games.
    """
    t = critical(games, alpha)
    return t * np.sqrt(np.maximum(variance, 0) + (t * step / games) ** 2)


def share_interval(share: float, variance: float, games: float, alpha: float = ALPHA) -> Estimate:
    """Wilson's interval, for as many independent trials as would give this variance."""
    t = critical(games, alpha)
    if math.isinf(t):
        return Estimate(share, 0.0, 1.0)
    trials = share * (1 - share) / variance if variance > 0 and 0 < share < 1 else games

    def lower_end(p: float) -> float:
        wilson = (p + t * t / (2 * trials) - t * math.sqrt((p * (1 - p) + t * t / (4 * trials)) / trials)) / (
            1 + t * t / trials
        )
        return _mend_lower_end(wilson, p, trials, alpha)

    return Estimate(share, lower_end(share), 1 - lower_end(1 - share)).within(0, 1)


def count_interval(mean: float, variance: float, games: float, alpha: float = ALPHA) -> Estimate:
    """A score interval for a mean that cannot be negative: its variance is taken to grow with it."""
    t = critical(games, alpha)
    if math.isinf(t) or variance <= 0 or mean <= 0:
        reach = t * t / games
        return Estimate(mean, mean - reach, mean + reach).within(0, math.inf)
    lean = t * t * variance / (2 * mean)
    reach = math.sqrt(t * t * variance + lean * lean)
    low = _mend_lower_end(mean + lean - reach, mean, mean / variance, alpha)
    return Estimate(mean, low, mean + lean + reach).within(0, math.inf)


def proportion(count: int, games: int, alpha: float = ALPHA) -> Estimate:
    """The share of `games` independent games in which something happened."""
    share = count / games
    return share_interval(share, share * (1 - share) / games, games, alpha)


def _mend_lower_end(low: float, rate: float, trials: float, alpha: float) -> float:
    events = rate * trials
    if events <= 0:
        return 0.0
    return min(low, float(gammaincinv(events, alpha)) / trials) if events < _FEW_EVENTS + 0.5 else low
