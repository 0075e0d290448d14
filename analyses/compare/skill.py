"""How much skill counts: what one better player gains over an even share, with and without the tweak."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from analyses.experiment import Experiment
from analyses.measuring.effort import mean_effort
from analyses.measuring.measure import change, measure_chunks
from analyses.measuring.verdicts import TOPICS, Verdict, judge_topic
from analyses.statistics.estimate import ALPHA, Estimate
from analyses.statistics.tally import Chunk
from simulator.errors import BadInput
from simulator.metrics import WHOLE_WIN, Metric, ratio, seat_wins

if TYPE_CHECKING:
    from simulator.runs.runner import Runner
    from strategies.match import Match

STAGE = "skill"
BETTER, USUAL = "careful", "casual"
SKILL_EDGE = Metric(
    "skill-edge",
    "What skill is worth",
    "edge",
    f"The share of finished games that one {BETTER} player wins among {USUAL} ones, minus an even share.",
    ratio("lead", "decided"),
)
_SHARE, _SMALL_RUN_GAMES, _FEWEST_DEALS = 0.04, 2000, 10


@dataclass(frozen=True)
class Skill:
    games: int  # in each arm
    edges: Mapping[str, Estimate]  # by arm
    verdict: Verdict

    def plain(self) -> dict[str, Any]:
        arms = [{"arm": arm, **edge.plain()} for arm, edge in self.edges.items()]
        return {"games": self.games, "bot": BETTER, "among": USUAL, "edges": arms}


def measure_skill(
    experiment: Experiment, runner: "Runner", arms: Mapping[str, "Match"], games: int
) -> Skill | None:
    """Of two arms. The better player takes every seat in turn, so that no seat's luck is counted."""
    seats, *others = {match.setup.players for match in arms.values()}
    if experiment.no_styles or others:
        return None
    try:
        better, usual = (experiment.match(bots=[name]).bots[0] for name in (BETTER, USUAL))
    except BadInput:
        return None
    seated = {
        f"seat-{seat + 1}:{arm}": replace(
            match, bots=tuple(better if at == seat else usual for at in range(seats))
        )
        for arm, match in arms.items()
        for seat in range(seats)
    }
    cost = max(mean_effort(seated.values()) / mean_effort(arms.values()), 1)
    deals = int(max(_SHARE * games, min(games // 4, _SMALL_RUN_GAMES)) / cost / seats)
    if deals < _FEWEST_DEALS:
        return None

    def by_deal() -> Iterator[Chunk]:
        for chunk in runner.play(STAGE, seated, deals):
            yield {arm: _summed([chunk[f"seat-{seat + 1}:{arm}"] for seat in range(seats)]) for arm in arms}

    contrast, name = change(*arms), SKILL_EDGE.name
    measured = measure_chunks(by_deal(), {arm: {name: SKILL_EDGE} for arm in arms}, [contrast])
    edges = {arm: edge for arm in arms if (edge := measured.estimate(arm, name))}
    if len(edges) < len(arms):
        return None
    return Skill(
        deals * seats, edges, judge_topic(measured, contrast, "skill", name, ALPHA, ALPHA / len(TOPICS))
    )


def _summed(by_seat: list[Any]) -> dict[str, Any]:
    """The games of one deal share its luck, so they make one row."""
    decided = sum((rows["winners"] != 0) * WHOLE_WIN for rows in by_seat)
    won = sum(seat_wins(rows, seat) for seat, rows in enumerate(by_seat))
    return {
        **{name: by_seat[0][name] for name in ("turns", "course", "winners")},
        "lead": len(by_seat) * won - decided,
        "decided": len(by_seat) * decided,
    }
