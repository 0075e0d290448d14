"""A run as a notebook meets it."""

import base64
import re

import nbformat
import pandas as pd
import pytest
from matplotlib.figure import Figure
from nbclient import NotebookClient

import fairdeal
from tests.support import ROOT

ASKED = {"rule": "players=3", "games": 60, "jobs": 1, "no_styles": True}


@pytest.fixture(scope="module")
def run():
    return fairdeal.simulate(**ASKED, title="<b>Mine</b>")


def test_the_games_are_those_of_the_summary_with_a_folder_or_without(run, scratch):
    games = run.games()
    assert list(zip(games["arm"], games["number"], strict=True)) == [
        (arm, number) for arm in ("baseline", "players=3") for number in range(60)
    ]
    for arm in run.summary["arms"]:
        turns = games.loc[games["arm"] == arm["name"], "turns"]
        assert turns.mean() == pytest.approx(arm["metrics"]["turns"]["value"]) and turns.dtype == "int64"
    fairdeal.simulate(**ASKED, out="run", no_report=True)
    pd.testing.assert_frame_equal(fairdeal.load("run").games(), games, check_like=True)


def test_only_the_columns_that_are_asked_for(run):
    assert (
        list(run.games(["turns"]).columns) == list(run.games("turns").columns) == ["arm", "number", "turns"]
    )
    with pytest.raises(fairdeal.BadInput, match="Did you mean 'turns'"):
        run.games(["truns"])


def test_it_shows_its_verdict_and_chart(run):
    page = run._repr_html_()
    assert f'"headline">{run.verdict[0]}<' in page and "<b>" not in page
    assert b"<svg" in base64.b64decode(re.search('base64,([^"]+)', page)[1])


def test_each_chart_is_drawn_on_the_callers_axes(run):
    figure = Figure()
    mine, *others = figure.subplots(len(run.charts) + 1)
    for name, ax in zip(run.charts, others, strict=True):
        assert run.plot(name, ax=ax) is ax and ax.has_data() and ax.get_title("left")
    assert not mine.has_data() and not figure.legends
    with pytest.raises(fairdeal.BadInput, match=run.charts[0]):
        run.plot("pie")


def test_the_example_notebook_runs(scratch, monkeypatch):
    notebook = nbformat.read(ROOT / "examples" / "notebook.ipynb", as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in code)
    code[0].source = code[0].source.replace("GAMES = 5000", "GAMES = 40")
    code[0].source = code[0].source.replace("games=GAMES", "games=GAMES, no_styles=True")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    NotebookClient(notebook, timeout=600).execute()
    shown = [kind for cell in code for output in cell.outputs for kind in output.get("data", ())]
    assert "text/html" in shown and "image/png" in shown
