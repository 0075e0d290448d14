"""Real processes for the tests to start, watch and kill."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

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
