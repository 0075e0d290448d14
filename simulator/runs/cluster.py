"""Workers on other machines, through joblib's Dask backend."""

import logging
import pickle
import platform
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from simulator.errors import BadInput, RunFailure
from simulator.runs import tasks
from simulator.runs.pools import Done, Pool, Task, batch_of
from simulator.runs.versions import versions

CONNECT_SECONDS = 3.0
FIRST_WORKER_SECONDS = 10.0
NO_WORKER_SECONDS = 30.0  # in mid-run, when a dead worker may be restarting
_COUNT_EVERY = 1.0

log = logging.getLogger("fairdeal")


class ClusterPool(Pool):
    looks_ahead = needs_parcels = True
    is_local = False

    def __init__(self, backend: Any, owns_client: bool = False) -> None:
        self._backend, self._client, self._owns_client = backend, backend.client, owns_client
        self._address = self._client.scheduler.address
        self._versions = versions()
        self._counted_at = 0.0
        self._admitted: set[str] = set()
        self._wait_for_workers(FIRST_WORKER_SECONDS)
        backend.start_call()

    def submit(self, task: Task, done: Done) -> None:
        batch = batch_of(self._backend, _gatekeeper(), self._versions, pickle.dumps(task))
        future = self._backend.submit(batch, callback=lambda out: None)
        # The backend's own callback is not called for a task that the scheduler has given up on.
        future.add_done_callback(lambda future: done(self._outcome(future)))

    def deliver(self, key: str, parcel: bytes) -> None:
        lacking = [worker for worker, holds in self._ask_all(partial(tasks.holds, key)).items() if not holds]
        if lacking:
            self._ask_all(partial(tasks.keep, key, parcel), lacking)
            self.on_each(partial(tasks.warm_up, key))

    def check(self) -> None:
        if time.monotonic() > self._counted_at + _COUNT_EVERY:
            self._wait_for_workers(NO_WORKER_SECONDS)

    def close(self, abort: bool) -> None:
        self._backend.abort_everything(ensure_ready=False)
        self._backend.stop_call()
        if self._owns_client:
            _disconnect(self._client)

    def _wait_for_workers(self, patience: float) -> None:
        began, told = time.monotonic(), False
        while not (threads := self._threads_by_worker()):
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
        self.size, self._counted_at = sum(threads.values()), time.monotonic()

    def _threads_by_worker(self) -> dict[str, int]:
        with self._in_touch():
            return self._client.nthreads()

    def _admit(self, workers: list[str]) -> None:
        """Refuses another version. A task sent to a worker that lacks its modules would hang for ever."""
        with self._in_touch():
            # A library's function goes by name, so any Python can run it. Our own goes as bytecode.
            pythons = self._client.run(platform.python_version_tuple, workers=workers, on_error="ignore")
        ours = platform.python_version_tuple()[:2]
        for theirs in pythons.values():
            if tuple(theirs[:2]) != ours:
                raise RunFailure(
                    f"A worker of {self._address} has Python {'.'.join(theirs[:2])}, but this machine has "
                    f"Python {'.'.join(ours)}. Install the same version on every machine."
                )
        self._admitted.update(self._ask_all(tasks.answer_roll_call, workers))

    def _ask_all(self, task: Task, workers: list[str] | None = None) -> dict[str, Any]:
        """Each worker's answer. One that dies on the way gives none."""
        with self._in_touch():
            replies = self._client.run(
                _gatekeeper(), self._versions, pickle.dumps(task), workers=workers, on_error="ignore"
            )
        return {worker: self._opened(reply) for worker, reply in replies.items()}

    def _outcome(self, future: Future) -> Any:
        from distributed import KilledWorker

        try:
            with self._in_touch():
                [reply] = self._backend.retrieve_result_callback(future.result())
            return self._opened(reply)
        except KilledWorker:
            return RunFailure(
                "The same games killed one worker after another. A Python bot may be crashing them, "
                "or they may be short of memory: see the workers' own output."
            )
        except Exception as error:
            return error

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


def connect(address: str) -> ClusterPool:
    client = _client_of(address)
    try:
        from joblib._dask import DaskDistributedBackend

        return ClusterPool(DaskDistributedBackend(client=client), owns_client=True)
    except BaseException:
        _disconnect(client)
        raise


def check_scheduler(address: str) -> None:
    """Raises unless a run could start there now."""
    connect(address).close(abort=False)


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
