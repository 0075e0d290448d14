"""What can befall a long run, with real processes and signals."""

import ctypes
import json
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from simulator.games import spelled_out
from simulator.runs.folder import FORMAT
from tests.command import refusal, save, simulate, summary
from tests.fairdeal.long_runs.running import (
    BOT,
    ENDLESS,
    assert_fails_cleanly,
    assert_same_run,
    carry_out,
    game_files,
    posix_only,
    results,
    stalling,
    started,
    started_afresh,
    wait_for,
)
from tests.simulator.runs.fakes import contents
from tests.simulator.runs.processes import ROOT, finish, press_ctrl_c

WITH_A_PYTHON_BOT = "--bots bot.py:Moody,random --deal-size 5 --games 150 --no-styles --no-report"
WITH_FILES = (
    "--deck deck.csv --words words.txt --bots bot.py:Moody,random --deal-size 4 "
    "--jobs 1 --no-styles --no-report"
)
CANNOT_TEST = 77

pytestmark = [posix_only, pytest.mark.usefixtures("scratch", "two_styles")]


@pytest.fixture
def files():
    save("bot.py", BOT)
    save("deck.csv", "letter,count\n" + "".join(f"{letter},3\n" for letter in "aotcbr"))
    save("words.txt", "\n".join(["cat", "bat", "rat", "cot", "rot", "boat", "coat", "cart", "car", "bar"]))


def assert_interrupted(process):
    press_ctrl_c(process)
    status, errors = finish(process)
    assert status == 130, errors
    assert "Traceback" not in errors and "Warning" not in errors
    assert "simulate resume run" in errors


def assert_resumes_whole(line):
    carry_out("resume run --jobs 1")
    carry_out(f"{line} --jobs 1 --out unbroken")
    assert_same_run("run", "unbroken")


@pytest.mark.parametrize(("bots", "jobs"), [("casual", 2), ("planner,casual", 1)])
def test_ctrl_c_stops_compiled_bots_in_full_flow(bots, jobs):
    with started_afresh(f"--bots {bots} {ENDLESS} --jobs {jobs} --out run") as process:
        saved = wait_for("run/games/arm-*", process)
        assert_interrupted(process)
    assert set(saved) <= {*game_files("run")}


def test_ctrl_c_is_not_lost_in_a_finalizer():
    prelude = """
import signal
from simulator.runs.runner import Runner

class Unlucky:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

def play(*arguments, usual=Runner.play, **options):
    Unlucky()
    return usual(*arguments, **options)

Runner.play = play
"""
    with started("--games 50 --jobs 1 --no-styles --no-report --out run", prelude) as process:
        status, errors = finish(process)
    assert status == 130 and "Traceback" not in errors
    assert "simulate resume run" in errors


@pytest.mark.parametrize("stuck", ["warm_up", "play"])
def test_ctrl_c_does_not_wait_for_work_that_cannot_be_interrupted(stuck):
    prelude = f"""
import pathlib, signal, threading
from strategies.match import Match

def deaf_for_ever(*arguments):
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    pathlib.Path("stuck").touch()
    threading.Event().wait()

Match.warm_up = lambda self: None
Match.{stuck} = deaf_for_ever
"""
    with started("--jobs 2 --out run", prelude) as process:
        wait_for("stuck", process)
        assert_interrupted(process)


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_does_not_wait_for_a_python_bot_that_is_thinking(files, jobs):
    Path("ponder").touch()
    with started(f"{WITH_A_PYTHON_BOT} --jobs {jobs} --out run") as process:
        wait_for("pondering-*", process)
        assert_interrupted(process)
    Path("ponder").unlink()
    assert_resumes_whole(WITH_A_PYTHON_BOT)


def test_workers_do_not_outlive_a_run_that_is_killed(files):
    Path("ponder").touch()
    with started(f"{WITH_A_PYTHON_BOT} --jobs 2 --out run") as process:
        wait_for("pondering-*", process)
        process.kill()
        finish(process)
    Path("ponder").unlink()
    assert_resumes_whole(WITH_A_PYTHON_BOT)


def test_a_dead_worker_loses_nothing(files):
    Path("die").touch()
    assert_fails_cleanly(started(f"{WITH_A_PYTHON_BOT} --jobs 2 --out run"), "A worker died")
    assert game_files("run")
    Path("die").unlink()
    assert_resumes_whole(WITH_A_PYTHON_BOT)


@pytest.mark.parametrize(("room", "failing"), [(4_000, "parquet"), (60_000, "report.html")])
def test_a_full_disk_loses_nothing(room, failing):
    """The operating system refuses to write past that many bytes of any file, once the folder is made."""
    limit = f"""
import resource, sys
sys.dont_write_bytecode = True
from simulator.runs.runner import Runner
Runner.__enter__ = lambda runner: resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room})) or runner
"""
    line = "--games 300 --no-styles" + " --no-report" * (failing == "parquet")
    carry_out("--games 300 --no-styles --no-report --jobs 1 --out unbroken")
    command = started(f"{line} --out run", limit)
    assert_fails_cleanly(command, f"{failing}: File too large. Free some disk space")
    carry_out("resume run --no-report")
    assert_same_run("run", "unbroken")


def test_two_processes_cannot_write_one_folder():
    with stalling("--games 900 --jobs 1 --no-styles --no-report --out run", files=1) as process:
        wait_for("stalled", process)
        before = contents(Path("run"))
        assert "Another process is writing" in refusal("resume run")
        assert "Another process is writing" in refusal("report run")
        assert "already holds a run" in refusal("--out run")
        assert "Game 0" in carry_out("replay run --number 0").out
        assert contents(Path("run")) == before


def test_a_run_goes_on_with_its_own_copies_when_the_originals_change(files):
    carry_out(f"{WITH_FILES} --games 40 --out unbroken")
    carry_out(f"{WITH_FILES} --games 15 --out run")
    save("deck.csv", "letter,count\na,9\nt,9\nc,9\n")
    save("bot.py", "class Moody:\n    def choose(self, view, moves, rng):\n        return moves[0]\n")
    Path("words.txt").unlink()
    Path("run").rename("moved")
    carry_out("resume moved --games 40 --jobs 1 --no-report")
    assert_same_run("moved", "unbroken")


@pytest.mark.parametrize("name", ["deck.csv", "words.txt", "bot.py"])
def test_an_edited_copy_is_refused(files, name):
    carry_out(f"{WITH_FILES} --games 5 --out run")
    [copy] = Path("run").rglob(name)
    copy.write_bytes(copy.read_bytes() + b"\n")
    assert f"{name} has changed" in refusal("resume run --games 9")


@pytest.fixture(params=["rules", "version"])
def upgrade(request, monkeypatch):
    """Makes this a later Fairdeal, when it is called."""

    def call():
        if request.param == "rules":
            monkeypatch.setattr(spelled_out, "GAME", replace(spelled_out.GAME, rules_version=10**6))
        else:
            monkeypatch.setattr("simulator.__version__", "99.0")

    return call


def test_a_later_version_neither_adds_games_nor_retells_them(upgrade):
    carry_out("--games 50 --jobs 1 --no-styles --no-report --out run")
    before = contents(Path("run"))
    upgrade()
    assert "must not be mixed" in refusal("resume run --games 90")
    assert contents(Path("run")) == before
    assert "another version" in refusal("replay run --number 0")


def test_a_newer_format_is_refused():
    carry_out("--games 5 --jobs 1 --no-styles --no-report --out run")
    manifest = Path("run/manifest.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"format": FORMAT + 1}))
    for line in ("resume run", "report run", "replay run --number 0"):
        assert "newer Fairdeal" in refusal(line)


def test_a_report_is_never_made_from_damaged_games():
    carry_out("--games 50 --jobs 1 --no-styles --no-report --out run")
    before = results("run")
    game_files("run")[0].write_bytes(b"")
    outcome = simulate("report run")
    assert outcome.status == 2 and "simulate resume run" in outcome.err
    assert results("run") == before


def give_up_roots_right_to_write_anywhere():
    drop_from_bounding_set, dac_override = 24, 1
    if os.geteuid() == 0 and sys.platform == "linux":
        ctypes.CDLL(None).prctl(drop_from_bounding_set, dac_override, 0, 0, 0)


def test_a_read_only_install_with_a_read_only_home_and_cache_still_runs(scratch):
    """Both engines are imported. One small function stands for their compiling, which takes a minute."""
    line = f"--game {ROOT / 'examples/games/pig.py'} --bots random --games 20 --jobs 1 --no-styles"
    install = scratch / "install"
    save(install / "toy.py", "from simulator.kernels.compiling import entry\n@entry\ndef play(): return 7")
    for package in ("fairdeal", "reports", "analyses", "strategies", "simulator"):
        shutil.copytree(ROOT / package, install / package, ignore=shutil.ignore_patterns("__pycache__"))
    for folder in [install, *filter(Path.is_dir, install.rglob("*"))]:
        folder.chmod(0o555)
    places = dict.fromkeys(["PYTHONPATH", "HOME", "XDG_CACHE_HOME", "FAIRDEAL_CACHE"], str(install))
    check = f"""
import os, simulator
assert simulator.__file__.startswith({str(install)!r})
if os.access({str(install)!r}, os.W_OK):
    raise SystemExit({CANNOT_TEST})
import logging, strategies.alphabeetles.seats, strategies.spelled_out.seats, toy
logging.basicConfig(level=logging.INFO)
assert toy.play() == 7
"""
    options = {"environment": places, "preexec_fn": give_up_roots_right_to_write_anywhere}
    with started_afresh(f"{line} --out run", check, **options) as process:
        status, errors = finish(process)
    if status == CANNOT_TEST:
        pytest.skip("this user can write anywhere")
    assert status == 0 and "Compiling" in errors, errors
    assert Path("run/report.html").exists()
    assert results("run")[0] == summary(line)
