"""How far a study has got over all its stages, and the way to stop it from outside."""

import time
from collections.abc import Callable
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


class Monitor:
    """Calls `on_progress` from the study's own thread, and raises Cancelled there once `cancel` is set."""

    def __init__(
        self, on_progress: Callable[[Progress], object] | None = None, cancel: Flag | None = None
    ) -> None:
        self._on_progress, self._cancel = on_progress, cancel
        self._stage, self._games, self._to_play, self._to_learn = "", 0, 0.0, 0.0
        self._share = self._share_a_game = self._share_played = self._reserved = 0.0
        self._cost_a_share = 0.0  # of the whole, as it is now foreseen
        self._playing_since: float | None = None

    def expect(self, playing: float, learning: float = 0.0) -> None:
        """In the unit of a job's `cost`. They are apart, since bots that learn more leave no fewer games."""
        self._to_play, self._to_learn = playing, learning

    def have_learnt(self, cost: float) -> None:
        self._to_learn = max(self._to_learn - cost, 0)

    def reserve(self, share: float) -> None:
        """Keeps this share of the whole for what follows the study's own stages."""
        self._reserved = share

    def begin(self, stage: str, games: int, cost: float | None = None) -> None:
        """`cost` is that of all these games. Without one, they take the share that is left."""
        self._stage, left = stage, _PLAYING - self._reserved - self._share
        if cost is None:
            cost, self._to_play, self._to_learn = left * self._cost_a_share or 1.0, 0, 0
        elif stage == LEARNING_STAGE:
            self.have_learnt(cost)
        else:
            self._to_play = max(self._to_play - cost, 0)
        self._share_a_game = 0.0
        if games and cost and left > 0:
            foreseen = (cost + max(self._to_play + self._to_learn, _UNFORESEEN * cost)) / left
            self._share_played *= self._cost_a_share / foreseen
            self._cost_a_share, self._share_a_game = foreseen, cost / foreseen / games
        self.advance(0)

    def advance(self, games: int, seconds: float | None = None) -> None:
        """`seconds` were spent waiting for them, or None if they were read from disk."""
        gained = games * self._share_a_game
        self._share += gained
        if self._stage != LEARNING_STAGE:  # which counts its tasks
            self._games += games
        if seconds is not None:
            self._share_played += gained
            self._playing_since = self._playing_since or time.monotonic() - seconds
        self.check()
        self._tell(self._seconds_left())

    def begin_report(self) -> None:
        self.check()
        self._stage, self._share = REPORT_STAGE, _PLAYING
        self._tell(None)

    def finish(self) -> None:
        self._share = 1.0
        self._tell(0.0)

    def check(self) -> None:
        if self._cancel is not None and self._cancel.is_set():
            raise Cancelled("The study was stopped.")

    def _seconds_left(self) -> float | None:
        spent = time.monotonic() - self._playing_since if self._playing_since else 0.0
        if spent < _SECONDS_BEFORE_GUESSING or not self._share_played:
            return None
        return spent * (_PLAYING - self._share) / self._share_played

    def _tell(self, seconds_left: float | None) -> None:
        if self._on_progress:
            self._on_progress(Progress(self._share, seconds_left, self._stage, self._games))
