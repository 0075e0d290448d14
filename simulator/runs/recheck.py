"""Plays saved games again. No digest can cover what a designer's code reads by itself, such as a file."""

import time

import numpy as np

from simulator.errors import Unreproducible
from simulator.runs.folder import RunFolder
from simulator.runs.job import Job
from simulator.runs.store import StageStore

_FEW = 3


def recheck(folder: RunFolder, stage: str, arm: str, job: Job, numbers: range, seconds: float) -> None:
    """Raises unless the saved games among `numbers` come out as they did: a few, and more for `seconds`."""
    store = StageStore(folder, stage, {arm: job.digest}, adds=False)
    deadline = time.perf_counter() + seconds
    for start, stop, saved in store.stretches(arm, numbers.start, numbers.stop):
        if saved is None:
            continue
        rows = saved.rows(start, stop)
        for place, number in enumerate(range(start, stop)):
            again = job.play(number, number + 1)
            if again.keys() != rows.keys() or not all(
                np.array_equal(again[name][0], rows[name][place], equal_nan=True) for name in rows
            ):
                raise Unreproducible(
                    f"Game {number} of '{arm}' no longer plays as it was saved in {folder.path}, and two "
                    "different games must not be mixed. Something has changed that the folder does not "
                    "hold, such as a file that your code reads, or a package. Put that back."
                )
            if place + 1 >= _FEW and time.perf_counter() > deadline:
                return
