"""Ratios of sums, by the delta method. A deal is the unit, however many rounds or turns it holds."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from analyses.statistics.estimate import Estimate
from analyses.statistics.intervals import count_interval, margin, share_interval
from analyses.statistics.tally import Tally


@dataclass(frozen=True)
class Ratios:
    """An arm's one ratio, or each part of a spread over the whole."""

    arm: str
    metric: str
    values: np.ndarray
    bottom: int
    slopes: np.ndarray  # integers: how each value moves with each term, times the bottom squared
    games: float  # effective games (Kish): fewer than were played, if some carry more of the bottom


def ratios_of(tally: Tally, arm: str, metric: str) -> Ratios | None:
    """None if the bottom is zero."""
    sums = tally.sums(arm, metric)
    each = np.eye(len(sums), dtype=int).astype(object)
    tops, bottoms = (
        (each, each.sum(axis=0)) if tally.metrics[arm][metric].kind == "spread" else (each[:1], each[1])
    )
    top, bottom = tops @ sums, bottoms @ sums
    if bottom == 0:
        return None
    games = bottom**2 / (bottoms @ tally.products(arm, arm, metric) @ bottoms)
    slopes = bottom * tops - np.outer(top, bottoms)
    return Ratios(arm, metric, (top / bottom).astype(float), bottom, slopes, games)


def covariance(tally: Tally, arms: Sequence[Ratios]) -> np.ndarray:
    """Of all their values, arm after arm."""

    def between(one: Ratios, other: Ratios) -> np.ndarray:
        exact = one.slopes @ tally.products(one.arm, other.arm, one.metric) @ other.slopes.T
        return (exact / (one.bottom * other.bottom) ** 2).astype(float)

    games = min(ratios.games for ratios in arms)
    unbiased = games / max(games - 1, 1)
    return np.block([[between(one, other) for other in arms] for one in arms]) * unbiased


def ratio_estimate(tally: Tally, arm: str, metric: str, alpha: float) -> Estimate | None:
    ratios, unit = ratios_of(tally, arm, metric), tally.metrics[arm][metric].unit
    if ratios is None:
        return None
    if unit == "edge" or tally.signed(arm, metric):
        return ratio_contrast(tally, {arm: 1}, metric, alpha)
    interval = share_interval if unit == "share" else count_interval
    return interval(ratios.values.item(), covariance(tally, [ratios]).item(), ratios.games, alpha)


def ratio_contrast(tally: Tally, weights: Mapping[str, int], metric: str, alpha: float) -> Estimate | None:
    arms = [ratios for arm in weights if (ratios := ratios_of(tally, arm, metric))]
    if len(arms) < len(weights):
        return None
    signs, spread = np.array(list(weights.values())), covariance(tally, arms)
    value = math.fsum(weights[ratios.arm] * ratios.values.item() for ratios in arms)
    step = max(
        _step(tally, ratios, variance) for ratios, variance in zip(arms, spread.diagonal(), strict=True)
    )
    reach = margin(signs @ spread @ signs, step, min(ratios.games for ratios in arms), alpha)
    unit = tally.metrics[arms[0].arm][metric].unit
    limit = {"share": max(len(arms) // 2, 1), "edge": len(arms)}.get(unit, math.inf)
    return Estimate(value, value - reach, value + reach).within(-limit, limit)


def _step(tally: Tally, ratios: Ratios, variance: float) -> float:
    """How far one game that went another way might move its own figure."""
    unit, value = tally.metrics[ratios.arm][ratios.metric].unit, ratios.values.item()
    in_one_game = variance * ratios.games
    if unit == "edge" or in_one_game <= 0:
        return 1.0
    scrambled = math.sqrt(2 * in_one_game)
    if tally.signed(ratios.arm, ratios.metric):
        return scrambled
    # A rare event hardly shows in the standard deviation, but variance over mean gives its size.
    rarity = value * (1 - value) if unit == "share" and value < 1 else value
    return max(scrambled, in_one_game / rarity)
