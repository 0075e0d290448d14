"""A real Dask scheduler and real workers, on loopback and with no dashboard."""

import json
import subprocess
from contextlib import ExitStack

import pytest

from tests.simulator.runs.processes import PATIENCE, python, wait_until

distributed = pytest.importorskip("distributed")

ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
NO_FAIRDEAL = "import sys; sys.modules['simulator'] = None"


class Cluster(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self._folder, self.workers = folder, []
        file = folder / "scheduler.json"
        self.scheduler = self._dask(NO_FAIRDEAL, "scheduler", "--port", 0, "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text("utf-8").endswith("}"), self.scheduler)
        self.address = json.loads(file.read_text("utf-8"))["address"]
        self.client = self.enter_context(
            distributed.Client(self.address, timeout=PATIENCE, set_as_default=False)
        )

    def add_workers(self, count=1, prelude="pass"):
        expected = len(self.client.nthreads()) + count
        workers = [
            self._dask(prelude, "worker", self.address, "--no-nanny", "--nthreads", 1) for _ in range(count)
        ]
        wait_until(lambda: len(self.client.nthreads()) == expected)
        self.workers += workers
        return workers

    def kill(self, worker):
        expected = len(self.client.nthreads()) - 1
        worker.kill()
        wait_until(lambda: len(self.client.nthreads()) == expected)

    def _dask(self, prelude, *arguments):
        code = f"{prelude}\nfrom dask.__main__ import main; main()"
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        scratch = {"DASK_TEMPORARY_DIRECTORY": str(self._folder)}
        process = python("-c", code, *arguments, *ON_LOOPBACK, cwd=self._folder, environment=scratch, **quiet)
        return self.enter_context(process)
