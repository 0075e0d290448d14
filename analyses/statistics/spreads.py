"""The largest share minus the smallest. Noise alone makes it positive, and picks which pair is widest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations

import numpy as np

from analyses.statistics.estimate import ZERO, Estimate
from analyses.statistics.intervals import margin, unbiased
from analyses.statistics.tally import Tally

_STEP = 1.0  # one game can move a whole win
_ROWS_AT_ONCE = 64  # an interaction among eight players has thousands of choices on each side


@dataclass(frozen=True)
class _Shares:
    """Each part of a spread over the whole."""

    arm: str
    metric: str
    values: np.ndarray
    whole: int
    slopes: np.ndarray  # integers: how each value moves with each part, times the whole squared
    games: float  # effective games (Kish)


def spread_estimate(tally: Tally, arm: str, metric: str, alpha: float) -> Estimate:
    """The lower end is corrected for every pair that could have come out widest."""
    if _one_part(tally, arm, metric):
        return ZERO
    shares = _shares(tally, arm, metric)
    if shares is None:
        return Estimate(0.0, 0.0, 1.0)
    pairs = _pairs(len(shares.values))
    gaps, variances = pairs @ shares.values, _variances(pairs, _covariance(tally, [shares]))
    low = gaps - margin(variances, _STEP, shares.games, 2 * alpha / len(pairs))
    high = gaps + margin(variances, _STEP, shares.games, alpha)
    return Estimate(gaps.max(), low.max(), high.max()).within(0, 1)


def spread_contrast(tally: Tally, weights: Mapping[str, int], metric: str, alpha: float) -> Estimate:
    """The paired interval, taken over every pair of parts that may truly be an arm's widest.

    Whichever pair is the variant's widest, the effect is at most that gap minus any gap of the baseline.
    So the upper end takes the best baseline pair, corrected for their number, for the worst variant pair;
    the lower end is its mirror. Where each arm has one clear widest pair, this is the plain interval.
    """
    several = [arm for arm in weights if not _one_part(tally, arm, metric)]
    if len(several) < len(weights):
        return _sum_of_ends(tally, {arm: weights[arm] for arm in several}, metric, alpha)
    limit = len(weights) // 2
    arms = [shares for arm in weights if (shares := _shares(tally, arm, metric))]
    value = sum(weights[shares.arm] * float(np.ptp(shares.values)) for shares in arms)
    if len(arms) < len(weights):
        return Estimate(float(value), -float(limit), float(limit))
    choices = {shares.arm: _contenders(tally, shares, alpha) for shares in arms}
    added, taken = (_combined(choices, weights, sign) for sign in (1, -1))
    values, covariance = np.concatenate([shares.values for shares in arms]), _covariance(tally, arms)
    games = min(shares.games for shares in arms)
    low = -_upper_end(taken, added, values, covariance, games, alpha)
    high = _upper_end(added, taken, values, covariance, games, alpha)
    return Estimate(value, low, high).within(-limit, limit)


def _one_part(tally: Tally, arm: str, metric: str) -> bool:
    """As with one player, who has nobody to be ahead of."""
    return len(tally.sums(arm, metric)) == 1


def _sum_of_ends(tally: Tally, weights: Mapping[str, int], metric: str, alpha: float) -> Estimate:
    value = low = high = 0.0
    for arm, weight in weights.items():
        own = spread_estimate(tally, arm, metric, alpha / len(weights))
        ends = weight * own.low, weight * own.high
        value, low, high = value + weight * own.value, low + min(ends), high + max(ends)
    return Estimate(value, low, high)


def _upper_end(
    added: np.ndarray,
    taken: np.ndarray,
    values: np.ndarray,
    covariance: np.ndarray,
    games: float,
    alpha: float,
) -> float:
    ends, own = [], _variances(taken, covariance)
    for start in range(0, len(added), _ROWS_AT_ONCE):
        rows = added[start : start + _ROWS_AT_ONCE]
        gaps = np.subtract.outer(rows @ values, taken @ values)
        variances = np.add.outer(_variances(rows, covariance), own) - 2 * rows @ covariance @ taken.T
        ends.append((gaps + margin(variances, _STEP, games, alpha / len(taken))).min(axis=1).max())
    return max(ends)


def _shares(tally: Tally, arm: str, metric: str) -> _Shares | None:
    """None if the whole is zero."""
    parts = tally.sums(arm, metric)
    if (whole := parts.sum()) == 0:
        return None
    slopes = whole * np.eye(len(parts), dtype=object) - parts[:, None]
    games = whole**2 / tally.products(arm, arm, metric).sum()
    return _Shares(arm, metric, (parts / whole).astype(float), whole, slopes, games)


def _covariance(tally: Tally, arms: Sequence[_Shares]) -> np.ndarray:
    """Of all their values, arm after arm, by the delta method."""

    def between(one: _Shares, other: _Shares) -> np.ndarray:
        exact = one.slopes @ tally.products(one.arm, other.arm, one.metric) @ other.slopes.T
        return (exact / (one.whole * other.whole) ** 2).astype(float)

    blocks = [[between(one, other) for other in arms] for one in arms]
    return np.block(blocks) * unbiased(min(shares.games for shares in arms))


@cache
def _pairs(parts: int) -> np.ndarray:
    """A row for each way to take one part from another."""
    return np.array([one - other for one, other in permutations(np.eye(parts), 2)])


def _variances(rows: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    return ((rows @ covariance) * rows).sum(axis=1)


def _contenders(tally: Tally, shares: _Shares, alpha: float) -> np.ndarray:
    """The pairs that are not clearly narrower than the widest."""
    pairs = _pairs(len(shares.values))
    behind = pairs[np.argmax(pairs @ shares.values)] - pairs
    variances = _variances(behind, _covariance(tally, [shares]))
    return pairs[behind @ shares.values <= margin(variances, _STEP, shares.games, alpha / len(pairs))]


def _combined(choices: Mapping[str, np.ndarray], weights: Mapping[str, int], sign: int) -> np.ndarray:
    """Every way to choose one pair in each arm of this sign, as rows over the parts of all arms."""
    rows = np.zeros((1, 0))
    for arm, pairs in choices.items():
        own = pairs if weights[arm] == sign else np.zeros_like(pairs[:1])
        rows = np.hstack([np.repeat(rows, len(own), axis=0), np.tile(own, (len(rows), 1))])
    return rows
