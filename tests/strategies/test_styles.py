from dataclasses import replace

import numpy as np
import pytest

from simulator.games import GAME_FOLDERS
from simulator.metrics import WHOLE_WIN, order_wins, seat_wins
from strategies.registry import find_bot
from strategies.styles import in_style, styles_of
from tests.command import summary
from tests.support import make, seated

pytestmark = pytest.mark.usefixtures("scratch")


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_a_style_is_casual_with_other_weights(game):
    casual = find_bot(game, "casual")
    for style in styles_of(game):
        assert style.habit and style.bot.weights != casual.weights
        assert in_style(casual, style) == replace(find_bot(game, style.name), source=None)


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_a_seat_keeps_all_but_its_tastes(game):
    style, child = styles_of(game)[0], find_bot(game, "six-year-old")
    styled = in_style(child, style)
    tastes = {key: getattr(child, key) for key in ("name", "description", "weights", "source")}
    assert replace(styled, **tastes) == child
    assert styled.weights.get("whim") == child.weights.get("whim")
    assert {**styled.weights, "whim": 0} == {**style.bot.weights, "whim": 0}
    assert in_style(find_bot(game, "planner"), style).playouts == 0
    assert in_style(find_bot(game, "random"), style) == style.bot


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_a_mixed_table_seats_different_styles(game):
    seats = ",".join(style.name for style in styles_of(game)[:3])
    mixed = summary(f"--game {game} --table mixed --players 3 --no-styles")
    assert mixed["arms"] == summary(f"--game {game} --bots {seats} --no-styles")["arms"]


def won_against_casual(setup, bot, games):
    """From seat 1 and seat 3, since AlphaBeetles' starter is fixed."""
    casual, shares = find_bot(setup.game_name, "casual"), []
    for seat in (0, 2):
        rows = seated(setup, [bot if at == seat else casual for at in range(4)], seed=seat).play(
            0, games // 2
        )
        shares.append(seat_wins(rows, seat).mean() / WHOLE_WIN)
    return np.mean(shares)


def length_and_first_mover(setup, bot, games=1200):
    rows = seated(setup, bot).play(0, games)
    return rows["turns"].mean(), order_wins(rows, 0, 4).mean() / WHOLE_WIN


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_there_are_six_styles_and_each_is_competent(game):
    setup = make(game, words="age10")
    shares = {style.name: won_against_casual(setup, style.bot, 3000) for style in styles_of(game)}
    assert len(shares) >= 6 and min(shares.values()) >= 0.2, shares


def test_spelled_outs_styles_span_competent_bots_that_no_search_saw():
    setup, casual = make(words="age10"), find_bot("spelled-out", "casual")
    spans = np.array([length_and_first_mover(setup, style.bot) for style in styles_of("spelled-out")])
    least, most = spans.min(axis=0), spans.max(axis=0)
    assert all(least < (20, 0.12)) and all(most > (45, 0.37))

    chance, tastes = np.random.default_rng(1), ("hard-letters", "vowel-gap", "growth", "opening", "own-zone")
    changes = [{"growth": -14}, {"growth": -6}, {"opening": -25}]
    changes += [{name: casual.weights[name] + chance.normal(0, 4) for name in tastes} for _ in range(8)]
    strangers = [replace(casual, weights={**casual.weights, **change}) for change in changes]
    competent = [bot for bot in strangers if won_against_casual(setup, bot, 600) >= 0.2]
    assert len(competent) >= 6
    luck = np.array([1, 0.03])
    for bot in competent:
        found = length_and_first_mover(setup, bot, 600)
        assert all(least - luck < found) and all(found < most + luck), bot.weights


def test_alphabeetles_styles_do_not_sit_on_their_wilds():
    setup = make("alphabeetles", words="age10")
    for style in styles_of("alphabeetles"):
        stalled, games = setup.metrics()["stall-rate"].terms(seated(setup, style.bot).play(0, 400))
        assert np.mean(stalled / games) < 0.1, style.name
