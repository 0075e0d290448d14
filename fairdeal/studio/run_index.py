"""The runs in the runs' folder, as their manifests tell of them. They may have come from anybody."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any

from werkzeug.exceptions import NotFound

from analyses.config.writing import CONFIG_FILE, command_line, with_copies_in
from analyses.registry import STUDIES
from analyses.results.saved import SUMMARY_FILE
from analyses.study import MAIN_STUDY
from fairdeal import folders
from fairdeal.studio import workspace
from fairdeal.studio.jobs import Job, is_locked, job_names
from fairdeal.studio.labels import options_label, versions
from fairdeal.studio.rewording import reworded
from reports.document import Answer
from simulator.errors import BadInput
from simulator.games import DEFAULT_GAME, GAME_FOLDERS, find_game
from simulator.runs.folder import MANIFEST, RunFolder
from simulator.runs.signatures import is_trusted
from simulator.sheets.text import counted
from simulator.shell import quote
from simulator.user_code.consent import code_in, no_user_code


@dataclass(frozen=True)
class EarlierRun:
    name: str

    @cached_property
    def job(self) -> Job:
        return Job(self.name)

    @cached_property
    def folder(self) -> Path:
        return self.job.folder

    @cached_property
    def manifest(self) -> dict[str, Any]:
        """Empty unless it is a run's: other programs write files of that name too."""
        found = self._json(MANIFEST)
        ours = type(found.get("format")) is int and {
            type(found.get(key)) for key in ("copies", "options")
        } == {dict}
        return found if ours else {}

    @cached_property
    def summary(self) -> dict[str, Any]:
        return self._json(SUMMARY_FILE) if self.answered else {}

    @cached_property
    def options(self) -> dict[str, Any]:
        if self.manifest:
            return self.manifest["options"]
        return {"study": self.job.task.get("study"), **self.job.task.get("options", {})}

    @cached_property
    def running(self) -> bool:
        return self.job.running or bool(self.manifest.get("unfinished") and is_locked(self.folder / ".lock"))

    @property
    def finished(self) -> bool:
        return not self.running and bool(self.manifest) and not self.manifest.get("unfinished")

    @property
    def answered(self) -> bool:
        """A run that is being extended keeps the answer that it had."""
        return self.finished or bool(self.manifest.get("outputs"))

    @property
    def answered_games(self) -> int:
        return _of(int, self.summary.get("games"))

    @cached_property
    def current(self) -> bool:
        """Whether this version can play its games."""
        with suppress(BadInput), RunFolder.open(self.folder) as folder:
            return folder.is_current
        return not self.manifest

    @property
    def study(self) -> str:
        return str(self.options.get("study") or MAIN_STUDY)

    @property
    def usual_question(self) -> str:
        """Without reading the summary, which may be large."""
        return STUDIES[self.study].question if self.study in STUDIES else self.study

    @property
    def question(self) -> str:
        return _of(str, self.summary.get("question")) or self.usual_question

    @property
    def verdict(self) -> list[str]:
        """Empty if there is no answer yet, or the run was made before manifests held it."""
        return list(map(str, _of(list, self.manifest.get("verdict")))) if self.answered else []

    @cached_property
    def answer(self) -> Answer | None:
        """None if the summary does not hold it, as the first release's do not."""
        with suppress(TypeError, LookupError, ValueError, AttributeError):
            found = Answer.from_summary({"answer": self.verdict, **self.summary})
            texts: dict[str, Any] = {
                name: list(map(reworded, getattr(found, name))) for name in ("sentences", "advice")
            }
            return replace(found, **texts) if found.sentences else None
        return None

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
        return {file: label for file, label in files.items() if self.has(file)}

    @property
    def cures(self) -> list[dict[str, Any]]:
        """Each change that the run puts forward, as rules. A `deck` is a file in its folder."""
        tried = [each for each in _of(list, self.summary.get("changes")) if _of(dict, each).get("advised")]
        rules = []
        for cure in (*_of(list, self.summary.get("cures", tried)), self.summary.get("pick")):
            cure = _of(dict, cure)
            deck = {"deck": cure["deck"]} if cure.get("deck") else {}
            rules.append(_of(dict, cure.get("rules", cure.get("rule"))) | deck)
        return [each for at, each in enumerate(rules) if each and each not in rules[:at]]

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
        game = find_game(self.game_name).title if self.game_name in GAME_FOLDERS else self.game_name
        games = [counted(self.games, "game")] if self.games else []
        return " · ".join([game, *options_label(self.options), *games])

    @property
    def games(self) -> int:
        return _of(int, self.options.get("games"))

    @cached_property
    def time(self) -> datetime:
        path = self.folder / MANIFEST if self.manifest else self.job.file("task")
        return datetime.fromtimestamp(path.stat().st_mtime)

    @property
    def command(self) -> str:
        """It names the run's own copies, since the files that were brought may be edited or deleted."""
        with suppress(BadInput), RunFolder.open(self.folder) as folder, no_user_code():
            experiment = replace(folders.saved_experiment(folder), paths={}, config_path="")
            return command_line(with_copies_in(self.folder, experiment))
        # An own game's cannot be spelled without running it.
        return quote(["simulate", "--config", self.folder / CONFIG_FILE])

    @property
    def strange_code(self) -> list[str]:
        """Python in its folder that the designer neither has here nor put there."""
        if is_trusted(self.folder):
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
        with suppress(OSError, ValueError, RecursionError):
            if not (self.folder.is_symlink() or (path := self.folder / name).is_symlink()):
                return _of(dict, json.loads(path.read_bytes()))
        return {}


def earlier_runs() -> list[EarlierRun]:
    """The latest first."""
    runs = [run for run in map(EarlierRun, _names()) if _is_there(run)]
    return sorted(runs, key=lambda run: run.time, reverse=True)


def with_versions(runs: Sequence[EarlierRun]) -> list[tuple[EarlierRun, list[str]]]:
    copies = (run.manifest.get("copies", {}) for run in runs)
    inputs = [{name: digest for name, digest in files.items() if "/" in name} for files in copies]
    return list(zip(runs, versions(inputs), strict=True))


def find_run(name: str) -> EarlierRun:
    if name not in _names() or not _is_there(run := EarlierRun(name)):
        raise NotFound("There is no such run. It may have been deleted or moved.")
    return run


def _names() -> set[str]:
    return {path.name for path in workspace.RUNS.glob("*")} | job_names()


def _is_there(run: EarlierRun) -> bool:
    """A job has no folder while it starts, or if it failed to. One that had a folder has been moved.

    `running` is asked first: a manifest that was read just before the run ended would call it unfinished.
    """
    if run.running or run.manifest:
        return True
    state = run.job.state
    return bool(run.job.task.get("study")) and not state.get("had-folder", "stage" in state)


def _of(kind: type, value: Any) -> Any:
    return value if isinstance(value, kind) else kind()
