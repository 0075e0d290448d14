"""What a study returns, and its declaration, which feeds its command, function, config keys and form."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any

from analyses.keys import OPTIONAL, SHARED_KEYS, Key
from simulator.errors import BadInput

if TYPE_CHECKING:
    import pandas as pd

    from analyses.evaluation.budget import Plan
    from analyses.experiment import Experiment
    from simulator.games.game import Game
    from simulator.runs.runner import Runner

MAIN_STUDY = "compare"  # `simulate` with no subcommand


@dataclass(frozen=True, kw_only=True)
class Result:
    """Each study adds its own fields."""

    experiment: "Experiment"
    summary: dict[str, Any]  # what --json prints
    tables: Mapping[str, "pd.DataFrame"]
    files: Mapping[str, bytes] = field(default_factory=dict)  # to be saved in the run's folder
    # Saved there too: NAME.toml for `simulate --config`, with its files in the folder NAME.
    configs: Mapping[str, "Experiment"] = field(default_factory=dict)
    beside_game: tuple[str, ...] = ()  # those of `files` that a new run also saves beside an own game's file
    outdated: bool = False  # its games must not be retold, since that would run stored code
    stored_report: bytes = field(default=b"", repr=False)  # as it was made when that code last ran


@dataclass(frozen=True)
class Part:
    """Something that a game may lack, and that a study cannot do without."""

    what: str  # "a deck of cards"
    found_in: Callable[["Game"], bool]


FEATURES = Part(
    "features(self, move), a dictionary of numbers about a move", lambda game: game.has("features")
)


@dataclass(frozen=True, kw_only=True)
class Study:
    """`STUDY` in analyses/studies/NAME/__init__.py, which imports nothing slow.

    study.py beside it has `check`, `plan` and `run`. reports/studies/NAME/report.py words the result.
    """

    name: str
    question: str  # as a designer would put it
    summary: str  # one line, for the list of commands
    about: str = ""  # the rest of its help
    examples: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()  # which of the OPTIONAL shared keys it has
    own_keys: tuple[Key, ...] = ()  # their values, where given, are in `experiment.asked`
    argument: str = ""  # the key that is given without a flag
    first: tuple[str, ...] = ()  # the keys that a form shows first
    needs: tuple[Part, ...] = ()
    games: int = 10_000  # unless --games says otherwise
    entrants: bool = False  # `bots` names entrants, however many seats there are
    many_setups: bool = False  # so bots that learn begin each from what they learnt of the game as it stands
    several_players: str = ""  # the key that gets `--players 2..6`, if it has one

    @property
    def keys(self) -> dict[str, Key]:
        shared = {
            name: key for name, key in SHARED_KEYS.items() if name in self.takes or name not in OPTIONAL
        }
        return {key.name: key for key in self.own_keys} | shared

    @property
    def command(self) -> list[str]:
        """The words that start its command line."""
        return ["simulate"] if self.name == MAIN_STUDY else ["simulate", self.name]

    @property
    def function(self) -> str:
        return "simulate" if self.name == MAIN_STUDY else self.name

    def lacking(self, game: "Game") -> list[str]:
        return [part.what for part in self.needs if not part.found_in(game)]

    def check(self, experiment: "Experiment") -> None:
        """Raises BadInput if the study cannot be run. Called before any folder is made."""
        if lacking := self.lacking(experiment.game):
            raise BadInput(
                f"`{' '.join(self.command)}` needs {' and '.join(lacking)}, which {experiment.game.title} "
                "does not have. `simulate --help` lists the other questions that you can ask."
            )
        if "no-styles" in self.takes and not experiment.no_styles:
            experiment.styles()  # an own game may have outgrown those saved
        if experiment.game.targets or "game" in experiment.tweaks:
            import_module("analyses.evaluation.targets").check_own_targets(experiment)
        import_module(f"analyses.studies.{self.name}.study").check(experiment)

    def plan(self, experiment: "Experiment") -> "Plan":
        """What `run` will play, found without playing. Progress and stated times come from it."""
        return import_module(f"analyses.studies.{self.name}.study").plan(self._refreshing(experiment))

    def run(self, experiment: "Experiment", runner: "Runner") -> Result:
        """Depends on nothing but its arguments, so running it again on a folder resumes it."""
        from analyses.evaluation.competence import with_competence

        experiment = self.taught(experiment, runner)
        result = import_module(f"analyses.studies.{self.name}.study").run(experiment, runner)
        return replace(result, summary=with_competence(result.summary, experiment, runner))

    def taught(self, experiment: "Experiment", runner: "Runner") -> "Experiment":
        """Once its bots have learnt the game, if they do."""
        from analyses.evaluation.competence import with_bots_taught

        return with_bots_taught(self._refreshing(experiment), runner)

    def _refreshing(self, experiment: "Experiment") -> "Experiment":
        return replace(experiment, refreshing=True) if self.many_setups else experiment
