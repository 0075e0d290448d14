"""Threads, processes or a cluster, through `joblib.Parallel`."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

import psutil
from joblib import Parallel, delayed
from joblib.parallel import get_active_backend

from simulator.errors import FairdealError, RunFailure
from simulator.runs.cluster import Cluster
from simulator.runs.threads import run_as_busy


class Workers:
    """Threads for compiled code and processes for Python, unless `joblib.parallel_config` says otherwise."""

    def __init__(self, holds_gil: bool, jobs: int | None, cluster: Cluster | None = None) -> None:
        backend, configured_jobs = get_active_backend()
        if not holds_gil:
            backend, _ = get_active_backend(prefer="threads")
        if cluster is None and hasattr(backend, "client"):
            cluster = Cluster(backend.client)
        self._backend, self._jobs = cluster or backend, jobs or configured_jobs or -1
        self.are_local = cluster is None
        self.share_memory = self.count == 1 or getattr(self._backend, "supports_sharedmem", False)

    @property
    def count(self) -> int:
        return int(self._backend.effective_n_jobs(self._jobs))

    def run(self, tasks: Sequence[Callable[[], Any]], in_order: bool = False) -> Generator[Any, None, None]:
        """Their results as they come. Closing the generator stops the workers.

        joblib starts a task whenever one ends, however slowly results are taken. So give it a few at a time.
        """
        streaming = self._backend.supports_return_generator
        parallel = Parallel(
            self.count,
            self._backend,
            return_as=("generator" if in_order else "generator_unordered") if streaming else "list",
            batch_size=1,
            initializer=_serve,
            initargs=(os.getpid(),),
        )
        results: Any = ()
        usual_hook = threading.excepthook
        threading.excepthook = hook = partial(_unless_a_dropped_task, usual_hook)
        try:
            with _children_deaf_to_ctrl_c(streaming and self.are_local and not self.share_memory):
                results = parallel(delayed(run_as_busy)(task) for task in tasks)
            for result in results:  # noqa: UP028 (`yield from` would close it outside the filter below)
                yield result
        except FairdealError:
            raise
        except (BrokenExecutor, MemoryError) as error:
            raise RunFailure(
                "A worker died: it was killed, ran out of memory, or was crashed by a Python bot. "
                "Resume the run, with fewer --jobs if memory is short."
            ) from error
        except Exception as error:
            raise RunFailure(f"A worker failed with {type(error).__name__}: {error}") from error
        finally:
            if isinstance(results, Generator):
                with warnings.catch_warnings(action="ignore"):  # that some tasks were cancelled
                    results.close()
            if threading.excepthook is hook:
                threading.excepthook = usual_hook


def _unless_a_dropped_task(tell: Callable[[Any], object], failure: threading.ExceptHookArgs) -> None:
    """When processes are stopped, joblib's thread may look for a task that it has just dropped.

    They are dead by then, so all that would come of it is a traceback.
    """
    if not (failure.exc_type is KeyError and type(failure.thread).__module__.startswith("joblib.")):
        tell(failure)


def _serve(parent: int) -> None:
    """Starts a local process. Its parent handles Ctrl-C, and it does not outlive a parent that is killed."""

    def end_with_parent() -> None:
        while parent in [process.pid for process in psutil.Process().parents()]:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def _children_deaf_to_ctrl_c(starting_some: bool) -> Iterator[None]:
    """A process inherits the blocked signal, and so prints no traceback if Ctrl-C comes while it starts."""
    if not starting_some or os.name != "posix":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # starting it later would unblock the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
