"""`--scheduler`, with workers that share no folder with the designer."""

import socket
from pathlib import Path

import pytest

from simulator.runs import cluster, preparation
from strategies.match import Match
from strategies.own import lessons
from tests.command import save, simulate
from tests.fairdeal.long_runs.running import (
    ENDLESS,
    assert_same_run,
    carry_out,
    posix_only,
    started,
    wait_for,
)
from tests.own_games import PIG
from tests.simulator.runs.loopback import Cluster
from tests.simulator.runs.processes import PATIENCE, ROOT, finish, press_ctrl_c

# Its worker dies at the twentieth game, once: the mark is left in that worker's own folder.
BOT = """
    import os
    from pathlib import Path

    class Doomed:
        games = 0

        def __init__(self):
            Doomed.games += 1
            if Doomed.games == 20 and Path("scheduler.json").exists():
                try:
                    Path("died").touch(exist_ok=False)
                    os._exit(9)
                except FileExistsError:
                    pass

        def choose(self, view, moves, rng):
            return moves[rng.integers(len(moves))]
"""

pytestmark = pytest.mark.usefixtures("scratch", "two_styles")


@pytest.fixture(scope="module")
def far(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("far")) as running:
        running.add_workers(2)
        yield running


def assert_as_here(line, far, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", PATIENCE)
    carry_out(f"{line} --no-report --jobs 1 --out near")
    play = Match.play

    def only_examples(match, start, stop):
        assert stop - start == 1, "only a report's example games are played here"
        return play(match, start, stop)

    monkeypatch.setattr(Match, "play", only_examples)
    carry_out(f"{line} --no-report --scheduler {far.address} --out far")
    assert_same_run("far", "near")


@pytest.mark.parametrize("line", ["--rule picture-bonus --games 700", "sweep players=2,3 --games 100"])
def test_a_cluster_gives_the_local_result(line, far, monkeypatch):
    assert_as_here(line, far, monkeypatch)


def test_bots_learn_on_a_cluster_as_they_do_here(far, scratch, monkeypatch):
    line = f"--game {PIG} --rule goal=30 --games 40 --no-report"
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", PATIENCE)
    monkeypatch.setattr(preparation, "_cache", lambda: scratch / "near-cache")
    carry_out(f"{line} --jobs 1 --out near")
    monkeypatch.setattr(preparation, "_cache", lambda: scratch / "far-cache")
    monkeypatch.setattr(lessons, "learn", lambda *course: pytest.fail("it learnt here"))
    carry_out(f"{line} --scheduler {far.address} --out far")
    assert_same_run("far", "near")


@posix_only
def test_ctrl_c_leaves_the_cluster_and_names_it_in_the_way_to_go_on(far):
    patient = f"from simulator.runs import cluster; cluster.CONNECT_SECONDS = {PATIENCE}"
    with started(f"{ENDLESS} --scheduler {far.address} --out run", patient) as process:
        wait_for("run/games/arm-*", process)
        press_ctrl_c(process)
        status, errors = finish(process)
    assert status == 130 and "Traceback" not in errors
    assert f"simulate resume run --scheduler {far.address}" in errors


def test_files_and_a_python_bot_travel_and_outlive_a_worker(far, monkeypatch):
    save("bot.py", BOT)
    save("deck.csv", (ROOT / "examples" / "my-deck.csv").read_text("utf-8"))
    save("words.txt", (ROOT / "examples" / "week3.txt").read_text("utf-8"))
    line = "--deck deck.csv --words words.txt --bots bot.py:Doomed,casual --deal-size 5 --games 150"
    assert_as_here(line, far, monkeypatch)
    assert [worker.poll() for worker in far.workers].count(9) == 1


def test_an_unreachable_scheduler_is_told_before_a_folder_is_made(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        outcome = simulate(f"--scheduler tcp://127.0.0.1:{closed.getsockname()[1]}")
    assert outcome.status == 1 and "Cannot reach a Dask scheduler" in outcome.err
    assert not list(Path().iterdir())
