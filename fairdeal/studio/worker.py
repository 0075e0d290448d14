"""`python -m fairdeal.studio.worker NAME` carries out one job, and reports as it goes."""

import logging
import sys
import time
from dataclasses import asdict, replace
from typing import Any

from analyses.config.reading import read_request
from fairdeal import lifecycle
from fairdeal.studio.jobs import Job
from simulator.errors import Cancelled, FairdealError
from simulator.runs.progress import Monitor, Progress
from simulator.runs.threads import exit_if_busy

_SECONDS_BETWEEN_REPORTS = 0.3


class _Reporter(logging.Handler):
    """Takes a study's warnings and progress, and is the flag that cancels it."""

    def __init__(self, job: Job) -> None:
        super().__init__(logging.WARNING)
        self._job, self._reported = job, 0.0
        self.state: dict[str, Any] = {**job.state, "warnings": []}

    def emit(self, record: logging.LogRecord) -> None:
        self.state["warnings"].append(record.getMessage())

    def show(self, now: Progress) -> None:
        due = (
            now.stage != self.state.get("stage")
            or time.monotonic() > self._reported + _SECONDS_BETWEEN_REPORTS
        )
        furthest = {name: max(getattr(now, name), self.state.get(name, 0)) for name in ("games", "share")}
        self.state |= asdict(now) | furthest
        if due:
            self._job.report(self.state)
            self._reported = time.monotonic()

    def is_set(self) -> bool:
        return self._job.stopping


def work(job: Job) -> None:
    reporter, task = _Reporter(job), job.task
    monitor, log = Monitor(reporter.show, reporter), logging.getLogger("fairdeal")
    log.addHandler(reporter)
    try:
        if task.get("study"):
            experiment, logistics = read_request(task["study"], {**task["options"], "out": job.folder})
            # With no paths, the report's command names the run's own copies of its files.
            lifecycle.start(replace(experiment, paths={}, config_path=""), logistics, monitor)
        elif task.get("only-report"):
            lifecycle.rebuild(job.folder, task["options"], monitor)
        else:
            lifecycle.resume(job.folder, task["options"], monitor)
    except Cancelled:
        pass
    except (FairdealError, OSError) as error:
        reporter.state["failure"] = "\n".join([str(error), *getattr(error, "__notes__", ())])
    except Exception:
        reporter.state["failure"] = (
            f"The run met a fault in Fairdeal itself. The details are in {job.file('log')}."
        )
        raise
    finally:
        log.removeHandler(reporter)
        job.report(reporter.state | {"had-folder": job.folder.exists()})


if __name__ == "__main__":
    with Job(sys.argv[1]).lock:
        work(Job(sys.argv[1]))
        exit_if_busy(1)  # a run that is stopped may leave a thread compiling
