import sys

import pytest

from tests.command import refusal
from tests.own_games import match_of, share_won

pytestmark = pytest.mark.usefixtures("scratch")
pytest.importorskip("pyspiel")


def test_returns_are_scores_and_nobody_wins_a_draw():
    rows = match_of("openspiel:tic_tac_toe").play(0, 4000)
    assert (rows["winners"] == 1).mean() == pytest.approx(737 / 1260, abs=0.025)
    assert ((rows["winners"] == 0) == (rows["scores"] == 0).all(axis=1)).all()


def test_parameters_are_options():
    short, usual = (
        match_of("openspiel:pig", set=changes) for changes in ({"winscore": 10, "players": 3}, {})
    )
    assert short.play(0, 20)["scores"].shape == (20, 3)
    assert short.play(0, 20)["turns"].mean() < usual.play(0, 20)["turns"].mean() / 3
    assert usual.transcript(0)["moves"][0]["move"] in ("roll", "stop")


def test_a_search_plays_well_and_redeals_what_is_hidden():
    assert share_won("openspiel:nim", "careful", "random", 10) == 1
    views = [(play := match_of("openspiel:kuhn_poker").deal(n), play.view()) for n in range(40)]
    cards = [(play.game.state.history(), view.state.history()) for play, view in views]
    assert all(real[0] == seen[0] for real, seen in cards) and any(real != seen for real, seen in cards)


@pytest.mark.parametrize("game", ["liars_dice", "negotiation"])
def test_where_a_search_would_cheat_it_is_refused(game):
    assert "cannot play" in refusal(f"--game openspiel:{game} --bots careful")
    match = match_of(f"openspiel:{game}", None)
    assert match.bots[0].name == "random" and "random" in match.setup.warnings[0]
    assert not hasattr(match.deal(0).view(), "state")
    assert match.transcript(3) == match.transcript(3)


def test_a_game_without_turns_or_without_the_extra_is_refused(monkeypatch):
    assert "take turns" in refusal("--game openspiel:goofspiel")
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    assert "fairdeal[openspiel]" in refusal("--game openspiel:hex")
