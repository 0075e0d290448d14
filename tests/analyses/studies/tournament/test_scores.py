import numpy as np
import pytest

from analyses.studies.tournament.entrants import Seating
from analyses.studies.tournament.field import standings
from analyses.studies.tournament.scores import Scores

TABLES = {"a,b": Seating(("a", "b"), None, 1), "b,a": Seating(("b", "a"), None, 1)}


def scored(tables, *winners):
    """`winners` holds, for each line-up, each deal's winning seats as bits."""
    scores = Scores(tables)
    ones = np.ones(len(winners[0]), np.int64)
    rows = [{"winners": np.array(bits), "turns": ones, "first": ones, "course": ones} for bits in winners]
    scores.add(dict(zip(tables, rows, strict=True)))
    return scores


def test_shares_count_ties_and_leave_out_games_that_nobody_won():
    scores = scored(TABLES, [1, 1, 3, 0], [2, 1, 2, 0])
    assert scores.share("a").value == scores.against("a", "b").value == pytest.approx(4.5 / 6)
    assert scores.rate("a").value == pytest.approx(4.5 / 8)


def test_playing_a_deal_again_does_not_narrow_the_interval():
    won = np.random.default_rng(0).random(400) < 0.6
    once = scored({"a,b": TABLES["a,b"]}, 2 - won).share("a")
    twice = scored(TABLES, 2 - won, 1 + won).share("a")
    assert twice.halfwidth == pytest.approx(once.halfwidth)
    assert once.halfwidth == pytest.approx(1.96 * np.sqrt(0.24 / 400), rel=0.05)


def test_the_luck_of_the_cards_cancels_over_the_seats():
    better_hand = np.random.default_rng(0).integers(1, 3, 400)
    upsets = np.arange(400) < 40
    share = scored(TABLES, better_hand, np.where(upsets, 3 - better_hand, better_hand)).share("a")
    assert share.low < 0.5 < share.high and share.halfwidth < 0.02  # 800 separate games would give 0.035


def test_the_interval_covers_the_true_share_though_a_deals_games_go_together():
    rng, covered = np.random.default_rng(1), 0
    for _ in range(400):
        suits_a = rng.choice([0.25, 0.95], 150)
        share = scored(TABLES, 2 - (rng.random(150) < suits_a), 1 + (rng.random(150) < suits_a)).share("a")
        covered += share.low <= 0.6 <= share.high
    assert 0.925 <= covered / 400 <= 0.985


def test_nobody_is_ranked_if_no_game_was_won():
    assert [(one.share, one.side) for one in standings(scored(TABLES, [0] * 9, [0] * 9), 2)] == [
        (None, 0)
    ] * 2
