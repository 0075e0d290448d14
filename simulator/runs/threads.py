"""Threads that run compiled code, or compile it. They cannot be interrupted, but waiting for them can.

Python must not shut down under such a thread, which would crash it. So a script waits for them as it ends.
"""

import atexit
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from threading import Condition, Thread, get_ident
from typing import Any

_POLL_SECONDS = 0.1  # Windows delivers Ctrl-C only between waits

_busy: set[int] = set()
_changed = Condition()


def run_as_busy(task: Callable[[], Any]) -> Any:
    with _changed:
        _busy.add(get_ident())
    try:
        return task()
    finally:
        with _changed:
            _busy.discard(get_ident())
            _changed.notify_all()


def run_in_thread(task: Callable[[], object], check: Callable[[], None]) -> None:
    """Waits for a task, and answers Ctrl-C, or what `check` raises, at once whatever the task is doing."""
    done: Future = Future()

    def run() -> None:
        try:
            done.set_result(run_as_busy(task))
        except BaseException as error:
            done.set_exception(error)

    Thread(target=run, daemon=True).start()
    while wait([done], timeout=_POLL_SECONDS).not_done:
        check()
    done.result()


def exit_if_busy(status: int) -> None:
    """For a command that has been interrupted, and has closed its files: ends it now, rather than wait."""
    if _busy:
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError, ValueError):
                stream.flush()
        os._exit(status)


@atexit.register
def _wait_until_idle() -> None:
    with _changed:
        _changed.wait_for(lambda: not _busy)


@contextmanager
def children_deaf_to_ctrl_c(starting_some: bool) -> Iterator[None]:
    """A process inherits the blocked signal, and so prints no traceback if Ctrl-C comes while it starts."""
    if not starting_some or os.name != "posix":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # starting it later would unblock the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
