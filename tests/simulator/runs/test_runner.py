"""Playing stages, with jobs that need no engine."""

import os
import threading
import time
import tracemalloc
from dataclasses import replace
from itertools import islice, pairwise

import joblib
import pytest

from simulator.errors import BadInput, BotFailure, Cancelled, RunFailure
from simulator.runs import tasks
from simulator.runs.pieces import Cutting
from simulator.runs.progress import Monitor
from simulator.runs.runner import Runner
from tests.simulator.runs.fakes import (
    Fake,
    assert_folder,
    assert_rows,
    diaries,
    games_played,
    open_folder,
    run,
    saved_files,
)
from tests.simulator.runs.processes import PATIENCE, wait_until

ARMS = {"baseline": Fake(), "tweak": Fake(seed=5, chunk_games=7)}


class Threads(Fake):
    """Notes which threads play it."""

    seen = set()

    def play(self, start, stop):
        self.seen.add(threading.get_ident())
        return super().play(start, stop)


@pytest.mark.parametrize("jobs", [1, 2, 5])
@pytest.mark.parametrize("chunk_games", [None, 1, 13, 1000])
def test_rows_depend_on_neither_jobs_nor_chunks(tmp_path, jobs, chunk_games):
    assert_rows(run(tmp_path / "run", ARMS, 53, jobs=jobs, chunk_games=chunk_games), ARMS, 53)
    assert_folder(tmp_path / "run", ARMS, 53)


def test_a_run_needs_no_folder():
    with Runner(jobs=2) as runner:
        assert_rows(list(runner.play("main", ARMS, 1)), ARMS, 1)
        assert list(runner.play("empty", {}, 10)) == list(runner.play("none", ARMS, 0)) == []


def test_a_job_that_holds_the_gil_goes_once_to_each_of_other_processes(tmp_path):
    arms = {"a": Fake(holds_gil=True, diary=str(tmp_path), pause=0.001)}
    assert_rows(run(tmp_path / "run", arms, 200, jobs=2), arms, 200)
    workers = diaries(tmp_path)
    assert workers.pop(os.getpid()) == ["warmed"]
    assert {events.count("arrived") for events in workers.values()} == {1}
    assert games_played(tmp_path) == list(range(200))


def test_two_jobs_play_at_once(tmp_path):
    """Game 0 cannot end until another thread has played on."""
    arms = {"a": Fake(diary=str(tmp_path), gate=(0, str(tmp_path / "gate")))}

    opening = Monitor(lambda now: now.games and (tmp_path / "gate").touch())
    assert_rows(run(tmp_path / "run", arms, 40, jobs=2, monitor=opening), arms, 40)


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("holds_gil", [False, True])
def test_slow_games_are_saved_as_they_end(tmp_path, monkeypatch, jobs, holds_gil):
    monkeypatch.setattr(tasks, "PIECE_SECONDS", 0)
    monkeypatch.setattr(tasks, "_STRIDE_SECONDS", 0)
    arms = {"a": Fake(chunk_games=5000, holds_gil=holds_gil, diary=str(tmp_path))}
    with joblib.parallel_config(backend="threading"):
        assert_rows(run(tmp_path / "run", arms, 30, jobs=jobs), arms, 30)
    assert len(saved_files(tmp_path / "run")) == 30
    assert games_played(tmp_path) == list(range(30))
    assert_folder(tmp_path / "run", arms, 30)


def test_an_abandoned_piece_stops_at_its_next_look_at_the_clock():
    class Abandoning(Fake):
        def play(self, start, stop):
            work.abandoned = True
            played.append(stop)
            return self.rows(start, stop)

    played, work = [], tasks.Work({"a": Abandoning()})
    assert work.play(tasks.Piece("a", 0, 1000))[1] is None
    assert played == [1]


@pytest.mark.parametrize("jobs", [1, 4])
@pytest.mark.parametrize("chunk_games", [3, 100])
def test_the_failure_told_is_that_of_the_lowest_game(tmp_path, jobs, chunk_games):
    arms = {"a": Fake(fails_in=(41, 70)), "b": Fake(fails_in=(39,))}
    with pytest.raises(BotFailure) as caught:
        run(tmp_path / "run", arms, 100, jobs=jobs, chunk_games=chunk_games)
    assert (caught.value.arm, caught.value.number) == ("b", 39)


def test_a_dead_worker_stops_the_run_and_loses_nothing(tmp_path):
    job = Fake(holds_gil=True)
    with pytest.raises(RunFailure, match=r"A worker died.*Resume"):
        run(tmp_path / "run", {"a": replace(job, dies_in=150)}, 200, jobs=2)
    assert saved_files(tmp_path / "run")
    assert_rows(run(tmp_path / "run", {"a": job}, 200, jobs=2), {"a": job}, 200)


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_processes_are_stopped_quietly_with_many_pieces_waiting(tmp_path, monkeypatch):
    def slowly(manager, result):
        """So the stop comes between handing in one piece and sending out the next."""
        hand_in(manager, result)
        time.sleep(0.05)

    manager = joblib.externals.loky.process_executor._ExecutorManagerThread
    hand_in = manager.process_result_item
    monkeypatch.setattr(manager, "process_result_item", slowly)
    stuck = Fake(holds_gil=True, gate=(0, str(tmp_path / "never")))
    arms = {"first": Fake(holds_gil=True)} | {f"arm {number}": stuck for number in range(300)}

    def impatient(now):
        if now.games:
            raise KeyboardInterrupt

    monkeypatch.setattr(threading, "excepthook", (failures := []).append)
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "run", arms, 10, jobs=2, monitor=Monitor(impatient))
    assert not failures
    assert len(saved_files(tmp_path / "run")) == 1


def test_a_fault_in_a_job_is_a_failure_that_names_it():
    class Broken(Fake):
        def play(self, start, stop):
            raise IndexError("no such card")

    with pytest.raises(RunFailure, match="IndexError: no such card"), Runner(jobs=2) as runner:
        list(runner.play("main", {"a": Broken()}, 10))


def test_jobs_must_be_positive():
    with pytest.raises(BadInput, match="--jobs"):
        Runner(jobs=0)


def test_progress_counts_every_game_whether_played_or_read(tmp_path):
    for games in (25, 60):
        seen = []
        run(tmp_path / "run", ARMS, games, jobs=2, monitor=Monitor(seen.append))
        assert ({now.stage for now in seen}, seen[-1].games) == ({"main"}, 2 * games)


def test_progress_is_that_of_the_whole_study():
    seen = []
    with Runner(jobs=1, monitor=Monitor(seen.append)) as runner:
        runner.monitor.expect(400)
        list(runner.play("opening", {"a": Fake()}, 100))
        assert seen[-1].share == pytest.approx(0.25, abs=0.01)
        for stage in ("main", "unforeseen", "another"):
            list(runner.play(stage, {"a": Fake()}, 300))
    shares = [now.share for now in seen]
    assert shares == sorted(shares) and 0.9 < shares[-1] < 1


def test_the_time_left_comes_from_the_games_that_were_played(monkeypatch):
    monkeypatch.setattr("simulator.runs.progress.time.monotonic", lambda: 1000.0)
    seen = []
    monitor = Monitor(seen.append)
    monitor.expect(1000)
    monitor.begin("main", 500, 500)
    monitor.advance(300)
    monitor.advance(100, seconds=5.0)
    assert [now.seconds_left for now in seen] == [None, None, pytest.approx(30)]


def test_the_time_left_allows_for_learning_that_was_not_planned(monkeypatch):
    clock, seen = [1000.0], []
    monkeypatch.setattr("simulator.runs.progress.time.monotonic", lambda: clock[0])
    monitor = Monitor(seen.append)
    monitor.expect(playing=100, learning=100)
    for _ in range(4):  # each round takes 20 seconds, and so will the games
        monitor.begin("learning", 2, 100)
        for _ in range(2):
            clock[0] += 10
            monitor.advance(1, seconds=10)
    assert [now.seconds_left for now in seen[-3:]] == pytest.approx([40, 30, 20])
    monitor.begin("main", 4, 100)
    clock[0] += 15  # games turn out to be three times as slow as was thought
    monitor.advance(1, seconds=15)
    assert seen[-1].seconds_left == pytest.approx(45)
    assert [now.share for now in seen] == sorted(now.share for now in seen)


def test_learning_that_was_kept_is_not_waited_for():
    seen = []
    monitor = Monitor(seen.append)
    monitor.expect(playing=100, learning=900)
    monitor.have_learnt(900)
    monitor.begin("main", 10, 50)
    monitor.advance(10)
    assert seen[-1].share == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_cancelled_study_stops_and_can_go_on(tmp_path, jobs):
    cancel = threading.Event()
    monitor = Monitor(lambda now: now.games > 30 and cancel.set(), cancel)
    with pytest.raises(Cancelled):
        run(tmp_path / "run", ARMS, 10**9, jobs=jobs, monitor=monitor)
    assert saved_files(tmp_path / "run")
    assert_rows(run(tmp_path / "run", ARMS, 100), ARMS, 100)


def test_playing_time_is_kept_and_grows_only_with_play(tmp_path):
    def seconds_after(games):
        with open_folder(tmp_path / "run") as folder, Runner(folder, jobs=1) as runner:
            list(runner.play("main", ARMS, games))
            return runner.seconds("main")

    assert 0 < seconds_after(20) == seconds_after(20) < seconds_after(40)


def test_workers_stay_a_few_pieces_ahead_of_a_slow_study(tmp_path):
    with Runner(jobs=2) as runner:
        playing = runner.play("main", {"a": Fake(diary=str(tmp_path))}, 10**9)
        next(playing)
        wait_until(lambda: len(games_played(tmp_path)) >= 330)
    assert games_played(tmp_path) == list(range(330))


def test_memory_does_not_grow_with_games(tmp_path):
    def peak(games):
        with open_folder(tmp_path / str(games)) as folder, Runner(folder, jobs=1) as runner:
            tracemalloc.start()
            try:
                for _ in runner.play("main", {"a": Fake(chunk_games=20_000, players=8)}, games):
                    pass
                return tracemalloc.get_traced_memory()[1]
            finally:
                tracemalloc.stop()

    assert peak(2_000_000) < 1.3 * peak(200_000)


def test_a_study_that_stops_early_leaves_just_the_games_that_it_used(tmp_path):
    with open_folder(tmp_path / "run") as folder, Runner(folder, jobs=3) as runner:
        chunks = list(islice(runner.play("main", ARMS, 10_000), 4))
    assert_rows(chunks, ARMS, 40)
    assert_folder(tmp_path / "run", ARMS, 40)


def test_pieces_shrink_towards_the_end_so_that_workers_finish_together():
    cutting = Cutting({"a": 800}, 8000)
    pieces = [piece for edges in cutting.chunks() for piece in cutting.pieces("a", *edges, 8000 - edges[0])]
    assert all(one.stop == other.start for one, other in pairwise(pieces))
    assert (pieces[0].start, pieces[0].stop, pieces[-1].stop) == (0, 800, 8000)
    assert max(piece.stop - piece.start for piece in pieces[-4:]) <= 100


def test_a_wide_sweep_holds_no_more_games_at_once_than_a_narrow_one():
    def held(arms):
        return arms * next(Cutting(dict.fromkeys(map(str, range(arms)), 10_000), 10**6).chunks())[1]

    assert held(1000) <= held(20)


@pytest.mark.parametrize("config", [{"backend": "sequential"}, {"n_jobs": 1}])
def test_the_callers_config_can_keep_a_python_bot_in_this_thread(config):
    Threads.seen.clear()
    with joblib.parallel_config(**config), Runner() as runner:
        list(runner.play("main", {"a": Threads(holds_gil=True)}, 100))
    assert Threads.seen == {threading.get_ident()}


def test_the_callers_config_sets_the_kind_and_number_of_workers():
    Threads.seen.clear()
    meeting = threading.Barrier(3, timeout=PATIENCE)

    class Meeting(Threads):
        def play(self, start, stop):
            if start in (0, 10, 20):
                meeting.wait()
            return super().play(start, stop)

    with joblib.parallel_config(backend="threading", n_jobs=3), Runner() as runner:
        list(runner.play("main", {"a": Meeting(holds_gil=True)}, 120))
    assert len(Threads.seen) == 3


def test_the_callers_config_can_send_a_compiled_job_to_processes(tmp_path):
    arms = {"a": Fake(diary=str(tmp_path))}
    with joblib.parallel_config(backend="loky", n_jobs=2):
        assert_rows(run(tmp_path / "run", arms, 50, jobs=None), arms, 50)
        assert joblib.Parallel()(joblib.delayed(abs)(number) for number in (-1, -2)) == [1, 2]
    assert diaries(tmp_path)[os.getpid()] == ["warmed"]
