"""How far a run has got: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from fairdeal.cli import terminal
from reports.text import plain

if TYPE_CHECKING:
    from simulator.runs.runner import Progress

_SECONDS_BETWEEN_LINES = 10


@contextmanager
def shown_progress() -> Iterator["Progress"]:
    if not sys.stderr.isatty():
        yield _Lines()
        return
    bar = _Bar()
    try:
        yield bar
    finally:
        bar.display.stop()


def _label(stage: str) -> str:
    return "Playing" if stage == "main" else f"Playing ({plain(stage)})"


class _Bar:
    def __init__(self) -> None:
        from rich import progress

        self.display = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TextColumn("{task.completed:,.0f} of {task.total:,.0f} games"),
            progress.TimeRemainingColumn(),
            console=terminal.console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        self._task = self.display.add_task("", total=0)

    def begin(self, stage: str, total: int) -> None:
        self.display.reset(self._task, description=_label(stage), total=total)
        self.display.start()

    def advance(self, games: int) -> None:
        self.display.advance(self._task, games)


class _Lines:
    def __init__(self) -> None:
        self._stage, self._total, self._done = "", 0, 0
        self._last_line = time.monotonic()

    def begin(self, stage: str, total: int) -> None:
        self._stage, self._total, self._done = stage, total, 0

    def advance(self, games: int) -> None:
        self._done += games
        if time.monotonic() - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            terminal.tell(f"{_label(self._stage)}: {self._done:,} of {self._total:,} games")
