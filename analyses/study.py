"""What every study offers and returns. A study is a file in `analyses/studies`, found by its name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, cast

if TYPE_CHECKING:
    import pandas as pd

    from analyses.experiment import Experiment
    from simulator.runs.runner import Runner

STUDIES = ("compare", "sweep", "audit", "cards", "tune", "tournament")


@dataclass(frozen=True, kw_only=True)
class Result:
    """Each study adds its own fields."""

    experiment: "Experiment"
    summary: dict[str, Any]  # what --json prints
    tables: Mapping[str, "pd.DataFrame"]
    files: Mapping[str, bytes] = field(default_factory=dict)  # to be saved in the run's folder
    outdated: bool = False  # another version played its saved games, so this one cannot tell them again


class Study(Protocol):
    def check(self, experiment: "Experiment") -> None:
        """Raises BadInput if the study cannot be run. Called before any folder is made."""

    def run(self, experiment: "Experiment", runner: "Runner") -> Result:
        """Depends on nothing but its arguments, so running it again on a folder resumes it."""


def find_study(name: str) -> Study:
    return cast(Study, import_module(f"analyses.{name}.study"))
