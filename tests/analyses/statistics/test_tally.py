import math
import tracemalloc

import numpy as np
import pytest
from scipy import stats

from analyses.evaluation.measure import Measured, change, measure_chunks
from analyses.statistics.estimate import Estimate
from analyses.statistics.tally import Tally, part_of
from simulator.metrics import Metric, fairness_metrics, ratio
from tests.analyses.synthetic import EFFECT, METRICS, World, measured, twin_rows

TWEAK = World(pace=0.25, swing=1, fires=0.3)


def everything(found):
    return found.estimates("baseline"), found.estimates("variant"), found.effects(EFFECT)


@pytest.mark.parametrize("chunk", [7, 1000, 8192, 8193])
def test_the_size_of_chunks_changes_no_digit(chunk):
    arms = twin_rows(0, 10_000, World(), TWEAK)
    assert everything(measured(arms, chunk=chunk)) == everything(measured(arms))


def test_nor_does_the_order_of_games():
    arms = twin_rows(0, 10_000, World(), TWEAK)
    backwards = {arm: {name: column[::-1] for name, column in rows.items()} for arm, rows in arms.items()}
    assert everything(measured(backwards)) == everything(measured(arms))


def test_fractions_are_kept_and_no_order_or_chunk_changes_a_digit():
    rng, games = np.random.default_rng(0), 9000
    gold = rng.normal(0.3, 1, games) * 10.0 ** rng.integers(-6, 6, games)
    metrics = {"only": {"gold": Metric("gold", "Gold", "", "", ratio("gold"))}}

    def estimate(values, size):
        parts = np.split(values, range(size, games, size))
        chunks = [{"only": {"gold": part, "turns": np.ones(len(part), int)}} for part in parts]
        return measure_chunks(chunks, metrics).estimate("only", "gold")

    found = estimate(gold, games)
    assert found == estimate(gold[::-1], 7) == estimate(np.sort(gold), 1000)
    assert found.value == pytest.approx(math.fsum(gold) / games, rel=1e-15)
    assert found.halfwidth == pytest.approx(1.96 * stats.sem(gold), rel=0.01)


def test_one_player_has_no_turn_order_gap():
    rows = {name: np.ones(50, int) for name in ("turns", "first", "winners", "course")}
    metrics = {arm: {m.name: m for m in fairness_metrics(n)} for arm, n in (("one", 1), ("two", 2))}
    found = measure_chunks([{"one": rows, "two": rows}], metrics, [change("one", "two")])
    assert found.estimate("one", "order-spread") == Estimate(0, 0, 0)
    assert found.contrast(change("one", "two"), "order-spread") == found.estimate("two", "order-spread")


def test_a_paired_effect_agrees_with_scipy_and_beats_an_unpaired_one():
    arms = twin_rows(1, 5000, World(), TWEAK)
    before, after = (arms[arm]["turns"].astype(float) for arm in EFFECT)
    effect = measured(arms).contrast(EFFECT, "turns")
    assert effect.value == pytest.approx((after - before).mean())
    assert (effect.low, effect.high) == pytest.approx(
        tuple(stats.ttest_rel(after, before).confidence_interval()), abs=0.002
    )
    unpaired = stats.ttest_ind(after, before).confidence_interval()
    assert effect.high - effect.low < 0.6 * (unpaired.high - unpaired.low)


def test_figures_agree_with_numpy():
    arms = twin_rows(2, 999, World(), TWEAK)
    rows, found = arms["baseline"], measured(arms).estimates("baseline")
    won = rows["winners"] > 0
    places = (np.log2(rows["winners"][won]).astype(int) + 1 - rows["first"][won]) % 4
    assert found["order-spread"].value == pytest.approx(np.ptp(np.bincount(places)) / won.sum())
    assert found["dead-rate"].value == rows["dead"].sum() / rows["rounds"].sum()
    for name, level in (("turns-median", 0.5), ("turns-p90", 0.9)):
        assert found[name].value == np.quantile(rows["turns"], level, method="inverted_cdf")


def test_sums_stay_exact_beyond_what_a_float_holds():
    rows = World().rows(np.random.default_rng(0), 100)
    rows["slips"] = 2**40 + np.arange(100)
    tally = Tally({"arm": {"slips": METRICS["slips"]}})
    tally.add({"arm": rows})
    assert tally.products("arm", "arm", "slips")[0, 0] == sum((2**40 + k) ** 2 for k in range(100))


def test_arms_that_played_alike_differ_by_exactly_zero_but_prove_nothing_beyond_their_games():
    found = measured(twin_rows(0, 100, World(), World(fires=0)))
    assert found.identical("baseline", "variant")
    assert set(found.effects(EFFECT).values()) == {Estimate(0, 0, 0)}
    assert found.cautious(EFFECT, "stalemate-rate").high > 0.03


def test_a_rate_that_neither_arm_showed_is_not_exactly_zero_if_games_parted():
    found = measured(twin_rows(0, 1000, World(stalemate=0), World(stalemate=0)))
    effect = found.contrast(EFFECT, "stalemate-rate")
    assert -0.005 < effect.low < effect.value == 0 < effect.high < 0.005


def test_a_fair_order_that_the_tweak_hardly_touches_has_a_narrow_effect():
    effect = measured(twin_rows(0, 2000, World(), World(fires=0.01))).contrast(EFFECT, "order-spread")
    assert effect.halfwidth < 0.015


def test_with_no_game_decided_the_gap_is_unknown_and_shares_of_decided_games_are_left_out():
    found = measured(twin_rows(0, 500, World(stalemate=1), World()))
    assert found.estimate("baseline", "order-spread") == Estimate(0, 0, 1)
    assert not found.decided("baseline") and found.decided("variant")
    assert "win-share-order-1" not in found.estimates("baseline") | found.effects(EFFECT)
    assert found.contrast(EFFECT, "order-spread").halfwidth == 1


@pytest.mark.parametrize("games", [1, 2, 3])
def test_a_handful_of_games_gives_wide_intervals_around_their_values(games):
    for seed in range(10):
        figures = everything(measured(twin_rows(seed, games, World(), TWEAK)))
        assert all(each.low <= each.value <= each.high for part in figures for each in part.values())
        assert figures[0]["stalemate-rate"].halfwidth > 0.4
        assert figures[0]["turns"].bounded == (games > 1)


def test_a_pair_that_was_not_tallied_is_refused():
    found = measured(twin_rows(0, 10, World(), TWEAK), contrasts=[])
    with pytest.raises(KeyError):
        found.contrast(change("baseline", "variant"), "turns")


def test_memory_does_not_grow_with_the_games():
    def peak(chunks):
        tracemalloc.start()
        games = (twin_rows(seed, 4096, World(), TWEAK) for seed in range(chunks))
        measure_chunks(games, dict.fromkeys(EFFECT, METRICS), [EFFECT])
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(40) < 1.1 * peak(4)


def test_a_tally_that_goes_on_with_fewer_arms_is_as_if_it_had_only_those():
    arms = twin_rows(0, 3000, World(), TWEAK)
    three = {**arms, "other": arms["variant"]}
    whole = Tally(dict.fromkeys(three, METRICS), [EFFECT, ("baseline", "other")])
    whole.add(part_of(three, 0, 1000))
    fewer = whole.only(arms)
    fewer.add(part_of(arms, 1000, 3000))
    assert everything(Measured(fewer)) == everything(measured(arms))
    assert Measured(whole).effects(EFFECT) == measured(part_of(arms, 0, 1000)).effects(EFFECT)
