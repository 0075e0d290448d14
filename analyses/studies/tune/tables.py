"""The tables that a change must serve: the designer's own and one of each style, at every player count."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from analyses.evaluation.measure import Measured, measure
from analyses.evaluation.panel import STYLES, Way, panel_of
from analyses.evaluation.survey import ARMS_AT_ONCE
from analyses.experiment import Experiment
from analyses.experiment.ranges import expand_range
from simulator.errors import BadInput
from simulator.games.game import Dealing
from simulator.options import PLAYERS
from simulator.runs.runner import Runner
from strategies.match import Match


@dataclass(frozen=True)
class Table:
    style: str = ""  # none at the designer's own table
    players: int = 0  # 0 for the first count, which is the run's own
    way: Way | None = field(default=None, compare=False)

    def arm(self, candidate: str) -> str:
        return f"{candidate}, {self.players} players" if self.players else candidate


MAIN_TABLE = Table()


def player_counts(experiment: Experiment) -> list[int]:
    """Those that were asked for, if any."""
    typed = [
        each
        for part in experiment.asked.get("player-counts", "").split(",")
        if part.strip()
        for each in expand_range(PLAYERS.name, part)
    ]
    if typed and PLAYERS.name in experiment.settings:
        raise BadInput(
            f"This table has {experiment.settings[PLAYERS.name]} players, so it cannot be tuned for several "
            "counts. Name one bot for all seats, or a --table, and give the counts only once."
        )
    return list(dict.fromkeys(int(experiment.rules({PLAYERS.name: each})[PLAYERS.name]) for each in typed))


def tables_of(experiment: Experiment, other_counts: Sequence[int]) -> list[Table]:
    """The run's own comes first. Bots of different skill are no styles: nobody tunes a game for `random`."""
    panel = panel_of(experiment)
    ways = panel.ways if panel.kind == STYLES else ()
    return [
        Table(way.name if way else "", players, way)
        for players in (0, *other_counts)
        for way in (None, *ways)
    ]


def play_tables(
    runner: Runner,
    stage: str,
    candidates: Mapping[str, Mapping[int, Match]],
    tables: Sequence[Table],
    dealing: Dealing,
    games: int,
    metrics: Collection[str],
) -> dict[tuple[str, Table], tuple[Measured, str]]:
    """For each candidate and table: what was measured, and its arm there."""
    arms = {}
    for name, matches in candidates.items():
        for table in tables:
            match = replace(matches[table.players], dealing=dealing)
            arm = f"{table.style}:{table.arm(name)}" if table.way else table.arm(name)
            arms[arm] = name, table, table.way.at(match) if table.way else match
    names, found = list(arms), dict[tuple[str, Table], tuple[Measured, str]]()
    for at in range(0, len(names), ARMS_AT_ONCE):
        batch = {arm: arms[arm][2] for arm in names[at : at + ARMS_AT_ONCE]}
        measured = measure(runner, batch, games, stage=stage, wanted=lambda metric: metric.name in metrics)
        found |= {arms[arm][:2]: (measured, arm) for arm in batch}
    return found
