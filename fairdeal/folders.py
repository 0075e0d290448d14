"""How an experiment and its results are kept in a run's folder."""

import json
import logging
import os
import secrets
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

import tomli_w

from analyses.config.reading import Logistics, read_saved
from analyses.config.writing import CONFIG_FILE, config_files
from analyses.experiment import Experiment
from analyses.results.saved import SUMMARY_FILE
from reports.text import slug
from simulator.errors import BadInput
from simulator.fingerprints import fingerprint
from simulator.runs.folder import RunFolder
from simulator.runs.manifest import MANIFEST
from simulator.runs.signatures import contents, is_signed, sign
from simulator.toml_files import parse_toml
from simulator.user_code.consent import code_in
from strategies.bot import bot_digest

REPORT_FILE = "report.html"


def fresh_path(parent: Path, experiment: Experiment) -> Path:
    """A name that sorts by time and says what was played. Runs begun in the same second differ too."""
    topic = experiment.tweak_name if experiment.study == "compare" else experiment.study
    name = slug(f"{datetime.now():%Y%m%d-%H%M%S} {experiment.game_name} {topic}")[:44].rstrip("-")
    return parent / f"{name}-{secrets.token_hex(2)}"


@contextmanager
def new_folder(path: Path, experiment: Experiment, logistics: Logistics) -> Iterator[RunFolder]:
    files = config_files(experiment)
    config = files.pop(CONFIG_FILE)  # not among the hashed copies, since extending the run rewrites it
    manifest = {
        "seed": experiment.seed,
        "options": tomllib.loads(config.decode()),
        "hashes": _hashes(experiment),
        "origins": {"config": experiment.config_path, "files": dict(experiment.paths)},
        "unfinished": _to_do(path, logistics),
    }
    with RunFolder.create(path, manifest, files) as folder:
        folder.write(CONFIG_FILE, config)
        if code_in(folder.path):
            folder.update_manifest(signature=sign(contents(folder.path, files)))
        yield folder


def saved_experiment(folder: RunFolder, options: Mapping[str, Any] | None = None) -> Experiment:
    """The experiment in the manifest, on the folder's own copies of its files, with `options` on top."""
    saved, origins = folder.manifest.get("options"), folder.manifest.get("origins", {})
    if not isinstance(saved, dict):
        raise BadInput(f"{folder.path / MANIFEST} does not hold the run's options. Start a new run.")
    with suppress(BadInput):
        if folder.is_current and parse_toml(folder.read(CONFIG_FILE)) != saved:
            logging.getLogger("fairdeal").warning(
                f"{folder.path / CONFIG_FILE} was edited, but a run keeps the options that it began with. "
                "To play the edited ones, start a new run with --config."
            )
    experiment = read_saved(saved, folder.path / MANIFEST, options or {})
    return replace(experiment, config_path=origins.get("config", ""), paths=origins.get("files", {}))


def save_experiment(folder: RunFolder, experiment: Experiment) -> None:
    """Records more games, or another title."""
    config = config_files(experiment)[CONFIG_FILE]
    options = tomllib.loads(config.decode())
    if options != folder.manifest["options"] or not (folder.path / CONFIG_FILE).exists():
        folder.update_manifest(options=options)
        folder.write(CONFIG_FILE, config)


def save_credits(folder: RunFolder, given: Mapping[str, str]) -> None:
    """Records a title or an author, or that there is none, for a run whose experiment cannot be read."""
    options = {**folder.manifest.get("options", {}), **given}
    options = {name: value for name, value in options.items() if value != ""}
    folder.update_manifest(options=options)
    if folder.is_current:
        folder.write(CONFIG_FILE, tomli_w.dumps(options).encode())


def is_finished(folder: RunFolder) -> bool:
    return not folder.manifest.get("unfinished")


def take_up(folder: RunFolder, logistics: Logistics) -> Logistics:
    """Adds what an attempt that was cut short had been asked for."""
    asked = folder.manifest.get("unfinished") or {}
    transcripts = logistics.transcripts
    if not transcripts and (wanted := asked.get("transcripts")):
        if is_signed(asked.get("signature", ""), os.path.realpath(folder.path), wanted):
            transcripts = Path(wanted)
        else:
            logging.getLogger("fairdeal").warning(
                f"This run was begun elsewhere, and was to write its transcripts to {wanted}. "
                "They are left out. For them, resume with --transcripts FILE."
            )
    return replace(
        logistics, no_report=logistics.no_report or asked.get("no-report", False), transcripts=transcripts
    )


@contextmanager
def amended(
    folder: RunFolder, before: Experiment, experiment: Experiment, logistics: Logistics
) -> Iterator[None]:
    """Records what a resume is to do, so that it can itself be resumed. A refused one leaves no trace."""
    manifest = folder.manifest
    folder.update_manifest(unfinished=_to_do(folder.path, logistics))
    save_experiment(folder, experiment)
    try:
        yield
    except BadInput:
        save_experiment(folder, before)
        folder.update_manifest(**manifest)
        raise


def last_arm(folder: RunFolder) -> tuple[str | None, int | None]:
    """The name of the summary's last arm and the games that it played, if the run got that far."""
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        summary = json.loads((folder.path / SUMMARY_FILE).read_bytes())
        if is_finished(folder):
            return str(summary["arms"][-1]["name"]), int(summary["games"])
    return None, None


class Outputs:
    """Writes a run's results, and then removes those of an earlier pass that would now be out of date."""

    def __init__(self, folder: RunFolder) -> None:
        self._folder = folder
        self._written: list[str] = []

    def write(self, name: str, data: bytes) -> None:
        self._folder.write(name, data)
        self._written.append(name)

    def add_to_earlier(self) -> None:
        names = [*self._folder.manifest.get("outputs", ()), *self._written]
        self._folder.update_manifest(outputs=list(dict.fromkeys(names)))

    def finish(self, verdict: Sequence[str]) -> None:
        root = self._folder.path.resolve()
        for name in set(self._folder.manifest.get("outputs", ())) - set(self._written):
            if (root / name).resolve().is_relative_to(root) and (root / name).is_file():
                (root / name).unlink(missing_ok=True)
        self._folder.update_manifest(outputs=self._written, verdict=list(verdict), unfinished=None)


def _hashes(experiment: Experiment) -> dict[str, Any]:
    """Of the baseline's cards, words and bots, built-in ones too. Saved games carry digests of their own."""
    seats = experiment.seats_of(experiment.players)
    known = map(experiment.words_of, seats) if experiment.game.has("words") else ()
    return {
        "deck": fingerprint(experiment.read_deck().cards),
        "words": {words.name: words.digest for words in known},
        "bots": {seat.bot.name: fingerprint(bot_digest(seat.bot), seat.bot.own_file) for seat in seats},
    }


def _to_do(path: Path, logistics: Logistics) -> dict[str, Any]:
    """The signature shows that this user asked for that file, as a manifest alone cannot."""
    transcripts = logistics.transcripts and os.fspath(logistics.transcripts.absolute())
    signature = sign(os.path.realpath(path), transcripts) if transcripts else ""
    return {"no-report": logistics.no_report, "transcripts": transcripts, "signature": signature}
