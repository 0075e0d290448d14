import sys

import pytest

from tests.command import refusal, simulate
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
    assert "cannot play" in refusal(f"--game openspiel:{game} --bots planner")
    match = match_of(f"openspiel:{game}", None)
    assert match.bots[0].name == "casual" and match.taught[0].learnt.competence.against_search is None
    assert not hasattr(match.deal(0).view(), "state")
    assert match.transcript(3) == match.transcript(3)


@pytest.mark.parametrize("game", ["goofspiel", "matrix_rps", "oshi_zumo"])
def test_players_choose_at_once(game):
    match = match_of(f"openspiel:{game}")
    told = match.transcript(0)
    assert [entry["seat"] for entry in told["moves"]] == [1, 2] * int(match.play(0, 1)["turns"][0])
    assert match.setup.sight.nobody_first


def test_rock_paper_scissors_is_even():
    winners = match_of("openspiel:matrix_rps").play(0, 3000)["winners"]
    assert [(winners == each).mean() for each in range(3)] == pytest.approx([1 / 3] * 3, abs=0.03)


def test_hearts_is_played_though_its_redeal_leaves_no_move():
    assert simulate("--game openspiel:hearts --bots random --games 5 --jobs 1 --no-report").status == 0


def test_a_setting_that_equals_the_usual_value_is_kept():
    boards = ({"board_size": 3, "num_cols": 11}, {"board_size": 3})
    assert [len(match_of("openspiel:hex", set=board).deal(0).moves()) for board in boards] == [33, 9]


@pytest.mark.parametrize(
    "line",
    [
        "connect_four --set rows=0",
        "universal_poker --players 3",
        "hanabi --set colors=6",
        "oh_hell --set num_tricks_fixed=20",
    ],
)
def test_a_setting_that_it_cannot_play_is_refused(line):
    message = refusal(f"--game openspiel:{line}")
    assert "OpenSpiel cannot play" in message and "Traceback" not in message


def test_a_setting_that_would_let_bots_peek_is_refused():
    assert "would peek" in refusal("--game openspiel:goofspiel --set imp_info=on")


def test_hanabis_defaults_are_those_that_it_plays():
    match = match_of("openspiel:hanabi")
    rules, told = match.setup.rules, str(match.deal(0).game.state)
    assert f"Life tokens: {rules['max_life_tokens']}\nInfo tokens: {rules['max_information_tokens']}" in told
    assert (rules["colors"], rules["ranks"], rules["hand_size"]) == (5, 5, "auto")


def test_its_games_in_python_are_played():
    assert match_of("openspiel:python_tic_tac_toe").transcript(0)["ending"] in ("win", "stalemate")
    assert not hasattr(match_of("openspiel:python_hangman").deal(0).view(), "state")


def test_a_game_without_a_table_or_without_the_extra_is_refused(monkeypatch):
    assert "crowd" in refusal("--game openspiel:mfg_garnet")
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    assert "fairdeal[openspiel]" in refusal("--game openspiel:havannah")
