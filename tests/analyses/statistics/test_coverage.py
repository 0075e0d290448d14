"""Over hundreds of seeds, a 95% interval holds the known truth about 95% of the time."""

from functools import cache

import numpy as np
import pytest
from scipy.stats import binom

from analyses.evaluation.measure import Precision, measure_chunks
from analyses.statistics.intervals import proportion
from tests.analyses.synthetic import (
    EFFECT,
    LENGTHS,
    METRICS,
    World,
    covers,
    measured,
    true_effects,
    truth,
    tweaked,
    twin_rows,
)

SEEDS = 400
FEWEST, MOST = 0.915, 0.985  # three standard errors either side of 95%
UNFAIR = (0.4, 0.27, 0.19, 0.14)
BUSY = World(wins=(0.5, 0.25, 0.15, 0.1), pace=0.23, stalemate=0.2, dead=0.3, slips=1, swing=2, fires=0.4)
CASES = {
    "ordinary": (1000, World(wins=UNFAIR), BUSY),
    "few games": (20, World(wins=UNFAIR), BUSY),
    "fair": (1000, World(), World()),
    "nearly fair": (1000, World(wins=(0.27, 0.25, 0.25, 0.23)), World(wins=UNFAIR, fires=0.5)),
    "rare events": (1000, World(stalemate=0.001, slips=0.002), World(stalemate=0.01, slips=0.02, fires=0.4)),
    "rare tweak": (1000, World(wins=UNFAIR), World(pace=0.4, stalemate=0.5, slips=3, swing=4, fires=0.02)),
}
MEANS = [
    "turns",
    "first-mover-edge",
    "win-share-order-1",
    "stalemate-rate",
    "dead-rate",
    "slips",
    "round-swing",
]
QUANTILES = ["turns-median", "turns-p90"]
STOPPED_WORLDS = World(wins=UNFAIR, stalemate=0.015), World(pace=0.23, stalemate=0.05, fires=0.4)
PRECISIONS = [
    ("turns", 0.9, {"baseline": 1}),
    ("turns", 0.8, EFFECT),
    ("stalemate-rate", 0.01, {"baseline": 1}),
    ("stalemate-rate", 0.015, EFFECT),
    ("order-spread", 0.08, EFFECT),
]


@cache
def coverage(case):
    """Metric -> how often the baseline's interval held the truth, and how often the effect's did."""
    games, baseline, tweak = CASES[case]
    figures, effects = truth(baseline), true_effects(baseline, tweak)
    hits = {name: np.zeros(2) for name in figures}
    for seed in range(SEEDS):
        found = measured(twin_rows(seed, games, baseline, tweak), figures)
        for name, hit in hits.items():
            hit[0] += covers(found.estimate("baseline", name), figures[name])
            hit[1] += covers(found.contrast(EFFECT, name), effects[name])
    return {name: hit / SEEDS for name, hit in hits.items()}


@pytest.mark.parametrize("metric", [*MEANS, "order-spread"])
def test_figures_and_paired_effects_are_covered_neither_more_nor_less(metric):
    assert all(FEWEST <= share <= MOST for share in coverage("ordinary")[metric])


@pytest.mark.parametrize("case", CASES)
def test_nothing_is_covered_too_seldom(case):
    assert {name: shares for name, shares in coverage(case).items() if shares.min() < FEWEST} == {}


@pytest.mark.parametrize("case", CASES)
def test_quantiles_of_whole_numbers_are_covered_at_least_95_times_in_100(case):
    assert min(coverage(case)[name].min() for name in QUANTILES) >= 0.95


def test_a_fair_order_is_seldom_called_unfair_though_its_gap_is_never_zero():
    gaps = [
        measured(twin_rows(seed, 2000, World(), World()), ["order-spread"]).estimate(
            "baseline", "order-spread"
        )
        for seed in range(SEEDS)
    ]
    assert min(gap.value for gap in gaps) > 0
    assert sum(gap.low > 0 for gap in gaps) / SEEDS <= 1 - FEWEST


@pytest.mark.parametrize("games", [10, 100, 10_000])
def test_the_exact_coverage_of_rates_near_zero(games):
    counts = np.arange(min(games, 60) + 1)
    intervals = [proportion(int(count), games) for count in counts]
    rates = np.geomspace(0.01, min(20, games / 2), 300) / games
    exact = [binom.pmf(counts, games, rate) @ [covers(each, rate) for each in intervals] for rate in rates]
    assert min(exact) > 0.92
    assert np.mean(exact) > 0.95
    assert 0 == intervals[0].low < intervals[0].high < 5 / games


def test_an_interaction_is_covered():
    contrast, hits = {"none": 1, "one": -1, "other": -1, "both": 1}, 0
    plain, one, both = World(), World(pace=0.25, fires=0.3), World(pace=0.4, fires=0.5)
    true = truth(plain, both)["turns"] - 2 * truth(plain, one)["turns"] + truth(plain)["turns"]
    for seed in range(SEEDS):
        rng = np.random.default_rng(seed)
        rows = plain.rows(rng, 500)
        tweaks = {"one": one, "other": one, "both": both}
        arms = {"none": rows} | {arm: tweaked(rows, tweak, rng) for arm, tweak in tweaks.items()}
        hits += covers(measured(arms, ["turns"], [contrast]).contrast(contrast, "turns"), true)
    assert FEWEST <= hits / SEEDS <= MOST


@cache
def stopped_by_precision():
    """For each of PRECISIONS and each seed: the figure, and the number of games that it took."""
    stops = [[] for _ in PRECISIONS]
    for seed in range(SEEDS):
        rows = twin_rows(seed, 2000, *STOPPED_WORLDS)
        for own, (metric, halfwidth, contrast) in zip(stops, PRECISIONS, strict=True):
            found = measured(rows, [metric], precision=Precision(metric, halfwidth, [contrast]))
            own.append((found.contrast(contrast, metric), found.games))
    return stops


@pytest.mark.parametrize("case", range(len(PRECISIONS)))
def test_intervals_still_cover_when_precision_stops_the_run(case):
    metric, halfwidth, contrast = PRECISIONS[case]
    true = (true_effects(*STOPPED_WORLDS) if contrast is EFFECT else truth(STOPPED_WORLDS[0]))[metric]
    figures, games = zip(*stopped_by_precision()[case], strict=True)
    assert all(figure.halfwidth <= halfwidth for figure in figures)
    assert len(set(games)) > 3
    assert FEWEST <= sum(covers(figure, true) for figure in figures) / SEEDS <= 0.995


def test_precision_does_not_stop_on_a_median_that_has_strayed():
    world = World(pace=0.4524)  # barely half of its games end within 10 turns
    assert 0.5 < world.lengths()[:6].sum() < 0.505
    metrics = {"arm": {"turns-median": METRICS["turns-median"]}}
    precision, hits = Precision("turns-median", 0.4, [{"arm": 1}]), 0
    for seed in range(200):
        turns = np.random.default_rng(seed).choice(LENGTHS, 5000, p=world.lengths())
        found = measure_chunks([{"arm": {"turns": turns}}], metrics, precision=precision)
        hits += covers(found.estimate("arm", "turns-median"), 10)
    assert hits / 200 >= 0.95
