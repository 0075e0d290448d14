"""The tables that a change must serve: the designer's own and one of each style, at every player count."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from analyses.evaluation.panel import STYLES, Sample, Way, panel_of
from analyses.experiment import Experiment
from analyses.experiment.ranges import expand_range
from simulator.errors import BadInput
from simulator.games.game import Dealing
from simulator.options import PLAYERS
from strategies.match import Match


@dataclass(frozen=True)
class TableKey:
    style: str = ""  # none at the designer's own table
    players: int = 0  # 0 for the first count, which is the run's own
    way: Way | None = field(default=None, compare=False)

    def arm(self, candidate: str) -> str:
        return f"{candidate}, {self.players} players" if self.players else candidate


MAIN_TABLE = TableKey()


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


def tables_of(experiment: Experiment, other_counts: Sequence[int]) -> list[TableKey]:
    """The run's own comes first. Bots of different skill are no styles: nobody tunes a game for `random`."""
    panel = panel_of(experiment)
    ways = panel.ways if panel.kind == STYLES else ()
    return [
        TableKey(way.name if way else "", players, way)
        for players in (0, *other_counts)
        for way in (None, *ways)
    ]


def sample_at(
    table: TableKey, name: str, matches: Mapping[int, Match], dealing: Dealing, metrics: Collection[str]
) -> Sample:
    """A candidate's games there, as yet none."""
    match = replace(matches[table.players], dealing=dealing)
    arms = {table.arm(name): table.way.at(match) if table.way else match}
    return Sample(table.style, arms, wanted=lambda metric: metric.name in metrics)
