"""Rows of a made-up game whose true figures are known exactly."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import comb

from analyses.evaluation.measure import change, measure_chunks
from analyses.statistics.tally import games_in, part_of
from simulator.metrics import Metric, fairness_metrics, length_metrics, ratio

EFFECT = change("baseline", "variant")
LENGTHS = np.arange(5, 200)
METRICS = {
    metric.name: metric
    for metric in [
        *length_metrics(),
        *fairness_metrics(4),
        Metric(
            "stalemate-rate", "", "share", "", lambda rows: (rows["winners"] == 0, 1), primary="finishing"
        ),
        Metric("dead-rate", "", "share", "", ratio("dead", "rounds"), worry_above=0.2),
        Metric("slips", "", "times", "", ratio("slips")),
        Metric("round-swing", "", "points", "", ratio("swing", "rounds")),
    ]
}


@cache
def _lengths(pace):
    """Skewed, as real lengths are: a negative binomial."""
    chances = comb(LENGTHS - 1, 4) * pace**5 * (1 - pace) ** (LENGTHS - 5)
    return chances / chances.sum()


@dataclass(frozen=True)
class World:
    """A tweak is a second world, which takes over a game with the chance `fires`."""

    pace: float = 0.2
    wins: tuple[float, ...] = (0.25, 0.25, 0.25, 0.25)
    stalemate: float = 0.1
    dead: float = 0.2
    slips: float = 0.5
    swing: int = 0
    fires: float = 1.0

    def lengths(self):
        return _lengths(self.pace)

    def outcomes(self):
        return np.array([self.stalemate, *((1 - self.stalemate) * np.array(self.wins))])

    def rows(self, rng, games):
        first, place = rng.integers(1, 5, games), rng.choice(5, games, p=self.outcomes())
        rounds = rng.integers(1, 8, games)
        return {
            "number": np.arange(games),
            "course": rng.integers(0, 2**62, games),
            "turns": rng.choice(LENGTHS, games, p=self.lengths()).astype(np.int16),
            "first": first.astype(np.uint8),
            "winners": np.where(place, 1 << (first + place - 2) % 4, 0).astype(np.uint8),
            "rounds": rounds,
            # The rounds of one game are alike, so counting each as a trial would give too narrow an interval.
            "dead": rng.binomial(rounds, 2 * self.dead * rng.integers(0, 2, games)),
            "slips": rng.poisson(self.slips, games),
            "swing": rounds * (self.swing + rng.integers(-5, 6, games)),
        }


def truth(baseline, tweak=None):
    """Of the baseline, or of the variant that the tweak makes of it."""
    other, fires = (tweak, tweak.fires) if tweak else (baseline, 0)

    def mixed(of):
        return (1 - fires) * of(baseline) + fires * of(other)

    lengths, (stalemate, *wins) = mixed(World.lengths), mixed(World.outcomes)
    return {
        "turns": lengths @ LENGTHS,
        "turns-median": LENGTHS[np.searchsorted(lengths.cumsum(), 0.5)],
        "turns-p90": LENGTHS[np.searchsorted(lengths.cumsum(), 0.9)],
        "order-spread": (max(wins) - min(wins)) / sum(wins),
        "first-mover-edge": wins[0] - np.mean(wins),
        "win-share-order-1": wins[0] / sum(wins),
        "stalemate-rate": stalemate,
        "dead-rate": mixed(lambda world: world.dead),
        "slips": mixed(lambda world: world.slips),
        "round-swing": mixed(lambda world: world.swing),
    }


def true_effects(baseline, tweak):
    before, after = truth(baseline), truth(baseline, tweak)
    return {name: after[name] - before[name] for name in before}


def tweaked(rows, tweak, rng):
    games = len(rows["turns"])
    others, fired = tweak.rows(rng, games), rng.random(games) < tweak.fires
    return {name: np.where(fired, others[name], rows[name]) for name in rows}


def twin_rows(seed, games, baseline, tweak):
    rng = np.random.default_rng(seed)
    rows = baseline.rows(rng, games)
    return {"baseline": rows, "variant": tweaked(rows, tweak, rng)}


def in_chunks(arms, size):
    return [part_of(arms, start, start + size) for start in range(0, games_in(arms), size)]


def measured(arms, names=METRICS, contrasts=(EFFECT,), chunk=10**9, **options):
    metrics = {arm: {name: METRICS[name] for name in names} for arm in arms}
    return measure_chunks(in_chunks(arms, chunk), metrics, contrasts, **options)


def covers(estimate, value):
    return estimate.low - 1e-12 <= value <= estimate.high + 1e-12
