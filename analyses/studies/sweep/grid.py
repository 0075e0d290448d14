"""The cells of a sweep, and the contrasts that tell its on/off rules apart."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Literal

from analyses.evaluation.measure import Contrast, change
from analyses.experiment import Change, Changes, Experiment, name_changes, show_change
from simulator.errors import BadInput
from strategies.match import Match

MAX_CELLS = 1000


@dataclass(frozen=True)
class Cell:
    values: Changes  # axis -> value
    arm: str
    problem: str = ""  # why it cannot be played


@dataclass(frozen=True)
class Factor:
    """On/off rules, with any others off: one alone, two together, or what two add beyond their sum."""

    kind: Literal["alone", "together", "interaction"]
    rules: tuple[str, ...]
    context: Changes  # the values of the axes that are not on/off
    contrast: Contrast


@dataclass(frozen=True)
class Grid:
    """A --rule is one more on/off axis, the last, under the tweak's name."""

    axes: Mapping[str, tuple[Change, ...]]
    cells: tuple[Cell, ...]  # those that can be played
    skipped: tuple[Cell, ...]
    arms: Mapping[str, Match]
    tweak: str  # that axis, or ""

    @property
    def switches(self) -> list[str]:
        return [
            name
            for name, values in self.axes.items()
            if len(values) == 2 and all(isinstance(value, bool) for value in values)
        ]

    def arm_at(self, values: Changes) -> str | None:
        return next((cell.arm for cell in self.cells if cell.values == values), None)

    def twins(self) -> dict[str, str]:
        """Each arm with the tweak -> the same cell without it."""
        tweaked = [cell for cell in self.cells if cell.values.get(self.tweak)]
        return {cell.arm: arm for cell in tweaked if (arm := self.arm_at({**cell.values, self.tweak: False}))}

    def against(self) -> dict[str, str]:
        return {cell.arm: self.cells[0].arm for cell in self.cells[1:]} | self.twins()

    def contexts(self, without: Sequence[str]) -> list[Changes]:
        """Every combination of the other axes' values."""
        return _combinations({name: values for name, values in self.axes.items() if name not in without})

    def factors(self) -> list[Factor]:
        switches = self.switches
        return [factor for context in self.contexts(switches) for factor in self._factors(switches, context)]

    def _factors(self, switches: Sequence[str], context: Changes) -> Iterator[Factor]:
        def arm(*on: str) -> str | None:
            return self.arm_at({**context, **{name: name in on for name in switches}})

        if not (none := arm()):
            return
        alone = {name: found for name in switches if (found := arm(name))}
        for name, found in alone.items():
            yield Factor("alone", (name,), context, change(none, found))
        for one, other in combinations(alone, 2):
            if both := arm(one, other):
                yield Factor("together", (one, other), context, change(none, both))
                yield Factor(
                    "interaction", (one, other), context, {none: 1, alone[one]: -1, alone[other]: -1, both: 1}
                )


def lay_out(experiment: Experiment) -> Grid:
    """Raises BadInput unless some cell can be played."""
    axes, tweak = _axes(experiment), experiment.tweak_name
    cells, skipped, arms = [], [], {}
    for values in _combinations(axes):
        changes = changes_at(experiment, values)
        arm = name_changes(changes)
        try:
            arms[arm] = experiment.match(changes)
            cells.append(Cell(values, arm))
        except BadInput as error:
            skipped.append(Cell(values, arm, str(error)))
    if not cells:
        raise BadInput(f"No cell of this sweep can be played. {skipped[0].problem}")
    return Grid(axes, tuple(cells), tuple(skipped), arms, tweak)


def changes_at(experiment: Experiment, values: Changes) -> Changes:
    changes = {name: value for name, value in values.items() if name != experiment.tweak_name}
    return {**changes, **experiment.tweaks} if values.get(experiment.tweak_name) else changes


def _axes(experiment: Experiment) -> dict[str, tuple[Change, ...]]:
    axes = {name: tuple(dict.fromkeys(values)) for name, values in experiment.grid.items()}
    if not (axes and all(axes.values())):
        raise BadInput("A sweep needs something to vary, such as deal-size=5..19 or players=2,4,6.")
    for name, values in axes.items():
        if name in experiment.tweaks:
            raise BadInput(f"{name} is both swept and given as --rule. Keep one of the two.")
        if len(set(map(show_change, values))) < len(values):
            raise BadInput(f"Two different files in {name}= have the same name. Rename one of them.")
    if experiment.tweaks:
        axes[experiment.tweak_name] = (False, True)
    if (cells := math.prod(map(len, axes.values()))) > MAX_CELLS:
        raise BadInput(f"This sweep has {cells:,} cells, and the most is {MAX_CELLS:,}. Give fewer values.")
    return axes


def _combinations(axes: Mapping[str, tuple[Change, ...]]) -> list[Changes]:
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
