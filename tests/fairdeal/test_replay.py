import json
from pathlib import Path
from statistics import mean

import pytest

from analyses.results import transcripts
from tests.command import refusal, save, simulate, summary

pytestmark = pytest.mark.usefixtures("scratch", "two_styles")

RUNS = ["--seed 2 --rule picture-bonus", "--game alphabeetles --players 3 --rule hands=redeal"]


def played(line, games=12):
    found = summary(f"{line} --transcripts games.jsonl --overwrite", games)
    return found, [json.loads(text) for text in Path("games.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("line", RUNS)
def test_transcripts_are_the_last_arms_games_in_order(line):
    found, games = played(line)
    assert [game["number"] for game in games] == list(range(12))
    shares = [(1 in game["winners"]) / max(len(game["winners"]), 1) for game in games]
    assert found["arms"][-1]["metrics"]["win-rate-seat-1"]["value"] == pytest.approx(mean(shares))


def test_a_spelled_out_transcript():
    found, games = played(RUNS[0])
    assert mean(len(game["moves"]) for game in games) == pytest.approx(
        found["arms"][1]["metrics"]["turns"]["value"]
    )
    assert games[0].keys() >= {"number", "hands", "first", "ending", "winners", "moves"}
    opening = games[0]["moves"][0]
    assert (opening["kind"], opening["added"]) == ("lay", [])
    assert opening["seat"] == opening["zone"] == games[0]["first"]
    cards = simulate("deck --json").json["cards"]
    assert "".join(cards[card]["letter"] for card in opening["cards"]) == opening["word"]


def test_an_alphabeetles_transcript():
    found, games = played(RUNS[1])
    rounds = [one for game in games for one in game["rounds"]]
    assert games[0].keys() >= {"number", "scores", "winners", "rounds"}
    assert rounds[0].keys() >= {
        "capital",
        "hands",
        "deck",
        "first",
        "ending",
        "word",
        "winner",
        "points",
        "moves",
    }
    points = found["arms"][1]["metrics"]["round-points"]["value"]
    assert mean(one["points"] for one in rounds) == pytest.approx(points)


def test_workers_write_the_same_transcripts(monkeypatch):
    monkeypatch.setattr(transcripts, "_MOST_IN_A_TASK", 1)
    assert played("--jobs 2", games=25)[1] == played("--jobs 1", games=25)[1]


def test_transcripts_may_go_in_the_runs_own_folder():
    summary("--out run --transcripts run/games.jsonl", games=3)
    assert len(Path("run/games.jsonl").read_text().splitlines()) == 3


@pytest.mark.parametrize("line", RUNS)
def test_a_replay_is_the_same_game_from_options_or_from_the_folder(line):
    _, games = played(f"{line} --out run")
    assert simulate(f"replay --number 7 {line} --json").json == games[7]
    assert simulate("replay run --number 7 --json").json == games[7]
    assert simulate("replay run --number 7").out == simulate(f"replay --number 7 {line}").out


def test_a_replay_takes_a_runs_whole_command_line():
    line = "--rule picture-bonus --games 50 --jobs 2 --no-report --precision turns=1 --title Mine"
    assert simulate(f"replay --number 1 {line}").out == simulate("replay --number 1 --rule picture-bonus").out


def test_a_replay_tells_every_move():
    game, told = simulate("replay --number 3 --json").json, simulate("replay --number 3").out
    lines = [line for line in told.lower().splitlines() if line[:4].strip().isdigit()]
    assert len(lines) == len(game["moves"])
    assert all(move.get("word", "pass") in line for move, line in zip(game["moves"], lines, strict=True))


def test_the_baseline_can_be_replayed_too():
    summary("--rule must-keep=0 --out run")
    baseline = simulate("replay run --number 0 --arm baseline --json").json
    assert baseline == simulate("replay --number 0 --json").json
    assert baseline["hands"] == simulate("replay run --number 0 --json").json["hands"]


def test_a_folder_replays_with_its_own_copy_of_a_file():
    deck = save("deck.csv", "letter,count\na,9\nt,9\ne,9\nr,9\n")
    _, games = played("--deck deck.csv --out run")
    deck.unlink()
    assert simulate("replay run --number 2 --json").json == games[2]


def test_a_game_that_the_folder_does_not_hold_is_refused():
    summary("--out run", games=5)
    assert "from 0 to 4" in refusal("replay run --number 5")
    assert "Did you mean 'baseline'?" in refusal("replay run --number 0 --arm basline")
    assert "Leave out --seed" in refusal("replay run --number 0 --seed 3")
