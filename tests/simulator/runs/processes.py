"""Real processes for the tests to start, watch and kill."""

import atexit
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

ROOT = Path(__file__).resolve().parents[3]
PATIENCE = 300  # seconds before a test calls it a hang


@contextmanager
def python(*arguments, environment=None, **options):
    """A Python in a process group of its own, as a terminal would start it."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        env={**os.environ, "PYTHONPATH": str(ROOT), **(environment or {})},
        encoding="utf-8",
        start_new_session=True,
        **options,
    ) as process:
        try:
            yield process
        finally:
            if process.returncode is None:
                process.kill()
                with suppress(AttributeError, OSError):
                    os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def forked(code, *arguments, cwd="."):
    """As `python -c`, but forked from a process that has loaded the engines already."""
    if os.name != "posix":
        with python("-c", code, *arguments, cwd=cwd) as process:
            yield process
        return
    process = _Forked(code, list(map(str, arguments)), Path(cwd).absolute())
    try:
        yield process
    finally:
        process.kill()
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)


class _Forked:
    """As much of a `subprocess.Popen` as the tests use."""

    def __init__(self, code, arguments, cwd):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.simulator.runs.preloaded"])
        self._errors, theirs = context.Pipe(duplex=False)
        with patch.dict(os.environ, PYTHONPATH=str(ROOT)), theirs:
            self._process = context.Process(
                target=_run, args=(code, arguments, cwd, dict(os.environ), theirs)
            )
            self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def communicate(self, timeout):
        errors, deadline = b"", time.monotonic() + timeout
        while True:
            assert self._errors.poll(max(deadline - time.monotonic(), 0)), "it never ended"
            if not (more := os.read(self._errors.fileno(), 2**16)):
                self._process.join(timeout)
                return "", errors.decode()
            errors += more


def _run(code, arguments, cwd, environment, errors):
    os.setsid()
    os.chdir(cwd)
    os.environ.update(environment)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    os.dup2(errors.fileno(), 2)
    sys.stdout, sys.stderr = (os.fdopen(number, "w", 1, "utf-8", closefd=False) for number in (1, 2))
    sys.argv[:] = ["-c", *arguments]
    try:
        exec(code, {"__name__": "__main__"})
    finally:
        atexit._run_exitfuncs()  # which multiprocessing leaves out


def press_ctrl_c(process):
    os.killpg(process.pid, signal.SIGINT)


def finish(process):
    """Its exit status and standard error. This returns only when its children have gone too."""
    errors = process.communicate(timeout=PATIENCE)[1]
    return process.returncode, errors


def wait_until(condition, process=None):
    """Gives up at once if `process`, which should bring it about, has ended."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert process is None or process.poll() is None, finish(process)
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found
