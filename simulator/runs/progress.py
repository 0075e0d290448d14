"""How far a study has got over all its stages, and the way to stop it from outside."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from simulator.errors import Cancelled

LEARNING_STAGE, REPORT_STAGE = "learning", "report"

_PLAYING = 0.97  # of the whole; the rest is for the report
_UNFORESEEN = 0.15  # as many games as this share of a stage's are always taken to follow it
_SECONDS_BEFORE_GUESSING = 1.0


@dataclass(frozen=True)
class Progress:
    share: float  # of the whole study, from 0 to 1; it never falls
    seconds_left: float | None  # a guess, once there is something to go by
    stage: str  # "learning", "main", a side check, "transcripts" or "report"
    games: int  # so far, over all arms and stages, whether played or read


class Flag(Protocol):
    """Such as a `threading.Event` or a `multiprocessing.Event`."""

    def is_set(self) -> bool: ...


@dataclass
class _Work:
    """Playing, or learning. What each is thought to cost is out by a factor of its own."""

    planned: float = 0.0  # the cost of the stages that have not begun
    done: float = 0.0
    seconds: float = 0.0

    @property
    def pace(self) -> float:
        """Seconds for a unit of cost, or 0 until there is something to go by."""
        return self.seconds / self.done if self.done and self.seconds >= _SECONDS_BEFORE_GUESSING else 0.0


class Monitor:
    """Calls `on_progress` from the study's own thread, and raises Cancelled there once `cancel` is set."""

    def __init__(
        self, on_progress: Callable[[Progress], object] | None = None, cancel: Flag | None = None
    ) -> None:
        self._on_progress, self._cancel = on_progress, cancel
        self._stage, self._games, self._ticked = "", 0, 0.0
        self._share = self._share_a_game = self._cost_a_game = self._stage_left = self._reserved = 0.0
        self._work = self._playing = _Work()
        self._learning = _Work()
        self._interrupted = False

    def expect(self, playing: float, learning: float = 0.0) -> None:
        """In the unit of a job's `cost`. They are apart, since bots that learn more leave no fewer games."""
        self._playing.planned, self._learning.planned = playing, learning

    def have_learnt(self, cost: float) -> None:
        self._learning.planned = max(self._learning.planned - cost, 0)

    def reserve(self, share: float) -> None:
        """Keeps this share of the whole for what follows the study's own stages."""
        self._reserved = share

    def begin(self, stage: str, games: int, cost: float | None = None) -> None:
        """`cost` is that of all these games. A stage without one is the last, and has a pace of its own."""
        if cost is None:
            cost, self._playing, self._learning = 1.0, _Work(), _Work()
        self._stage, self._work = stage, self._learning if stage == LEARNING_STAGE else self._playing
        self._work.planned = max(self._work.planned - cost, 0)
        later = max(self._playing.planned + self._learning.planned, _UNFORESEEN * cost)
        part = cost / (cost + later) if games and cost else 0
        self._share_a_game = (_PLAYING - self._reserved - self._share) * part / max(games, 1)
        self._stage_left, self._cost_a_game = cost, cost / max(games, 1)
        self.advance(0)

    def advance(self, games: int, seconds: float | None = None) -> None:
        """`seconds` were spent waiting for them, or None if they were read from disk."""
        self._share += games * self._share_a_game
        self._stage_left -= games * self._cost_a_game
        if self._stage != LEARNING_STAGE:  # which counts its tasks
            self._games += games
        before, self._ticked = self._ticked, time.monotonic()
        if seconds is not None:
            self._work.done += games * self._cost_a_game
            self._work.seconds += max(seconds, self._ticked - before)
        self.check()
        self._tell(self._seconds_left())

    def begin_report(self) -> None:
        self.check()
        self._stage, self._share = REPORT_STAGE, _PLAYING
        self._tell(None)

    def finish(self) -> None:
        self._share = 1.0
        self._tell(0.0)

    @contextmanager
    def heeding_ctrl_c(self) -> Iterator[None]:
        """Python drops a Ctrl-C that lands in a finalizer, such as a Dask future's, so `check` raises it."""
        if threading.current_thread() is not threading.main_thread():  # which alone hears it
            yield
            return
        before = sys.unraisablehook

        def note(dropped: "sys.UnraisableHookArgs") -> None:
            if issubclass(dropped.exc_type, KeyboardInterrupt):
                self._interrupted = True
            else:
                before(dropped)

        sys.unraisablehook = note
        try:
            yield
        finally:
            sys.unraisablehook = before

    def check(self) -> None:
        if self._interrupted:
            raise KeyboardInterrupt
        if self._cancel is not None and self._cancel.is_set():
            raise Cancelled("The study was stopped.")

    def _seconds_left(self) -> float | None:
        if not (pace := self._work.pace):
            return None
        later = sum(work.planned * (work.pace or pace) for work in (self._playing, self._learning))
        return max(self._stage_left, 0) * pace + later

    def _tell(self, seconds_left: float | None) -> None:
        if self._on_progress:
            self._on_progress(Progress(self._share, seconds_left, self._stage, self._games))
