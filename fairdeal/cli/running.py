"""Runs any study from the command line, and shows its answer."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fairdeal import cli
from fairdeal.cli import terminal
from fairdeal.cli.progress import shown_progress
from simulator.runs.progress import Monitor
from simulator.shell import quote

if TYPE_CHECKING:
    from fairdeal.run import Run


def run_study(study: str | None, options: Mapping[str, Any]) -> None:
    """All that a study's command has to do with its options."""
    expect_report(options)
    from analyses.config.reading import read_request
    from fairdeal.folders import fresh_path
    from fairdeal.lifecycle import start

    with terminal.stdout_kept_clean():  # reading the options runs a Python bot's file
        experiment, logistics = read_request(study, options)
    logistics = replace(logistics, out=logistics.out or fresh_path(Path("runs"), experiment))
    watch(lambda monitor: start(experiment, logistics, monitor), logistics.json)


def expect_report(options: Mapping[str, Any]) -> None:
    """To be called before the slow imports, so that another core loads what draws the charts meanwhile."""
    if cli.owns_process and not options.get("no_report"):
        from reports.charts.drawing import prepare_to_draw

        jobs = options.get("jobs") or ""
        prepare_to_draw(int(jobs) if jobs.isdecimal() else None)


def watch(work: Callable[[Monitor], "Run"], as_json: bool) -> None:
    with terminal.stdout_kept_clean() if as_json else nullcontext(), shown_progress() as monitor:
        run = work(monitor)
    if as_json:
        terminal.print_json(run.summary)
        terminal.tell(_whereabouts(run))
        return
    from fairdeal.run import answer_to
    from reports.forms.terminal import to_terminal

    answer, screen = answer_to(run.result), terminal.console()
    if answer.games_needed and run.folder and not any("--games" in hint for hint in answer.hints):
        more = quote(["simulate", "resume", run.folder, "--games", answer.games_needed])
        answer = replace(answer, hints=[f"To play them: {more}", *answer.hints])
    for line in to_terminal(answer, _whereabouts(run), screen.width):
        screen.print(line, soft_wrap=True)


def _whereabouts(run: "Run") -> str:
    return f"Report: {run.report}" if run.report else f"Results: {run.folder}"
