"""Which deal size suits a table, among those that a sweep played."""

import math
import operator
from collections.abc import Sequence
from dataclasses import dataclass

from analyses.evaluation.figures import Figures
from analyses.evaluation.survey import Survey
from analyses.evaluation.verdicts import NO_EFFECT, THRESHOLDS, Verdict, judge_order
from analyses.experiment import Change, Changes
from analyses.results.playability import ENOUGH_GAMES
from analyses.statistics.estimate import ALPHA, ZERO
from analyses.studies.sweep.grid import Cell, Grid

DEAL, GAP = "deal-size", "order-spread"
MOST_UNFINISHED = 0.05
FEWEST_TURNS_EACH = 3
MOST_MINUTES = 45
CRITERION = (
    f"A deal suits a table if play stalls or runs out of turns at most {MOST_UNFINISHED:.0%} of the time, "
    f"each player gets at least {FEWEST_TURNS_EACH} turns, and a game takes at most {MOST_MINUTES} minutes. "
    "Of those, the pick has the fairest turn order."
)


@dataclass(frozen=True)
class BestDeal:
    """If no deal meets CRITERION, the pick is the nearest, and `finishes` or `reasonable_length` is false."""

    context: Changes  # the values of the other axes
    players: int
    deal_size: Change
    arm: str
    finishes: bool
    reasonable_length: bool
    order: Verdict  # MATTERS if even the pick is unfair; corrected for the number of deals
    as_good: tuple[Change, ...]  # other sizes that may meet as much, and are fair or not clearly less so
    fairer_here: Change | None  # a size that is clearly fairer at the main table, and worse for some style


def best_deals(grid: Grid, figures: Figures, survey: Survey) -> list[BestDeal]:
    """One for each combination of the other axes; none unless several deal sizes were swept."""
    too_few = figures.games < ENOUGH_GAMES  # one stall would decide it
    if too_few or len(grid.axes.get(DEAL, ())) < 2:
        return []
    picks = []
    for context in grid.contexts([DEAL]):
        if cells := [cell for cell in grid.cells if context.items() <= cell.values.items()]:
            picks.append(_best(context, cells, figures, survey))
    return picks


def _best(context: Changes, cells: Sequence[Cell], figures: Figures, survey: Survey) -> BestDeal:
    """A style has few games, so it counts against a deal only for what they make sure of."""
    styles = list(survey.figures.values())
    alpha = ALPHA / (len(cells) * max(len(styles), 1))

    def style_misses(arm: str, alpha: float = 0) -> tuple[float, ...]:
        return tuple(map(max, zip((0, 0), *(_misses(one, arm, alpha) for one in styles), strict=True)))

    def sure_gap(arm: str) -> float:
        return max((gap.low for one in styles if (gap := one.measured.estimate(arm, GAP, alpha))), default=0)

    misses = {cell.arm: _misses(figures, cell.arm) for cell in cells}
    # A fault that every deal has must not make the choice, unless one surely has more of it.
    least = min(style_misses(cell.arm) for cell in cells if misses[cell.arm] == min(misses.values()))
    by_styles = {cell.arm: tuple(map(operator.gt, style_misses(cell.arm, alpha), least)) for cell in cells}
    sure_gaps = {cell.arm: sure_gap(cell.arm) for cell in cells}
    orders = {cell.arm: judge_order(figures.measured, cell.arm, len(cells)) for cell in cells}
    gaps = {arm: max(order.effect.value, sure_gaps[arm]) for arm, order in orders.items()}
    best = min(cells, key=lambda cell: (misses[cell.arm], by_styles[cell.arm], gaps[cell.arm]))
    as_good = tuple(
        cell.values[DEAL]
        for cell in cells
        if cell is not best
        and all(map(operator.le, _misses(figures, cell.arm, ALPHA), misses[best.arm]))
        and by_styles[cell.arm] <= by_styles[best.arm]
        and not _less_fair(orders[cell.arm], orders[best.arm])
        and sure_gaps[cell.arm] < sure_gaps[best.arm] + THRESHOLDS["fairness"]
    )
    own = min(cells, key=lambda cell: (misses[cell.arm], orders[cell.arm].effect.value))
    fairer_here = own.values[DEAL] if _less_fair(orders[best.arm], orders[own.arm]) else None
    unfinished, length = misses[best.arm]
    players = figures.arms[best.arm].setup.players
    return BestDeal(
        context,
        players,
        best.values[DEAL],
        best.arm,
        not unfinished,
        not length,
        orders[best.arm],
        as_good,
        fairer_here,
    )


def _less_fair(order: Verdict, best: Verdict) -> bool:
    """Players would not notice a gap between two fair deals, however sure it is.

    Treats the two as independent. Sharing a seed could only make their difference surer.
    """
    if order.label == NO_EFFECT:
        return False
    gap, other = order.effect, best.effect
    return gap.value - other.value > math.hypot(gap.value - gap.low, other.high - other.value)


def _misses(figures: Figures, arm: str, alpha: float = 0) -> tuple[float, float]:
    """The share of unfinished games, and the turns, by which a deal misses. An `alpha` allows for luck."""

    def ends(name: str) -> tuple[float, float]:
        figure = figures.measured.estimate(arm, name, alpha or ALPHA) or ZERO
        return (figure.low, figure.high) if alpha else (figure.value, figure.value)

    unfinished = ends("stalemate-rate")[0] + ends("turn-limit-rate")[0]
    fewest, most = ends("turns")
    too_few = FEWEST_TURNS_EACH * figures.arms[arm].setup.players - most
    too_many = fewest - MOST_MINUTES * 60 / figures.experiment.seconds_per_turn
    return max(unfinished - MOST_UNFINISHED, 0), max(too_few, too_many, 0)
