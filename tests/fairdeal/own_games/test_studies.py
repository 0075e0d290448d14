"""An own game through the front door."""

import json
import re
import shutil
from pathlib import Path

import pytest

import fairdeal
from analyses.config.reading import read_experiment
from analyses.statistics.estimate import Estimate
from analyses.studies.tune.targets import guards, read_targets
from fairdeal import pacing
from simulator.metrics import UNFINISHED
from simulator.runs.runner import Runner
from tests.command import refusal, save, simulate, summary
from tests.own_games import HARBOUR, LIGHTHOUSE, PIG

pytestmark = pytest.mark.usefixtures("scratch")

QUICK = "--bots random --no-styles --jobs 1"


@pytest.mark.parametrize(
    ("line", "rivals"),
    [
        (f"--game {HARBOUR} --rule restock", True),
        (f"audit --game {HARBOUR}", True),
        (f"--game {LIGHTHOUSE} --players 1 --set towers=8", False),
        (f"--game {LIGHTHOUSE} --set towers=8 --rule hand=2", False),
        (f"sweep players=1..3 --game {LIGHTHOUSE} --set towers=8", False),
    ],
)
def test_a_report_speaks_only_of_what_the_game_has(line, rivals, quick_charts):
    outcome = simulate(f"{line} {QUICK} --games 60 --out run")
    assert outcome.status == 0, outcome.err
    report = Path("run/report.md").read_text(encoding="utf-8").replace("What the words mean", "")
    assert not re.findall(r"(?i)\b(?:words?|letters?|vocabular\w+)\b", report + outcome.out)
    assert rivals or not re.findall(r"(?i)turn.order", outcome.out)


def test_the_designers_measures_stand_beside_the_verdict():
    said = simulate(f"--game {HARBOUR} --rule players=5 {QUICK} --games 100 --no-report").out
    assert re.search(r"Biggest haul: [\d.]+, then [\d.]+", said)


def test_a_folder_goes_on_without_the_files_that_began_it():
    for name in ("harbour.py", "harbour.csv"):
        shutil.copy(Path(HARBOUR).with_name(name), name)
    save("other.csv", Path("harbour.csv").read_text().replace("Pirate,9,0,2", "Pirate,9,0,6"))
    line = f"--game harbour.py --rule deck=other.csv {QUICK}"
    whole = summary(line, games=30)
    summary(f"{line} --out run", games=10)
    for name in ("harbour.py", "harbour.csv", "other.csv"):
        Path(name).unlink()
    assert simulate("resume run --games 30 --jobs 1 --no-report --json").json["arms"] == whole["arms"]
    assert simulate("replay run --number 29 --json").json["number"] == 29


def test_reading_a_folder_runs_none_of_its_code():
    save("pig.py", Path(PIG).read_text() + "\nopen('ran', 'w').close()\n")
    first = summary(f"--game pig.py {QUICK} --out run")
    Path("ran").unlink()
    assert fairdeal.load("run").summary["arms"] == first["arms"]
    assert not Path("ran").exists()


def test_a_class_from_a_notebook_plays_the_same_games_on_other_cores():
    cell = {"__name__": "__main__"}
    exec(Path(PIG).read_text(), cell)
    asked = {"rule": {"goal": 10}, "set": {"goal": 20}, "games": 8, "no_styles": True}
    from_class = fairdeal.simulate(game=cell["Pig"], jobs=2, **asked).summary
    assert from_class["arms"] == fairdeal.simulate(game=PIG, jobs=1, **asked).summary["arms"]


def test_a_slow_game_plays_as_many_as_fit_and_records_it(monkeypatch):
    monkeypatch.setattr(pacing, "_seconds_a_game", lambda match: 0.5)
    outcome = simulate(f"--game {PIG} {QUICK} --no-report --json --out run")
    games = outcome.json["games"]
    assert 10 <= games <= 120 and "--games 10000" in outcome.err
    assert json.loads(Path("run/manifest.json").read_text())["options"]["games"] == games
    assert summary(f"--game {PIG} {QUICK}", games=200)["games"] == 200


@pytest.mark.parametrize("study", ["exploit", "tune"])
def test_a_slow_search_tries_fewer_candidates_and_says_how_long_it_takes(study, monkeypatch, caplog):
    monkeypatch.setattr(pacing, "_seconds_a_game", lambda match: 0.5)
    asked = read_experiment(study, {"game": HARBOUR, "bots": "search"})
    shorter = pacing.paced(asked, Runner(jobs=1), 1)
    assert (shorter.games, shorter.asked["trials"]) == (100, 25)
    assert "minutes, this tries 25 candidates" in caplog.text


def test_a_co_operative_game_can_be_tuned_to_be_lost_more_often():
    asked = read_experiment("tune", {"game": LIGHTHOUSE, "target": "win-rate=45%..55%"})
    match, now = asked.match(), dict.fromkeys(UNFINISHED, Estimate(0.3, 0.2, 0.4))
    kept = guards(read_targets(asked, match), match.setup.metrics(), now, keep_length=False)
    assert (
        "turn-limit-rate" in (names := [guard.metric.name for guard in kept])
        and "stalemate-rate" not in names
    )


def test_the_listings_are_the_games_own():
    assert simulate(f"deck --game {HARBOUR} --json").json["cards"][0] == {
        "name": "Dinghy",
        "crew": 1,
        "coins": 3,
    }
    bots = simulate(f"bots --game {HARBOUR} --json").json
    assert [bot["name"] for bot in bots["bots"]] == [
        "random",
        "novice",
        "casual",
        "careful",
        "planner",
        "search",
    ]
    assert bots["vocabularies"] == bots["tables"] == [] and bots["features"][0]["name"] == "crew"
    assert "House rules" not in simulate(f"rules --game {PIG}").out


@pytest.mark.parametrize(
    ("line", "needs"),
    [
        (f"cards --game {PIG}", "deck"),
        (f"--game {PIG} --deck {Path(HARBOUR).with_suffix('.csv')}", 'deck = "cards.csv"'),
        (f"--game {PIG} --vocabulary age6", "words"),
        (f"--game {PIG} --bots casual@age6", "words"),
        (f"--game {PIG} --table children", "--bots"),
        (f"tournament --game {LIGHTHOUSE}", "everybody together"),
        (f"tournament --game {PIG} --players 1", "one player"),
        (f"--game {PIG} --players 1 --bots random,random", "2 bots for 1 player. "),
    ],
)
def test_what_does_not_apply_says_what_the_game_would_need(line, needs):
    assert needs in refusal(line)
