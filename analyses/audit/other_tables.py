"""The same rules at other tables, and the light audit: whether a verdict holds for children and experts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import TYPE_CHECKING, Any

from analyses.experiment import Changes, Experiment, Seat
from analyses.measure import Measured, change, measure
from analyses.statistics.estimate import Estimate
from analyses.verdicts import Verdict, agreement, is_primary, judge, judge_order
from simulator.sources import Source
from strategies.tables import table_bots

if TYPE_CHECKING:
    from simulator.runs.runner import Runner
    from strategies.match import Match

# A table's sample is this many times smaller than the run. Experts take several times as long over a game.
SAMPLE_DIVISORS = {"children": 12, "experts": 40}
FEWEST_GAMES = (
    5000  # below this, the samples could tell nothing, and their lexicons would take most of the time
)


@dataclass(frozen=True)
class TableCheck:
    table: str
    games: int
    estimates: Mapping[str, Estimate]  # the baseline's primary metrics at this table
    verdicts: tuple[Verdict, ...]  # on the tweak; with none, just one, on the fairness of turn order
    agreement: str  # HOLDS, FLIPS or CANNOT_TELL

    def plain(self) -> dict[str, Any]:
        return {
            "table": self.table,
            "games": self.games,
            "agreement": self.agreement,
            "metrics": {name: figure.plain() for name, figure in self.estimates.items()},
            "verdicts": [verdict.plain() for verdict in self.verdicts],
        }


def at_table(experiment: Experiment, table: str, changes: Changes) -> "Match":
    """A seat that was given a file of words keeps it: the built-in ones may not suit the deck."""
    files = [seat.vocabulary if isinstance(seat.vocabulary, Source) else None for seat in experiment.seats]
    if not any(files):
        return experiment.match(changes, table=table)
    personas = table_bots(table, int(experiment.rules(changes)["players"]))
    seats = [Seat(experiment.seat(name).bot, words) for name, words in zip(personas, cycle(files))]
    return experiment.match(changes, bots=seats)


def table_arm(table: str, tweak_name: str = "") -> str:
    return f"table={table}+{tweak_name}" if tweak_name else f"table={table}"


def main_verdicts(measured: Measured, comparisons: int = 1) -> tuple[Verdict, ...]:
    """On the second arm against the first; if there is one arm, on its turn order."""
    first, *others = measured.metrics
    if others:
        return judge(measured, change(first, others[0]), comparisons)
    return (judge_order(measured, first, comparisons),)


def check_table(
    experiment: Experiment, runner: "Runner", table: str, games: int, main: Sequence[Verdict]
) -> TableCheck:
    """Plays a sample that suits a run of `games`."""
    baseline = table_arm(table)
    arms, contrasts = {baseline: at_table(experiment, table, {})}, []
    if experiment.tweaks:
        variant = table_arm(table, experiment.tweak_name)
        arms[variant] = at_table(experiment, table, experiment.tweaks)
        contrasts.append(change(baseline, variant))
    measured = measure(
        runner, arms, games // SAMPLE_DIVISORS[table], contrasts, stage=table, wanted=is_primary
    )
    verdicts = main_verdicts(measured, len(SAMPLE_DIVISORS))
    return TableCheck(
        table, measured.games, measured.estimates(baseline), verdicts, agreement(main, verdicts)
    )
