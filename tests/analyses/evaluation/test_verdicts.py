import numpy as np
import pytest

from analyses.evaluation.figures import corrected_effects
from analyses.evaluation.measure import change
from analyses.evaluation.verdicts import (
    CANNOT_TELL,
    FLIPS,
    HOLDS,
    MATTERS,
    NO_EFFECT,
    UNSURE,
    Verdict,
    agreement,
    judge,
    judge_order,
    overall,
)
from analyses.statistics.estimate import Estimate
from tests.analyses.synthetic import EFFECT, METRICS, World, measured, twin_rows

UNFAIR = World(wins=(0.4, 0.27, 0.19, 0.14))
PRIMARY = [name for name, metric in METRICS.items() if metric.primary]


def verdicts(tweak, games):
    found = measured(twin_rows(0, games, World(), tweak), PRIMARY)
    return {verdict.topic: verdict for verdict in judge(found, EFFECT)}


@pytest.mark.parametrize(
    ("tweak", "topic", "direction"),
    [(World(pace=0.25), "length", -1), (World(stalemate=0.2), "finishing", 1), (UNFAIR, "fairness", 1)],
)
def test_a_large_change_matters_on_its_own_topic_only(tweak, topic, direction):
    found = verdicts(tweak, 30_000)
    assert overall(list(found.values())) == MATTERS
    assert (found[topic].label, found.pop(topic).direction) == (MATTERS, direction)
    assert {verdict.label for verdict in found.values()} == {NO_EFFECT}


def test_a_sure_but_small_change_is_not_noticeable():
    length = verdicts(World(pace=0.205), 50_000)["length"]
    assert (length.label, length.direction) == (NO_EFFECT, -1)
    assert length.threshold == pytest.approx(0.05 * 25, rel=0.01)


def test_few_games_say_so_even_if_none_of_them_differed():
    for tweak in (World(pace=0.21), World(fires=0)):
        assert overall(list(verdicts(tweak, 20).values())) == UNSURE


def test_a_change_as_large_as_the_threshold_is_sure_in_direction_and_borderline_in_size():
    length = verdicts(World(pace=0.2 / 0.95), 50_000)["length"]
    assert (length.label, length.direction, length.borderline) == (UNSURE, -1, True)


@pytest.mark.parametrize(
    ("world", "games", "label"),
    [
        (UNFAIR, 2000, MATTERS),
        (World(), 20_000, NO_EFFECT),
        (World(), 50, UNSURE),
        (World(stalemate=1), 9000, UNSURE),
    ],
)
def test_the_turn_order_of_one_arm(world, games, label):
    assert judge_order(measured(twin_rows(0, games, world, world), PRIMARY), "baseline").label == label


@pytest.mark.parametrize(("arms", "seeds"), [(2, 300), (8, 100)])
def test_arms_that_differ_only_by_luck_raise_a_flag_in_at_most_one_study_in_twenty(arms, seeds):
    names = [
        *PRIMARY,
        "first-mover-edge",
        "win-rate-seat-1",
        "win-rate-order-2",
        "dead-rate",
        "slips",
        "round-swing",
    ]
    contrasts = [change("0", str(arm)) for arm in range(1, arms)]
    flags = {"primary": 0, "other": 0, "direction": 0, "matters": 0}
    uncorrected = 0
    for seed in range(seeds):
        rng = np.random.default_rng(seed)
        found = measured({str(arm): UNFAIR.rows(rng, 400) for arm in range(arms)}, names, contrasts)
        effects = [pair for each in contrasts for pair in corrected_effects(found, each, arms - 1).items()]
        judged = [verdict for each in contrasts for verdict in judge(found, each, arms - 1)]
        flags["primary"] += any(effect.clear for name, effect in effects if name in PRIMARY)
        flags["other"] += any(effect.clear for name, effect in effects if name not in PRIMARY)
        flags["direction"] += any(verdict.direction for verdict in judged)
        flags["matters"] += overall(judged) == MATTERS
        uncorrected += any(effect.sign for _, effect in effects)
    chance = 2 * np.sqrt(0.05 * 0.95 / seeds)
    assert max(flags.values()) / seeds <= 0.05 + chance
    assert uncorrected / seeds > 0.2


def length(low, high, topic="length"):
    """A verdict with a threshold of 1."""
    effect = Estimate((low + high) / 2, low, high)
    label = MATTERS if low >= 1 or high <= -1 else NO_EFFECT if low > -1 and high < 1 else UNSURE
    return Verdict(topic, "turns", label, effect, 1, effect.sign)


@pytest.mark.parametrize(
    ("main", "other", "expected"),
    [
        ((2, 3), (1.5, 9), HOLDS),
        ((2, 3), (0.5, 3), CANNOT_TELL),
        ((2, 3), (-0.5, 0.5), FLIPS),
        ((2, 3), (-3, -2), FLIPS),
        ((-3, -2), (-0.5, 4), FLIPS),
        ((-0.1, 0.1), (0.2, 0.9), HOLDS),
        ((-0.1, 0.1), (-2, 2), CANNOT_TELL),
        ((-0.1, 0.1), (-3, -2), FLIPS),
        ((-2, 2), (2, 3), CANNOT_TELL),
        ((0.5, 2), (2, 3), CANNOT_TELL),
        ((0.5, 2), (-3, -2), FLIPS),
    ],
)
def test_whether_a_verdict_holds_elsewhere(main, other, expected):
    assert agreement([length(*main)], [length(*other)]) == expected


def test_a_verdict_that_matters_holds_if_its_own_topic_does_and_no_other_flips():
    main = [length(2, 3), length(-0.1, 0.1, "fairness")]
    assert agreement(main, [length(2, 4), length(-2, 2, "fairness")]) == HOLDS
    assert agreement(main, [length(2, 4), length(2, 3, "fairness")]) == FLIPS
