"""What the releases saved opens as it was saved, and is never continued. See record.py."""

import json
import shlex
import tomllib
from pathlib import Path

import pytest

import fairdeal
from analyses.config.reading import read_experiment, read_request
from fairdeal.session import Recording
from reports.forms.stored import from_json
from tests.command import refusal, save, simulate, summary
from tests.release.record import HERE, TRANSCRIBED
from tests.simulator.runs.fakes import contents
from tests.support import entries_of

RECORD = json.loads((HERE / "format-2.json").read_bytes())
FINISHED = [name for name in RECORD if name != "runs/unfinished"]


def turns_of(rows):
    return {arm: [len(own), own["turns"].sum()] for arm, own in rows.groupby("arm")}


@pytest.mark.parametrize("name", FINISHED)
def test_it_opens_with_the_figures_that_the_release_read(name, take, no_play):
    folder, recorded = Path(take(name)), RECORD[name]
    before, run = contents(folder), fairdeal.load(name)
    assert run.summary["games"] == recorded["games"]
    turns = {arm["name"]: arm["metrics"]["turns"]["value"] for arm in run.summary["arms"]}
    assert turns == pytest.approx(recorded["turns"])
    assert {file.stem for file in folder.glob("tables/*")} == run.tables.keys() >= {"metrics"}
    table = run.tables["metrics"].query("metric == 'turns'")
    assert dict(zip(table["arm"], table["value"], strict=True)) == pytest.approx(recorded["turns"])
    assert turns_of(run.games("turns")) == recorded["rows"]
    if name.startswith("runs/"):
        assert list(run.verdict) == recorded["verdict"]
        assert {table: len(rows) for table, rows in run.tables.items()} == recorded["tables"]
    assert list(run.charts) == recorded.get("charts", list(run.charts)) != []
    for command in (f"resume {name} --games 9999", f"replay {name} --number 0"):
        message = refusal(command)
        assert "another version of Fairdeal, 0." in message
        assert message.endswith(f"To start afresh:\n  simulate --config {folder / 'config.toml'}\n")
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("folders/compare", "The verdict on the change: matters."),
        ("folders/tune", "order-spread&lt;5%: cannot tell"),
        ("folders/tournament", "greedy, casual and random"),
        ("folders/sweep", "The best deal for 4 players: deal-size=9"),
        ("runs/python-bot", "VowelKeeper"),
        ("runs/own-sweep", "goal"),
    ],
)
def test_a_report_is_made_for_one_that_had_none(name, said, take, no_play, quick_charts):
    before = contents(Path(take(name)))
    assert simulate(f"report {name} --json").json["games"] == RECORD[name]["games"]
    assert said in Path(name, "report.html").read_text("utf-8") and list(Path(name).glob("charts/*.svg"))
    assert all(file.read_bytes() == data for file, data in before.items() if file.name != "manifest.json")


def test_every_part_of_a_released_report_is_read(released):
    stored = [file.read_bytes() for file in released.glob("runs/*/report.json")]
    assert len(stored) > 3 and all(map(from_json, stored))


@pytest.mark.parametrize("name", ["runs/compare", "runs/own-game"])
def test_its_report_is_left_alone_and_outlives_a_new_title(name, take, no_play, quick_charts):
    before = contents(Path(take(name)))
    shown = simulate(f"report {name}")
    assert RECORD[name]["verdict"][0] in shown.out and contents(Path(name)) == before
    first = Path(name, "report.html").read_bytes()
    assert fairdeal.load(name).save_report("copy").read_bytes() == first
    assert simulate(f"report {name} --title Mine --author Somebody").status == 0
    assert "Somebody" in Path(name, "report.html").read_text("utf-8")
    assert simulate(f"report {name} --author ''").status == 0
    page = Path(name, "report.html").read_text("utf-8")
    assert "Mine" in page and "Somebody" not in page
    assert Path(name, "report-as-first-made.html").read_bytes() == first


def test_the_answer_of_format_1_is_taken_from_its_report(take):
    page = "# T\n\n## The verdict\n\n**It matters\\_a lot.**\n\nGames are shorter.\n\nA caveat.\n\n## More\n"
    save(Path(take("folders/compare"), "report.md"), page)
    assert fairdeal.load("folders/compare").verdict == ("It matters_a lot.", "Games are shorter.")


def test_an_unfinished_run_gives_its_games_and_no_answer(take, no_play):
    before = contents(Path(take(name := "runs/unfinished")))
    run = fairdeal.load(name)
    assert turns_of(run.games()) == RECORD[name]["rows"] and "never finished" in run.verdict[0]
    for command in ("report", "resume"):
        assert "To start afresh:\n  simulate --config" in refusal(f"{command} {name}")
    assert contents(Path(name)) == before


@pytest.mark.parametrize("name", RECORD)
def test_its_config_asks_the_same_question(name, take):
    config = Path(take(name), "config.toml")
    saved = tomllib.loads(config.read_text("utf-8"))
    encoding = "cp1251" if name == "folders/code-page" else None  # a deck's bare letters defeat the guess
    experiment, _ = read_request(None, {"config": config, "trust": True, "encoding": encoding})
    assert (experiment.study, experiment.games) == (saved["study"], saved["games"])
    assert experiment.tweaks == saved.get("rule", {}) and experiment.match(bots=["random"]).setup.players > 1


def test_the_command_that_starts_afresh_plays_a_notebooks_classes(take):
    take("runs/notebook")
    command = shlex.join(shlex.split(refusal("resume runs/notebook").splitlines()[-1])[1:])
    assert "--trust" in refusal(command)
    [arm] = summary(f"{command} --trust")["arms"]
    # This bot leaves nothing to chance of its own, and the game's streams stay as released.
    assert arm["metrics"]["turns"]["value"] == pytest.approx(RECORD["runs/notebook"]["turns"]["baseline"])


def test_saved_bots_styles_and_tuned_games_play(take):
    for name in ("exploit", "styles", "fit", "tune", "studio"):
        take(f"runs/{name}")
    bots = [
        "runs/exploit/best.toml",
        "runs/fit/fitted.toml",
        "runs/studio/spelled-out/bots/fitted.toml",
        next(file.as_posix() for file in Path("runs/styles").glob("*.toml") if file.stem != "config"),
    ]
    assert summary(f"--bots {','.join(bots)} --no-styles", 4)["games"] == 4
    assert summary("--config runs/tune/tuned.toml --no-styles", 4)["games"] == 4
    styles = list(tomllib.loads(Path("harbour.styles.toml").read_text("utf-8")))
    assert [style["name"] for style in summary("--game harbour.py --bots random", 20)["styles"]] == styles


@pytest.mark.parametrize("name", TRANSCRIBED)
def test_transcripts_step_through_to_the_same_end(name, take):
    """An own game's are dealt again from their seed, so `draws` pins every kind of its draws."""
    match = read_experiment(None, {**TRANSCRIBED[name], "seed": 3}).match()
    lines = Path(f"{name}.jsonl").read_text("utf-8").splitlines()
    assert len(lines) == 4
    for transcript in map(json.loads, lines):
        recording = Recording(match, transcript)
        assert len(recording.moments) > len(entries_of(transcript)) > 0
        assert recording.ending == match.setup.game.narrate(match.setup, transcript).ending


@pytest.mark.parametrize(("name", "games"), [("spelled-out", 3), ("alphabeetles", 4), ("harbour", 4)])
def test_transcripts_are_fitted(name, games, take):
    """The release too learnt from only three of the first."""
    run = fairdeal.fit(
        f"{name}.jsonl", **TRANSCRIBED[name], seed=3, games=4, jobs=1, no_report=True, out="run"
    )
    assert run.summary["fit"]["games"] == games and Path("run/fitted.toml").exists()
