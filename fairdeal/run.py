"""What a study hands back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from analyses.config.writing import command_line, config_files
from analyses.results.playability import Unplayable
from analyses.results.saved import SavedResult
from analyses.study import Result
from fairdeal.folders import REPORT_FILE
from reports.charts import Chart
from reports.document import Answer, Document
from reports.forms.stored import from_json
from reports.sections.frame import framed
from simulator.errors import BadInput, unknown
from simulator.runs.files import write_atomically
from simulator.runs.folder import RunFolder
from simulator.sources import user_path
from strategies.match import Match

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False)
class Run:
    """A finished study."""

    result: Result
    folder: Path | None = None  # where it was saved, if `out` was given
    report: Path | None = None  # its report.html, if one was made
    _matches: Mapping[str, Match] = field(default_factory=dict)  # by arm, for a run with no folder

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

    @property
    def charts(self) -> tuple[str, ...]:
        """The names of the report's charts, the main one first."""
        return tuple(self._charts)

    def games(self, columns: str | Sequence[str] | None = None) -> "pd.DataFrame":
        """A row for each `arm` and game `number`. A run with no folder plays its games again."""
        from fairdeal.game_rows import game_rows

        return game_rows(self.summary, self.folder, self._matches, columns)

    def plot(self, chart: str | None = None, ax: "Axes | None" = None) -> "Axes":
        """Draws one of `charts`, by default the first, on `ax` or else on a new pyplot figure."""
        from reports.charts.rendering import draw_on

        if not self._charts:
            raise BadInput("This run has no charts. Its verdict says why.")
        if chart is not None and chart not in self._charts:
            raise unknown("chart", chart, self._charts)
        return draw_on(self._charts[chart or self.charts[0]], ax)

    def save_report(self, folder: str | PathLike[str]) -> Path:
        """Writes report.html, report.md, the charts and the tables there, and returns the first."""
        from reports.writing import write_report

        root = user_path(folder)
        if isinstance(self.result, SavedResult) and self.report:
            with RunFolder.open(self.report.parent) as run:
                for name in {REPORT_FILE, *run.manifest.get("outputs", ())}:
                    if (run.path / name).exists():
                        write_atomically(root / name, run.read(name))
            return root / REPORT_FILE
        write_report(document_of(self.result), lambda name, data: write_atomically(root / name, data))
        for name, data in files_of(self.result).items():
            write_atomically(root / name, data)
        return root / REPORT_FILE

    @cached_property
    def _document(self) -> Document:
        return document_of(self.result)

    @cached_property
    def _charts(self) -> dict[str, Chart]:
        from reports.writing import charts_of

        return charts_of(self._document)

    def _repr_html_(self) -> str:
        from reports.charts.rendering import render
        from reports.forms.pages import to_notebook

        chart = next(iter(self._charts.values()), None)
        return to_notebook(self._document, chart, render(chart, ["svg"])["svg"] if chart else b"")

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
    said = answer_to(result).as_summary()
    if "advice" in result.summary:  # the study of cards has always had records under that name
        said["advice-sentences"] = said["advice"]
    added = {key: value for key, value in said.items() if key not in result.summary}
    return replace(result, summary=result.summary | added)


def verdict_of(result: Result) -> tuple[str, ...]:
    if isinstance(result, SavedResult):
        return result.verdict or tuple(answer_to(result).sentences)
    return tuple(result.summary["answer"])


def answer_to(result: Result) -> Answer:
    return framed(result, _wording(result).answer(result))


def document_of(result: Result) -> Document:
    if stored := from_json(result.stored_report):
        title, author = result.experiment.title or stored.title, result.experiment.author
        return replace(stored, title=title, author=author, tables=result.tables)
    return _wording(result).document(result)


def _wording(result: Result) -> ModuleType:
    if isinstance(result, SavedResult):
        return import_module("reports.saved.report")
    if isinstance(result, Unplayable):
        return import_module("reports.unplayable.report")
    return import_module(f"reports.studies.{result.experiment.study}.report")
