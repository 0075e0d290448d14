"""One pass through a stage: its pieces, from disk or from workers, put together as chunks in game order."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress

from simulator.errors import BotFailure, RunFailure
from simulator.metrics import Rows
from simulator.runs.pieces import Cutting, Piece, joined
from simulator.runs.progress import Monitor
from simulator.runs.scheduler import Scheduler
from simulator.runs.store import Saved, StageStore

_CLOCK_SAVES_EVERY = 1.0  # seconds: the most playing time that a killed run forgets


class Stage:
    def __init__(
        self,
        cutting: Cutting,
        store: StageStore | None,
        start_workers: Callable[[Piece], Scheduler],
        monitor: Monitor,
        seconds: float,
    ) -> None:
        """Workers are started at the first piece that must be played. `seconds` were spent before this."""
        self.arms, self.store, self.seconds = tuple(cutting.sizes), store, seconds
        self.used = 0  # games of each arm
        self._scheduler: Scheduler | None = None
        self._cutting, self._start_workers, self._monitor = cutting, start_workers, monitor
        self._plan = self._pieces()
        self._window: deque[tuple[Piece, Saved | None]] = deque()  # read or submitted, in order
        self._finished: dict[tuple[str, int], Rows | BotFailure] = {}  # by arm and first game
        self._ticked, self._seconds_saved = 0.0, seconds

    def chunks(self) -> Generator[dict[str, Rows], None, None]:
        try:
            for start, stop in self._cutting.chunks():
                chunk = self._chunk(stop - start)
                self.used = stop
                yield chunk
        finally:
            self._stop()

    def _stop(self) -> None:
        scheduler, self._scheduler = self._scheduler, None
        if scheduler:
            scheduler.stop()
            with suppress(RunFailure):  # which must not hide the reason for stopping
                self._save_clock()
        self._window.clear()
        self._finished.clear()

    def _chunk(self, games: int) -> dict[str, Rows]:
        parts: dict[str, list[Rows]] = {arm: [] for arm in self.arms}
        failure: BotFailure | None = None
        wanted = games * len(parts)
        while wanted:
            self._fill_window()
            piece, saved = self._window.popleft()
            wanted -= piece.stop - piece.start
            # After a failure, only a lower game of a later arm is still worth waiting for.
            if failure is None or piece.start < failure.number:
                try:
                    parts[piece.arm] += self._rows(piece, saved)
                except BotFailure as another:
                    failure = another if failure is None or another.number < failure.number else failure
        if failure:
            raise failure
        return {arm: joined(rows) for arm, rows in parts.items()}

    def _rows(self, piece: Piece, saved: Saved | None) -> Iterator[Rows]:
        if saved:
            self._monitor.advance(piece.stop - piece.start)
            yield saved.rows(piece.start, piece.stop)
            return
        assert self._scheduler
        start = piece.start
        while start < piece.stop:
            while (piece.arm, start) not in self._finished:
                self._take(self._scheduler)
            outcome = self._finished.pop((piece.arm, start))
            if isinstance(outcome, BotFailure):
                raise outcome
            yield outcome
            start += len(outcome["number"])

    def _pieces(self) -> Iterator[tuple[Piece, Saved | None]]:
        left = (self._cutting.games - self._cutting.first) * len(self.arms)
        for edges in self._cutting.chunks():
            for arm in self.arms:
                stretches = self.store.stretches(arm, *edges) if self.store else [(*edges, None)]
                for start, stop, saved in stretches:
                    if saved:
                        yield Piece(arm, start, stop), saved
                    else:
                        yield from ((piece, None) for piece in self._cutting.pieces(arm, start, stop, left))
                    left -= stop - start

    def _fill_window(self) -> None:
        """The window is all that is held ahead of the study, however slow the study is."""
        while len(self._window) < (self._scheduler.look_ahead if self._scheduler else 1):
            if not (planned := next(self._plan, None)):
                return
            self._window.append(planned)
            piece, saved = planned
            if saved is None:
                if self._scheduler is None:
                    self._scheduler = self._start_workers(piece)
                    self._ticked = time.perf_counter()
                self._scheduler.submit(piece)

    def _take(self, scheduler: Scheduler) -> None:
        piece, outcome = scheduler.next_finished()
        waited = time.perf_counter() - self._ticked
        self.seconds, self._ticked = self.seconds + waited, self._ticked + waited
        if isinstance(outcome, BotFailure):
            outcome.arm += piece.arm  # a job of several matches has said which
            if outcome.hung:
                raise outcome
            self._finished[piece.arm, piece.start] = outcome
            return
        if self.store:
            self.store.save(piece.arm, piece.start, outcome.rows, outcome.data)
        self._finished[piece.arm, piece.start] = outcome.rows
        if self.seconds > self._seconds_saved + _CLOCK_SAVES_EVERY:
            self._save_clock()
        self._monitor.advance(outcome.games, waited)

    def _save_clock(self) -> None:
        if self.store:
            self.store.save_seconds(self.seconds)
            self._seconds_saved = self.seconds
