"""The same rules at other tables, and the light audit: whether a verdict holds for children and experts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from analyses.evaluation.measure import Measured, change, measure
from analyses.evaluation.panel import at_table, table_arm
from analyses.evaluation.verdicts import Verdict, agreement, is_judged, judge, judge_order, with_topics
from analyses.experiment import Experiment
from analyses.statistics.estimate import Estimate
from simulator.errors import BadInput
from simulator.runs.runner import Runner
from strategies.match import Match

LIGHT_TABLES = ("children", "experts")
_STAND_BY = "adults"  # takes the place of one at which the run itself was played


@dataclass(frozen=True)
class TableCheck:
    table: str
    games: int
    estimates: Mapping[str, Estimate]  # the baseline's judged metrics at this table
    verdicts: tuple[Verdict, ...]  # on the tweak; with none, just one, on the fairness of turn order
    agreement: str  # HOLDS, FLIPS or CANNOT_TELL
    identical: bool = False  # the tweak changed none of these games

    def as_json(self) -> dict[str, Any]:
        return {
            "table": self.table,
            "games": self.games,
            "agreement": self.agreement,
            "metrics": {name: figure.as_json() for name, figure in self.estimates.items()},
            "verdicts": [verdict.as_json() for verdict in self.verdicts],
        }


def light_tables(experiment: Experiment) -> tuple[dict[str, Match], list[str]]:
    """The baseline at each table of the light audit, and a note for each that cannot be set."""
    own, found, notes = experiment.match().digest, {}, []
    for table in LIGHT_TABLES:
        try:
            name = _STAND_BY if at_table(experiment, table, {}).digest == own else table
            found[name] = at_table(experiment, name, {})
        except BadInput as error:
            notes.append(f"The verdict was not checked with {table}. {error}")
    return found, notes


def main_verdicts(measured: Measured, comparisons: int = 1) -> tuple[Verdict, ...]:
    """On the second arm against the first; if there is one arm, on its turn order."""
    first, *others = measured.metrics
    if others:
        return judge(measured, change(first, others[0]), comparisons)
    return (judge_order(measured, first, comparisons),)


def check_table(
    experiment: Experiment, runner: Runner, table: str, games: int, main: Sequence[Verdict]
) -> TableCheck:
    baseline = table_arm(table)
    arms, contrasts = {baseline: at_table(experiment, table, {})}, []
    if experiment.tweaks:
        variant = table_arm(table, experiment.tweak_name)
        arms[variant] = at_table(experiment, table, experiment.tweaks)
        contrasts.append(change(baseline, variant))
    measured = measure(runner, arms, games, contrasts, stage=table, wanted=is_judged)
    measured = with_topics(measured, experiment, arms)
    verdicts = main_verdicts(measured, len(LIGHT_TABLES))
    identical = bool(contrasts) and measured.identical(*arms)
    return TableCheck(
        table, measured.games, measured.estimates(baseline), verdicts, agreement(main, verdicts), identical
    )
