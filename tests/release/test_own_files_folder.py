"""A folder of the release with a deck and words of its own, under this version and a later one."""

import json
import shutil
import zipfile
from pathlib import Path

import pandas as pd
import pytest

import fairdeal
from simulator.games import find_game
from strategies.match import BOTS_VERSION, Match
from tests.command import refusal, simulate
from tests.release.record import HERE
from tests.simulator.runs.fakes import contents

STORED = HERE / "folders" / "own-files.zip"
SUMMARY = json.loads(zipfile.Path(STORED, "summary.json").read_bytes())
MANIFEST = json.loads(zipfile.Path(STORED, "manifest.json").read_bytes())


@pytest.fixture(autouse=True)
def copied(scratch):
    shutil.unpack_archive(STORED, "run")


@pytest.fixture(params=["this version", "a version with other bots"])
def version(request, monkeypatch):
    if request.param != "this version":
        monkeypatch.setattr("strategies.match.BOTS_VERSION", 10**6)
        monkeypatch.delattr(Match, "play")
        monkeypatch.delattr(Match, "transcript")
    return request.param


def assert_stored_figures(summary):
    """Later versions may add figures, and may find better intervals."""
    assert (summary["games"], summary["seconds"]) == (SUMMARY["games"], SUMMARY["seconds"])
    for found, stored in zip(summary["arms"], SUMMARY["arms"], strict=True):
        assert found["name"] == stored["name"]
        for name, figure in stored["metrics"].items():
            assert found["metrics"][name]["value"] == pytest.approx(figure["value"]), name
    assert summary["placebo"]["games"] == SUMMARY["placebo"]["games"]


def test_its_report_is_rebuilt(version):
    games = contents(Path("run/games"))
    assert_stored_figures(simulate("report run --json").json)
    assert contents(Path("run/games")) == games
    page = Path("run/report.html").read_text("utf-8")
    assert "picture" in page and list(Path("run/charts").glob("*.svg"))
    assert version == "this version" or "none can be retold" in page


def test_python_loads_it_and_changes_nothing(version):
    before = contents(Path("run"))
    run = fairdeal.load("run")
    assert_stored_figures(run.summary)
    assert run.verdict and not run.tables["effects"].empty
    assert contents(Path("run")) == before


def test_pandas_reads_its_rows():
    turns = pd.read_parquet("run/games").groupby("arm")["turns"].mean()
    stored = {arm["name"]: arm["metrics"]["turns"]["value"] for arm in SUMMARY["arms"]}
    assert turns.to_dict() == pytest.approx(stored)


def test_its_games_are_told_and_extended_until_the_rules_or_bots_have_a_new_version():
    """If games come out differently under the same versions, raise `rules_version` or `BOTS_VERSION`."""
    begun_with = MANIFEST["versions"]["rules"]["spelled-out"], MANIFEST["bots-version"]
    if begun_with != (find_game("spelled-out").rules_version, BOTS_VERSION):
        assert "another version" in refusal("replay run --number 7")
        assert "another version" in refusal("resume run --games 130")
        return
    rows = pd.read_parquet("run/games").query("arm == 'picture-bonus'").set_index("number")
    for number in (0, 7, 119):
        assert len(fairdeal.replay("run", number=number).transcript["moves"]) == rows["turns"][number]
    fairdeal.resume("run", games=130, jobs=1, no_report=True)
    fairdeal.simulate(config="run/config.toml", jobs=1, no_report=True, out="again")
    extended = pd.read_parquet("run/games")
    pd.testing.assert_frame_equal(extended, pd.read_parquet("again/games")[extended.columns])
