"""The deal's part in the result, on made-up games in which it is known."""

import numpy as np
import pytest

from analyses.studies.cards.luck import deal_luck


def playings(seed, games, decides, chances=(0.25,) * 4, by_starter=False):
    """In the share `decides` of the deals the result is settled before play."""
    rng = np.random.default_rng(seed)
    first, settled = rng.integers(0, 4, games), rng.random(games) < decides
    fated = first if by_starter else rng.choice(4, games, p=chances)
    return [
        {
            "first": first + 1,
            "winners": 1 << np.where(settled, fated, rng.choice(4, games, p=chances)),
            "course": rng.integers(0, 2**62, games),
        }
        for _ in range(2)
    ]


@pytest.mark.parametrize("chances", [(0.25,) * 4, (0.8, 0.1, 0.05, 0.05)])
def test_the_interval_covers_the_share_whoever_is_the_strongest_player(chances):
    figures = [deal_luck(*playings(seed, 1000, 0.3, chances)).decides for seed in range(400)]
    assert 0.92 <= np.mean([figure.low <= 0.3 <= figure.high for figure in figures]) <= 0.98


@pytest.mark.parametrize(("by_starter", "part"), [(True, 0.4), (False, 0)])
def test_who_starts_is_told_apart_from_the_cards(by_starter, part):
    luck = deal_luck(*playings(0, 10_000, 0.4, by_starter=by_starter))
    # Only the settled deals follow the starter, so two deals share that cause 0.4 × 0.4 of the time.
    assert luck.starter == pytest.approx(part**2, abs=0.015)


def test_players_without_whims_are_shown_as_such():
    games, _ = playings(0, 500, 0)
    luck = deal_luck(games, games)
    assert (luck.decides.value, luck.same_moves.value, luck.example) == (1, 1, None)


def test_nothing_is_claimed_where_every_game_has_one_result():
    assert deal_luck(*playings(0, 500, 0, (1, 0, 0, 0))).decides is None
