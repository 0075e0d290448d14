"""Work that a job needs done before its games, such as its bots' learning. It is done once, and kept.

A job asks for it as a generator, which yields tasks and is sent their results. So it can choose the next
tasks by the last, while those of many jobs share the workers.
"""

import io
import os
import time
import zlib
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar
from zipfile import BadZipFile

import numpy as np
from platformdirs import user_cache_path

from simulator.errors import BadInput, RunFailure
from simulator.runs.files import write_atomically
from simulator.runs.folder import RunFolder
from simulator.runs.progress import LEARNING_STAGE, Monitor
from simulator.runs.workers import Workers

Arrays = Mapping[str, np.ndarray]
Result = TypeVar("Result")

_FOLDER, _SECONDS = "learnt", "learnt/seconds.txt"
_CACHE_BYTES = 500 * 2**20


class Task(Protocol):
    """It pickles as plain data."""

    @property
    def key(self) -> str:
        """Equal for two tasks only if their results are."""

    @property
    def cost(self) -> float:
        """In seconds of a usual core."""

    def __call__(self) -> Arrays: ...


Preparing = Generator[Sequence[Task], Sequence[Arrays], Result]


def together(each: Iterable[Preparing[Result]]) -> Preparing[list[Result]]:
    going = dict(enumerate(each))
    results: list[Any] = [None] * len(going)  # of its last tasks or, once it has ended, its own
    while going:
        asked = {}
        for place, preparing in list(going.items()):
            try:
                asked[place] = preparing.send(results[place])
            except StopIteration as ended:
                results[place] = ended.value
                del going[place]
        if asked:
            done = iter((yield [task for tasks in asked.values() for task in tasks]))
            for place, tasks in asked.items():
                results[place] = [next(done) for _ in tasks]
    return results


class Preparer:
    """Looks for a result in the run's folder, and then in the user's cache, before it is worked out.

    The folder comes first since another machine may round otherwise. The cache takes nothing from a folder.
    """

    def __init__(self, folder: RunFolder | None, workers: Callable[[], Workers], monitor: Monitor) -> None:
        self._folder, self._workers, self._monitor = folder, workers, monitor
        self._results: dict[str, Arrays] = {}
        self.seconds = 0.0  # of waiting, summed over resumes
        with suppress(BadInput, ValueError):
            self.seconds = float(folder.read(_SECONDS)) if folder else 0.0

    @property
    def cost(self) -> float:
        """Of the tasks so far, wherever their results came from."""
        return sum(float(each["cost"]) for each in self._results.values())

    @property
    def slowness(self) -> float:
        """The seconds that tasks took for each that they were thought to cost."""
        return (
            sum(float(each["seconds"]) for each in self._results.values()) / self.cost if self.cost else 1.0
        )

    def finish(self, preparing: Preparing[Result]) -> Result:
        results: Any = None
        while True:
            try:
                tasks = preparing.send(results)
            except StopIteration as ended:
                return ended.value
            results = self.results_of(tasks)

    def results_of(self, tasks: Sequence[Task]) -> list[Arrays]:
        new = {task.key: task for task in tasks if task.key not in self._results}.values()
        missing = [task for task in new if not self._find(task)]
        self._monitor.have_learnt(sum(task.cost for task in new if task.key in self._results))
        self._work_out(missing)
        return [self._results[task.key] for task in tasks]

    def _find(self, task: Task) -> bool:
        name = f"{task.key}.npz"
        if self._folder and self._take(task.key, self._folder.path / _FOLDER / name):
            return True
        if data := self._take(task.key, _cache() / name):
            self._save(task.key, data)
            with suppress(OSError):
                (_cache() / name).touch()
        return bool(data)

    def _take(self, key: str, path: Path) -> bytes:
        """Nothing if the file is missing or damaged."""
        try:
            self._results[key] = unpacked(data := path.read_bytes())
        except (OSError, ValueError, EOFError, BadZipFile, zlib.error):
            return b""
        return data

    def _work_out(self, tasks: list[Task]) -> None:
        if not tasks:
            return
        tasks.sort(key=lambda task: -task.cost)  # so that no core is left with a long one at the end
        workers, ticked = self._workers(), time.perf_counter()
        self._monitor.begin(LEARNING_STAGE, len(tasks), sum(task.cost for task in tasks))
        with closing(workers.run([partial(_worked_out, task) for task in tasks])) as done:
            for count, (key, data) in enumerate(done, 1):
                waited, ticked = time.perf_counter() - ticked, time.perf_counter()
                self._results[key] = unpacked(data)
                self.seconds += waited
                with suppress(RunFailure):
                    write_atomically(_cache() / f"{key}.npz", data, durable=False)
                self._save(key, data)
                # Tasks end in rounds, and a guess from the first of a round would be too long by far.
                whole_round = count % workers.count == 0 or count == len(tasks)
                self._monitor.advance((count - 1) % workers.count + 1 if whole_round else 0, waited)
        _prune(_cache())

    def _save(self, key: str, data: bytes) -> None:
        if self._folder and self._folder.writable:
            self._folder.write(f"{_FOLDER}/{key}.npz", data)
            self._folder.write(_SECONDS, repr(self.seconds).encode())


def _worked_out(task: Task) -> tuple[str, bytes]:
    began = time.perf_counter()
    return task.key, packed({**task(), "seconds": time.perf_counter() - began, "cost": task.cost})


def packed(arrays: Mapping[str, Any]) -> bytes:
    np.savez_compressed(file := io.BytesIO(), **arrays)
    return file.getvalue()


def unpacked(data: bytes) -> Arrays:
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        return dict(arrays)


def _cache() -> Path:
    return Path(os.environ.get("FAIRDEAL_CACHE") or user_cache_path("fairdeal")) / _FOLDER


def _prune(cache: Path) -> None:
    """Keeps what was used last."""
    with suppress(OSError):
        files, kept = (
            sorted(((path.stat(), path) for path in cache.glob("*.npz")), key=lambda f: -f[0].st_mtime),
            0,
        )
        for about, path in files:
            if (kept := kept + about.st_size) > _CACHE_BYTES:
                path.unlink()
