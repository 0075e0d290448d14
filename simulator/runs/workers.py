"""Runs any picklable functions: in threads or processes through `joblib.Parallel`, or on a cluster."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

import psutil
from joblib import Parallel, ParallelBackendBase, delayed, effective_n_jobs, parallel_config

from simulator.errors import FairdealError, RunFailure
from simulator.runs.cluster import Cluster
from simulator.runs.threads import children_deaf_to_ctrl_c, run_as_busy

Task = Callable[[], Any]

# If processes are stopped while joblib is handing one a task, its thread dies with a traceback.
_SECONDS_TO_HAND_OVER = 0.3


class Workers:
    """Threads for compiled code and processes for Python, unless `joblib.parallel_config` says otherwise."""

    def __init__(self, holds_gil: bool, jobs: int | None, cluster: Cluster | None = None) -> None:
        with parallel_config() as callers:
            backend = callers["backend"]
        if cluster is None and hasattr(backend, "client"):  # Dask's
            cluster = Cluster(backend.client)
        if not isinstance(backend, ParallelBackendBase):
            backend = "loky" if holds_gil and callers["require"] != "sharedmem" else "threading"
        jobs = jobs or (callers["n_jobs"] if isinstance(callers["n_jobs"], int) else -1)
        with parallel_config(backend) as chosen:
            self._backend, self._local_count = chosen["backend"], 0 if cluster else effective_n_jobs(jobs)
        self._cluster, self.are_local = cluster, cluster is None
        in_threads = getattr(self._backend, "supports_sharedmem", False)
        self.share_memory = self.are_local and (self.count == 1 or in_threads)

    @property
    def count(self) -> int:
        return self._cluster.threads if self._cluster else int(self._local_count)

    def run(self, tasks: Sequence[Task], in_order: bool = False) -> Generator[Any, None, None]:
        """Their results as they come. Closing the generator stops the workers.

        A task starts whenever one ends, however slowly results are taken. So give it a few at a time.
        """
        try:
            yield from self._cluster.run(tasks, in_order) if self._cluster else self._here(tasks, in_order)
        except FairdealError:
            raise
        except (BrokenExecutor, MemoryError) as error:
            raise RunFailure(
                "A worker died: it was killed, ran out of memory, or was crashed by a Python bot. "
                "Resume the run, with fewer --jobs if memory is short."
            ) from error
        except Exception as error:
            raise RunFailure(f"A worker failed with {type(error).__name__}: {error}") from error

    def _here(self, tasks: Sequence[Task], in_order: bool) -> Iterator[Any]:
        streaming = self._backend.supports_return_generator
        parallel = Parallel(
            self.count,
            self._backend,
            return_as=("generator" if in_order else "generator_unordered") if streaming else "list",
            batch_size=1,
            initializer=_serve,
            initargs=(os.getpid(),),
        )
        in_processes, stopping = streaming and not self.share_memory, threading.Event()
        if in_processes:
            tasks = [partial(_in_folder, Path.cwd(), task) for task in tasks]
        wanted = takewhile(lambda _: not stopping.is_set(), tasks)
        results: Any = ()
        left = len(tasks)
        try:
            with children_deaf_to_ctrl_c(in_processes):
                results = parallel(delayed(run_as_busy)(task) for task in wanted)
            for result in results:
                left -= 1
                yield result
        finally:
            stopping.set()
            if left and in_processes:
                time.sleep(_SECONDS_TO_HAND_OVER)
            if isinstance(results, Generator):
                with warnings.catch_warnings(action="ignore"):  # that some tasks were cancelled
                    results.close()


def _in_folder(folder: Path, task: Task) -> Any:
    """joblib reuses its processes, and the folder that they began in may be another, or gone."""
    os.chdir(folder)
    return task()


def _serve(parent: int) -> None:
    """Starts a local process. Its parent handles Ctrl-C, and it does not outlive a parent that is killed."""

    def end_with_parent() -> None:
        while parent in [process.pid for process in psutil.Process().parents()]:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
