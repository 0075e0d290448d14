"""A run in a process of its own. The two speak through files, so either can outlive the other."""

import json
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from fairdeal.studio.workspace import HOME, RUNS
from simulator.runs.files import write_atomically

_FOLDER = HOME / "jobs"
_started: dict[Path, subprocess.Popen[bytes]] = {}  # a worker takes its lock only once Python has loaded


@dataclass(frozen=True)
class Job:
    name: str  # of the run's folder

    @property
    def folder(self) -> Path:
        return RUNS / self.name

    @property
    def task(self) -> dict[str, Any]:
        """A `study` to start, or none to resume, and its `options`. Empty for a run begun elsewhere."""
        return self._read("task")

    @property
    def state(self) -> dict[str, Any]:
        """What the worker last reported."""
        return self._read("state")

    @property
    def lock(self) -> FileLock:
        """The operating system lets go of it however the worker ends."""
        return FileLock(self.file("lock"))

    @property
    def running(self) -> bool:
        if (process := _started.get(self.folder.absolute())) and process.poll() is None:
            return True
        return is_locked(self.file("lock"))

    @property
    def stopping(self) -> bool:
        return self.file("stop").exists()

    def launch(self, task: Mapping[str, Any]) -> None:
        # A run that goes on shows how far it had got, while it reads those games back.
        kept = () if task.get("study") else ("games",) if "games" in task["options"] else ("games", "share")
        so_far = {name: value for name, value in self.state.items() if name in kept}
        self.file("stop").unlink(missing_ok=True)
        write_atomically(self.file("task"), json.dumps(task, default=str).encode())
        self.report(so_far)
        with self.file("log").open("wb") as log:
            _started[self.folder.absolute()] = subprocess.Popen(
                [sys.executable, "-P", "-m", "fairdeal.studio.worker", self.name],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                # Ctrl-C in the studio's terminal, or closing it, is not meant for the run.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )

    def report(self, state: Mapping[str, Any]) -> None:
        write_atomically(self.file("state"), json.dumps(state).encode(), durable=False)

    def stop(self) -> None:
        self.file("stop").touch()

    def forget(self) -> None:
        for part in ("task", "state", "stop", "log", "lock"):
            self.file(part).unlink(missing_ok=True)

    def file(self, part: str) -> Path:
        return _FOLDER / f"{self.name}.{part}"

    def _read(self, part: str) -> dict[str, Any]:
        with suppress(OSError, ValueError):
            return json.loads(self.file(part).read_bytes())
        return {}


def job_names() -> set[str]:
    return {path.stem for path in _FOLDER.glob("*.task")}


def is_locked(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with FileLock(path, timeout=0.1):
            return False
    except Timeout:
        return True
    except OSError:  # a folder that cannot be written has no writer
        return False
