"""Folders are sent to strangers, so the code in one runs only if this user made it, or says that it may.

Commands that only look at a run never run its code.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from simulator.errors import BadInput
from simulator.sources import Source

CODE_SUFFIXES = (".py", ".pickle")

_allowed = ContextVar("user code allowed", default=True)
_confirm: ContextVar[Callable[[str], bool]] = ContextVar("confirm", default=lambda question: False)


class CodeNotRun(BadInput):
    """What was asked for cannot be had without running a user's code."""


@contextmanager
def no_user_code() -> Iterator[None]:
    token = _allowed.set(False)
    try:
        yield
    finally:
        _allowed.reset(token)


@contextmanager
def asking(confirm: Callable[[str], bool]) -> Iterator[None]:
    """For where there is somebody to ask about a stranger's code."""
    token = _confirm.set(confirm)
    try:
        yield
    finally:
        _confirm.reset(token)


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
    return sorted(path for path in folder.rglob("*") if path.name.lower().endswith(CODE_SUFFIXES))


def ask_to_trust(folder: str, code: list[str]) -> None:
    """Raises unless somebody is there to say yes."""
    problem = (
        f"{folder} is not known as a folder that you made, or has been changed since, and this would run "
        f"its Python code: {', '.join(code)}. That code can do whatever you can."
    )
    if not _confirm.get()(f"{problem}\nRun it?"):
        raise CodeNotRun(f"{problem} If you trust it, add --trust (in Python, trust=True).")
