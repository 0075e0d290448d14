"""How much skill counts: what one better player gains over an even share, with and without a change."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from analyses.evaluation.effort import mean_effort
from analyses.evaluation.measure import Contrast, Measured, measure_chunks
from analyses.evaluation.verdicts import SKILL_METRIC
from analyses.experiment import Experiment
from simulator.errors import BadInput
from simulator.metrics import WHOLE_WIN, Metric, ratio, seat_wins
from simulator.runs.runner import Runner
from strategies.match import Match

STAGE = "skill"
BETTER, USUAL = "careful", "casual"
SKILL_EDGE = Metric(
    SKILL_METRIC,
    "What skill is worth",
    "edge",
    f"The share of finished games that one {BETTER} player wins among {USUAL} ones, minus an even share.",
    ratio("lead", "decided"),
)
_SHARE, _SMALL_RUN_GAMES, _SMALL_RUN_IN_ALL, _FEWEST_DEALS = 0.04, 2000, 12_000, 10


def with_skill(
    measured: Measured,
    experiment: Experiment,
    runner: Runner,
    arms: Mapping[str, Match],
    contrasts: Iterable[Contrast],
) -> Measured:
    """So that `judge` has a verdict on skill for each of the `contrasts` whose two arms have as many rivals.

    The better player takes every seat in turn, so that no seat's luck is counted.
    """
    pairs = [
        pair
        for pair in contrasts
        if len(pair) == 2
        and len({arms[arm].setup.players for arm in pair}) == 1
        and all(map(measured.has_rivals, pair))
        and not measured.identical(*pair)
    ]
    if experiment.no_styles or not pairs:
        return measured
    try:
        better, usual = (experiment.match(bots=[name]).bots[0] for name in (BETTER, USUAL))
    except BadInput:
        return measured
    seats = {arm: range(arms[arm].setup.players) for pair in pairs for arm in pair}
    seated = {
        f"seat-{seat + 1}:{arm}": replace(
            arms[arm], bots=tuple(better if at == seat else usual for at in own)
        )
        for arm, own in seats.items()
        for seat in own
    }
    cost = max(mean_effort(seated.values()) / mean_effort(arms.values()), 1)
    small_run = min(measured.games // 4, _SMALL_RUN_GAMES, _SMALL_RUN_IN_ALL // len(seats))
    deals = int(max(_SHARE * measured.games, small_run) / cost / max(map(len, seats.values())))
    if deals < _FEWEST_DEALS:
        return measured
    by_deal = (
        {arm: _summed([chunk[f"seat-{seat + 1}:{arm}"] for seat in own]) for arm, own in seats.items()}
        for chunk in runner.play(STAGE, seated, deals)
    )
    skill = measure_chunks(by_deal, {arm: {SKILL_METRIC: SKILL_EDGE} for arm in seats}, pairs)
    judged = [pair for pair in pairs if all(skill.estimate(arm, SKILL_METRIC) for arm in pair)]
    return replace(measured, skill=skill, skill_contrasts=judged) if judged else measured


def _summed(by_seat: list[Any]) -> dict[str, Any]:
    """The games of one deal share its luck, so they make one row."""
    decided = sum((rows["winners"] != 0) * WHOLE_WIN for rows in by_seat)
    won = sum(seat_wins(rows, seat) for seat, rows in enumerate(by_seat))
    return {
        **{name: by_seat[0][name] for name in ("turns", "course", "winners")},
        "lead": len(by_seat) * won - decided,
        "decided": len(by_seat) * decided,
    }
