"""Folders of either format, opened by a Fairdeal whose built-ins, rows, readers or searches have changed."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import fairdeal
from analyses import experiment
from analyses.registry import STUDIES
from simulator.metrics import Metric, length_metrics, ratio
from simulator.wordplay.words import vocabularies
from simulator.wordplay.words.wordlist import WordList
from strategies.match import Match
from tests.command import refusal, save, simulate
from tests.release.record import HERE, replayed
from tests.simulator.runs.fakes import contents

RECORD = json.loads((HERE / "record.json").read_bytes())["folders"]
AFRESH = "To start afresh:\n  simulate --config run"

pytestmark = pytest.mark.usefixtures("scratch")


@pytest.fixture(autouse=True)
def nothing_read_yet():
    experiment.word_list.cache_clear()
    yield
    experiment.word_list.cache_clear()


def released(name):
    shutil.unpack_archive(HERE / "folders" / f"{name}.zip", "run")
    Path("run/.lock").touch()
    return json.loads(Path("run/summary.json").read_bytes())


def test_a_run_goes_on_with_the_words_and_bots_that_it_began_with(monkeypatch):
    save("mine.toml", 'based-on = "casual"')
    options = {"bots": ["parent", "mine.toml"], "jobs": 1, "no_report": True}
    fairdeal.simulate(**options, games=30, out="unbroken")
    fairdeal.simulate(**options, games=10, out="run")
    told = fairdeal.replay("run", number=3).transcript

    experiment.word_list.cache_clear()
    monkeypatch.setattr(vocabularies, "graded_words", lambda: b"cat 1 cot 1 dog 1")
    built_in = fairdeal.simulate(**options, games=1).result.experiment.seat("random").bot
    monkeypatch.setattr(
        "strategies.registry._built_in", lambda game, name: replace(built_in, name=name, method="weights")
    )
    assert fairdeal.simulate(**options, games=10).summary["arms"] != fairdeal.load("run").summary["arms"]

    assert fairdeal.replay("run", number=3).transcript == told
    fairdeal.resume("run", games=30, jobs=1, no_report=True)
    pd.testing.assert_frame_equal(pd.read_parquet("run/games"), pd.read_parquet("unbroken/games"))


def test_a_metric_on_a_new_column_is_left_out_of_an_old_run(monkeypatch):
    released("compare")
    play, sighs = Match.play, Metric("sighs", "Sighs", "times", "", ratio("sighs"))
    monkeypatch.setattr(Match, "play", lambda *given: {**(rows := play(*given)), "sighs": rows["turns"]})
    monkeypatch.setattr("simulator.metrics.length_metrics", lambda: [*length_metrics(), sighs])
    assert "sighs" in fairdeal.simulate(games=9, jobs=1).summary["arms"][0]["metrics"]
    for run in (fairdeal.load("run"), fairdeal.resume("run", games=130, jobs=1, no_report=True)):
        assert {"turns", "sighs"} & run.summary["arms"][0]["metrics"].keys() == {"turns"}
    assert len(pd.read_parquet("run/games")) == 260


@pytest.mark.parametrize(("name", "words"), [("tune", "order-spread<5%: cannot tell"), ("cards", "No card")])
def test_a_study_that_now_searches_otherwise_is_shown_as_it_was_saved(name, words, monkeypatch, quick_charts):
    stored = released(name)
    monkeypatch.setitem(STUDIES, name, replace(STUDIES[name], version=10**6))
    before, run = contents(Path("run")), fairdeal.load("run")
    assert run.summary == stored and words in repr(run)
    for file in Path("run/tables").iterdir():
        if len(table := pd.read_csv(file)):
            pd.testing.assert_frame_equal(
                run.tables[file.stem].dropna(axis=1, how="all"), table.dropna(axis=1, how="all")
            )
    assert replayed("run") == RECORD[name]["replayed"]
    assert AFRESH in refusal("resume run") and contents(Path("run")) == before

    assert simulate("report run --json").json == stored
    first = Path("run/report.html").read_text("utf-8")
    assert "Game length" in first and "simulate --config" in first
    assert simulate("report run --title Mine").status == 0
    assert "Mine" in Path("run/report.html").read_text("utf-8")
    assert Path("run/report-as-first-made.html").read_text("utf-8") == first
    assert all(file.read_bytes() == data for file, data in before.items() if file.name != "manifest.json")


def test_a_file_that_is_now_read_otherwise_stops_the_run_and_loses_nothing(monkeypatch):
    stored = released("code-page")
    monkeypatch.setattr(experiment, "read_words", lambda source: WordList(source.name, ("кот",)))
    assert fairdeal.load("run").summary == stored
    message = refusal("resume run --games 50")
    assert "reads слова.txt differently" in message and AFRESH in message


@pytest.mark.parametrize("asked", [{"rule": "deck=b.csv"}, {"grid": "deck=a.csv,b.csv"}])
def test_each_file_is_read_in_the_encoding_that_it_was_played_in(asked):
    for name, picture, encoding in (("a", "żaba", "cp1250"), ("b", "кот", "koi8_r")):
        cards = f"letter,picture,count\nc,{picture},9\na,,9\nt,,9\n"
        Path(f"{name}.csv").write_bytes(cards.encode(encoding))
    study = fairdeal.sweep if "grid" in asked else fairdeal.simulate
    options = {"jobs": 1, "no_report": True}
    played = study(**asked, **options, games=4, no_styles=True, encoding="mac_cyrillic", out="run")
    manifest = json.loads(Path("run/manifest.json").read_bytes())
    del manifest["options"]["encoding"]  # as if an earlier guesser had chosen it
    Path("run/manifest.json").write_text(json.dumps(manifest))
    assert fairdeal.resume("run", **options).summary["arms"] == played.summary["arms"]
