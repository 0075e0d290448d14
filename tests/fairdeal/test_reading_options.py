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
from tests.files import SAMPLES, workbook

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


def turkish(deck, words):
    Path("deck.csv").write_text("letter,count\n" + "".join(f"{letter},4\n" for letter in "dağışk"), deck)
    Path("words.txt").write_text("dağ\nkış\naşk\n", words)
    return f"{FEW} --players 2 --deck deck.csv --words words.txt"


@pytest.mark.parametrize(
    ("deck", "words", "file", "more"),
    [
        ("cp1254", "utf-8", "deck.csv", ""),
        ("cp1254", "utf-8", "deck.csv", "--fold-accents"),
        ("utf-8", "cp1254", "words.txt", ""),
    ],
)
def test_a_guess_that_sets_deck_and_words_at_odds_is_refused(deck, words, file, more, monkeypatch):
    monkeypatch.setattr(
        "simulator.sheets.encodings._guess", lambda data: "cp1252" if b"\xf0" in data else "utf-8"
    )
    said = refusal(f"{turkish(deck, words)} {more}")
    assert f"{file} was read as cp1252" in said and f"--encoding {file}=" in said


def test_one_files_encoding_is_kept_by_the_folder_and_the_command():
    simulate(f"{turkish('cp1254', 'utf-8')} --encoding deck.csv=cp1254 --out run")
    assert "--encoding deck.csv=cp1254" in fairdeal.load("run").command
    Path("deck.csv").unlink()
    assert simulate("resume run --games 30 --jobs 1 --no-report --transcripts t.jsonl").status == 0
    assert words_made("t.jsonl") == {"dağ", "kış", "aşk"}


@pytest.mark.parametrize(
    "given",
    [
        {"encoding": {"deck.csv": "cp1254", Path("words.txt"): "cp857"}},
        {"encoding": ["./words.txt=cp857", "cp1254"]},
        {"config": "in/mine.toml", "encoding": "words.txt=cp857"},
    ],
)
def test_the_forms_of_encoding(given):
    turkish("cp1254", "cp857")
    Path("in").mkdir()
    save("in/mine.toml", 'encoding = ["../deck.csv=cp1254", "../words.txt=utf-8"]')
    experiment = read_experiment(None, {"deck": "deck.csv", "words": "words.txt", **given})
    assert (experiment.deck.encoding, experiment.words.encoding) == ("cp1254", "cp857")


def test_an_encoding_for_a_file_that_is_not_there():
    assert "names dek.csv" in refusal(f"{turkish('cp1254', 'utf-8')} --encoding dek.csv=cp1254")


def test_sheets_of_one_workbook_are_kept_by_the_folder_and_the_command():
    decks = {
        title: [["letter", "count"], *([face, 6] for face in faces)]
        for title, faces in [("Old", "cat"), ("For 2 players", "dog")]
    }
    Path("all.xlsx").write_bytes(workbook(**decks, Known=[["cat"], ["dog"], ["god"]], Rude=[["god"]]).data)
    named = "--words all.xlsx:Known --ban all.xlsx:Rude --deck all.xlsx:Old"
    assert simulate(f"{FEW} {named} --rule 'deck=all.xlsx:For 2 players' --out run").status == 0
    command = fairdeal.load("run").command
    assert named in command and "deck=all.xlsx:For 2 players" in command
    assert [file.name for file in Path("run/inputs").iterdir()] == ["all.xlsx"]
    Path("all.xlsx").unlink()
    assert simulate("resume run --games 30 --jobs 1 --no-report --transcripts t.jsonl").status == 0
    assert words_made("t.jsonl") == {"dog"}


def test_a_class_names_its_deck_and_roles_in_one_workbook():
    Path("data").mkdir()
    sheets = {"Beasts": [["name", "power"], ["Bat", 2]], "Clans": [["name", "edge"], ["Red", 1], ["Blue", 3]]}
    Path("data/all.xlsx").write_bytes(workbook(**sheets).data)
    save(
        "duel.py",
        """
        class Duel:
            deck, roles = "data/all.xlsx:Beasts", "data/all.xlsx:Clans"

            def __init__(self, rules, rng):
                self.total = rules["deck"][0]["power"] + sum(role["edge"] for role in rules["roles"])
                self.player, self.winners = 0, None

            def moves(self):
                return [0, 1]

            def play(self, move, rng):
                self.winners = [move]

            def measure(self):
                return {"total": self.total}
        """,
    )
    assert simulate(f"{FEW} --game duel.py --bots random --out run").status == 0
    shutil.rmtree("data")
    assert (
        fairdeal.resume("run", games=40, no_report=True).summary["arms"][0]["metrics"]["total"]["value"] == 6
    )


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
