"""What can still be had from a folder whose study cannot be followed: its results, and its main games."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from analyses.config.reading import read_experiment
from analyses.experiment import Changes, Experiment
from analyses.results.saved import SUMMARY_FILE, SavedResult, read_tables
from fairdeal.migration.versions import begun_with, command_afresh
from simulator.errors import BadInput
from simulator.games.game import Dealing
from simulator.runs.folder import RunFolder
from simulator.sources import Source
from strategies.match import Match

_SUMMARY_TYPES = {"study": str, "game": str, "seed": int, "games": int, "arms": list}


def saved_result(folder: RunFolder, options: Mapping[str, Any], reason: str) -> SavedResult:
    """`options` may give another title or author."""
    summary, saved = saved_summary(folder), folder.manifest["options"]
    given = read_experiment(None, options)
    names = [PurePath(name) for name in folder.manifest.get("outputs", ())]
    return SavedResult(
        experiment=replace(
            given,
            study=summary["study"],
            seed=summary["seed"],
            games=summary["games"],
            title=given.title or str(saved.get("title", "")),
            author=given.author or str(saved.get("author", "")),
        ),
        summary=summary,
        tables=read_tables({name.stem: folder.read(name) for name in names if name.parent.name == "tables"}),
        outdated=True,
        command=command_afresh(folder),
        reason=reason,
        version=begun_with(folder),
        verdict=tuple(folder.manifest.get("verdict", ())),
    )


def saved_summary(folder: RunFolder) -> dict[str, Any]:
    data = folder.read(SUMMARY_FILE)
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        summary = json.loads(data)
        if all(isinstance(summary[key], kind) for key, kind in _SUMMARY_TYPES.items()) and all(
            isinstance(arm["name"], str) and isinstance(arm["rules"], dict) for arm in summary["arms"]
        ):
            return dict(summary)
    raise BadInput(f"{folder.path / SUMMARY_FILE} is damaged. Restore it, or start a new run.")


def likely_matches(folder: RunFolder, experiment: Experiment, rules: Changes) -> Iterator[Match]:
    """The ways in which a study may have set up an arm with these rules. Its digest tells which it was."""
    tuned = [name for name in folder.manifest.get("outputs", ()) if PurePath(name).parent.name == "tuned"]
    decks: list[Changes] = [{}, *({"deck": Source(PurePath(name).name, folder.read(name))} for name in tuned)]
    for deck in decks:
        for tracked in (False, True):
            with suppress(BadInput):
                yield experiment.match(
                    {**rules, **deck}, dealing=Dealing(experiment.seed, track_cards=tracked)
                )
