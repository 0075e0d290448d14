"""Every study comes to one result, however it is broken off, cut up or extended."""

import shlex
import signal
from functools import partialmethod
from pathlib import Path
from unittest.mock import patch

import pandas as pd
import pytest

from simulator.runs.runner import Runner
from strategies.match import Match
from tests.fairdeal.long_runs.running import (
    assert_fails_cleanly,
    assert_same_run,
    carry_out,
    game_files,
    losing_a_worker,
    posix_only,
    results,
    running_out_of_room,
    stalling,
    wait_for,
)
from tests.simulator.runs.processes import finish, press_ctrl_c
from tests.support import Experiment, first_two_styles

STUDIES = {
    "compare": ("--rule picture-bonus", 1200),
    "precision": ("--game alphabeetles --set rounds=2 --rule rounds=1 --precision turns=1", 20_000),
    "sweep": ("sweep deal-size=5,7 players=2,3", 300),
    "audit": ("audit --game alphabeetles --set rounds=1 --no-styles", 60),
    "cards": ("cards", 300),
    "tune": ("tune --target turns=8..12 --vary deal-size --trials 6", 400),
    "tournament": ("tournament --game alphabeetles --bots random,casual,careful", 120),
}

pytestmark = pytest.mark.usefixtures("scratch", "two_styles")


def line_of(study, out, jobs=1, games=None):
    return f"{STUDIES[study][0]} --games {games or STUDIES[study][1]} --jobs {jobs} --no-report --out {out}"


@pytest.fixture(scope="module", params=STUDIES)
def study(request):
    return request.param


@pytest.fixture(scope="module")
def unbroken(study, tmp_path_factory):
    folder = tmp_path_factory.mktemp(study)
    with patch.object(Experiment, "styles", first_two_styles):
        carry_out(line_of(study, shlex.quote(str(folder))))
    return folder


@posix_only
def test_one_mishap_after_another_loses_nothing(study, unbroken):
    with stalling(line_of(study, "run"), files=1) as process:
        wait_for("stalled", process)
        press_ctrl_c(process)
        status, errors = finish(process)
    assert status == 130 and "Traceback" not in errors
    go_on = errors.splitlines()[-1].strip().removeprefix("simulate ")
    assert go_on == "resume run --jobs 1"
    [first] = game_files("run")

    with stalling(go_on, files=2) as process:
        wait_for("stalled", process)
        process.kill()
        assert finish(process)[0] == -signal.SIGKILL
    kept = {file: file.stat().st_mtime_ns for file in game_files("run")}
    assert first in kept and len(kept) == 3

    assert_fails_cleanly(running_out_of_room(go_on, files=1), "Free some disk space")
    assert_fails_cleanly(losing_a_worker("resume run --jobs 2"), "A worker died")

    first.write_bytes(first.read_bytes()[:-9])
    del kept[first]
    assert "damaged on disk" in carry_out("resume run --jobs 2").err
    assert_same_run("run", unbroken)
    if study != "precision":  # which cuts its last files down to the games that it used
        assert all(file.stat().st_mtime_ns == written for file, written in kept.items())
    assert not Path("run/report.html").exists()


def test_jobs_and_chunk_size_change_nothing(study, unbroken, monkeypatch):
    monkeypatch.setattr(Runner, "__init__", partialmethod(Runner.__init__, chunk_games=173))
    carry_out(line_of(study, "run", jobs=3))
    assert_same_run("run", unbroken)


def test_an_extended_run_is_the_longer_run(study, unbroken):
    carry_out(line_of(study, "run", games=min(STUDIES[study][1] // 3, 250)))
    assert results("run") != results(unbroken)
    carry_out(f"resume run --games {STUDIES[study][1]} --jobs 1 --no-report")
    assert_same_run("run", unbroken)


def test_a_finished_run_is_read_back_without_playing(study, unbroken, monkeypatch):
    before = results(unbroken)
    monkeypatch.delattr(Match, "play")
    monkeypatch.setattr("fairdeal.tracking.recheck", lambda *saved: None)  # which plays a few again
    carry_out(f"resume {shlex.quote(str(unbroken))} --no-report")
    assert results(unbroken) == before


def test_pandas_finds_each_game_of_the_summary_once(study, unbroken):
    rows, (summary, _) = pd.read_parquet(unbroken / "games"), results(unbroken)
    assert not rows.duplicated(["arm", "number"]).any()
    for arm in summary["arms"]:
        turns = rows.loc[rows["arm"] == arm["name"], "turns"]
        assert turns.mean() == pytest.approx(arm["metrics"]["turns"]["value"])
