"""The same rules at other tables, and the light audit: whether a verdict holds for children and experts."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from analyses.evaluation.budget import Batch, mean_cost
from analyses.evaluation.measure import Measured, change
from analyses.evaluation.panel import Sample, at_table, own_words_notes, play_samples
from analyses.evaluation.verdicts import Verdict, agreement, judge, judge_order
from analyses.experiment import BASELINE, Experiment
from analyses.statistics.estimate import Estimate
from simulator.errors import BadInput
from simulator.runs.runner import Runner
from strategies.cost import usual_cost
from strategies.kits import kit_of
from strategies.match import Match

LIGHT_TABLES = ("children", "experts")
_STAND_BY = "adults"  # takes the place of one at which the run itself was played
_FEWEST_GAMES, _LARGE_RUN = 25, 20_000
_SHARE = 0.18  # of the main stage's cost, with the placebo: short of a quarter, since costs are rough
# Other tables need lexicons of their own, which take about as long to build as this many default games.
_LEXICON_GAMES = 5000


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


def plan_tables(
    experiment: Experiment, main: Collection[Match], games: int, placebo: int
) -> tuple[list[Batch], list[str]]:
    """A batch for each table, and notes on those left out. Sharing by the root of the cost is least noisy."""
    if not experiment.game.has("personas"):
        return [], []
    fewest = _LEXICON_GAMES * min(usual_cost(kit_of(experiment.game_name)) / mean_cost(main), 1)
    if games < float(f"{max(fewest, 2 * _FEWEST_GAMES):.1g}"):
        return [], ["The run is too small to check its verdict with other kinds of player."]
    tables, notes = {}, []
    changes = {BASELINE: {}, experiment.tweak_name or BASELINE: experiment.tweaks}
    for table in LIGHT_TABLES:
        try:
            name = _STAND_BY if at_table(experiment, table, {}).digest == experiment.match().digest else table
            tables[name] = {arm: at_table(experiment, name, each) for arm, each in changes.items()}
        except BadInput as error:
            notes.append(f"The verdict was not checked with {table}. {error}")
    if not experiment.no_styles:  # in a large run, they take half of what these tables would have had
        games = max(games // 2, min(games, _LARGE_RUN))
    roots = {name: math.sqrt(arms[BASELINE].cost) for name, arms in tables.items()}
    each = (_SHARE * games - placebo / len(main)) * mean_cost(main) / (sum(roots.values()) or 1)
    sizes = {name: min(max(int(each / root), _FEWEST_GAMES), games // 2) for name, root in roots.items()}
    return [Batch(name, tables[name], sizes[name]) for name in tables], notes + own_words_notes(experiment)


def main_verdicts(measured: Measured, comparisons: int = 1) -> tuple[Verdict, ...]:
    """On the second arm against the first; if there is one arm, on its turn order."""
    first, *others = measured.metrics
    if others:
        return judge(measured, change(first, others[0]), comparisons)
    return (judge_order(measured, first, comparisons),)


def check_table(runner: Runner, batch: Batch, main: Sequence[Verdict]) -> TableCheck:
    contrasts = [change(*batch.arms)] if len(batch.arms) > 1 else []
    sample = Sample(batch.stage, batch.arms, contrasts)
    play_samples(runner, batch.stage, [sample], int(batch.games))
    measured, verdicts = sample.measured, main_verdicts(sample.measured, len(LIGHT_TABLES))
    identical = bool(contrasts) and measured.identical(*batch.arms)
    return TableCheck(
        batch.stage,
        sample.games,
        measured.estimates(BASELINE),
        verdicts,
        agreement(main, verdicts),
        identical,
    )
