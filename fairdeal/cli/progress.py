"""How far a run has got: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from fairdeal.cli import terminal
from reports.text import plain
from simulator.runs.progress import LEARNING_STAGE, REPORT_STAGE, Monitor, Progress

_SECONDS_BETWEEN_LINES = 10


@contextmanager
def shown_progress() -> Iterator[Monitor]:
    if not sys.stderr.isatty():
        yield Monitor(_Lines().show)
        return
    from rich import progress

    bar = progress.Progress(
        progress.BarColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=terminal.console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=1)

    def show(now: Progress) -> None:
        bar.update(task, completed=now.share, description=_told(now))
        bar.start()

    try:
        yield Monitor(show)
    finally:
        bar.stop()


def _told(now: Progress) -> str:
    if now.stage == REPORT_STAGE:
        return "Writing the results"
    doing = "Playing" if now.stage == "main" else f"Playing ({plain(now.stage.rstrip('-0123456789'))})"
    doing = "The bots are learning:" if now.stage == LEARNING_STAGE else f"{doing}: {now.games:,} games,"
    told = f"{doing} {now.share:.0%} done"
    if (seconds := now.seconds_left) is None:
        return told
    return f"{told}, about {f'{seconds / 60:,.0f} min' if seconds > 90 else f'{max(seconds, 1):.0f} s'} left"


class _Lines:
    def __init__(self) -> None:
        self._last_line = time.monotonic()

    def show(self, now: Progress) -> None:
        if time.monotonic() - self._last_line >= _SECONDS_BETWEEN_LINES and now.stage != REPORT_STAGE:
            self._last_line = time.monotonic()
            terminal.tell(_told(now))
