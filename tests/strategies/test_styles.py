from dataclasses import replace

import pytest

from simulator.games import GAME_FOLDERS
from strategies.registry import find_bot
from strategies.styles import in_style, styles_of
from tests.command import summary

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
    mixed = summary(f"--game {game} --table mixed --players 3")
    assert mixed["arms"] == summary(f"--game {game} --bots {seats}")["arms"]
