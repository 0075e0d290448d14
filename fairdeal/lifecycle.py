"""Starts, resumes and opens any study: the checks, the folder, the games, the summary and the report."""

import json
import logging
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from os.path import realpath
from pathlib import Path
from typing import Any

from analyses.config.advice import warnings_about
from analyses.config.reading import Logistics, read_logistics
from analyses.config.writing import CONFIG_FILE
from analyses.experiment import Experiment
from analyses.registry import STUDIES
from analyses.study import Result
from fairdeal import folders
from fairdeal.replaying import replay_command
from fairdeal.run import Run, document_of, files_of
from fairdeal.tracking import TrackingRunner
from reports.forms.spreadsheet import write_tables
from simulator.errors import BadInput, BotFailure, RunFailure
from simulator.runs.folder import MANIFEST, RunFolder
from simulator.runs.runner import Progress
from simulator.shell import quote
from simulator.sources import user_path


def start(experiment: Experiment, logistics: Logistics, progress: Progress | None = None) -> Run:
    """A new run. It is kept in memory unless `logistics.out` names a folder."""
    STUDIES[experiment.study].check(experiment)
    _check_transcripts(experiment, logistics, logistics.out)
    if logistics.scheduler:
        from simulator.runs.cluster import check_scheduler

        check_scheduler(logistics.scheduler)
    with (
        folders.new_folder(logistics.out, experiment, logistics) if logistics.out else nullcontext() as folder
    ):
        for warning in warnings_about(experiment):
            logging.getLogger("fairdeal").warning(warning)
        return _carry_out(experiment, logistics, folder, progress)


def resume(path: str | Path, options: Mapping[str, Any], progress: Progress | None = None) -> Run:
    """Finishes a run, or extends it to `options["games"]`."""
    logistics = read_logistics(options)
    with RunFolder.open(path, write=True) as folder:
        before = folders.saved_experiment(folder)
        experiment = folders.saved_experiment(folder, options)
        folders.refuse_other_version(folder, experiment)
        if experiment.games < before.games and folders.is_finished(folder):
            raise BadInput(
                f"{path} is a finished run of {before.games:,} games, and --games is the new total. "
                "Give a larger number, or start a new run."
            )
        STUDIES[experiment.study].check(experiment)
        logistics = folders.take_up(folder, logistics)
        _check_transcripts(experiment, logistics, folder.path)
        with folders.amended(folder, experiment, logistics):
            return _carry_out(experiment, logistics, folder, progress)


def rebuild(path: str | Path, options: Mapping[str, Any], progress: Progress | None = None) -> Run:
    """Makes a run's report again from its saved games, perhaps under another title."""
    with RunFolder.open(path, write=True) as folder:
        experiment = folders.saved_experiment(folder, options)
        run = _carry_out(experiment, Logistics(), folder, progress, may_play=False)
        folders.save_experiment(folder, experiment)
        return run


def load(path: str | Path) -> Run:
    """A finished run's results, from its saved games. Nothing is played or written."""
    with RunFolder.open(path) as folder, TrackingRunner(folder, may_play=False) as runner:
        experiment = folders.saved_experiment(folder)
        result = _run(experiment, runner)
    report = folder.path / folders.REPORT_FILE
    return Run(result, folder.path, report if report.exists() else None)


def _carry_out(
    experiment: Experiment,
    logistics: Logistics,
    folder: RunFolder | None,
    progress: Progress | None,
    may_play: bool = True,
) -> Run:
    runner = TrackingRunner(folder, logistics.jobs, logistics.scheduler, progress, may_play)
    with _saying_what_next(experiment, logistics, folder if may_play else None, runner):
        with runner:
            result = _run(experiment, runner)
        outputs = folders.Outputs(folder) if folder else None
        if outputs:
            _save(result, outputs, not logistics.no_report)
        if logistics.transcripts:
            _write_transcripts(result, runner, logistics.transcripts, logistics.jobs, progress)
        if outputs:
            outputs.finish()
    if not folder:
        return Run(result)
    return Run(result, folder.path, None if logistics.no_report else folder.path / folders.REPORT_FILE)


def _run(experiment: Experiment, runner: TrackingRunner) -> Result:
    result = STUDIES[experiment.study].run(experiment, runner)
    return replace(result, outdated=True) if runner.outdated else result


def _save(result: Result, outputs: folders.Outputs, with_report: bool) -> None:
    outputs.write(folders.SUMMARY_FILE, json.dumps(result.summary, indent=2).encode() + b"\n")
    for name, data in files_of(result).items():
        outputs.write(name, data)
    if with_report:
        from reports.writing import write_report  # loads matplotlib

        write_report(document_of(result), outputs.write)
    else:
        write_tables(result.tables, outputs.write)


def _write_transcripts(
    result: Result, runner: TrackingRunner, path: Path, jobs: int | None, progress: Progress | None
) -> None:
    from analyses.transcripts import write_transcripts

    listed = [runner.main[arm["name"]] for arm in result.summary["arms"] if arm["name"] in runner.main]
    last = (listed or list(runner.main.values()) or runner.latest)[-1]
    runner.latest = [last]
    write_transcripts(last.match, min(last.games, result.summary["games"]), path, jobs, progress)


def _check_transcripts(experiment: Experiment, logistics: Logistics, out: Path | None) -> None:
    """Finds out now, and not after an hour's play, without touching a file that is already there."""
    path = logistics.transcripts
    if path is None:
        return
    inputs = [user_path(name) for name in (*experiment.paths.values(), experiment.config_path) if name]
    own = ("", MANIFEST, CONFIG_FILE, folders.SUMMARY_FILE, folders.REPORT_FILE) if out else ()
    if realpath(path) in map(realpath, (*inputs, *(Path(out or "", name) for name in own))):
        raise BadInput(f"The run needs {path} for itself. Give --transcripts a file of its own.")
    if out and not path.parent.exists() and out.resolve().is_relative_to(path.parent.resolve()):
        return  # its folder is about to be made
    try:
        if not path.exists():
            tempfile.TemporaryFile(dir=path.parent).close()
        elif path.is_file() or path.is_dir():  # opening a pipe would tell its reader that all was over
            path.open("ab").close()
    except OSError as error:
        raise BadInput(
            f"Cannot write the transcripts to {path}: {error.strerror}. "
            "Name a file in a folder that exists and can be written."
        ) from None


@contextmanager
def _saying_what_next(
    experiment: Experiment, logistics: Logistics, folder: RunFolder | None, runner: TrackingRunner
) -> Iterator[None]:
    """Adds a note to whatever stops the run, with the command to type next."""
    try:
        yield
    except BotFailure as failure:
        if arm := runner.culprit(failure):
            failure.add_note(replay_command(experiment, folder.path if folder else None, arm, failure.number))
        raise
    except (KeyboardInterrupt, RunFailure, MemoryError) as stop:
        if folder:
            given = {"--jobs": logistics.jobs, "--scheduler": logistics.scheduler}
            flags = [word for flag, value in given.items() if value for word in (flag, value)]
            command = quote(["simulate", "resume", folder.path, *flags])
            stop.add_note(f"The games played so far are saved. To go on:\n  {command}")
        raise
