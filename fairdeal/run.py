"""What a study hands back."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from analyses.config.writing import command_line, config_files
from analyses.saved import SavedResult
from analyses.study import Result
from fairdeal.folders import REPORT_FILE
from reports.document import Answer, Document
from reports.sections.closing import question_of
from simulator.runs.files import write_atomically
from simulator.sources import user_path

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Run:
    """A finished study."""

    result: Result
    folder: Path | None = None  # where it was saved, if `out` was given
    report: Path | None = None  # its report.html, if one was made

    @property
    def summary(self) -> dict[str, Any]:
        """What `--json` prints."""
        return self.result.summary

    @property
    def tables(self) -> Mapping[str, "pd.DataFrame"]:
        return self.result.tables

    @property
    def verdict(self) -> tuple[str, ...]:
        """The answer and for whom it holds, in plain sentences."""
        return verdict_of(self.result)

    @property
    def command(self) -> str:
        """The command line that reproduces it."""
        result = self.result
        return result.command if isinstance(result, SavedResult) else command_line(result.experiment)

    def save_report(self, folder: str | PathLike[str]) -> Path:
        """Writes report.html, report.md, the charts and the tables there, and returns the first."""
        from reports.writing import write_report

        root = user_path(folder)
        write_report(document_of(self.result), lambda name, data: write_atomically(root / name, data))
        for name, data in files_of(self.result).items():
            write_atomically(root / name, data)
        return root / REPORT_FILE

    def __repr__(self) -> str:
        return "\n".join([*self.verdict, f"Tables: {', '.join(self.tables)}"])


def files_of(result: Result) -> dict[str, bytes]:
    """What a study hands over beside its report, by path."""
    files = dict(result.files)
    for name, experiment in result.configs.items():
        files |= config_files(experiment, f"{name}.toml", name)
    return files


def worded(result: Result) -> Result:
    """With the opening of its report in its summary."""
    answer = answer_to(result)
    said = {
        "question": question_of(result, answer),
        "answer": [*answer.sentences, *answer.holds],
        "advice": list(answer.advice),
    }
    return replace(
        result, summary=result.summary | {key: said[key] for key in said if key not in result.summary}
    )


def verdict_of(result: Result) -> tuple[str, ...]:
    return tuple(answer_to(result).sentences if isinstance(result, SavedResult) else result.summary["answer"])


def answer_to(result: Result) -> Answer:
    return _wording(result).answer(result)


def document_of(result: Result) -> Document:
    return _wording(result).document(result)


def _wording(result: Result) -> ModuleType:
    return import_module(
        f"reports.{'saved' if isinstance(result, SavedResult) else result.experiment.study}.report"
    )
