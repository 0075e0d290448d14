"""Python bots that hang, end the process, import their neighbours, or come from another Python."""

import os
import shlex
import shutil
import sys

import pytest

import fairdeal
from simulator.sources import Source
from simulator.user_code.pickled import class_source, read_class
from tests.command import refusal, save, simulate, summary

SMALL = "--games 4 --jobs 1 --no-styles --no-report"

pytestmark = pytest.mark.usefixtures("scratch", "two_styles")


def bot(body, top=""):
    return f"{top}\nclass Mine:\n    def choose(self, view, moves, rng):\n        {body}\n"


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("while True: pass", "endless loop"),
        ("import time; time.sleep(600)", "endless loop"),
        ("import queue; queue.Queue().get()", "endless loop"),
        ("_exit(0)", "os._exit(0)"),
        ("os._exit(256)", "os._exit(256)"),
    ],
)
def test_a_bot_that_never_answers_is_named_with_its_game_and_the_replay(body, told, monkeypatch):
    summary("--no-styles", games=1)
    monkeypatch.setenv("FAIRDEAL_PATIENCE", "0.2")
    real_exit = os._exit
    save("bot.py", bot(body, "import os\nfrom os import _exit"))
    outcome = simulate(f"{SMALL} --bots bot.py:Mine,casual --out run")
    assert outcome.status == 1 and "bot.py:Mine failed in game 0" in outcome.err and told in outcome.err
    again = simulate(outcome.err.splitlines()[-1].strip().removeprefix("simulate "))
    assert again.status == 1 and told in again.err and os._exit is real_exit


def test_a_file_that_ends_the_process_as_it_loads_is_refused():
    save("bot.py", bot("pass", "import os\nos._exit(0)"))
    assert "os._exit(0)" in refusal("--bots bot.py:Mine")


def test_a_bot_imports_the_files_beside_it_and_the_folder_keeps_them():
    for folder, place in (("one", 0), ("two", -1)):
        save(
            f"{folder}/bot.py", bot("import kit.picks; return kit.picks.pick(moves)", "import helper, random")
        )
        save(f"{folder}/helper.py", f"PLACE = {place}")
        save(f"{folder}/random.py", "raise SystemExit")
        save(f"{folder}/kit/__init__.py", "from helper import PLACE")
        save(f"{folder}/kit/picks.py", "from . import PLACE\ndef pick(moves): return moves[PLACE]")
    line = "--no-styles --bots one/bot.py:Mine,two/bot.py:Mine"
    whole = summary(line, games=6)
    assert whole["arms"] != summary("--no-styles --bots one/bot.py:Mine,one/bot.py:Mine", games=6)["arms"]
    summary(f"{line} --out run", games=3)
    shutil.rmtree("one"), shutil.rmtree("two")
    assert fairdeal.resume("run", games=6, jobs=1, no_report=True).summary["arms"] == whole["arms"]
    assert "helper" not in sys.modules and "kit" not in sys.modules


def test_a_fault_in_a_neighbour_is_told_with_its_line():
    save("bot.py", bot("return helper.pick()", "import helper"))
    save("helper.py", "def pick():\n    return 1 / 0")
    assert "(helper.py, line 2: return 1 / 0)" in simulate(f"{SMALL} --bots bot.py:Mine").err


class First:
    def choose(self, view, moves, rng):
        return next(move for move in moves if len(view.hand) >= 0)


def test_a_class_that_another_python_saved_is_refused():
    saved = class_source(First)
    assert read_class(saved).__name__ == "First"
    with pytest.raises(fairdeal.BadInput, match=r"saved by Python 3\.2, and this is"):
        read_class(Source(saved.name, saved.data.rpartition(b" ")[0] + b" 3.2"))


def test_the_printed_command_runs_again_with_commas_in_its_files_names():
    save("my, bot.py", bot("return moves[0]"))
    save("a,b.toml", 'based-on = "casual"')
    save("week 1,2.txt", "cat\ncot\ntaco\ncoat")
    for name in ("deck, v1.csv", "deck,v2.csv"):
        save(name, f"letter,count\nc,{len(name)}\na,6\nt,6\no,6")
    options = {"games": 3, "jobs": 1, "bots": ["my, bot.py:Mine", "a,b.toml@week 1,2.txt"]}
    for run in (
        fairdeal.simulate(**options, rule={"deck": "deck, v1.csv"}, no_styles=True),
        fairdeal.sweep({"deck": ["deck, v1.csv", "deck,v2.csv"]}, **options),
    ):
        assert "'" not in run.command
        again = simulate(f"{shlex.join(shlex.split(run.command)[1:])} --jobs 1 --no-report --json").json
        assert again["arms"] == run.summary["arms"]
