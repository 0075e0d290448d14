"""The workers of one machine, or of whatever joblib backend the caller has configured.

Tasks go straight to joblib's backend. `joblib.Parallel` starts a new task whenever one ends, so results
would pile up without limit behind a slow study.
"""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from joblib import Parallel
from joblib.parallel import BatchedCalls, LokyBackend, get_active_backend

from simulator.runs import tasks
from simulator.runs.threads import run_as_busy

Task = Callable[[], Any]
Done = Callable[[Any], None]  # called from any thread, with a task's result or its exception

_POLL_SECONDS = 0.1  # Windows delivers Ctrl-C only between waits
_ROLL_CALLS = 200


class Pool:
    """One worker: this process."""

    size = 1  # tasks that run at once
    looks_ahead = False  # whether it plays while the study is busy
    needs_parcels = False  # whether its workers are other processes
    is_local = True

    def __init__(self, holds_gil: bool = False) -> None:
        self._holds_gil = holds_gil

    def submit(self, task: Task, done: Done) -> None:
        if self._holds_gil:
            done(_outcome(task))
        else:
            Thread(target=lambda: done(_outcome(partial(run_as_busy, task))), daemon=True).start()

    def deliver(self, key: str, parcel: bytes) -> None:
        """Sends a parcel to the workers, and waits until they are ready to play it."""
        self.on_each(partial(tasks.warm_up, key, parcel))

    def check(self) -> None:
        """Raises RunFailure if waiting for a task has become hopeless."""

    def close(self, abort: bool) -> None:
        """With `abort`, tasks that are still running are stopped where that is possible."""

    def wait(self, results: SimpleQueue) -> Any:
        while True:
            self.check()
            try:
                return results.get(timeout=_POLL_SECONDS)
            except Empty:
                continue

    def on_each(self, task: Task) -> list[Any]:
        """Runs as many copies of a task as there are workers."""
        results: SimpleQueue = SimpleQueue()
        copies = self.size
        for _ in range(copies):
            self.submit(task, results.put)
        outcomes = [self.wait(results) for _ in range(copies)]
        for outcome in outcomes:
            if isinstance(outcome, BaseException):
                raise outcome
        return outcomes


class BackendPool(Pool):
    looks_ahead = True

    def __init__(self, backend: Any, jobs: int) -> None:
        self._backend = backend
        self._starting = isinstance(backend, LokyBackend)
        self.needs_parcels = not getattr(backend, "supports_sharedmem", False)
        options = {}
        if self._starting and "initializer" not in backend.backend_kwargs:
            options = {"initializer": tasks.serve, "initargs": (os.getpid(),)}
        self.size = backend.configure(n_jobs=jobs, parallel=Parallel(jobs, backend), **options)
        backend.start_call()
        if self._starting:
            with _children_deaf_to_ctrl_c():
                self.submit(tasks.answer_roll_call, lambda _: None)  # the first task starts the processes

    def submit(self, task: Task, done: Done) -> None:
        if not self.needs_parcels:
            task = partial(run_as_busy, task)
        try:
            self._backend.submit(batch_of(self._backend, task), callback=lambda out: done(self._result(out)))
        except Exception as error:  # a pool that has lost a process takes no more tasks
            done(error)

    def deliver(self, key: str, parcel: bytes) -> None:
        if self._starting:
            self._wait_for_processes()
        super().deliver(key, parcel)

    def close(self, abort: bool) -> None:
        if abort:
            _forget_queued_tasks(self._backend)
            self._backend.abort_everything(ensure_ready=False)
        self._backend.stop_call()
        self._backend.terminate()

    def _result(self, out: Any) -> Any:
        try:
            if self._backend.supports_retrieve_callback:
                out = self._backend.retrieve_result_callback(out)
            return out[0]
        except BaseException as error:
            return error

    def _wait_for_processes(self) -> None:
        present: set[int] = set()
        for _ in range(_ROLL_CALLS):
            present.update(self.on_each(tasks.answer_roll_call))
            if len(present) >= self.size:
                break
        self._starting = False


def configured_pool(holds_gil: bool, jobs: int | None) -> Pool:
    """Threads for compiled jobs and processes for Python, unless `joblib.parallel_config` says otherwise."""
    backend, configured_jobs = get_active_backend()
    if not holds_gil:
        backend, _ = get_active_backend(prefer="threads")
    if hasattr(backend, "client"):
        from simulator.runs.cluster import ClusterPool

        return ClusterPool(backend)
    workers = backend.effective_n_jobs(jobs or configured_jobs or -1)
    return BackendPool(backend, workers) if workers > 1 else Pool(holds_gil)


def run_in_thread(task: Task) -> None:
    """Waits for a task, and answers Ctrl-C at once whatever the task is doing."""
    Pool().on_each(task)


def batch_of(backend: Any, function: Callable[..., Any], *arguments: Any) -> BatchedCalls:
    """One call, in the form that every joblib backend takes. Its result is a list of one."""
    return BatchedCalls([(function, arguments, {})], backend.get_nested_backend())


def _outcome(task: Task) -> Any:
    try:
        return task()
    except (Exception, SystemExit) as error:
        return error


def _forget_queued_tasks(backend: Any) -> None:
    """If loky is aborted with tasks still in its queue, its own thread dies with a traceback."""
    with suppress(AttributeError, Empty):
        while True:
            backend._workers._work_ids.get_nowait()


@contextmanager
def _children_deaf_to_ctrl_c() -> Iterator[None]:
    """A process inherits the blocked signal, and so prints no traceback if Ctrl-C comes while it starts."""
    if os.name != "posix":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # starting it later would unblock the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
