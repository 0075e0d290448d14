"""Workers on other machines, through a Dask client.

joblib's Dask backend would play here when the cluster has one core, and waits for ever for a task that kills
its workers or has none left.
"""

import logging
import pickle
import platform
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event
from typing import Any

from simulator.errors import BadInput, RunFailure
from simulator.runs.versions import versions

CONNECT_SECONDS = 3.0
FIRST_WORKER_SECONDS = 10.0
NO_WORKER_SECONDS = 30.0  # in mid-run, when a dead worker may be restarting
_COUNT_EVERY = 1.0

log = logging.getLogger("fairdeal")


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client, self._address, self._versions = client, client.scheduler.address, versions()
        self._admitted: set[str] = set()
        self._count_workers(FIRST_WORKER_SECONDS)

    def run(self, tasks: Sequence[Callable[[], Any]], in_order: bool) -> Iterator[Any]:
        """Their results as they come. Dask drops a task whose future is let go."""
        self._count_workers(NO_WORKER_SECONDS)
        gatekeeper, news = partial(_gatekeeper(), self._versions), Event()
        with self._in_touch():
            pending = [self._client.submit(gatekeeper, pickle.dumps(task), pure=False) for task in tasks]
            for future in pending:
                future.add_done_callback(lambda _: news.set())
        try:
            while pending:
                news.clear()
                if done := next(
                    (each for each in (pending[:1] if in_order else pending) if each.done()), None
                ):
                    pending.remove(done)
                    yield self._result(done)
                else:
                    news.wait(_COUNT_EVERY)
                if time.monotonic() > self._counted + _COUNT_EVERY:
                    self._count_workers(NO_WORKER_SECONDS)
        finally:
            pending.clear()

    def disconnect(self) -> None:
        _disconnect(self._client)

    def _result(self, future: Any) -> Any:
        from distributed import KilledWorker

        try:
            with self._in_touch():
                return self._opened(future.result())
        except KilledWorker:
            raise RunFailure(
                "The same games killed one worker after another. A Python bot may be crashing them, "
                "or they may be short of memory: see the workers' own output."
            ) from None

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
        self.threads, self._counted = sum(threads.values()), time.monotonic()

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
