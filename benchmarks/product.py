"""Runs the product as a user does: a new process, a run folder on disk, and every metric."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Measurement:
    summary: dict[str, Any]
    seconds: float  # from command to answer
    megabytes: float  # the peak of the largest process

    @property
    def rate(self) -> float:
        """Games a second, over all arms."""
        return self.summary["games"] * len(self.summary["arms"]) / self.summary["seconds"]["playing"]

    def metric(self, name: str) -> dict[str, float]:
        return self.summary["arms"][0]["metrics"][name]


def simulate(
    options: str,
    games: int | None,
    report: bool = False,
    environment: Mapping[str, str] = {},
    checkout: Path = ROOT,
    out: Path | None = None,
) -> Measurement:
    """With the code in `checkout`, and this Python's libraries. The run's folder is kept if it is `out`."""
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile("w+") as said:
        folder = out or Path(scratch)
        command = [sys.executable, "-m", "fairdeal", *shlex.split(options), "--out", str(folder)]
        command += ["--games", str(games)] if games else []
        command += [] if report else ["--no-report"]
        started = time.perf_counter()
        process = subprocess.Popen(
            command, stdout=said, stderr=said, cwd=checkout, env={**os.environ, **environment}
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        if process.returncode:
            said.seek(0)
            raise RuntimeError(f"simulate {options} failed:\n{said.read()}")
        summary = json.loads(Path(folder, "summary.json").read_text(encoding="utf-8"))
    return Measurement(summary, seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
