"""The options that say how a designer's files are to be read, and what is said when two options clash."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import fairdeal
from analyses.config.advice import warnings_about
from analyses.config.reading import read_experiment
from tests.command import refusal, save, simulate, summary
from tests.files import SAMPLES

pytestmark = pytest.mark.usefixtures("scratch")

QUICK = {"games": 20, "jobs": 1, "no_styles": True}
FEW = "--games 20 --jobs 1 --no-report --no-styles"


def words_made(path):
    games = map(json.loads, Path(path).read_text("utf-8").splitlines())
    return {move["word"] for game in games for move in game["moves"] if move.get("word")}


def test_a_named_encoding_is_kept_by_the_folder_and_the_command():
    Path("deck.csv").write_bytes("letter,count\nк,8\nо,8\nт,8\n".encode("cp866"))
    Path("words.txt").write_bytes("кот\nток\n".encode("utf-8-sig"))
    outcome = simulate(f"{FEW} --deck deck.csv --words words.txt --encoding cp866 --out run")
    assert "deck.csv was read as cp866, which gives к, о and т" in outcome.err
    assert simulate("resume run --games 30 --jobs 1 --no-report --transcripts t.jsonl").status == 0
    assert words_made("t.jsonl") == {"кот", "ток"}
    assert "--encoding cp866" in fairdeal.load("run").command


@pytest.mark.parametrize("name", ["klingon", "base64"])
def test_an_unknown_encoding(name):
    assert "cp1251 (Cyrillic)" in refusal(f"--encoding {name}")


def test_folded_accents_reach_words_bans_pictures_and_themes():
    shutil.copy(SAMPLES / "words-with-accents.txt", "words.txt")
    save("deck.csv", "letter,picture,count\ne,école,16\nc,,6\no,,6\nl,,6\nt,,6\nh,,6\n")
    save("ban.txt", "thé\n")
    save("theme.txt", "École\n")
    run = fairdeal.simulate(
        **QUICK,
        deck="deck.csv",
        words="words.txt",
        ban="ban.txt",
        fold_accents=True,
        house_rules={"school": {"when": {"word-in": Path("theme.txt")}, "then": {"discard": 1}}},
        set=["picture-bonus", "school"],
        transcripts="t.jsonl",
    )
    assert "ecole" in words_made("t.jsonl") and "the" not in words_made("t.jsonl")
    metrics = run.summary["arms"][0]["metrics"]
    assert metrics["fired-rate-school"]["value"] > 0
    assert run.result.experiment.match().setup.deck.cards[0].picture == "ecole"
    assert "--fold-accents" in run.command


def test_a_folder_keeps_the_affix_file():
    for suffix in (".dic", ".aff"):
        shutil.copy(SAMPLES / f"words-flagged{suffix}", f"words{suffix}")
    assert simulate(f"{FEW} --words words.dic --out run").status == 0
    Path("words.aff").unlink()
    assert simulate("resume run --games 60 --jobs 1 --no-report --transcripts t.jsonl").status == 0
    assert words_made("t.jsonl") == {"cat", "act"}


def test_bots_that_override_a_configs_players_say_so():
    save("three.toml", "players = 3")
    said = simulate(f"{FEW} --config three.toml --bots greedy,random").err
    assert "--bots names 2 players, and so overrides players = 3 in three.toml" in said


@pytest.mark.parametrize(
    ("bots", "said"), [("greedy,greedy", "was entered once"), ("greedy,greedy,random", "is ranked once")]
)
def test_a_repeated_entrant_is_pointed_out(bots, said):
    (warning,) = warnings_about(read_experiment("tournament", {"bots": bots}))
    assert "greedy is named 2 times" in warning and said in warning


def test_a_data_frame_plays_as_its_file_does():
    frame = pd.DataFrame(
        {"Letter": list("catsé"), "Picture": ["cat", *[None] * 4], "Qty": [9, 9, 9, 9, None]}
    )
    frame.to_csv("mine.csv", index=False)
    from_file = summary("--deck mine.csv --no-styles", games=20)["arms"]
    assert fairdeal.simulate(**QUICK, deck=frame, out="run", no_report=True).summary["arms"] == from_file
    assert fairdeal.load("run").summary["arms"] == from_file
    run = fairdeal.simulate(**QUICK, deck=frame.set_index("Letter"), rule={"deck": frame[:4]})
    assert run.summary["arms"][0] == from_file[0] and run.summary["arms"][1]["name"] == "deck=deck-2.csv"


def test_house_rules_as_a_dictionary_play_as_those_of_a_config():
    save("mine.toml", '[house-rules.long]\nwhen = { word-length = ">=4" }\nthen = { discard = 1 }')
    rules = {"long": {"when": {"word-length": ">=4"}, "then": {"discard": 1}}}
    run = fairdeal.simulate(**QUICK, house_rules=rules, rule="long", out="run", no_report=True)
    assert run.summary["arms"] == summary("--config mine.toml --rule long --no-styles", games=20)["arms"]
    assert fairdeal.load("run").summary["arms"] == run.summary["arms"]
    assert str(fairdeal.replay(number=1, house_rules=rules, rule="long"))
    with pytest.raises(fairdeal.BadInput, match="dictionary"):
        fairdeal.simulate(house_rules=["long"])
