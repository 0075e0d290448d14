"""Opens a folder that this version cannot continue: from what it saved, playing nothing."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from analyses.config.reading import read_experiment
from analyses.config.writing import CONFIG_FILE
from analyses.results.saved import SUMMARY_FILE, SavedResult, read_tables
from simulator.errors import BadInput, Unreproducible
from simulator.runs.folder import RunFolder
from simulator.runs.job import MAIN_STAGE
from simulator.runs.store import saved_arms
from simulator.shell import quote

_SUMMARY_TYPES = {"study": str, "game": str, "seed": int, "games": int, "arms": list}


def saved_result(folder: RunFolder, options: Mapping[str, Any], reason: str) -> SavedResult:
    """`options` may give another title or author."""
    manifest, given = folder.manifest, read_experiment(None, options)
    saved, verdict = manifest.get("options", {}), manifest.get("verdict") or _verdict_in_report(folder)
    if manifest.get("unfinished") and not (folder.path / SUMMARY_FILE).exists():
        summary = _games_so_far(folder)
        verdict = [f"This run was never finished, so it has no answer. {reason} {_advice(folder)}"]
    else:
        summary = _saved_summary(folder)
    names = [PurePath(name) for name in manifest.get("outputs", ())]
    tables = [name for name in names if name.parent.name == "tables" and (folder.path / name).exists()]
    return SavedResult(
        experiment=replace(
            given,
            study=summary["study"],
            seed=summary["seed"],
            games=summary["games"],
            title=str(saved.get("title", "")) if options.get("title") is None else given.title,
            author=str(saved.get("author", "")) if options.get("author") is None else given.author,
        ),
        summary=summary,
        tables=read_tables({name.stem: folder.read(name) for name in tables}),
        outdated=True,
        command=_command_afresh(folder),
        reason=reason,
        version=folder.version,
        verdict=tuple(verdict),
    )


@contextmanager
def advising_afresh(folder: RunFolder) -> Iterator[None]:
    try:
        yield
    except Unreproducible as reason:
        raise BadInput(f"{reason} {_advice(folder)}") from None


def _advice(folder: RunFolder) -> str:
    return f"To start afresh:\n  {_command_afresh(folder)}"


def _command_afresh(folder: RunFolder) -> str:
    return quote(["simulate", "--config", folder.path / CONFIG_FILE])


def _saved_summary(folder: RunFolder) -> dict[str, Any]:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        summary = json.loads(folder.read(SUMMARY_FILE))
        if all(isinstance(summary[key], kind) for key, kind in _SUMMARY_TYPES.items()) and all(
            isinstance(arm["name"], str) and isinstance(arm["rules"], dict) for arm in summary["arms"]
        ):
            return dict(summary)
    problem = f"{folder.path / SUMMARY_FILE} is missing or damaged."
    if folder.is_current:
        command = quote(["simulate", "resume", folder.path])
        raise BadInput(f"{problem} To make it again from the saved games:\n  {command}")
    raise BadInput(f"{problem} Restore it, since only Fairdeal {folder.version} made it. {_advice(folder)}")


def _verdict_in_report(folder: RunFolder) -> list[str]:
    """Format 1 kept its sentences only there, as paragraphs of escaped Markdown with a caveat after them."""
    with suppress(BadInput):
        page = folder.read("report.md").decode(errors="replace").replace("\r\n", "\n")
        paragraphs = page.partition("\n## The verdict\n")[2].partition("\n## ")[0].strip().split("\n\n")
        return [re.sub(r"\\(.)|\*\*", r"\1", text) for text in paragraphs[:-1]]
    return []


def _games_so_far(folder: RunFolder) -> dict[str, Any]:
    """Enough of a summary for `games()`."""
    options, arms = folder.manifest.get("options", {}), saved_arms(folder, MAIN_STAGE)
    return {
        "study": str(options.get("study")),
        "game": str(options.get("game")),
        "seed": folder.manifest.get("seed", 0),
        "games": max(arms.values(), default=0),
        "arms": [{"name": name, "rules": {}, "metrics": {}} for name in arms],
        "unfinished": True,
    }
