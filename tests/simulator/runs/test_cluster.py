"""The runner on a real cluster, with jobs that need no engine."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import joblib
import pandas as pd
import pytest

from simulator.errors import BadInput, BotFailure, RunFailure
from simulator.runs import cluster
from simulator.runs.runner import Runner
from tests.simulator.runs.fakes import Fake, assert_folder, assert_rows, diaries, open_folder, run
from tests.simulator.runs.loopback import NO_FAIRDEAL, Cluster, distributed
from tests.simulator.runs.processes import PATIENCE, wait_until

ENDLESS = 10**9
STRANGERS = {
    "version 0.0.1": "import simulator; simulator.__version__ = '0.0.1'",
    "no Fairdeal": NO_FAIRDEAL,
    "Python 3.2": "import distributed, platform; platform.python_version_tuple = lambda: ('3', '2', '1')",
}


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", PATIENCE)


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    """Two workers, which a test leaves as it found them."""
    with Cluster(tmp_path_factory.mktemp("cluster")) as started:
        started.add_workers(2)
        yield started


def test_a_cluster_gives_the_rows_of_a_local_run_and_gets_each_job_once(pair, tmp_path):
    arms = {"a": Fake(diary=str(tmp_path), pause=0.002), "b": Fake(seed=1, holds_gil=True)}
    assert_rows(run(tmp_path / "far", arms, 200, scheduler=pair.address), arms, 200)
    assert [events.count("arrived") for events in diaries(tmp_path).values()] == [1, 1]
    run(tmp_path / "near", arms, 200)
    pd.testing.assert_frame_equal(*(pd.read_parquet(tmp_path / name / "games") for name in ("far", "near")))


def test_the_callers_own_dask_backend_is_used_and_left_open(pair, tmp_path):
    arms = {"a": Fake(diary=str(tmp_path), pause=0.002)}
    with distributed.Client(pair.address) as client, joblib.parallel_config(backend="dask"):
        assert_rows(run(tmp_path / "run", arms, 100, jobs=None), arms, 100)
        assert joblib.Parallel()(joblib.delayed(abs)(number) for number in (-1, -2)) == [1, 2]
        assert client.status == "running"
    assert {events[0] for events in diaries(tmp_path).values()} == {"arrived"}


def test_a_bots_failure_comes_back_whole(pair, tmp_path):
    with pytest.raises(BotFailure) as caught:
        run(tmp_path / "run", {"a": Fake(fails_in=(17, 31))}, 100, scheduler=pair.address)
    assert caught.value.args == ("Clumsy", 17, "it dropped its cards")


def test_a_late_worker_joins_in_and_its_death_costs_only_time(pair, tmp_path):
    arms = {"a": Fake(diary=str(tmp_path), pause=0.003)}
    with open_folder(tmp_path / "run") as folder, Runner(folder, scheduler=pair.address) as runner:
        playing = runner.play("main", arms, ENDLESS)
        chunks = [next(playing)]
        [late] = pair.add_workers()
        while len(diaries(tmp_path).get(late.pid, ())) < 5:
            chunks.append(next(playing))
        pair.kill(late)
        chunks += [next(playing) for _ in range(30)]
    assert_rows(chunks, arms, 10 * len(chunks))
    assert_folder(tmp_path / "run", arms, 10 * len(chunks))
    assert [events.count("arrived") for events in diaries(tmp_path).values()] == [1, 1, 1]


def test_the_game_that_a_killed_worker_held_is_played_by_another(pair, tmp_path):
    arms = {"a": Fake(diary=str(tmp_path), gate=(15, str(tmp_path / "gate")))}

    def holders():
        return [
            worker
            for worker in pair.workers
            for kind, *edges in map(str.split, diaries(tmp_path).get(worker.pid, ()))
            if kind == "played" and 15 in range(*map(int, edges))
        ]

    with ThreadPoolExecutor() as aside:
        playing = aside.submit(run, tmp_path / "run", arms, 200, scheduler=pair.address)
        try:
            pair.kill(wait_until(holders)[0])
        finally:
            (tmp_path / "gate").touch()
        assert_rows(playing.result(), arms, 200)
    pair.add_workers()
    assert_folder(tmp_path / "run", arms, 200)


@pytest.mark.parametrize("named", STRANGERS)
def test_a_worker_of_another_version_is_refused_whenever_it_joins(pair, named):
    with Runner(scheduler=pair.address) as runner:
        playing = runner.play("main", {"a": Fake(pause=0.003)}, ENDLESS)
        next(playing)
        [stranger] = pair.add_workers(prelude=STRANGERS[named])
        try:
            with pytest.raises(RunFailure, match=f"{named}.*Install the same version"):
                wait_until(lambda: not next(playing))
            with pytest.raises(RunFailure, match=named):
                cluster.check_scheduler(pair.address)
        finally:
            pair.kill(stranger)


def test_a_cluster_that_falls_apart_is_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "FIRST_WORKER_SECONDS", 0.3)
    monkeypatch.setattr(cluster, "NO_WORKER_SECONDS", 0.3)
    with Cluster(tmp_path) as lonely:
        with pytest.raises(RunFailure, match=f"no workers.*dask worker {lonely.address}"):
            cluster.check_scheduler(lonely.address)

        lonely.add_workers()
        with pytest.raises(RunFailure, match="no workers"):
            run(tmp_path / "run", {"a": Fake(dies_in=25)}, 100, scheduler=lonely.address)

        lonely.add_workers()
        lonely.client.close()
        with Runner(scheduler=lonely.address) as runner:
            playing = runner.play("main", {"a": Fake(pause=0.003)}, ENDLESS)
            next(playing)
            lonely.scheduler.kill()
            with pytest.raises(RunFailure, match="Lost the scheduler"):
                list(playing)
    assert_rows(run(tmp_path / "run", {"a": Fake()}, 100), {"a": Fake()}, 100)


def test_an_unreachable_scheduler_is_an_error(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(RunFailure, match=f"Cannot reach a Dask scheduler at {address}"):
            cluster.check_scheduler(address)


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:port", "pigeon://127.0.0.1:1", "tcp://127.0.0.1:99999"])
def test_a_malformed_address_is_bad_input(address):
    with pytest.raises(BadInput, match="tcp://HOST:8786"):
        cluster.check_scheduler(address)


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadInput, match=r"pip install 'fairdeal\[cluster\]'"):
        cluster.check_scheduler("tcp://127.0.0.1:port")
