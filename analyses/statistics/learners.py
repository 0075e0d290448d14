"""Intervals that allow for the luck of learning: bots that learn the same rules afresh play other games.

An arm's learners are a small sample of all that might have been learnt. Their figures give Student's
interval, and Welch's between arms, whose learners are taken as unpaired. The wider interval is given.
"""

import math
from collections.abc import Mapping

import numpy as np

from analyses.statistics.estimate import ALPHA, Estimate
from analyses.statistics.intervals import critical
from analyses.statistics.quantiles import quantile_estimate
from analyses.statistics.tally import Tally


def with_learners(
    figure: Estimate, tally: Tally, weights: Mapping[str, int], metric: str, alpha: float
) -> Estimate:
    reach = learners_reach(tally, weights, metric, alpha)
    if not reach:
        return figure
    first = next(iter(weights))
    declared, most = tally.metrics[first][metric], max(len(weights) // 2, 1)
    ceiling = most if declared.unit == "share" or declared.kind == "spread" else math.inf
    signed = len(weights) > 1 or (
        declared.kind != "spread" and (declared.unit == "edge" or tally.signed(first, metric))
    )
    wide = Estimate(figure.value, figure.value - reach, figure.value + reach)
    return figure.hull(wide.within(-ceiling if signed else 0, ceiling))


def learners_reach(tally: Tally, weights: Mapping[str, int], metric: str, alpha: float = ALPHA) -> float:
    """The half-width that the learners alone give. It is 0 where they play every arm alike."""
    each = [_figures(tally, arm, metric) for arm in weights] if tally.learners else []
    if not each or min(map(len, each)) < 2:
        return 0.0
    paired = len(each) > 1 and len({figures.shape for figures in each}) == 1
    if paired and not np.tensordot(list(weights.values()), each, 1).any():
        return 0.0
    variances = [float(figures.var(axis=0, ddof=1).max()) / len(figures) for figures in each]
    if not (variance := sum(variances)):
        return 0.0
    freedom = variance**2 / sum(
        one**2 / (len(figures) - 1) for one, figures in zip(variances, each, strict=True)
    )
    return critical(freedom + 1, alpha) * math.sqrt(variance)


def _figures(tally: Tally, arm: str, metric: str) -> np.ndarray:
    """A row for each learner. A gap has a column for each pair of places, since its sign may differ."""
    kind, rows = tally.metrics[arm][metric].kind, []
    for _, own in sorted(tally.learners.items()):
        if kind == "quantile":
            rows.append([quantile_estimate(own, arm, metric, ALPHA).value])
            continue
        sums = own.sums(arm, metric)
        if whole := sums.sum() if kind == "spread" else sums[1]:
            shares = (sums / whole).astype(float)
            rows.append(np.subtract.outer(shares, shares).ravel() if kind == "spread" else shares[:1])
    return np.array(rows)
