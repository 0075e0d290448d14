"""The command in a real process, held still at a chosen moment so that a signal can find it there."""

import json
import os
import shlex
from pathlib import Path

import pandas as pd
import pytest

from tests.command import simulate
from tests.simulator.runs.processes import finish, forked, python, wait_until

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")

ENDLESS = "--games 100_000_000"
_MAIN = "import sys; from fairdeal.cli import main; sys.exit(main())"
# A runner that is itself in the background may pass Ctrl-C on as ignored.
_LISTEN = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
_TWO_STYLES = "from tests import support; support.Experiment.styles = support.first_two_styles"
_AFTER_SAVING = """
import itertools, pathlib, resource, sys, time
from simulator.runs.store import StageStore
save, count = StageStore.save, itertools.count(1)

def stall():
    pathlib.Path("stalled").touch()
    while True:
        time.sleep(0.05)

def fill_the_disk():
    sys.dont_write_bytecode = True
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

def save_and_suffer(*arguments):
    save(*arguments)
    if next(count) == {files}:
        {mishap}()

StageStore.save = save_and_suffer
"""
# Compiled bots play in threads unless joblib is told otherwise, and only a process can be killed.
# The workers are forked and what comes before the fatal task is done here, to spare them loading anything.
_KILL_A_WORKER = """
import functools, joblib
from joblib.externals.loky.backend.context import set_start_method
from simulator.runs import tasks, workers
set_start_method("fork")
joblib.parallel_config(backend="loky")
run = workers.Workers.run

def run_or_kill(self, batch):
    if batch[0].func is tasks.play:
        yield batch[0]()
        yield from run(self, [functools.partial(signal.raise_signal, signal.SIGKILL)])
    else:
        yield batch[0]()

workers.Workers.run = run_or_kill
"""

# It tosses a coin, as any bot would, until a file in the working folder tells it to misbehave.
BOT = """
import os
import time
from pathlib import Path

class Moody:
    games = 0

    def __init__(self):
        Moody.games += 1
        if Moody.games == 60 and Path("die").exists():
            os._exit(9)
        while Moody.games == 60 and Path("ponder").exists():
            Path(f"pondering-{os.getpid()}").touch()
            time.sleep(0.05)

    def choose(self, view, moves, rng):
        return moves[rng.integers(len(moves))]
"""


def started(line, prelude=""):
    """`simulate LINE`, with `two_styles`, after some Python of the test's own."""
    return forked("\n".join([_LISTEN, _TWO_STYLES, prelude, _MAIN]), *shlex.split(line))


def started_afresh(line, prelude="", **options):
    """As `started`, in a new Python, for what depends on how one begins or ends."""
    return python("-c", "\n".join([_LISTEN, prelude, _MAIN]), *shlex.split(line), **options)


def stalling(line, files):
    """A command that stops, alive and holding its folder, when it has saved that many more files."""
    Path("stalled").unlink(missing_ok=True)
    return started(line, _AFTER_SAVING.format(files=files, mishap="stall"))


def running_out_of_room(line, files):
    """A command whose writes the operating system refuses, once it has saved that many more files."""
    prelude = _AFTER_SAVING.format(files=files, mishap="fill_the_disk")
    return started(line, prelude)


def losing_a_worker(line):
    """A command whose second piece of work kills the process that takes it."""
    return started(line, _KILL_A_WORKER)


def wait_for(pattern, process):
    return wait_until(lambda: sorted(Path().glob(pattern)), process)


def game_files(folder):
    return sorted(Path(folder).rglob("arm-*.parquet"))


def carry_out(line):
    outcome = simulate(line)
    assert outcome.status == 0, outcome.err
    return outcome


def results(folder):
    """The summary less its timing, and the tables."""
    summary = json.loads(Path(folder, "summary.json").read_bytes())
    del summary["seconds"]
    return summary, {file.name: file.read_bytes() for file in Path(folder, "tables").iterdir()}


def assert_fails_cleanly(command, cause):
    """It names the cause and the way to go on, and leaves no half-written file."""
    with command as process:
        status, errors = finish(process)
    assert status == 1 and "Traceback" not in errors, errors
    assert cause in errors and "simulate resume run" in errors
    assert not list(Path("run").rglob("*.partial"))


def assert_same_run(one, other):
    assert results(one) == results(other)
    pd.testing.assert_frame_equal(*(pd.read_parquet(Path(folder, "games")) for folder in (one, other)))
