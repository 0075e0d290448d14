"""Watches a designer's code line by line, to say where something went wrong."""

import linecache
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePath
from types import FrameType
from typing import Any

from simulator.errors import BadInput
from simulator.games.own.mistakes import is_theirs

_MOST_LINES = 20_000
_PATIENCE = 5  # seconds of work in one call

Probe = Callable[[FrameType], Any]


def traced(call: Callable[[], Any], probe: Probe) -> list[tuple[str, Any]]:
    """Each line of theirs that ran, with what `probe` found after it. The first entry is before any."""
    lines: list[tuple[str, Any]] = []
    running: dict[FrameType, str] = {}

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        if not is_theirs(frame) or len(lines) > _MOST_LINES:
            return None
        if frame in running or not lines:
            lines.append((running.get(frame, ""), probe(frame)))
        if event == "line":
            running[frame] = _place(frame)
        return watch

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        with suppress(Exception):
            call()
    finally:
        sys.settrace(before)
    return lines


def line_that_changes(call: Callable[[], Any], probe: Callable[[], Any]) -> str:
    """As a sentence to add, or nothing if it cannot be found."""
    lines = traced(call, lambda frame: probe())
    return next((f"\n  {place}" for place, found in lines if found != lines[0][1]), "")


def line_that_differs(call: Callable[[], Any], probe: Probe) -> str:
    """The first line after which two runs of `call` differ. Chance may make them agree a few times."""
    for _ in range(20):
        for (place, found), (_, again) in zip(traced(call, probe), traced(call, probe), strict=False):
            if found != again:
                return f"\n  {place}" if place else ""
    return ""


def _place(frame: FrameType) -> str:
    file, line = frame.f_code.co_filename, frame.f_lineno
    return f"{PurePath(file).name}, line {line}: {linecache.getline(file, line).strip()}".removesuffix(": ")


class _Stuck(BaseException):
    """Gets past the designer's own `except Exception`."""


@contextmanager
def impatient(title: str) -> Iterator[None]:
    """Refuses a game whose code loops for ever. Python can only interrupt its main thread, and on POSIX."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return
    calls: list[FrameType] = []

    def look(_: int, frame: FrameType | None) -> None:
        theirs = [each for each, _ in traceback.walk_stack(frame) if is_theirs(each)]
        theirs = [each for each in theirs if each not in outside]
        if theirs and theirs[-1:] == calls:
            raise _Stuck(_place(theirs[0]))
        calls[:] = theirs[-1:]

    outside = {frame for frame, _ in traceback.walk_stack(sys._getframe())}
    handler = signal.signal(signal.SIGVTALRM, look)
    timer = signal.setitimer(signal.ITIMER_VIRTUAL, _PATIENCE, _PATIENCE)
    try:
        yield
    except _Stuck as stuck:
        raise BadInput(
            f"{title} never ends: one call of its code ran for over {_PATIENCE} seconds. "
            f"Look for a loop that cannot finish, near:\n  {stuck}"
        ) from None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, *timer)
        signal.signal(signal.SIGVTALRM, handler)
