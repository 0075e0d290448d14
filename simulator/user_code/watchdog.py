"""Stops a user's code that never answers, or that would end the process as if all were well.

It looks at the stack from another thread, so the calls that it guards pay nothing.
"""

import ctypes
import logging
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Lock, Thread, get_ident, main_thread
from types import FrameType
from typing import NoReturn

PATIENCE_VARIABLE = "FAIRDEAL_PATIENCE"

_USUAL_PATIENCE = 30.0  # seconds for one call
_LOOKS = 30  # in that time
_LOOKS_BEFORE_WARNING = 5  # more
_WAKE_UP = getattr(signal, "SIGURG", 0)  # breaks a sleep or a wait, and is otherwise ignored; not on Windows

log = logging.getLogger("fairdeal")


class TooSlow(BaseException):
    """Raised inside the call. It is no Exception, so that the user's code does not swallow it."""

    def __str__(self) -> str:
        return (
            f"it took over {patience():g} seconds, and may be in an endless loop. If it is only slow, set "
            f"the environment variable {PATIENCE_VARIABLE} to more seconds"
        )


@dataclass
class _Watch:
    guards: Callable[[FrameType], bool]
    describe: Callable[[FrameType], str]
    process: int
    seconds: float
    call: FrameType | None = None
    waited: float = 0.0  # counted in looks, and not by the clock, which forgives a laptop that sleeps

    def call_under(self, top: FrameType | None) -> FrameType | None:
        frames = traceback.walk_stack(top) if top else ()
        return next(reversed([frame for frame, _ in frames if self.guards(frame)]), None)


_watches: dict[int, _Watch] = {}  # by thread
_changing = Lock()
_real_exit = os._exit
_patrolling = False


def patience(usual: float = _USUAL_PATIENCE) -> float:
    with suppress(ValueError):
        if (seconds := float(os.environ.get(PATIENCE_VARIABLE, ""))) > 0:
            return seconds
    return usual


@contextmanager
def time_limited(
    guards: Callable[[FrameType], bool],
    describe: Callable[[FrameType], str],
    seconds: float = _USUAL_PATIENCE,
) -> Iterator[None]:
    """Limits each outermost call in this thread that `guards` picks. `describe` says whose code it runs."""
    global _patrolling
    if _can_be_woken(get_ident()) and signal.getsignal(_WAKE_UP) == signal.SIG_DFL:
        signal.signal(_WAKE_UP, lambda *_: None)  # any Python code will do for TooSlow to be raised in
    with _changing:
        outer = _watches.get(get_ident())
        _watches[get_ident()], os._exit = _Watch(guards, describe, os.getpid(), patience(seconds)), _exit
        if not _patrolling:
            _patrolling = True
            Thread(target=_patrol, daemon=True).start()
    try:
        yield
    finally:
        with _changing:
            del _watches[get_ident()]
            if outer:
                _watches[get_ident()] = outer
            if not _watches:
                os._exit = _real_exit


def calls_of(function: Callable) -> Callable[[FrameType], bool]:
    return lambda frame: frame.f_code is function.__code__


def _can_be_woken(thread: int) -> bool:
    return bool(_WAKE_UP) and thread == main_thread().ident


def _exit(status: int) -> NoReturn:
    watch = _watches.get(get_ident())
    if watch and watch.process == os.getpid() and (call := watch.call_under(sys._getframe())):
        if status % 256 == 0:
            raise SystemExit(f"it called os._exit({status})")
        log.warning("%s ended its process with os._exit(%s).", watch.describe(call), status)
    _real_exit(status)


def _patrol() -> None:
    global _patrolling
    while True:
        time.sleep(pause := min(patience(), 1e6) / _LOOKS)
        with _changing:
            if not _watches:
                _patrolling = False
                return
            for thread, watch in _watches.items():
                _look(thread, watch, pause)


def _look(thread: int, watch: _Watch, pause: float) -> None:
    call = watch.call_under(sys._current_frames().get(thread))
    watch.call, watch.waited = call, watch.waited + pause if call and call is watch.call else 0
    if watch.waited >= watch.seconds:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(TooSlow))
        if _can_be_woken(thread):
            signal.pthread_kill(thread, _WAKE_UP)
    # It is in compiled code, which no signal breaks.
    if call and (watch.waited - watch.seconds) // pause == _LOOKS_BEFORE_WARNING:
        log.warning("%s gives no answer, and cannot be stopped. Press Ctrl-C.", watch.describe(call))
