"""Made-up learners whose truth is known."""

import numpy as np

from analyses.evaluation.measure import change, measure_chunks
from simulator.metrics import LEARNER, fairness_metrics, length_metrics

METRICS = {one.name: one for one in (*length_metrics(), *fairness_metrics(2)) if one.primary}
GAMES, LEARNERS = 400, 4


def arm(rng, length=35.0, spread=3.0, first_wins=None):
    whose = np.arange(GAMES) % LEARNERS
    first_wins = np.full(LEARNERS, 0.5) if first_wins is None else np.array(first_wins)
    return {
        "turns": rng.normal(rng.normal(length, spread, LEARNERS)[whose], 4).round().astype(int),
        "winners": np.where(rng.random(GAMES) < first_wins[whose], 1, 2),
        "first": np.ones(GAMES, int),
        "ending": np.ones(GAMES, int),
        "course": rng.integers(2**40, size=GAMES),
        LEARNER: whose + 1,
    }


def measured(old, new):
    metrics = {name: METRICS[name] for name in ("order-spread",)} | {"turns": length_metrics()[0]}
    return measure_chunks(
        [{"old": old, "new": new}], dict.fromkeys(("old", "new"), metrics), [change("old", "new")]
    )


def test_the_luck_of_learning_is_seldom_called_an_effect():
    rng, pooled, alone, by_games, covered = np.random.default_rng(0), 0, 0, 0, 0
    for _ in range(200):
        found = measured(old := arm(rng), new := arm(rng))
        pooled += bool(found.contrast(change("old", "new"), "turns").sign)
        alone += any(found.of_learner(k).contrast(change("old", "new"), "turns").sign for k in (1, 2, 3, 4))
        covered += found.estimate("old", "turns").low <= 35 <= found.estimate("old", "turns").high
        del old[LEARNER], new[LEARNER]
        by_games += bool(measured(old, new).contrast(change("old", "new"), "turns").sign)
    assert alone <= pooled <= 14 and covered >= 184 and by_games > 120


def test_a_real_effect_is_still_found_and_more_games_are_not_asked_for():
    rng = np.random.default_rng(1)
    found = measured(arm(rng), arm(rng, length=50))
    assert found.contrast(change("old", "new"), "turns").sign == 1
    assert found.wants_learners(change("old", "new"), "turns")


def test_learners_that_favour_opposite_seats_do_not_prove_the_order_fair():
    rng = np.random.default_rng(2)
    found = measured(arm(rng, first_wins=[0.9, 0.1, 0.9, 0.1]), arm(rng))
    assert found.estimate("old", "order-spread").high > 0.8 > 0.3 > found.estimate("new", "order-spread").high
