import os
from pathlib import Path

import pytest

from fairdeal.cli.dispatch import COMMANDS
from simulator.runs.runner import Runner
from simulator.shell import quote
from tests.command import refusal, save, simulate, summary

pytestmark = pytest.mark.usefixtures("scratch", "two_styles")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("--rule pictur-bonus", "Did you mean 'picture-bonus'?"),
        ("--set max-adde=2", "Did you mean 'max-added'?"),
        ("--bots carefull", "Did you mean 'careful'?"),
        ("--bots casual@adults", "Did you mean 'adult'?"),
        ("--vocabulary age9", "Did you mean 'age"),
        ("--table famly", "Did you mean 'family'?"),
        ("--game alphabeatles", "Did you mean 'alphabeetles'?"),
        ("--precision turn=0.1", "Did you mean 'turns'?"),
        ("swep deal-size=5..7", "Did you mean 'sweep'?"),
        ("--gmaes 5", "--games"),
        ("--picture-bonus", "--rule picture-bonus"),
        ("--rule hands=redeal", "Add --game alphabeetles"),
        ("--game alphabeetles --rule picture-bonus", "Add --game spelled-out"),
        ("--game alphabeetles --bots greedy", "plays Spelled Out"),
        ("--rule picture-discards=11", "from 0 to 10"),
        ("--rule picture-bonus=maybe", "on or off"),
        ("--rule max-added", "needs a value"),
        ("--rule max-added 2", "max-added=2"),
        ("--rule deal-size=5..7", "simulate sweep deal-size=5..7"),
        ("--rule ''", "Unknown rule"),
        ("--players 1", "from 2 to 8"),
        ("--players 9", "from 2 to 8"),
        ("--games 0", "games cannot be"),
        ("--jobs 0", "jobs cannot be"),
        ("--seed -1", "seed cannot be"),
        ("--precision turns", "METRIC=HALFWIDTH"),
        ("--precision turns=0", "above 0"),
        ("--deal-size 40", "needs 160 cards"),
        ("--rule deal-size=40", "needs 160 cards"),
        ("--deal-size 5/7", "names 2 seats"),
        ("--deal-size 5/7/7", "--players 3"),
        ("--seconds-per-turn 1e308", "at most 86,400"),
        ("--deck ~gone.csv", "~gone.csv does not exist"),
        ("--transcripts -", "Give a path"),
        ("sweep vocabulary=age6,adult", "simulate audit"),
        ("--bots random,casual --players 3", "2 bots for 3 players"),
        ("--bots random,casual --rule players=3", "2 bots for 3 players"),
        ("--bots random,,casual", "no bot"),
        ("--bots random --table family", "Keep one"),
        ("--bots random --bots casual", "with commas between"),
        ("--deck a.csv --deck b.csv", "--rule deck="),
        ("--bots family", "--table family"),
        ("--deck gone.csv", "gone.csv does not exist"),
        ("--rule deck=gone.csv", "gone.csv does not exist"),
        ("--words gone.txt", "gone.txt does not exist"),
        ("--ban gone.txt", "gone.txt does not exist"),
        ("--config gone.toml", "gone.toml does not exist"),
        ("--bots gone.toml", "gone.toml does not exist"),
        ("--bots gone.py:Bot", "gone.py does not exist"),
        ("--bots mine.py", "FILE.py:Class"),
        ("--deck .", "Cannot read"),
        ("--vocabulary week3.txt", "--words week3.txt"),
        ("--transcripts gone/games.jsonl", "Cannot write the transcripts"),
        ("--games", "requires an argument"),
        ("tournament --rule picture-bonus", "--set"),
        ("tournament --deal-size 40", "needs 160 cards"),
        ("replay", "--number"),
        ("replay --number -1", "number cannot be"),
        ("resume gone", "holds no run"),
        ("report gone", "holds no run"),
    ],
)
def test_one_message_and_no_game(line, said, monkeypatch):
    monkeypatch.delattr(Runner, "play")
    assert said in refusal(line)


def test_a_run_is_never_overwritten():
    summary("--out mine")
    before = {path: path.read_bytes() for path in Path("mine").rglob("*") if path.is_file()}
    assert "already holds a run" in refusal("--out mine --seed 1")
    assert {path: path.read_bytes() for path in before} == before


def test_a_folder_of_other_files_is_left_alone():
    save("mine/report.html", "my own")
    assert "holds other files" in refusal("--out mine")


def test_transcripts_never_replace_an_input():
    words = save("words.txt", "cat\ncot\n")
    assert "needs words.txt for itself" in refusal("--words words.txt --transcripts words.txt")
    assert words.read_text() == "cat\ncot\n"


def test_a_file_may_have_a_commands_name():
    assert "sweep" in COMMANDS
    assert summary("--out sweep")["study"] == "compare"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("--rule rebuild --rule picture-bonus", "changes nothing"),
        ("--rule picture-discards=3", "Add --set picture-bonus"),
        ("--table family --vocabulary adult", "is not used"),
    ],
)
def test_what_cannot_matter_is_played_with_a_warning(line, said):
    outcome = simulate(f"--games 5 --no-report {line}")
    assert outcome.status == 0 and said in outcome.err and said not in outcome.out


@pytest.mark.parametrize(
    ("setting", "form"), [("deal-size = [5, 7, 7]", "5/7/7"), ('matching-traits = ["a", "b"]', "joined by +")]
)
def test_a_list_for_a_rule_is_shown_the_right_form(setting, form):
    save("mine.toml", f"[set]\n{setting}")
    assert form in refusal("--config mine.toml")


def test_the_command_that_mends_a_run_can_be_pasted():
    summary("--out 'my run'")
    next(Path("my run/games").glob("arm-*")).unlink()
    assert quote(["simulate", "resume", "my run"]) in refusal("report 'my run'")


def test_a_name_may_begin_with_a_tilde():
    assert simulate("deck --export ~deck.csv").status == 0
    found = summary("--deck ~deck.csv --out ~run --transcripts ~games.jsonl")
    assert simulate("resume ~run --no-report --json").json["arms"] == found["arms"]
    assert {path.name for path in Path().iterdir()} == {"~deck.csv", "~run", "~games.jsonl"}


@pytest.mark.parametrize("name", ["for 2 players v3.csv", "Deck, rebuild 2.csv"])
def test_a_decks_name_may_hold_the_name_of_a_rule(name):
    assert simulate(f"deck --export '{name}'").status == 0
    save(name, Path(name).read_text().replace("\nq,", "\nqu,").replace(",q,", ",qu,"))
    assert summary(f"--rule 'deck={name}'")["arms"][1]["name"] == f"deck={name}"
    assert summary(f"--rule 'deck={name}, players=2'")["arms"][1]["name"] == f"deck={name}+players=2"


@pytest.mark.skipif(os.name != "posix", reason="Windows does not delete a folder that is in use")
def test_a_working_folder_that_was_deleted_is_named_as_the_cause(monkeypatch):
    gone = Path("gone").resolve()
    gone.mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    outcome = simulate("--games 5")
    assert outcome.status == 2 and "working folder has been deleted" in outcome.err
