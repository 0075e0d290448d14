import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import fairdeal
from tests.command import python, save, simulate, summary
from tests.support import example_house_rules

pytestmark = pytest.mark.usefixtures("scratch", "two_styles")


def test_every_public_name_exists():
    assert all(getattr(fairdeal, name).__doc__ for name in fairdeal.__all__)
    assert not hasattr(fairdeal, "simulation")


def test_a_call_gives_what_the_command_gives_and_writes_nothing(capsys):
    run = fairdeal.simulate(rule="picture-bonus", games=np.int64(40), deal_size=9, bots=["casual", "random"])
    assert not list(Path().iterdir()) and not capsys.readouterr().out
    assert run.folder is run.report is None
    typed = summary("--rule picture-bonus --deal-size 9 --bots casual,random")
    assert {key: run.summary[key] for key in typed} == typed
    assert summary(run.command.removeprefix("simulate ")) == typed


def test_the_tables_are_pandas_and_agree_with_the_summary():
    run = fairdeal.simulate(rule={"deal-size": 7}, games=40)
    assert all(isinstance(table, pd.DataFrame) for table in run.tables.values())
    turns = run.tables["effects"].set_index("metric").loc["turns"]
    stated = next(effect for effect in run.summary["effects"] if effect["metric"] == "turns")
    assert [turns[key] for key in ("value", "low", "high")] == [
        stated[key] for key in ("value", "low", "high")
    ]
    assert run.verdict[0] in repr(run)


def test_a_saved_run_is_loaded_extended_and_replayed():
    run = fairdeal.simulate(games=20, out=Path("run"), no_report=True)
    assert fairdeal.load("run").summary == run.summary
    assert fairdeal.replay("run", number=3).transcript == simulate("replay --number 3 --json").json
    longer = fairdeal.resume("run", games=40, no_report=True)
    assert longer.summary["arms"] == summary("")["arms"]


def test_a_report_can_be_saved_afterwards():
    path = fairdeal.simulate(games=20, author="A. Designer").save_report("mine")
    assert "A. Designer" in path.read_text(encoding="utf-8")


def test_a_sweep_takes_pythons_ranges():
    run = fairdeal.sweep({"deal-size": range(5, 7), "players": [2, 3]}, games=10)
    cells = {(arm["rules"]["deal-size"], arm["rules"]["players"]) for arm in run.summary["arms"]}
    assert cells == {(5, 2), (5, 3), (6, 2), (6, 3)}


def test_bad_input_is_a_value_error_with_the_nearest_name():
    with pytest.raises(ValueError, match="Did you mean 'deal_size'"):
        fairdeal.simulate(dealsize=7)
    with pytest.raises(fairdeal.BadInput, match="Did you mean 'picture-bonus'"):
        fairdeal.simulate(rule="pictur-bonus")


def test_a_class_plays_in_workers_as_it_does_here():
    rank = -1

    class Last:
        def choose(self, view, moves, rng):
            return moves[rank]

    here, there = (fairdeal.simulate(bots=[(Last, "age6"), "casual"], games=30, jobs=jobs) for jobs in (1, 2))
    assert here.summary["arms"] == there.summary["arms"]
    with pytest.raises(fairdeal.BadInput, match="without brackets"):
        fairdeal.simulate(bots=Last())


def test_an_imported_class_is_saved_whole(scratch, monkeypatch):
    file = save(
        "own_bots.py", "RANK = 0\nclass First:\n  def choose(self, view, moves, rng): return moves[RANK]"
    )
    monkeypatch.syspath_prepend(scratch)
    fairdeal.simulate(bots=import_module("own_bots").First, games=2, jobs=1, out="run", no_report=True)
    expected = fairdeal.simulate(bots="own_bots.py:First", games=4, jobs=1).summary["arms"]
    file.unlink()
    del sys.modules["own_bots"]
    assert fairdeal.resume("run", games=4, jobs=1, no_report=True).summary["arms"] == expected


def test_a_file_that_shadows_our_package_is_named():
    save("strategies.py", "class Mine: pass")
    outcome = python(save("script.py", "import fairdeal\nfairdeal.simulate(games=1)"))
    assert outcome.status == 1
    assert "strategies.py shadows Fairdeal's own package 'strategies'. Rename it" in outcome.err


def test_a_rule_may_come_from_a_cell_of_a_table():
    run = fairdeal.simulate(games=5, rule={"picture-bonus": np.True_, "deal-size": np.int64(7)})
    assert run.summary["arms"][1]["name"] == "picture-bonus+deal-size=7"


def test_words_that_are_not_a_file_are_told_to_be_one():
    with pytest.raises(fairdeal.BadInput, match="path of one file"):
        fairdeal.simulate(games=5, words=["cat", "dog"])


def test_the_command_names_the_folders_copy_of_what_python_handed_over():
    class First:
        def choose(self, view, moves, rng):
            return moves[0]

    deck = pd.DataFrame({"letter": list("aeiotnsrl"), "count": 8})
    house = example_house_rules("spelled-out")
    name = next(name for name, rule in house.items() if "word-in" not in rule["when"])
    given = {"deck": deck, "house_rules": {name: house[name]}, "rule": name, "bots": [First, "casual"]}
    run = fairdeal.simulate(**given, games=4, jobs=1, no_styles=True, no_report=True, out="run")
    assert fairdeal.resume("run", no_report=True).command == run.command
    assert summary(run.command.removeprefix("simulate "))["arms"] == run.summary["arms"]
