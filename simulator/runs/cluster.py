"""Workers on other machines, as a joblib backend on a Dask client.

joblib's own would play here when the cluster has one core, and waits for ever for a task that kills its
workers or has none left.
"""

import logging
import pickle
import platform
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from threading import Event, Thread
from typing import Any

from joblib import ParallelBackendBase

from simulator.errors import BadInput, RunFailure
from simulator.runs.versions import versions

CONNECT_SECONDS = 3.0
FIRST_WORKER_SECONDS = 10.0
NO_WORKER_SECONDS = 30.0  # in mid-run, when a dead worker may be restarting
_COUNT_EVERY = 1.0

log = logging.getLogger("fairdeal")


class Cluster(ParallelBackendBase):
    supports_retrieve_callback = True

    def __init__(self, client: Any) -> None:
        super().__init__(nesting_level=0)
        self._client, self._address, self._versions = client, client.scheduler.address, versions()
        self._admitted: set[str] = set()
        self._pending: dict[Any, Callable[[Any], None]] = {}  # a future -> what joblib wants called
        self._call_over = Event()
        self._count_workers(FIRST_WORKER_SECONDS)

    def effective_n_jobs(self, n_jobs: int) -> int:
        return max(self._threads, 2)

    def start_call(self) -> None:
        self._count_workers(NO_WORKER_SECONDS)
        self._call_over = Event()
        Thread(target=self._watch, args=(self._call_over,), daemon=True).start()

    def submit(self, func: Callable[[], Any], callback: Callable[[Any], None]) -> Any:
        try:
            with self._in_touch():
                future = self._client.submit(_gatekeeper(), self._versions, pickle.dumps(func), pure=False)
        except RunFailure as failure:
            return callback(failure)
        self._pending[future] = callback
        future.add_done_callback(self._hand_back)
        return future

    def retrieve_result_callback(self, out: Any) -> Any:
        if isinstance(out, Exception):
            raise out
        return out

    def stop_call(self) -> None:
        self._call_over.set()
        self._pending.clear()  # Dask drops a task whose future is let go

    def disconnect(self) -> None:
        _disconnect(self._client)

    def _hand_back(self, future: Any) -> None:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        if future not in self._pending:
            return
        try:
            with self._in_touch():
                outcome = self._opened(future.result())
        except KilledWorker:
            outcome = RunFailure(
                "The same games killed one worker after another. A Python bot may be crashing them, "
                "or they may be short of memory: see the workers' own output."
            )
        except Exception as error:
            outcome = error
        if callback := self._pending.pop(future, None):
            with suppress(ClosedClientError):  # joblib submits its next task, perhaps after Ctrl-C
                callback(outcome)

    def _watch(self, call_over: Event) -> None:
        while not call_over.wait(_COUNT_EVERY):
            try:
                self._count_workers(NO_WORKER_SECONDS)
            except RunFailure as failure:
                with suppress(KeyError):
                    self._pending.popitem()[1](failure)

    def _count_workers(self, patience: float) -> None:
        began, told = time.monotonic(), False
        with self._in_touch():
            while not (threads := self._client.nthreads()):
                if time.monotonic() > began + patience:
                    raise RunFailure(
                        f"The scheduler at {self._address} has had no workers for {patience:g} seconds. "
                        f"Start some with: dask worker {self._address}"
                    )
                if not told:
                    log.info("The scheduler at %s has no workers. Waiting for one to join.", self._address)
                    told = True
                time.sleep(0.1)
            if newcomers := list(threads.keys() - self._admitted):
                self._admit(newcomers)
        self._threads = sum(threads.values())

    def _admit(self, workers: list[str]) -> None:
        """Refuses another version. A task sent to a worker that lacks its modules would hang for ever."""
        # A library's function goes by name, so any Python can run it. Our own goes as bytecode.
        pythons = self._client.run(platform.python_version_tuple, workers=workers, on_error="ignore")
        ours = platform.python_version_tuple()[:2]
        for theirs in pythons.values():
            if tuple(theirs[:2]) != ours:
                raise RunFailure(
                    f"A worker of {self._address} has Python {'.'.join(theirs[:2])}, but this machine has "
                    f"Python {'.'.join(ours)}. Install the same version on every machine."
                )
        greeting = _gatekeeper(), self._versions, pickle.dumps(versions)
        for worker, reply in self._client.run(*greeting, workers=workers, on_error="ignore").items():
            self._opened(reply)
            self._admitted.add(worker)

    def _opened(self, reply: tuple[Any, bytes]) -> Any:
        theirs, answer = reply
        if theirs != self._versions:
            raise RunFailure(
                f"A worker of {self._address} has {_described(theirs)}, but this machine has "
                f"{_described(self._versions)}. Install the same version on every machine."
            )
        return pickle.loads(answer)

    @contextmanager
    def _in_touch(self) -> Iterator[None]:
        lost = RunFailure(f"Lost the scheduler at {self._address}. Start it again, then resume the run.")
        if self._client.status != "running":
            raise lost
        try:
            yield
        except (OSError, CancelledError) as error:
            raise lost from error


def connect(address: str) -> Cluster:
    client = _client_of(address)
    try:
        return Cluster(client)
    except BaseException:
        _disconnect(client)
        raise


def check_scheduler(address: str) -> None:
    """Raises unless a run could start there now."""
    connect(address).disconnect()


def _client_of(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.comm import get_address_host_port
    except ImportError:
        raise BadInput(
            "--scheduler needs Dask, which is not installed. Install it with: pip install 'fairdeal[cluster]'"
        ) from None
    try:
        if not 0 < get_address_host_port(address)[1] < 2**16:
            raise ValueError(address)
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError):
        raise BadInput(f"'{address}' is not a scheduler's address. Write it as tcp://HOST:8786.") from None
    except Exception as error:
        raise RunFailure(
            f"Cannot reach a Dask scheduler at {address}. "
            "Check the address, and that `dask scheduler` is running there."
        ) from error


def _disconnect(client: Any) -> None:
    """Dask logs a traceback for each result that was on its way, and nobody wants those any more."""
    before = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        with suppress(OSError):  # a scheduler that has gone cannot say goodbye
            client.close(timeout=CONNECT_SECONDS)
    finally:
        logging.disable(before)


def _gatekeeper() -> Callable[[dict, bytes], tuple[Any, bytes]]:
    """A nested function is pickled whole, so it can answer from a worker with any Fairdeal, or none."""

    def run_if_same(expected: dict, task: bytes) -> tuple[Any, bytes]:
        try:
            from simulator.runs.versions import versions as versions_here

            found = versions_here()
        except ImportError:
            return None, b""
        return found, pickle.dumps(pickle.loads(task)()) if found == expected else b""

    return run_if_same


def _described(found: dict[str, Any] | None) -> str:
    if found is None:
        return "no Fairdeal"
    rules = ", ".join(f"{game} rules {version}" for game, version in found["rules"].items())
    return f"Fairdeal version {found['fairdeal']} ({rules})"
