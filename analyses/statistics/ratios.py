"""Ratios of sums, by the delta method. A deal is the unit, however many rounds or turns it holds."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from analyses.statistics.estimate import Estimate
from analyses.statistics.intervals import count_interval, margin, share_interval, unbiased
from analyses.statistics.tally import Tally
from analyses.statistics.terms import Exact


@dataclass(frozen=True)
class _Ratio:
    arm: str
    metric: str
    top: Exact
    bottom: Exact
    games: float  # effective games (Kish): fewer than were played, if some carry more of the bottom

    @property
    def value(self) -> float:
        return float(self.top / self.bottom)


def ratio_estimate(tally: Tally, arm: str, metric: str, alpha: float) -> Estimate | None:
    ratio, unit = _ratio(tally, arm, metric), tally.metrics[arm][metric].unit
    if ratio is None:
        return None
    if unit == "edge" or tally.signed(arm, metric):
        return ratio_contrast(tally, {arm: 1}, metric, alpha)
    interval = share_interval if _is_share(tally, ratio) else count_interval
    return interval(ratio.value, _covariance(tally, ratio, ratio) * unbiased(ratio.games), ratio.games, alpha)


def ratio_contrast(tally: Tally, weights: Mapping[str, int], metric: str, alpha: float) -> Estimate | None:
    arms = [ratio for arm in weights if (ratio := _ratio(tally, arm, metric))]
    if len(arms) < len(weights):
        return None
    value = math.fsum(weights[ratio.arm] * ratio.value for ratio in arms)
    games = min(ratio.games for ratio in arms)
    own = {ratio: _covariance(tally, ratio, ratio) for ratio in arms}
    variance = sum(weights[ratio.arm] ** 2 * own[ratio] for ratio in arms) + 2 * sum(
        weights[one.arm] * weights[other.arm] * _covariance(tally, one, other)
        for one, other in combinations(arms, 2)
    )
    step = max(_step(tally, ratio, own[ratio] * unbiased(games)) for ratio in arms)
    reach = margin(variance * unbiased(games), step, games, alpha)
    found, first = Estimate(value, value - reach, value + reach), tally.metrics[arms[0].arm][metric]
    if len(arms) == 1 and first.even is not None:
        return found.within(-first.even, 1 - first.even)
    bounded = first.unit == "edge" or all(_is_share(tally, ratio) for ratio in arms)
    limit = max(len(arms) // 2, 1) if bounded else math.inf
    return found.within(-limit, limit)


def _is_share(tally: Tally, ratio: _Ratio) -> bool:
    """A designer's measure has no unit. From 0 to 1, its squares sum to no more than it does."""
    if unit := tally.metrics[ratio.arm][ratio.metric].unit:
        return unit == "share"
    squares = tally.products(ratio.arm, ratio.arm, ratio.metric)[0, 0]
    return squares <= ratio.top and not tally.signed(ratio.arm, ratio.metric)


def _ratio(tally: Tally, arm: str, metric: str) -> _Ratio | None:
    top, bottom = tally.sums(arm, metric).tolist()
    if bottom == 0:
        return None
    return _Ratio(arm, metric, top, bottom, float(bottom**2 / tally.products(arm, arm, metric)[1, 1]))


def _covariance(tally: Tally, one: _Ratio, other: _Ratio) -> float:
    """Exact until the last step, since the terms nearly cancel."""
    (tops, top_bottom), (bottom_top, bottoms) = tally.products(one.arm, other.arm, one.metric).tolist()
    exact = one.bottom * (other.bottom * tops - other.top * top_bottom)
    exact -= one.top * (other.bottom * bottom_top - other.top * bottoms)
    return float(exact / (one.bottom * other.bottom) ** 2)


def _step(tally: Tally, ratio: _Ratio, variance: float) -> float:
    """How far one game that went another way might move its own figure."""
    unit, value = tally.metrics[ratio.arm][ratio.metric].unit, ratio.value
    in_one_game = variance * ratio.games
    if unit == "edge" or in_one_game <= 0:
        return 1.0
    scrambled = math.sqrt(2 * in_one_game)
    if tally.signed(ratio.arm, ratio.metric):
        return scrambled
    # A rare event hardly shows in the standard deviation, but variance over mean gives its size.
    rarity = value * (1 - value) if unit == "share" and value < 1 else value
    return max(scrambled, in_one_game / rarity)
