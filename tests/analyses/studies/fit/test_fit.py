import json
from pathlib import Path

import numpy as np
import pytest

import fairdeal
from analyses.config.reading import read_experiment
from analyses.studies.fit.decisions import decisions_of
from analyses.studies.fit.fitting import Fitter
from analyses.studies.fit.likelihood import Perception
from analyses.studies.fit.playtests import Playtest
from tests.command import refusal, save, summary
from tests.files import SAMPLES

STRANGER = """
    based-on = "casual"
    vocabulary = "age6"
    attention = 2
    edit-limit = 2
    overlooks = 0.3
    [weights]
    growth = -5
    opening = -15
"""


def write_games(path, options, games, **more):
    match = read_experiment(None, {**options, "seed": 3}).match()
    lines = [json.dumps(match.transcript(number) | more) for number in range(games)]
    return save(path, "\n".join(lines))


@pytest.fixture(scope="module", autouse=True)
def few_refits():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("analyses.studies.fit.study._REFITS", 2)
        yield


@pytest.fixture(scope="module")
def stranger(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stranger")
    bot = save(folder / "stranger.toml", STRANGER)
    games = write_games(folder / "games.jsonl", {"bots": bot}, 25)
    return bot, fairdeal.fit(games, games=1500, jobs=1, no_report=True, out=folder / "run"), folder


def test_the_fitted_table_plays_like_a_bot_that_it_never_saw(stranger):
    bot, run, folder = stranger
    true, fitted = (
        fairdeal.simulate(bots=each, games=1500, no_styles=True, jobs=1).summary["arms"][0]["metrics"]
        for each in (bot, folder / "run" / "fitted.toml")
    )
    assert fitted == run.summary["arms"][1]["metrics"]
    assert fitted["turns"]["value"] == pytest.approx(true["turns"]["value"], rel=0.15)
    assert fitted["win-rate-order-1"]["value"] == pytest.approx(true["win-rate-order-1"]["value"], abs=0.05)
    assert run.summary["arms"][0]["metrics"]["turns"]["value"] < 0.7 * true["turns"]["value"]


def test_limits_are_found_and_overlooked_moves_are_evidence(stranger):
    found = stranger[1].summary["fit"]
    assert (found["bot"]["vocabulary"], found["bot"]["edit-limit"]) == ("age6", 2)
    assert found["overlooked"] and 0.15 <= found["bot"]["overlooks"] <= 0.5
    assert found["held-out"]["fitted"] > found["held-out"]["usual"] > found["held-out"]["random"]


def test_one_short_game_gives_no_limits_and_a_bot_that_finishes(scratch):
    found = summary(f"fit {SAMPLES / 'one-short-game.jsonl'} --set picture-bonus,matching-bonus")
    assert not found["fit"]["bot"].keys() & {"word-limit", "edit-limit"}
    assert found["arms"][1]["metrics"]["stalemate-rate"]["value"] < 0.5


def fitter_of(match, games):
    playtests = [Playtest("", 1, game, range(4)) for game in games]
    return Fitter(decisions_of(playtests, match, match.bots[0]), match.bots[0])


def test_no_limit_bars_a_move_that_was_shown(monkeypatch):
    monkeypatch.setattr("analyses.studies.fit.fitting._EVIDENCE", -np.inf)  # every limit is kept
    monkeypatch.setattr("analyses.studies.fit.decisions._MOST_ROWS", 0)  # and one game teaches tastes
    match = read_experiment(None, {"bots": "casual"}).match()
    games = [match.transcript(number) for number in range(4)]
    moves = [move for game in games for move in game["moves"] if "word" in move]
    fitter = fitter_of(match, games)
    limits = fitter.best(np.ones(len(fitter.decisions.game))).sight.limits
    assert limits["word-limit"] == max(len(move["word"]) for move in moves)
    assert limits["edit-limit"] == max(len(move["cards"]) for move in moves if move["kind"] == "edit")


class Doors:
    """Both pick a door, and then the game is over."""

    def __init__(self, rules, rng):
        self.picked, self.player, self.winners = [], 0, None

    def moves(self):
        return [0, 1, 2]

    def play(self, move, rng):
        self.picked.append(move)
        self.player, self.winners = 1, [0] if self.player else None

    def features(self, move):
        return {"door": move}

    def measure(self):
        return {"door": self.picked[0], "same": self.picked[0] == self.picked[1]}


def test_players_of_an_own_game_who_waver_give_a_bot_that_wavers(scratch):
    save("waverer.toml", "[weights]\ndoor = 1\nwhim = 8")
    games = write_games("games.jsonl", {"game": Doors, "bots": "waverer.toml"}, 200)
    run = fairdeal.fit(games, game=Doors, bots="waverer.toml", games=600, jobs=1)
    true, fitted = (arm["metrics"] for arm in run.summary["arms"])
    assert fitted["same"]["value"] == pytest.approx(true["same"]["value"], abs=0.1)
    assert fitted["door"]["value"] == pytest.approx(true["door"]["value"], abs=0.15)


def test_the_report_is_made_again_without_fitting(stranger, monkeypatch, quick_charts):
    monkeypatch.delattr(Fitter, "best")
    assert fairdeal.resume(stranger[2] / "run").summary == stranger[1].summary
    assert "not yet on people" in (stranger[2] / "run" / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", ["spelled-out", "alphabeetles"])
def test_the_slope_is_that_of_the_likelihood(game):
    match = read_experiment(None, {"game": game, "bots": "eight-year-old"}).match()
    fitter = fitter_of(match, map(match.transcript, range(2)))
    likelihood, counted = fitter.likelihood(Perception(2, 0.2)), np.ones(len(fitter.decisions.game))
    at = np.random.default_rng(0).normal(0, 0.3, len(fitter.space.steps))
    rises = [
        likelihood.log_and_slope(at + nudge, counted)[0] - likelihood.log_and_slope(at - nudge, counted)[0]
        for nudge in 0.002 * np.eye(len(at))
    ]
    assert likelihood.log_and_slope(at, counted)[1] == pytest.approx(
        np.divide(rises, 0.004), rel=0.02, abs=0.3
    )


def test_few_games_are_called_too_few_and_only_people_teach(scratch):
    write_games("games.jsonl", {"game": "alphabeetles", "bots": "casual,random"}, 2, people=[1])
    found = summary("fit games.jsonl --game alphabeetles --players 2")
    assert found["fit"]["too-few-games"] and found["answer"][0].startswith("Too few games")
    own_moves = Path("games.jsonl").read_text().count('"seat": 1')
    assert 0 < found["fit"]["decisions"] < own_moves


def test_bad_games_are_refused_with_their_line_and_move(scratch):
    lines = write_games("games.jsonl", {}, 2).read_text().splitlines()
    spoilt = json.loads(lines[1])
    spoilt["moves"][2]["word"] = "qqq"
    save("games.jsonl", f"{lines[0]}\n\n{json.dumps(spoilt)}")
    assert "On line 3 of games.jsonl, move 3," in refusal("fit games.jsonl")
    assert "not for 3 players" in refusal("fit games.jsonl --players 3")
    assert "not a transcript of AlphaBeetles" in refusal("fit games.jsonl --game alphabeetles")
    save("games.jsonl", f"{lines[0]}\n[1, 2]")
    assert "Line 2 of games.jsonl is not a transcript" in refusal("fit games.jsonl")
    save("games.jsonl", "")
    assert "games.jsonl" in refusal("fit games.jsonl")
