"""Watches a designer's code line by line, to say where something went wrong."""

import linecache
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePath
from types import FrameType
from typing import Any

from simulator.errors import BadInput
from simulator.games.own.mistakes import is_theirs
from simulator.user_code.watchdog import PATIENCE_VARIABLE, TooSlow, patience, time_limited

_MOST_LINES = 20_000
_PATIENCE = 10  # seconds for one call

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
            running[frame] = _place(frame, frame.f_lineno)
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


def _place(frame: FrameType, line: int) -> str:
    file = frame.f_code.co_filename
    return f"{PurePath(file).name}, line {line}: {linecache.getline(file, line).strip()}".removesuffix(": ")


@contextmanager
def impatient(title: str) -> Iterator[None]:
    """Refuses a game whose code loops for ever."""
    outside = {frame for frame, _ in traceback.walk_stack(sys._getframe())}
    try:
        with time_limited(
            lambda frame: frame not in outside and is_theirs(frame), lambda _: title, _PATIENCE
        ):
            yield
    except TooSlow as stuck:
        theirs = [_place(*each) for each in traceback.walk_tb(stuck.__traceback__) if is_theirs(each[0])]
        raise BadInput(
            f"{title} never ends: one call of its code ran for over {patience(_PATIENCE):g} seconds. "
            f"If it is only slow, set {PATIENCE_VARIABLE} to more. Otherwise look for a loop that cannot "
            f"finish, near:\n  {theirs[-1] if theirs else title}"
        ) from None
