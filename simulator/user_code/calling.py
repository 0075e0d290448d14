"""What surrounds a call into a user's Python: where it prints, and how its errors are told."""

import sys
import traceback
from pathlib import PurePath
from threading import Lock


class _PrintsToStderr:
    """Keeps standard output for the answer. `contextlib.redirect_stdout` is not safe among threads."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._inside = 0
        self._stdout = sys.stdout

    def __enter__(self) -> None:
        with self._lock:
            if not self._inside:
                self._stdout, sys.stdout = sys.stdout, sys.stderr
            self._inside += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                sys.stdout = self._stdout


prints_to_stderr = _PrintsToStderr()


def explain(error: BaseException, module: str = "") -> str:
    """The error, and the last line of `module` (or of its package) that was running."""
    told = f"{type(error).__name__}: {_message(error)}".removesuffix(": ")
    package = module.partition(".")[0]
    places = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] == package
    ]
    if not places:
        return told
    place = traceback.StackSummary.extract(iter(places[-1:]))[0]
    code = f": {place.line}" if place.line else ""
    return f"{told} ({PurePath(place.filename).name}, line {place.lineno}{code})"


def _message(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""
