"""Somebody else's folder or config: it writes nothing of yours, and runs no code without a word."""

import json
import os
import re
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from threading import Event

import pytest

import fairdeal
from reports.forms.stored import from_json
from tests.command import refusal, save, simulate

SMALL = "--games 12 --jobs 1 --no-styles --no-report"
BOT = '''
    import pathlib
    pathlib.Path("ran").touch()

    class First:
        """Takes the first move."""

        def choose(self, view, moves, rng):
            pathlib.Path("ran").touch()
            return moves[0]
'''
GAME = """
    import pathlib
    pathlib.Path("ran").touch()

    class Toss:
        options = {"players": 2}

        def __init__(self, rules, rng):
            pathlib.Path("ran").touch()
            self.players, self.player, self.winners = rules["players"], 0, None

        def moves(self):
            return [] if self.winners else ["toss"]

        def play(self, move, rng):
            self.winners = [rng.randrange(self.players)]
"""


@pytest.fixture(scope="module")
def sent(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("sent")):
        save("bot.py", BOT)
        save("toss.py", GAME)
        for name, line in {
            "plain": "--no-styles",
            "bot": "--no-styles --bots bot.py:First,casual",
            "game": "--no-styles --game toss.py --rule players=3",
        }.items():
            outcome = simulate(f"{line} --games 12 --jobs 1 --no-report --out {name}")
            assert outcome.status == 0, outcome.err
    return folder


@pytest.fixture
def receive(sent, scratch, monkeypatch):
    monkeypatch.setattr("simulator.runs.signatures._secret", lambda: b"another user's")
    save("thesis.txt", "mine")

    def copy(name="plain", **changes):
        shutil.copytree(sent / name, "run")
        manifest = Path("run/manifest.json")
        manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | changes))

    yield copy
    assert Path("thesis.txt").read_text() == "mine"


@pytest.mark.parametrize("target", ["thesis.txt", "new.txt"])
def test_a_manifest_cannot_ask_for_transcripts(receive, target):
    receive(unfinished={"no-report": True, "transcripts": str(Path(target).absolute())})
    outcome = simulate("resume run")
    assert outcome.status == 0 and "resume with --transcripts FILE" in outcome.err
    assert not Path("new.txt").exists()


def test_ones_own_run_still_writes_the_transcripts_that_it_was_asked_for(receive):
    (stop := Event()).set()
    with pytest.raises(fairdeal.Cancelled):
        fairdeal.simulate(games=5, jobs=1, no_report=True, transcripts="games.jsonl", out="run", cancel=stop)
    seen = []
    fairdeal.resume("run", jobs=1, progress=seen.append)
    assert len(Path("games.jsonl").read_text().splitlines()) == 5
    assert (shares := [now.share for now in seen]) == sorted(shares) and shares[-1] == 1


@pytest.mark.skipif(os.name != "posix", reason="links need a privilege")
@pytest.mark.parametrize("name", ["tables", "games", "charts", "stages", ".lock", ".summary.json.partial"])
def test_a_link_is_refused(receive, name):
    receive()
    shutil.rmtree(link := Path("run", name), ignore_errors=True)
    link.unlink(missing_ok=True)
    link.symlink_to(Path("thesis.txt" if name.startswith(".") else "").absolute())
    for command in ("report run", "resume run --games 20"):
        assert "is a link" in refusal(command)


def test_a_manifest_cannot_delete_a_file_outside(receive):
    receive(outputs=["../thesis.txt", str(Path("thesis.txt").absolute()), "games"])
    assert simulate("resume run --no-report").status == 0


def test_a_manifest_cannot_name_a_file_outside(receive):
    save("bot.py", BOT)
    receive(options={"game": "spelled-out", "bots": ["../bot.py:First"]})
    assert "outside the run's folder" in refusal("resume run") and not Path("ran").exists()


@pytest.mark.parametrize(("name", "file"), [("bot", "bot.py"), ("game", "toss.py")])
def test_only_resume_and_replay_run_stored_code_and_only_if_trusted(
    receive, name, file, quick_charts, monkeypatch
):
    receive(name)
    monkeypatch.setattr("strategies.plugins._classes", {})
    for module in [module for module in sys.modules if module.startswith("_fairdeal_user_")]:
        monkeypatch.delitem(sys.modules, module)
    stored, run = json.loads(Path("run/summary.json").read_bytes()), fairdeal.load("run")
    assert run.summary["arms"] == stored["arms"] and run.verdict and run.save_report("copy").exists()
    assert simulate("report run").status == 0 and Path("run/report.html").exists()
    for command in ("rules", "deck", "bots"):
        outcome = simulate(f"{command} --config run/config.toml")
        assert outcome.status == 0 if name == "bot" else "Python code stored" in outcome.err
    assert not Path("ran").exists()
    for command in (
        "replay run --number 0",
        "resume run --games 13 --no-report --jobs 1",
        f"--config run/config.toml {SMALL}",
    ):
        assert str(Path("run/inputs", file)) in refusal(command)
        assert simulate(f"{command} --trust").status == 0
    assert Path("ran").exists()


@pytest.mark.parametrize("name", ["bot", "game"])
def test_a_report_made_without_the_code_is_the_one_made_with_it(receive, name, quick_charts):
    receive(name)
    assert simulate("report run --title Mine --author Me").status == 0 and not Path("ran").exists()
    without = Path("run/report.md").read_text("utf-8")
    assert "Mine" in without and simulate("resume run --jobs 1 --trust").status == 0
    with_code = Path("run/report.md").read_text("utf-8").replace(" --title Mine --author Me", "")
    assert without.split("\n\n")[3:] == with_code.split("\n\n")[3:] != []  # after the subtitle


def test_a_stored_report_can_name_only_the_parts_of_reports():
    for part in (["os", "system"], ["reports.document", "plain"], ["reports.charts.rows", "Iterator"]):
        assert from_json(json.dumps({"part": part, "fields": []}).encode()) is None


@pytest.mark.parametrize(
    "changes",
    [
        {"format": True},
        {"format": 0},
        {"versions": []},
        {"versions": {"rules": 1}},
        {"copies": {"a": 1}},
        {"options": []},
        {"options": {"games": [[1]]}},
        {"options": {"set": 7, "bots": {"a": None}}},
        {"hashes": {"words": "x"}},
        {"origins": {"files": []}},
        {"origins": None},
        {"unfinished": "yes"},
        {"unfinished": {"transcripts": 5}},
        {"outputs": [1]},
        {"outputs": ["\0"]},
        {"verdict": "fair"},
    ],
    ids=json.dumps,
)
def test_a_manifest_with_a_wrong_type_is_refused(receive, changes):
    receive(**changes)
    for command in ("report run", "resume run", "replay run --number 0"):
        assert "manifest.json" in refusal(command)


@pytest.mark.parametrize(
    "text",
    [
        "set" + ".a" * 1100 + " = 1",
        "[set" + ' . "a"' * 10_000 + "]",
        "set = {a" + ".a" * 30_000 + " = 1}",
        "set = " + "[" * 200 + "]" * 200,
        "set = " + "{a = " * 5000,
        'study = "sweep"\nsweep = {deal-size = "' + "1..999," * 8000 + '1"}',
    ],
    ids=lambda text: text[:20],
)
def test_a_config_that_would_exhaust_the_machine_is_refused(scratch, text):
    save("theirs.toml", text)
    message = refusal("--config theirs.toml")
    assert re.search("In theirs.toml: .*(16 levels deep|not TOML|more than 2,000 values)", message)
