"""What a worker does. A process is sent a stage's jobs once, as a parcel, and then only the parcel's key."""

import hashlib
import os
import pickle
import signal
import time
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field
from threading import Lock, Thread

from simulator.errors import RunFailure
from simulator.metrics import Rows
from simulator.runs.job import Job
from simulator.runs.parquet import encode
from simulator.runs.pieces import Piece

_KEPT_PARCELS = 8  # a cluster may serve several runs at once
_PAUSE = 0.03  # keeps a worker busy long enough for its neighbours to take the other tasks of a round


@dataclass(frozen=True)
class Played:
    rows: Rows
    data: bytes  # the rows as Parquet, if they are to be saved


@dataclass
class Work:
    """A stage's jobs."""

    arms: Mapping[str, Job]
    saving: bool
    abandoned: bool = False  # seen by threads, which cannot be killed
    digests: dict[str, str] = field(init=False)

    def __post_init__(self) -> None:
        self.digests = {arm: job.digest for arm, job in self.arms.items()}

    def warm_up(self) -> None:
        for job in self.arms.values():
            job.warm_up()

    def play(self, piece: Piece) -> Played | None:
        if self.abandoned:
            return None
        rows = self.arms[piece.arm].play(piece.start, piece.stop)
        if self.abandoned or not self.saving:
            return Played(rows, b"")
        return Played(rows, encode(piece.arm, self.digests[piece.arm], piece.start, rows))

    def pack(self) -> tuple[str, bytes]:
        """The parcel's key, and the parcel."""
        parcel = pickle.dumps(self)
        return hashlib.sha256(parcel).hexdigest(), parcel


_parcels: OrderedDict[str, bytes | Work] = OrderedDict()
_unpacking = Lock()


def holds(key: str) -> bool:
    return key in _parcels


def keep(key: str, parcel: bytes) -> None:
    """Quick, since a Dask worker runs it on the thread that answers its scheduler."""
    _parcels.setdefault(key, parcel)
    _parcels.move_to_end(key)
    if len(_parcels) > _KEPT_PARCELS:
        _parcels.popitem(last=False)


def warm_up(key: str, parcel: bytes | None = None) -> None:
    if parcel is not None:
        keep(key, parcel)
    _unpacked(key)
    time.sleep(_PAUSE)


def play(key: str, piece: Piece) -> Played | None:
    """None from a worker that has not been sent the parcel."""
    work = _unpacked(key)
    return work.play(piece) if work else None


def answer_roll_call() -> int:
    time.sleep(_PAUSE)
    return os.getpid()


def serve(parent: int) -> None:
    """Starts a local process. Its parent handles Ctrl-C, and it does not outlive a parent that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _unpacked(key: str) -> Work | None:
    with _unpacking:
        kept = _parcels.get(key)
        if not isinstance(kept, bytes):
            return kept
        work: Work = pickle.loads(kept)
        _check_digests(work)
        work.warm_up()
        _parcels[key] = work
        return work


def _check_digests(work: Work) -> None:
    """A digest covers the code's own version numbers, so here it must come out as it did for the sender."""
    for arm, job in work.arms.items():
        vars(job).pop("digest", None)  # a cached one came with the job
        if job.digest != work.digests[arm]:
            raise RunFailure(
                f"A worker would play '{arm}' differently, so it has another version of Fairdeal. "
                "Install the same version on every machine."
            )
