"""The folders that the release saved, and one of each later format, keep opening."""

import json
import shutil
from pathlib import Path

import pytest

import fairdeal
from analyses.registry import STUDIES
from analyses.results.saved import SavedResult
from tests.command import refusal, simulate
from tests.release.record import HERE, replayed, resumed
from tests.simulator.runs.fakes import contents

RECORD = {
    name: found
    for file in sorted(HERE.glob("*.json"))
    for name, found in json.loads(file.read_bytes())["folders"].items()
}


@pytest.fixture(params=RECORD)
def name(request, scratch):
    shutil.unpack_archive(HERE / "folders" / f"{request.param}.zip", "run")
    Path("run/.lock").touch()
    return request.param


def searches_otherwise(name):
    """Only these two may be shown as they were saved, and refuse to go on."""
    return name in ("tune", "cards") and STUDIES[name].version > 1


def assert_whole(found, stored, where="summary"):
    """Later versions may add fields, and may put their sentences in other words."""
    if isinstance(stored, dict):
        worded = {"notes", "answer"} | (set() if stored.get("study") == "cards" else {"advice"})
        for key in stored.keys() - worded:
            assert key in found, f"{where} lacks {key}"
            assert_whole(found[key], stored[key], f"{where}.{key}")
    elif isinstance(stored, list):
        remaining = iter(found)
        for item in stored:
            assert any(_is_whole(other, item) for other in remaining), f"{where} lacks {item}"
    else:
        assert found == (pytest.approx(stored) if isinstance(stored, float) else stored), where


def _is_whole(found, stored):
    try:
        assert_whole(found, stored)
    except AssertionError:
        return False
    return True


def test_it_loads_whole_and_is_left_as_it_was(name):
    before, stored = contents(Path("run")), json.loads(Path("run/summary.json").read_bytes())
    run = fairdeal.load("run")
    assert_whole(run.summary, stored)
    assert {table.stem for table in Path("run/tables").iterdir()} <= run.tables.keys()
    assert isinstance(run.result, SavedResult) == searches_otherwise(name)
    assert run.verdict and contents(Path("run")) == before


def test_its_report_is_made_from_its_saved_games(name, quick_charts):
    games, stored = contents(Path("run/games")), json.loads(Path("run/summary.json").read_bytes())
    assert_whole(simulate("report run --json").json, stored)
    assert Path("run/report.html").stat().st_size and contents(Path("run/games")) == games


def test_it_replays_and_resumes_to_the_same_games(name):
    assert replayed("run") == RECORD[name]["replayed"]
    if searches_otherwise(name):
        assert "To start afresh:\n  simulate --config run" in refusal("resume run --games 300")
    else:
        assert resumed("run") == RECORD[name]["resumed"]
