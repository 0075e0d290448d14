"""Each rung of the ladder beats a table of the rung below, from every seat of the same deals."""

from dataclasses import replace

import numpy as np
import pytest

from simulator.metrics import WHOLE_WIN, seat_wins
from strategies.registry import find_bot
from tests.support import make, seated

SEATS = range(4)


def share_won(bot, others, deals, **rules):
    """The low end of its 95% interval."""
    setup = make("alphabeetles", **rules)
    wins = [
        seat_wins(seated(setup, [bot if each == seat else others for each in SEATS]).play(0, deals), seat)
        for seat in SEATS
    ]
    by_deal = np.mean(wins, axis=0) / WHOLE_WIN
    return by_deal.mean() - 1.96 * by_deal.std(ddof=1) / np.sqrt(deals)


@pytest.mark.parametrize(
    ("bot", "others", "least"),
    [("careful", "random", 0.6), ("casual", "random", 0.5), ("careful", "casual", 0.28)],
)
def test_the_ladder(bot, others, least):
    assert share_won(bot, others, 1000) > least


@pytest.mark.parametrize("rules", [{"hands": "redeal"}, {"rounds": 1}, {"swap_sight": "blind"}])
def test_careful_is_strong_under_other_readings(rules):
    assert share_won("careful", "random", 500, **rules) > 0.35


def test_the_planner_beats_careful_even_on_a_small_budget():
    assert share_won(replace(find_bot("alphabeetles", "planner"), playouts=100), "careful", 100) > 0.25


@pytest.mark.parametrize(
    ("persona", "younger"),
    [("six-year-old", "random"), ("eight-year-old", "six-year-old"), ("ten-year-old", "eight-year-old")],
)
def test_children_improve_with_age_even_on_the_same_words(persona, younger):
    assert share_won(persona, younger, 1500) > 0.25
