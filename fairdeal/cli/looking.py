"""Options for the commands that only list or check things, and so run no code that a config names."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from analyses.config.reading import read_experiment
from analyses.experiment import DEFAULT_BOT, Experiment
from fairdeal.cli import terminal
from simulator.runs.manifest import MANIFEST
from simulator.sources import user_path
from simulator.user_code.consent import CodeNotRun, no_user_code


def look_at(study: str | None, options: Mapping[str, Any]) -> Experiment:
    with terminal.stdout_kept_clean():
        if not options.get("config"):
            return read_experiment(study, options)
        try:
            with no_user_code():
                return read_experiment(study, options)
        except CodeNotRun:  # a game's options are in its class
            if not options.get("game") and _is_stored(user_path(options["config"])):
                raise
        return read_experiment(study, {**options, "bots": options.get("bots") or DEFAULT_BOT, "table": None})


def _is_stored(config: Path) -> bool:
    return (config.parent / MANIFEST).exists()
