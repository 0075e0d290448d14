"""What an audit plays: every other reading of the rulebook, and every kind of table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from analyses.evaluation.panel import at_table, own_words_notes
from analyses.experiment import BASELINE, Changes, Experiment, name_changes
from simulator.errors import BadInput
from simulator.options import Option, Value
from strategies.match import Match
from strategies.tables import TABLES

Pair = tuple[str, str]  # a baseline, and the arm that is compared with it


@dataclass(frozen=True)
class Variation:
    kind: Literal["reading", "table"]
    name: str  # `must-keep=0`, or `children`
    about: str  # the question that the rulebook leaves open, or who sits at the table
    pair: Pair  # the game without and with the variation
    # The variation without and with the tweak. None if there is no tweak, or it settles this reading itself.
    tweak_pair: Pair | None
    option: Option | None = None
    switched_on: tuple[str, ...] = ()  # in both arms of `pair`, since the reading means nothing without them


@dataclass
class Variations:
    """Arms are played once, however many variations use them."""

    experiment: Experiment
    arms: dict[str, Match] = field(default_factory=dict)
    against: dict[str, str] = field(default_factory=dict)
    variations: list[Variation] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def tweak_pair(self) -> Pair | None:
        return (BASELINE, self.experiment.tweak_name) if self.experiment.tweaks else None


def variations_of(experiment: Experiment) -> Variations:
    varied = Variations(experiment, {BASELINE: experiment.match()})
    if experiment.tweaks:
        _add_arm(varied, experiment.tweaks, BASELINE)
    for option, value in _readings(experiment):
        _attempt(varied, name_changes({option.name: value}), partial(_add_reading, varied, option, value))
    for table in TABLES if experiment.game.has("personas") else ():
        _attempt(varied, f"The table of {table}", partial(_add_table, varied, table))
    varied.notes += own_words_notes(experiment)
    return varied


def _readings(experiment: Experiment) -> Iterator[tuple[Option, Value]]:
    """The default is one of the other readings where a setting has replaced it."""
    rules = experiment.rules()
    for option in experiment.options.values():
        if option.kind == "reading":
            values = dict.fromkeys((option.default, *option.readings))
            for value in values:
                if value != rules[option.name]:
                    yield option, value


def _attempt(varied: Variations, name: str, add: Callable[[], None]) -> None:
    before = dict(varied.arms), dict(varied.against)
    try:
        add()
    except BadInput as error:
        varied.arms, varied.against = before
        varied.notes.append(f"{name} was skipped. {error}")


def _add_arm(varied: Variations, changes: Changes, baseline: str) -> str:
    arm = name_changes(changes)
    if arm not in varied.arms:
        varied.arms[arm], varied.against[arm] = varied.experiment.match(changes), baseline
    return arm


def _add_reading(varied: Variations, option: Option, value: Value) -> None:
    experiment, reading = varied.experiment, {option.name: value}

    def dormant(changes: Changes) -> bool:
        return bool(option.needs) and not any(experiment.rules(changes)[name] for name in option.needs)

    needed = dict.fromkeys(option.needs, True) if dormant({}) else {}
    baseline = _add_arm(varied, needed, BASELINE) if needed else BASELINE
    arm = _add_arm(varied, {**needed, **reading}, baseline)
    if not experiment.tweaks or option.name in experiment.tweaks:
        tweak_pair = None
    else:
        # An arm in which the reading is dormant is the same as one that is played already.
        without = BASELINE if needed else arm
        tweaked = experiment.tweaks if dormant(experiment.tweaks) else {**reading, **experiment.tweaks}
        tweak_pair = without, _add_arm(varied, tweaked, without)
    about = option.unclear or option.meaning
    varied.variations.append(
        Variation("reading", name_changes(reading), about, (baseline, arm), tweak_pair, option, tuple(needed))
    )


def _add_table(varied: Variations, table: str) -> None:
    experiment, arm = varied.experiment, _table_arm(table)
    match = at_table(experiment, table, {})
    if match.digest == varied.arms[BASELINE].digest:
        return
    varied.arms[arm], varied.against[arm] = match, BASELINE
    tweak_pair = None
    if experiment.tweaks:
        tweaked = _table_arm(table, experiment.tweak_name)
        varied.arms[tweaked], varied.against[tweaked] = at_table(experiment, table, experiment.tweaks), arm
        tweak_pair = arm, tweaked
    varied.variations.append(
        Variation("table", table, TABLES[table].description, (BASELINE, arm), tweak_pair)
    )


def _table_arm(table: str, tweak_name: str = "") -> str:
    return f"table={table}+{tweak_name}" if tweak_name else f"table={table}"
