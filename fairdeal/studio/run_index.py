"""The runs in the runs' folder, as their manifests tell of them. They may have come from anybody."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any

from werkzeug.exceptions import NotFound

from analyses.config.writing import CONFIG_FILE, command_line
from analyses.experiment import name_changes
from analyses.registry import STUDIES
from analyses.study import MAIN_STUDY
from fairdeal import folders
from fairdeal.studio import workspace
from fairdeal.studio.jobs import Job, is_locked, job_names
from simulator.errors import BadInput
from simulator.games import DEFAULT_GAME, GAME_FOLDERS
from simulator.runs.folder import MANIFEST, RunFolder
from simulator.shell import quote
from simulator.user_code.consent import code_in, no_user_code

TUNED = "tuned.toml"


@dataclass(frozen=True)
class EarlierRun:
    name: str

    @property
    def job(self) -> Job:
        return Job(self.name)

    @property
    def folder(self) -> Path:
        return self.job.folder

    @cached_property
    def manifest(self) -> dict[str, Any]:
        return self._json(MANIFEST)

    @cached_property
    def summary(self) -> dict[str, Any]:
        return self._json(folders.SUMMARY_FILE) if self.finished else {}

    @cached_property
    def options(self) -> dict[str, Any]:
        task, saved = self.job.task, _of(dict, self.manifest.get("options"))
        return saved or {"study": task.get("study"), **task.get("options", {})}

    @cached_property
    def running(self) -> bool:
        return self.job.running or bool(self.manifest.get("unfinished") and is_locked(self.folder / ".lock"))

    @property
    def finished(self) -> bool:
        return not self.running and bool(self.manifest) and not self.manifest.get("unfinished")

    @property
    def study(self) -> str:
        return str(self.options.get("study") or MAIN_STUDY)

    @property
    def question(self) -> str:
        usual = STUDIES[self.study].question if self.study in STUDIES else self.study
        return _of(str, self.summary.get("question")) or usual

    @property
    def verdict(self) -> list[str]:
        """Empty if the run is not finished, or was made before manifests held it."""
        return list(map(str, _of(list, self.manifest.get("verdict")))) if self.finished else []

    @property
    def advice(self) -> list[str]:
        return list(map(str, _of(list, self.summary.get("advice-sentences", self.summary.get("advice")))))

    @property
    def warnings(self) -> list[str]:
        told = [*_of(list, self.summary.get("warnings")), *self.job.state.get("warnings", ())]
        return list(dict.fromkeys(map(str, told)))

    @cached_property
    def chart(self) -> dict[str, str]:
        """The report's first, as its `file` and its `text`."""
        report = self.file("report.md").read_text("utf-8", "replace") if self.has("report.md") else ""
        found = re.search(r"(?m)^!\[(?P<text>.*)\]\((?P<file>charts/[\w.-]+)\)$", report)
        return found.groupdict() if found and self.has(found["file"]) else {}

    @cached_property
    def made(self) -> dict[str, str]:
        """The files that further questions can be asked of, each with what to call it."""
        decks = {f"changes/{path.name}": path.name for path in sorted(self.folder.glob("changes/*.csv"))}
        files = {"fitted.toml": "this bot", "best.toml": "this bot", **decks}
        if self.tuned_rules or self.tuned_deck:
            files[TUNED] = "the changed game"
        return {file: label for file, label in files.items() if self.has(file)}

    @property
    def tuned_rules(self) -> dict[str, Any]:
        return _of(dict, _of(dict, self.summary.get("pick")).get("rules"))

    @property
    def tuned_deck(self) -> str:
        return _of(str, _of(dict, self.summary.get("pick")).get("deck"))

    @property
    def arms(self) -> list[str]:
        return [str(_of(dict, arm).get("name")) for arm in _of(list, self.summary.get("arms"))]

    @property
    def example(self) -> int:
        """The number of a typical game."""
        return _of(int, _of(dict, self.summary.get("examples")).get("typical"))

    @property
    def game_name(self) -> str:
        name = str(self.options.get("game", DEFAULT_GAME))
        return name if name in GAME_FOLDERS else PurePath(name).name

    @property
    def game_id(self) -> str | None:
        """Among the studio's games."""
        names = (self.game_name, self.game_name.rpartition(":")[0])
        return next((name for name in names if name in workspace.games()), None)

    @property
    def subject(self) -> str:
        """What tells it from other runs of the same question."""
        options = self.options
        parts = [
            workspace.games().get(self.game_id or "", self.game_name),
            *(name_changes(_of(dict, options.get(key))) for key in ("rule", "set")),
            " × ".join(_of(dict, options.get("sweep"))),
            str(options.get("table", "")),
            *(PurePath(str(options.get(key, ""))).name for key in ("deck", "words")),
            ", ".join(dict.fromkeys(PurePath(str(bot)).name for bot in _of(list, options.get("bots")))),
            f"{self.games:,} games" * bool(self.games),
        ]
        return " · ".join(filter(None, parts))

    @property
    def games(self) -> int:
        return _of(int, self.options.get("games"))

    @cached_property
    def time(self) -> datetime:
        path = self.folder / MANIFEST if self.manifest else self.job.file("task")
        return datetime.fromtimestamp(path.stat().st_mtime)

    @property
    def command(self) -> str:
        with suppress(BadInput), RunFolder.open(self.folder) as folder, no_user_code():
            return command_line(folders.saved_experiment(folder))
        # An own game's cannot be spelled without running it, and its number of games is settled as it starts.
        told = self.job.state if self.manifest else self.job.task
        return told.get("command") or quote(["simulate", "--config", self.folder / CONFIG_FILE])

    @property
    def strange_code(self) -> list[str]:
        """Python in its folder that the designer neither has here nor asked this studio to run."""
        if self.job.task:
            return []
        own = {path.read_bytes() for path in Path().glob("*.py")}
        return [path.name for path in code_in(self.folder) if path.is_file() and path.read_bytes() not in own]

    def has(self, name: str) -> bool:
        with suppress(NotFound):
            return self.file(name).is_file()
        return False

    def file(self, name: str) -> Path:
        return workspace.inside(self.folder, name)

    def _json(self, name: str) -> dict[str, Any]:
        with suppress(OSError, ValueError, RecursionError, NotFound):
            return _of(dict, json.loads(self.file(name).read_bytes()))
        return {}


def earlier_runs() -> list[EarlierRun]:
    """The latest first."""
    runs = [run for run in map(EarlierRun, _names()) if _is_there(run)]
    return sorted(runs, key=lambda run: run.time, reverse=True)


def find_run(name: str) -> EarlierRun:
    if name not in _names() or not _is_there(run := EarlierRun(name)):
        raise NotFound("There is no such run. It may have been deleted or moved.")
    return run


def _names() -> set[str]:
    found = (path.parent for path in workspace.RUNS.glob(f"*/{MANIFEST}"))
    return {folder.name for folder in found if not folder.is_symlink()} | job_names()


def _is_there(run: EarlierRun) -> bool:
    """A job has no folder while it starts, or if it failed to.

    `running` is asked first: a manifest that was read just before the run ended would call it unfinished.
    """
    return bool(run.running or run.manifest or (run.job.task and not run.job.state.get("finished")))


def _of(kind: type, value: Any) -> Any:
    return value if isinstance(value, kind) else kind()
