"""Starts, resumes and opens any study: the checks, the folder, the games, the summary and the report."""

import json
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from os.path import realpath
from pathlib import Path
from typing import Any

from analyses.config.advice import refuse_no_change, warnings_about
from analyses.config.reading import Logistics, read_logistics
from analyses.config.writing import CONFIG_FILE, with_copies_in
from analyses.evaluation.budget import one_off_cost, playing_cost
from analyses.experiment import Experiment
from analyses.registry import STUDIES
from analyses.results.playability import obstacle, with_playability
from analyses.results.saved import SUMMARY_FILE, SavedResult
from analyses.results.transcripts import check_destination, write_transcripts
from analyses.study import Result
from fairdeal import folders
from fairdeal.as_saved import advising_afresh, saved_result
from fairdeal.checking import check_briefly
from fairdeal.folders import REPORT_FILE
from fairdeal.pacing import paced, sized
from fairdeal.replaying import replay_command
from fairdeal.run import Run, document_of, files_of, verdict_of, worded
from fairdeal.tracking import TrackingRunner
from reports.forms.spreadsheet import write_tables
from reports.forms.stored import from_json, to_json
from simulator.errors import BadInput, BotFailure, RunFailure, Unreproducible
from simulator.runs.cluster import check_scheduler
from simulator.runs.files import write_atomically
from simulator.runs.folder import MANIFEST, RunFolder
from simulator.runs.progress import Monitor
from simulator.shell import quote
from simulator.sources import user_path
from simulator.user_code.consent import CodeNotRun, code_in, no_user_code
from strategies.kits import kit_of

log = logging.getLogger("fairdeal")

_TRANSCRIBING = 0.7  # of a run's time, about, since games are told again one move at a time
_STORED_REPORT = "report.json"
_FIRST_REPORT = "report-as-first-made.html"


def start(experiment: Experiment, logistics: Logistics, monitor: Monitor | None = None) -> Run:
    """A new run. It is kept in memory unless `logistics.out` names a folder."""
    refuse_no_change(experiment)
    check_briefly(experiment)
    STUDIES[experiment.study].check(experiment)
    _check_transcripts(experiment, logistics, logistics.out)
    if not _is_paced(experiment, logistics):
        experiment = sized(experiment)
    if logistics.scheduler:
        check_scheduler(logistics.scheduler)
    own_paths, out = experiment.paths, logistics.out
    if out:
        experiment = with_copies_in(out, experiment)
    with folders.new_folder(out, experiment, logistics) if out else nullcontext() as folder:
        for warning in warnings_about(experiment):
            log.warning(warning)
        run = _carry_out(experiment, logistics, folder, monitor)
    _save_beside_game(run.result, own_paths)  # never on a resume: a stranger's folder could name any path
    return run


def _save_beside_game(result: Result, paths: Mapping[str, str]) -> None:
    if not (file := result.experiment.game.rules_file):
        return
    for name in result.beside_game:
        path = user_path(paths.get(file.name, file.name)).with_name(name)
        try:
            write_atomically(path, result.files[name])
            log.info(f"Saved {path}.")
        except (OSError, RunFailure):
            log.warning(f"{path} cannot be written. Copy it there from the run's folder.")


def resume(path: str | Path, options: Mapping[str, Any], monitor: Monitor | None = None) -> Run:
    """Finishes a run, or extends it to `options["games"]`."""
    logistics = read_logistics(options)
    with RunFolder.open(path) as folder, advising_afresh(folder):  # before the lock, which leaves a file
        folder.require_current()
        before = folders.saved_experiment(folder, {"trust": options.get("trust")})
    with RunFolder.open(path, write=True) as folder, advising_afresh(folder):
        experiment = folders.saved_experiment(folder, options)
        if experiment.games < before.games and folders.is_finished(folder):
            raise BadInput(
                f"{path} is a finished run of {before.games:,} games, and --games is the new total. "
                "Give a larger number, or start a new run."
            )
        STUDIES[experiment.study].check(experiment)
        logistics = folders.take_up(folder, logistics)
        _check_transcripts(experiment, logistics, folder.path)
        with folders.amended(folder, before, experiment, logistics):
            return _carry_out(experiment, logistics, folder, monitor, resuming=True)


def rebuild(path: str | Path, options: Mapping[str, Any], monitor: Monitor | None = None) -> Run:
    """Makes a run's report again from its saved games, perhaps under another title. No stored code is run."""
    credits = {name: str(options[name]) for name in ("title", "author") if options.get(name) is not None}
    with RunFolder.open(path) as folder:
        if not folder.is_current:
            run = load(path)
            if run.summary.get("unfinished"):
                raise BadInput(run.verdict[0])
            if options.get("seconds_per_turn"):
                log.warning("--seconds-per-turn is left out, since the minutes are not worked out again.")
            if run.report and not credits:
                return run
    with RunFolder.open(path, write=True) as folder, no_user_code():
        result, outputs = _read_back(folder, options, monitor), folders.Outputs(folder)
        if isinstance(result, SavedResult):
            _report_as_saved(result, folder, outputs, bool(credits))
            if credits:
                folders.save_credits(folder, credits)
        else:
            if not code_in(folder.path):
                result = replace(result, stored_report=to_json(document_of(result)))
            _save(result, outputs, with_report=True)
            outputs.finish(verdict_of(result))
            folders.save_experiment(folder, result.experiment)
    return Run(result, folder.path, folder.path / REPORT_FILE)


def load(path: str | Path) -> Run:
    """A finished run's results, from its saved games. Nothing is played, written or executed."""
    with RunFolder.open(path) as folder, no_user_code():
        result = _read_back(folder, {})
    report = folder.path / REPORT_FILE
    return Run(result, folder.path, report if report.exists() else None)


def _read_back(folder: RunFolder, options: Mapping[str, Any], monitor: Monitor | None = None) -> Result:
    """Follows the study through its saved games or, where that cannot be done, takes what it saved."""
    has_code = bool(code_in(folder.path))
    with advising_afresh(folder):
        try:
            folder.require_current()
            experiment = folders.saved_experiment(folder, options)
            with TrackingRunner(folder, monitor=monitor, may_play=False) as runner:
                result = _run_study(experiment, runner)
        except (Unreproducible, CodeNotRun) as error:
            if folder.is_current and not (folder.path / SUMMARY_FILE).exists():
                raise
            result = saved_result(folder, options, str(error))
            result = replace(result, stored_report=_stored_report(folder, options))
            if not (isinstance(error, CodeNotRun) and result.stored_report):
                log.warning(f"The results are shown as they were saved. {error}")
            return result
    return (
        replace(result, outdated=True, stored_report=_stored_report(folder, options)) if has_code else result
    )


def _stored_report(folder: RunFolder, options: Mapping[str, Any]) -> bytes:
    """Nothing if its minutes are to be worked out at another pace."""
    if not (folder.path / _STORED_REPORT).exists() or (options.get("seconds_per_turn") and folder.is_current):
        return b""
    if not from_json(data := folder.read(_STORED_REPORT)):
        log.warning(f"{folder.path / _STORED_REPORT} is damaged, so a report made now says less.")
        return b""
    return data


def _report_as_saved(
    result: SavedResult, folder: RunFolder, outputs: folders.Outputs, retitled: bool
) -> None:
    """The report that the study itself made says more than one made from its tables, so it is never lost."""
    from reports.writing import write_report

    if (folder.path / REPORT_FILE).exists() and not (result.stored_report and folder.is_current):
        if not retitled:
            return
        if not (folder.path / _FIRST_REPORT).exists():
            outputs.write(_FIRST_REPORT, folder.read(REPORT_FILE))
            log.warning(f"The report as it was first made is now {folder.path / _FIRST_REPORT}.")
    write_report(replace(document_of(result), tables={}), outputs.write)
    outputs.add_to_earlier()


def _carry_out(
    experiment: Experiment,
    logistics: Logistics,
    folder: RunFolder | None,
    monitor: Monitor | None,
    resuming: bool = False,
) -> Run:
    runner = TrackingRunner(folder, logistics.jobs, logistics.scheduler, monitor, resuming=resuming)
    with _saying_what_next(experiment, logistics, folder, runner), runner.monitor.heeding_ctrl_c():
        if logistics.transcripts:
            runner.monitor.reserve(_TRANSCRIBING)
        with runner:
            _expect(experiment, runner)
            experiment = STUDIES[experiment.study].taught(experiment, runner)
            if _is_paced(experiment, logistics) and not resuming:
                experiment = sized(paced(experiment, runner, logistics.jobs))
                if folder:
                    folders.save_experiment(folder, experiment)
            _expect(experiment, runner)
            result = _run_study(experiment, runner)
        if logistics.transcripts:
            _write_transcripts(result, runner, logistics)
            if folder:
                folder.update_manifest(unfinished={"no-report": logistics.no_report})
        if folder:
            runner.monitor.begin_report()
            outputs = folders.Outputs(folder)
            if code_in(folder.path) or not logistics.no_report:
                result = replace(result, stored_report=to_json(document_of(result)))
            _save(result, outputs, not logistics.no_report)
            outputs.finish(verdict_of(result))
    runner.monitor.finish()
    if not folder:
        return Run(result, _matches={name: arm.match for name, arm in runner.main.items()})
    return Run(result, folder.path, None if logistics.no_report else folder.path / REPORT_FILE)


def _is_paced(experiment: Experiment, logistics: Logistics) -> bool:
    """What the games of bots that learn cost is known only once they have."""
    return logistics.paced and bool(kit_of(experiment.game_name).teach)


def _expect(experiment: Experiment, runner: TrackingRunner) -> None:
    plan = STUDIES[experiment.study].plan(experiment)
    runner.monitor.expect(playing_cost(plan), max(one_off_cost(plan) - runner.preparer.cost, 0))


def _run_study(experiment: Experiment, runner: TrackingRunner) -> Result:
    try:
        result = STUDIES[experiment.study].run(experiment, runner)
    except BadInput as error:  # a search that finds nothing to work on should name the real cause
        plain = type(error) is BadInput and not STUDIES[experiment.study].entrants
        if plain and (why := obstacle(experiment.match().setup)):
            raise BadInput(f"This game cannot be played: {why}.") from error
        raise
    arms = runner.main.values() or runner.latest
    return worded(with_playability(result, {arm.name: arm.match for arm in arms}))


def _save(result: Result, outputs: folders.Outputs, with_report: bool) -> None:
    outputs.write(SUMMARY_FILE, json.dumps(result.summary, indent=2).encode() + b"\n")
    for name, data in files_of(result).items():
        outputs.write(name, data)
    if with_report:
        from reports.writing import write_report

        write_report(document_of(result), outputs.write)
    else:
        write_tables(result.tables, outputs.write)
    if result.stored_report:
        outputs.write(_STORED_REPORT, result.stored_report)


def _write_transcripts(result: Result, runner: TrackingRunner, logistics: Logistics) -> None:
    assert logistics.transcripts
    listed = [runner.main[arm["name"]] for arm in result.summary["arms"] if arm["name"] in runner.main]
    last = (listed or list(runner.main.values()) or runner.latest)[-1]
    runner.latest = [last]
    runner.monitor.reserve(0)
    games = min(last.games, result.summary["games"])
    write_transcripts(
        last.match, games, logistics.transcripts, logistics.jobs, runner.monitor, logistics.overwrite
    )


def _check_transcripts(experiment: Experiment, logistics: Logistics, out: Path | None) -> None:
    path = logistics.transcripts
    if path is None:
        return
    inputs = [user_path(name) for name in (*experiment.paths.values(), experiment.config_path) if name]
    own = [out / name for name in ("", MANIFEST, CONFIG_FILE, SUMMARY_FILE, REPORT_FILE)] if out else []
    if realpath(path) in map(realpath, inputs + own):
        raise BadInput(f"The run needs {path} for itself. Give --transcripts a file of its own.")
    if out and not path.parent.exists() and out.resolve().is_relative_to(path.parent.resolve()):
        return  # its folder is about to be made
    check_destination(path, logistics.overwrite)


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
            if logistics.transcripts and logistics.overwrite:
                flags.append("--overwrite")
            command = quote(["simulate", "resume", folder.path, *flags])
            stop.add_note(f"The games played so far are saved. To go on:\n  {command}")
        raise
