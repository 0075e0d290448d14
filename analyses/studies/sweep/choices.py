"""Which value to print: the game's own, unless another is surely better."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from analyses.evaluation.advice import Evidence, best_of
from analyses.evaluation.figures import Figures
from analyses.evaluation.measure import Contrast, change
from analyses.evaluation.survey import Survey
from analyses.evaluation.verdicts import judge
from analyses.experiment import BASELINE, Change, Changes, Experiment, name_changes
from analyses.statistics.estimate import ZERO
from analyses.studies.sweep.grid import Cell, Grid, changes_at
from simulator.errors import BadInput
from simulator.metrics import UNFINISHED
from simulator.options import PLAYERS
from simulator.runs.runner import Runner
from strategies.match import Match

DEAL = "deal-size"
MOST_UNFINISHED = 0.05
FEWEST_TURNS_EACH = 3
MOST_MINUTES = 45
STALLS, SHORT, LONG = "stalls too often", "is too short", "is too long"
CRITERION = (
    f"A deal suits a table if play stalls or runs out of turns at most {MOST_UNFINISHED:.0%} of the time, "
    f"each player gets at least {FEWEST_TURNS_EACH} turns, and a game takes at most {MOST_MINUTES} minutes. "
    "The pick is the game's own deal, unless one that suits is surely better and surely harms nobody."
)


@dataclass(frozen=True)
class Contenders:
    """The cells that a designer chooses among. Nobody chooses how many play, so each count has its own."""

    context: Changes  # the values of the axes that are not chosen
    own: Cell  # the game as it stands there. It is played even if it was not listed
    match: Match  # of that cell
    others: tuple[Cell, ...]  # the nearest first

    @property
    def contrasts(self) -> list[Contrast]:
        return [change(self.own.arm, cell.arm) for cell in self.others]


@dataclass(frozen=True)
class Choice:
    field: Contenders
    options: Mapping[str, Evidence]  # by arm, each against the game as it stands
    faults: Mapping[str, list[str]]  # by arm: why a deal does not suit the main table

    @cached_property
    def pick(self) -> Cell:
        best = best_of({arm: evidence for arm, evidence in self.options.items() if not self.faults[arm]})
        return next((cell for cell in self.field.others if cell.arm == best), self.field.own)

    @property
    def as_good(self) -> list[Cell]:
        """The others that suit, and are not surely worse than the pick."""

        def keeps_up(evidence: Evidence) -> bool:
            return not evidence.harms and (self.pick is self.field.own or bool(evidence.gains))

        others = (cell for cell in self.field.others if cell is not self.pick and not self.faults[cell.arm])
        return [cell for cell in others if keeps_up(self.options[cell.arm])]


def sweeps_deal(grid: Grid) -> bool:
    return len(grid.axes.get(DEAL, ())) > 1


def fields_of(experiment: Experiment, grid: Grid) -> Iterator[Contenders]:
    """A sweep of the deal picks one for each combination of the other axes."""
    chosen = [DEAL] if sweeps_deal(grid) else [name for name in grid.axes if name != PLAYERS.name]
    for context in grid.contexts(chosen) if chosen else ():
        cells = [cell for cell in grid.cells if context.items() <= cell.values.items()]
        changes = changes_at(experiment, context)
        try:
            match = experiment.match(changes)
        except BadInput:  # the game's own deal may be too large for so many players
            continue
        values = {name: False if name == grid.tweak else experiment.value_of(name) for name in chosen}
        own = next((cell for cell in cells if _alike(grid.arms[cell.arm], match, chosen)), None)
        own = own or Cell(
            {**context, **values}, name_changes({**changes, **changes_at(experiment, values)}) or BASELINE
        )
        others = sorted(
            (cell for cell in cells if cell is not own), key=lambda cell: _distance(cell, own, match)
        )
        yield Contenders(context, own, grid.arms.get(own.arm, match), tuple(others))


def _alike(listed: Match, own: Match, chosen: list[str]) -> bool:
    """To deal all the cards is to deal some number of them."""
    return (
        listed.setup.hand_sizes == own.setup.hand_sizes if chosen == [DEAL] else listed.digest == own.digest
    )


def _distance(cell: Cell, own: Cell, match: Match) -> tuple[int, float]:
    def apart(name: str, value: Change) -> float:
        usual = match.setup.hand_sizes[0] if name == DEAL and match.setup.hand_sizes else own.values[name]
        return abs(value - usual) if isinstance(value, int | float) and isinstance(usual, int | float) else 1

    differing = [apart(name, value) for name, value in cell.values.items() if value != own.values[name]]
    return len(differing), sum(differing)


def choose(
    field: Contenders, figures: Figures, survey: Survey, comparisons: int, deals: bool, runner: Runner
) -> Choice:
    """Only the likeliest rival to the game as it stands gets further games."""
    options = {
        cell.arm: Evidence(figures, survey, contrast, judge(figures.measured, contrast, comparisons))
        for cell, contrast in zip(field.others, field.contrasts, strict=True)
    }
    faults = {arm: _faults(figures, arm) if deals else [] for arm in (field.own.arm, *options)}
    hopeful = [arm for arm, one in options.items() if one.wanted and not one.harms and not faults[arm]]
    if hopeful:
        arm = max(hopeful, key=lambda arm: max((gain.least_size for gain in options[arm].gains), default=0))
        options[arm] = options[arm].cleared(runner, f"clearing-{list(figures.arms).index(arm)}")
    return Choice(field, options, faults)


def _faults(figures: Figures, arm: str) -> list[str]:
    known = figures.estimates[arm]
    turns = (known.get("turns-finished") or known["turns"]).value
    found = {
        STALLS: sum(known.get(name, ZERO).value for name in UNFINISHED) > MOST_UNFINISHED,
        SHORT: turns < FEWEST_TURNS_EACH * figures.arms[arm].setup.players,
        LONG: turns * figures.experiment.seconds_per_turn > MOST_MINUTES * 60,
    }
    return [fault for fault, has in found.items() if has]
