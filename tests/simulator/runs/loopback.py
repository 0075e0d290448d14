"""A real Dask scheduler and real workers, on loopback and with no dashboard."""

import json
from contextlib import ExitStack

import pytest

from tests.simulator.runs.processes import PATIENCE, forked, wait_until

distributed = pytest.importorskip("distributed")

ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
NO_FAIRDEAL = """
import sys
sys.modules.update({name: None for name in ["simulator", *sys.modules] if name.startswith("simulator")})
"""
_QUIETLY = (
    "import dask, os; os.dup2(os.open(os.devnull, os.O_WRONLY), 2); dask.config.set(temporary_directory='.')"
)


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

    def _dask(self, prelude, command, *arguments):
        code = f"{_QUIETLY}\n{prelude}\nfrom distributed.cli.dask_{command} import main; main()"
        return self.enter_context(forked(code, *arguments, *ON_LOOPBACK, cwd=self._folder))
