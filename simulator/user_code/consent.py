"""Commands that only look at a run must not run the code in it, since folders are sent to strangers."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from simulator.errors import BadInput
from simulator.sources import Source

_allowed = ContextVar("user code allowed", default=True)


class CodeNotRun(BadInput):
    """What was asked for cannot be had without running a user's code."""


@contextmanager
def no_user_code() -> Iterator[None]:
    token = _allowed.set(False)
    try:
        yield
    finally:
        _allowed.reset(token)


def may_run_code() -> bool:
    return _allowed.get()


def require_consent(source: Source) -> None:
    """Called before a file is executed or unpickled."""
    if not may_run_code():
        raise CodeNotRun(
            f"This needs {source.name}, which is Python code stored in a run's folder, and only `simulate "
            "resume` and `simulate replay` run that. If you trust it, `resume` makes the full report."
        )


def code_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.name.lower().endswith((".py", ".pickle")))


def announce_code(folder: Path) -> None:
    """Before any of a run's code is run. It asks nothing, since scripts resume runs too."""
    if may_run_code() and (code := code_in(folder)):
        logging.getLogger("fairdeal").warning(
            f"This runs Python code that is stored in the run's folder: {', '.join(map(str, code))}. "
            "It can do whatever you can, so go on only with folders that you trust."
        )
