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
from types import CodeType, FrameType
from typing import NoReturn

PATIENCE_VARIABLE = "FAIRDEAL_PATIENCE"

_USUAL_PATIENCE = 30.0  # seconds for one call
_LOOKS = 30  # in that time; counting them, and not the clock, forgives a laptop that sleeps
_LOOKS_BEFORE_WARNING = 35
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
    guarded: CodeType
    describe: Callable[[FrameType], str]
    process: int
    call: FrameType | None = None
    looks: int = 0

    def call_under(self, top: FrameType | None) -> FrameType | None:
        frames = traceback.walk_stack(top) if top else ()
        return next((frame for frame, _ in frames if frame.f_code is self.guarded), None)


_watches: dict[int, _Watch] = {}  # by thread
_changing = Lock()
_real_exit = os._exit
_patrolling = False


def patience() -> float:
    with suppress(ValueError):
        if (seconds := float(os.environ.get(PATIENCE_VARIABLE, ""))) > 0:
            return seconds
    return _USUAL_PATIENCE


@contextmanager
def time_limited(guarded: Callable, describe: Callable[[FrameType], str]) -> Iterator[None]:
    """Limits each of this thread's calls of `guarded`. `describe` says whose code its frame is running."""
    global _patrolling
    if _can_be_woken(get_ident()) and signal.getsignal(_WAKE_UP) == signal.SIG_DFL:
        signal.signal(_WAKE_UP, lambda *_: None)  # any Python code will do for TooSlow to be raised in
    with _changing:
        outer = _watches.get(get_ident())
        _watches[get_ident()], os._exit = _Watch(guarded.__code__, describe, os.getpid()), _exit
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
        time.sleep(min(patience(), 1e6) / _LOOKS)
        with _changing:
            if not _watches:
                _patrolling = False
                return
            for thread, watch in _watches.items():
                _look(thread, watch)


def _look(thread: int, watch: _Watch) -> None:
    call = watch.call_under(sys._current_frames().get(thread))
    watch.call, watch.looks = call, watch.looks + 1 if call and call is watch.call else 0
    if watch.looks >= _LOOKS:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(TooSlow))
        if _can_be_woken(thread):
            signal.pthread_kill(thread, _WAKE_UP)
    if call and watch.looks == _LOOKS_BEFORE_WARNING:  # it is in compiled code, which no signal breaks
        log.warning("%s gives no answer, and cannot be stopped. Press Ctrl-C.", watch.describe(call))
