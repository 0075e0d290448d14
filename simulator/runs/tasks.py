"""What a worker does. A process is sent a stage's jobs once, as a parcel, and then only the parcel's key."""

import hashlib
import pickle
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from threading import Lock

from cachetools import LRUCache

from simulator.errors import BotFailure, RunFailure
from simulator.metrics import Rows
from simulator.runs.job import Job
from simulator.runs.parquet import encode
from simulator.runs.pieces import Piece, joined

PIECE_SECONDS = 1.0  # after this a worker hands in what it has, so slow bots too are saved as they go
_STRIDE_SECONDS = 0.2  # between looks at the clock
_STRIDE_GROWTH = 8
_KEPT_PARCELS = 8  # a cluster may serve several runs at once
_PAUSE = 0.03  # keeps a worker busy long enough for its neighbours to warm up too


@dataclass(frozen=True)
class Played:
    """A piece, or as much of its beginning as there was time for."""

    rows: Rows
    data: bytes  # the rows as Parquet, if they are to be saved

    @property
    def games(self) -> int:
        return len(self.rows["number"])


@dataclass
class Work:
    """A stage's jobs."""

    arms: Mapping[str, Job]
    saving: bool = False
    abandoned: bool = False  # seen by threads, which cannot be killed
    digests: dict[str, str] = field(init=False)
    _strides: dict[str, int] = field(default_factory=dict)  # arm -> games between looks at the clock

    def __post_init__(self) -> None:
        self.digests = {arm: job.digest for arm, job in self.arms.items()}

    def warm_up(self) -> None:
        for job in self.arms.values():
            job.warm_up()

    def play(self, piece: Piece) -> tuple[Piece, Played | BotFailure | None]:
        """A bot's failure is handed back and not raised, since that of the lowest game is to be told."""
        try:
            return piece, self._played(piece)
        except BotFailure as failure:
            return piece, failure

    def _played(self, piece: Piece) -> Played | None:
        parts: list[Rows] = []
        start, deadline = piece.start, time.perf_counter() + PIECE_SECONDS
        while start < piece.stop and not self.abandoned:
            parts.append(self._stride(piece.arm, start, piece.stop))
            start += len(parts[-1]["number"])
            if time.perf_counter() >= deadline:
                break
        if self.abandoned:
            return None
        rows = joined(parts)
        data = encode(piece.arm, self.digests[piece.arm], piece.start, rows) if self.saving else b""
        return Played(rows, data)

    def pack(self) -> tuple[str, bytes]:
        """The parcel's key, and the parcel."""
        parcel = pickle.dumps(self)
        return hashlib.sha256(parcel).hexdigest(), parcel

    def _stride(self, arm: str, start: int, stop: int) -> Rows:
        """Begins with one game, since nothing is known of how long a designer's bot will think."""
        stride = self._strides.get(arm, 1)
        games, began = min(stride, stop - start), time.perf_counter()
        rows = self.arms[arm].play(start, start + games)
        fitting = int(games * _STRIDE_SECONDS / max(time.perf_counter() - began, 1e-6))
        self._strides[arm] = max(min(fitting, max(games * _STRIDE_GROWTH, stride)), 1)
        return rows


_unpacked: LRUCache[str, Work] = LRUCache(_KEPT_PARCELS)
_unpacking = Lock()


def warm_up(key: str, parcel: bytes) -> None:
    _work_of(key, parcel)
    time.sleep(_PAUSE)


def play(key: str, parcel: bytes | None, piece: Piece) -> tuple[Piece, Played | BotFailure | None]:
    """None from a worker that has not been sent the parcel."""
    work = _work_of(key, parcel)
    return work.play(piece) if work else (piece, None)


def _work_of(key: str, parcel: bytes | None) -> Work | None:
    with _unpacking:
        if key not in _unpacked and parcel:
            work: Work = pickle.loads(parcel)
            _check_digests(work)
            work.warm_up()
            _unpacked[key] = work
        return _unpacked.get(key)


def _check_digests(work: Work) -> None:
    """A digest covers the code's own version numbers, so here it must come out as it did for the sender."""
    for arm, job in work.arms.items():
        vars(job).pop("digest", None)  # a cached one came with the job
        if job.digest != work.digests[arm]:
            raise RunFailure(
                f"A worker would play '{arm}' differently, so it has another version of Fairdeal. "
                "Install the same version on every machine."
            )
