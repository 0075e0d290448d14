"""Nothing is run unasked, overwritten or mixed up."""

import hashlib
import io
import json
import shutil
import sys
from pathlib import Path

import pytest

import fairdeal
from simulator.games.own.checking import SHORT
from tests.command import refusal, save, simulate, summary

SMALL = "--games 4 --jobs 1 --no-report"
GAME = """
    import json, pathlib
    import helper

    class Walk:
        options = {"players": 2}

        def __init__(self, rules, rng):
            pathlib.Path("ran").touch()
            self.left = json.loads(pathlib.Path("board.json").read_text())
            self.player, self.winners = 0, None

        def moves(self):
            return ["step"]

        def play(self, move, rng):
            self.left, self.player = self.left - 1, 1 - self.player
            self.winners = None if self.left else [rng.randrange(2)]
"""
COMMANDS = [
    "resume run --games 6 --jobs 1 --no-report",
    "replay run --number 0",
    "replay --config run/config.toml --number 0",
    "check --config run/config.toml",
    "check run/inputs/walk.py",
    f"--config run/config.toml {SMALL}",
]


@pytest.fixture(autouse=True)
def made(scratch, monkeypatch):
    monkeypatch.setattr("fairdeal.checking.FULL", SHORT)
    save("walk.py", GAME)
    save("helper.py", "")
    save("board.json", "10")
    assert simulate(f"--game walk.py --bots random --no-styles {SMALL} --out run").status == 0
    Path("ran").unlink()


@pytest.fixture
def as_a_stranger(scratch, monkeypatch):
    monkeypatch.setattr("simulator.runs.signatures._secret", lambda: b"another user's")


def edit_manifest(change):
    manifest = json.loads(Path("run/manifest.json").read_bytes())
    change(manifest)
    Path("run/manifest.json").write_text(json.dumps(manifest))


def test_ones_own_folder_runs_without_a_word_wherever_it_is_moved():
    for command in COMMANDS:
        outcome = simulate(command)
        assert outcome.status == 0 and "trust" not in outcome.err and "Python" not in outcome.err
    shutil.move("run", "moved")
    assert fairdeal.replay("moved", number=5).transcript["number"] == 5


def test_a_strangers_folder_waits_for_trust(as_a_stranger):
    for command in COMMANDS:
        message = refusal(command)
        assert "--trust" in message and str(Path("run/inputs/walk.py")) in message
    for call in (lambda: fairdeal.resume("run"), lambda: fairdeal.replay("run", number=0)):
        with pytest.raises(fairdeal.BadInput, match="trust=True"):
            call()
    assert fairdeal.load("run").summary["games"] == 4 and not Path("ran").exists()
    assert [simulate(f"{command} --trust").status for command in COMMANDS] == [0] * len(COMMANDS)
    assert fairdeal.resume("run", games=7, jobs=1, trust=True).summary["games"] == 7
    assert fairdeal.replay("run", number=0, trust=True).transcript["number"] == 0
    assert "--trust" in refusal("resume run")


@pytest.mark.parametrize(("typed", "status"), [("y\n", 0), ("\n", 2), ("no\n", 2), ("", 2)])
def test_a_terminal_is_asked_once(as_a_stranger, monkeypatch, typed, status):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stdin", Terminal(typed))
    monkeypatch.setattr("tests.command.StringIO", Terminal)
    outcome = simulate(COMMANDS[0])
    assert (outcome.status, outcome.err.count("Run it?"), Path("ran").exists()) == (status, 1, not status)


@pytest.mark.parametrize("name", ["walk.py", "helper.py", "added.py"])
def test_ones_own_folder_is_not_trusted_once_its_code_has_changed(name):
    file = Path("run/inputs", name)
    file.write_bytes((file.read_bytes() if file.exists() else b"") + b"\nopen('ran', 'w')\n")
    edit_manifest(
        lambda it: it["copies"].update({f"inputs/{name}": hashlib.sha256(file.read_bytes()).hexdigest()})
    )
    assert all("--trust" in refusal(command) for command in COMMANDS) and not Path("ran").exists()


def test_a_folder_cannot_vouch_for_itself_or_for_code_outside():
    save("run/config.toml", 'game = "../walk.py"')
    assert "--trust" in refusal(COMMANDS[-1])
    save("run/config.toml", 'game = "inputs/walk.py"\ntrust = true')
    assert "Give --trust yourself" in refusal(COMMANDS[-1])
    edit_manifest(lambda it: it.update(signature="é", options={**it["options"], "trust": True}))
    assert "add --trust" in refusal("resume run") and not Path("ran").exists()


def test_games_of_two_boards_are_never_mixed():
    save("board.json", "30")
    Path("ran").touch()
    before = {file: file.read_bytes() for file in Path("run").rglob("*") if file.is_file()}
    for command in COMMANDS[:2]:
        assert "no longer plays as it was saved" in refusal(command)
    assert before == {file: file.read_bytes() for file in before}
    save("board.json", "10")
    assert simulate(f"{COMMANDS[0]} --json").json["arms"][0]["metrics"]["turns"]["value"] == 10


def test_a_truncated_summary_is_mended_by_the_command_that_report_gives():
    whole = json.loads(Path("run/summary.json").read_bytes())
    save("run/summary.json", '{"format": 1, "stu')
    assert refusal("report run").endswith("simulate resume run\n")
    assert simulate("resume run --no-report --json").json["arms"] == whole["arms"]


def test_no_share_has_an_interval_that_passes_all():
    measure = """
        def measure(self):
            return {"part": 0.9 + 0.1 * self.winners[0], "always": 1, "count": 2 * self.winners[0]}
    """
    save("walk.py", GAME.replace("rng.randrange(2)", "int(rng.random() < 0.1)") + measure)
    found = summary("--game walk.py --bots random --no-styles", 20)["arms"][0]["metrics"]
    assert found["first-mover-edge"]["value"] < found["first-mover-edge"]["high"] == 0.5
    assert (
        found["part"]["low"] < found["part"]["value"] < found["part"]["high"] <= 1 == found["always"]["high"]
    )
    save("walk.py", GAME + measure)
    assert summary("--game walk.py --bots random --no-styles", 20)["arms"][0]["metrics"]["count"]["high"] > 1


def test_transcripts_replace_nothing_unasked_and_a_failed_write_loses_nothing(monkeypatch):
    line = f"--game walk.py --bots random --no-styles {SMALL}"
    notes = save("games.jsonl", "")
    assert simulate(f"{line} --transcripts games.jsonl").status == 0
    played = notes.read_text()
    save("theirs.toml", 'transcripts = "games.jsonl"')
    for command in (f"{line} --transcripts games.jsonl", f"{line} --config theirs.toml"):
        assert "--overwrite" in refusal(command)
    assert "--overwrite" in refusal("resume run --transcripts games.jsonl")
    save("theirs.toml", 'transcripts = "games.jsonl"\noverwrite = true')
    assert "Give --overwrite yourself" in refusal(f"{line} --config theirs.toml")
    with monkeypatch.context() as patch:
        patch.setattr("analyses.results.transcripts._lines", lambda *_: 1 / 0)
        assert simulate(f"{line} --transcripts games.jsonl --overwrite").status == 1
    assert notes.read_text() == played and len(played.splitlines()) == 4
    assert simulate(f"{line} --games 2 --transcripts games.jsonl --overwrite").status == 0
    assert len(notes.read_text().splitlines()) == 2 and not list(Path().glob(".*partial"))
