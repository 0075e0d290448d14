"""Hands a stage's pieces to the workers a batch at a time, and takes them back as they finish."""

import math
from collections.abc import Callable, Generator
from functools import partial

from simulator.errors import BotFailure
from simulator.runs import tasks
from simulator.runs.pieces import Piece
from simulator.runs.tasks import Played, Work
from simulator.runs.threads import run_in_thread
from simulator.runs.workers import Workers

_PIECES_A_WORKER = 16  # in a batch, at whose end the workers wait for each other
_LAST_PIECES_CUT_INTO = 3  # so that they do not wait long
_SHORT_PIECE = 0.015  # seconds: to save a shorter one takes a good part of its time


class Scheduler:
    """Once it is made, the workers are running and the jobs are compiled."""

    def __init__(self, workers: Workers, work: Work, check: Callable[[], None]) -> None:
        """`check` is called while the jobs compile, and may raise."""
        self._workers, self._work = workers, work
        self._waiting: list[Piece] = []
        self._unfinished: list[Piece] = []  # what workers had no time for
        self._batch: Generator[tuple[Piece, Played | BotFailure | None], None, None] | None = None
        self._outstanding = 0
        if workers.are_local:
            run_in_thread(work.warm_up, check)  # here first, so that processes find the code in the cache
        self._key, self._parcel = ("", b"") if workers.share_memory else work.pack()
        self._send_parcel = False
        if self._parcel:
            list(workers.run([partial(tasks.warm_up, self._key, self._parcel)] * workers.count))

    @property
    def look_ahead(self) -> int:
        """How many pieces to submit before waiting for the first."""
        count = self._workers.count
        return len(self._work.arms) + _PIECES_A_WORKER * count if count > 1 else 1

    def submit(self, piece: Piece) -> None:
        self._waiting.append(piece)

    def next_finished(self) -> tuple[Piece, Played | BotFailure]:
        """What comes back may be any part of a piece that was submitted."""
        while True:
            if not self._outstanding:
                self._start_batch()
            assert self._batch
            piece, outcome = next(self._batch)
            self._outstanding -= 1
            if not self._outstanding:
                next(self._batch, None)  # lets joblib see that all is done, or it would kill the workers
            if outcome is None:  # it went to a worker that joined late
                self._unfinished.append(piece)
                self._send_parcel = True
                continue
            if isinstance(outcome, Played) and piece.start + outcome.games < piece.stop:
                self._unfinished.append(Piece(piece.arm, piece.start + outcome.games, piece.stop))
            return piece, outcome

    def stop(self) -> None:
        self._work.abandoned = True
        if self._batch:
            self._batch.close()

    def _start_batch(self) -> None:
        if self._unfinished:  # the study is waiting for these, and slow games must not run far ahead of it
            pieces, self._unfinished = sorted(self._unfinished, key=lambda piece: piece.start), []
        else:
            pieces, self._waiting = self._waiting, []
        if (count := self._workers.count) > 1:
            parts = max(_LAST_PIECES_CUT_INTO, count // len(pieces))
            pieces[-count:] = [part for piece in pieces[-count:] for part in self._cut(piece, parts)]
        parcel, self._send_parcel = self._parcel if self._send_parcel else None, False
        play = partial(tasks.play, self._key, parcel) if self._parcel else self._work.play
        self._batch = self._workers.run([partial(play, piece) for piece in pieces])
        self._outstanding = len(pieces)

    def _cut(self, piece: Piece, parts: int) -> list[Piece]:
        job = self._work.arms[piece.arm]
        if job.holds_gil:  # it may cost far more than it says
            return piece.cut_into(parts)
        return piece.cut_into(min(parts, math.ceil((piece.stop - piece.start) * job.cost / _SHORT_PIECE)))
