"""One pass through a stage: its pieces, from disk or from workers, put together as chunks in game order."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress

from simulator.errors import BotFailure, FairdealError, RunFailure
from simulator.metrics import Rows
from simulator.runs.crew import Crew
from simulator.runs.pieces import Cutting, Piece, joined
from simulator.runs.store import Saved, StageStore
from simulator.runs.tasks import Played

_PIECES_AHEAD = 3  # for each worker, beyond one for each arm
_CLOCK_SAVES_EVERY = 1.0  # seconds: the most playing time that a killed run forgets


class Stage:
    def __init__(
        self,
        cutting: Cutting,
        store: StageStore | None,
        hire: Callable[[Piece], Crew],
        advance: Callable[[int], None],
        seconds: float,
    ) -> None:
        """`hire` is called at the first piece that must be played. `seconds` were spent before this pass."""
        self.arms, self.store, self.seconds = tuple(cutting.sizes), store, seconds
        self.used = 0  # games of each arm
        self.abandoned_work = False
        self._crew: Crew | None = None
        self._cutting, self._hire, self._advance = cutting, hire, advance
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
        """Keeps the pieces that are finished, and abandons the others."""
        crew, self._crew = self._crew, None
        if crew:
            finished = crew.stop()
            self.abandoned_work = crew.outstanding > 0
            # What cannot be saved now is played again, and must not hide the reason for stopping.
            with suppress(RunFailure):
                for piece, played in finished:
                    self._save(piece, played)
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
            self._advance(piece.stop - piece.start)
            yield saved.rows(piece.start, piece.stop)
            return
        assert self._crew
        start = piece.start
        while start < piece.stop:
            while (piece.arm, start) not in self._finished:
                self._take(self._crew)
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
        while len(self._window) < self._window_size() and (planned := next(self._plan, None)):
            self._window.append(planned)
            piece, saved = planned
            if saved is None:
                if self._crew is None:
                    self._crew = self._hire(piece)
                    self._ticked = time.perf_counter()
                self._crew.submit(piece)

    def _window_size(self) -> int:
        if self._crew and self._crew.pool.looks_ahead:
            return len(self.arms) + _PIECES_AHEAD * self._crew.pool.size
        return 1

    def _take(self, crew: Crew) -> None:
        piece, outcome = crew.next_finished()
        now = time.perf_counter()
        self.seconds, self._ticked = self.seconds + now - self._ticked, now
        if isinstance(outcome, FairdealError):
            if not isinstance(outcome, BotFailure):  # of those, the one in the lowest game is told
                raise outcome
            self._finished[piece.arm, piece.start] = outcome
            return
        self._save(piece, outcome)
        self._finished[piece.arm, piece.start] = outcome.rows
        if self.seconds > self._seconds_saved + _CLOCK_SAVES_EVERY:
            self._save_clock()
        self._advance(outcome.games)
        if piece.start + outcome.games < piece.stop:
            crew.share_out(Piece(piece.arm, piece.start + outcome.games, piece.stop))

    def _save(self, piece: Piece, played: Played) -> None:
        if self.store:
            self.store.save(piece.arm, piece.start, played.rows, played.data)

    def _save_clock(self) -> None:
        if self.store:
            self.store.save_seconds(self.seconds)
            self._seconds_saved = self.seconds
