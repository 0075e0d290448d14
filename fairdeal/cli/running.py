"""Runs any study from the command line, and shows its answer."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fairdeal.cli import terminal
from fairdeal.cli.progress import shown_progress
from simulator.runs.progress import Monitor

if TYPE_CHECKING:
    from fairdeal.run import Run


def run_study(study: str | None, options: Mapping[str, Any]) -> None:
    """All that a study's command has to do with its options."""
    from analyses.config.reading import read_request
    from fairdeal.folders import fresh_path
    from fairdeal.lifecycle import start

    with terminal.stdout_kept_clean():  # reading the options runs a Python bot's file
        experiment, logistics = read_request(study, options)
    logistics = replace(logistics, out=logistics.out or fresh_path(Path("runs"), experiment))
    watch(lambda monitor: start(experiment, logistics, monitor), logistics.json)


def watch(work: Callable[[Monitor], "Run"], as_json: bool) -> None:
    with terminal.stdout_kept_clean() if as_json else nullcontext(), shown_progress() as monitor:
        run = work(monitor)
    if as_json:
        terminal.print_json(run.summary)
        terminal.tell(_whereabouts(run))
        return
    from fairdeal.run import answer_to

    answer = answer_to(run.result)
    _show(answer.sentences, "", "bold")
    if answer.table:
        terminal.show_table(answer.table.header, answer.table.rows, answer.table.caption)
        terminal.say()
    _show(answer.holds, "For whom: ")
    _show(answer.advice, "Advice: ", "bold")
    terminal.say(_whereabouts(run))


def _show(paragraphs: Sequence[str], label: str, style: str = "") -> None:
    from reports.document import Aside

    if shown := [text for text in paragraphs if not isinstance(text, Aside)]:
        terminal.say(label + shown[0], style)
        for text in [*shown[1:], ""]:
            terminal.say(text)


def _whereabouts(run: "Run") -> str:
    return f"Report: {run.report}" if run.report else f"Results: {run.folder}"
