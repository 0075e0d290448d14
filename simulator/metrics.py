"""How a game declares a metric, and the metrics that every game has.

A metric is computed from exact sums over the games' rows, so the order of chunks cannot change it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from simulator.house_rules.rule import HouseRule
from simulator.limits import MAX_PLAYERS

# Column name -> numbers, one a game (1-D) or several a game (2-D). Every game has these columns:
#   number, turns, first (the seat that began, from 1), winners (bit K-1 is set if seat K won),
#   course (a hash of the moves made), house-fired (2-D: times that each house rule in force fired).
Rows = Mapping[str, np.ndarray]

LEARNER = "learner"  # a further column where several learners share an arm's games: whose it was, from 1
WHOLE_WIN = 840  # divides evenly among any number of tied winners
_WINNERS = np.arange(2**MAX_PLAYERS)[:, None] >> np.arange(MAX_PLAYERS) & 1
_SHARES = _WINNERS * WHOLE_WIN // np.maximum(_WINNERS.sum(axis=1, keepdims=True), 1)


@dataclass(frozen=True)
class Family:
    """Metrics that are read side by side, such as one for each letter."""

    name: str
    label: str  # what a bar's length means
    title: str = ""  # a finding, with {} for the highest members; a family with one gets a chart


@dataclass(frozen=True)
class Metric:
    """`terms` gives numbers for each game, and `kind` says how they combine.

    ratio: (top, bottom) -> sum(top) / sum(bottom). A bottom may be one number for all games.
    quantile: (values,) -> their `level` quantile.
    spread: (part, part, ...) -> the largest sum minus the smallest, over the sum of all.
    """

    name: str
    label: str
    unit: str  # "share" for a rate from 0 to 1, "edge" for a difference of rates, else a plural noun
    meaning: str
    terms: Callable[[Rows], Sequence[np.ndarray | int]]
    kind: Literal["ratio", "quantile", "spread"] = "ratio"
    level: float = 0.5
    even: float | None = None  # the share that an edge is measured from, which bounds it
    primary: Literal["", "length", "finishing", "fairness"] = ""  # what a verdict rests on
    featured: bool = False  # the designer asked for it, so it is shown beside those
    family: Family | None = None
    member: str = ""  # its name within the family
    worry_above: float | None = None
    worry: str = ""  # a sentence for a value above `worry_above`, with {value} and {member}


def ratio(top: str, bottom: str | int = 1) -> Callable[[Rows], Sequence[np.ndarray | int]]:
    """The terms of one column over another, or over a number a game."""
    return lambda rows: (rows[top], rows[bottom] if isinstance(bottom, str) else bottom)


def seat_wins(rows: Rows, seat: int) -> np.ndarray:
    """The part of each game, out of WHOLE_WIN, that a seat (from 0) won."""
    return _SHARES[:, seat].take(rows["winners"])


def order_wins(rows: Rows, place: int, players: int) -> np.ndarray:
    """As `seat_wins`, for the player at `place` (from 0) in the turn order."""
    by_first = _SHARES[:, (np.arange(players + 1) + place - 1) % players].T
    return by_first.take(rows["first"].astype(int) * len(_SHARES) + rows["winners"])


UNFINISHED = ("stalemate-rate", "turn-limit-rate")  # every game has both
SEATS = Family("win-rate-seat", "Games won, by seat")
ORDER = Family("win-rate-order", "Games won, by place in the turn order")
DECIDED_ORDER = Family("win-share-order", "Share of decided games won, by place in the turn order")
HOUSE_FIRED = Family("fired", "Times a game that each house rule fired")


def length_metrics() -> list[Metric]:
    def quantile(name: str, label: str, meaning: str, level: float) -> Metric:
        return Metric(name, label, "turns", meaning, lambda rows: (rows["turns"],), "quantile", level)

    return [
        Metric(
            "turns",
            "Game length",
            "turns",
            "Mean turns in a game, passes included.",
            ratio("turns"),
            primary="length",
        ),
        quantile("turns-median", "Typical game length", "Half of all games end within this many turns.", 0.5),
        quantile("turns-p90", "Length of a long game", "Nine games in ten end within this many turns.", 0.9),
    ]


def pace_metrics(finished: Callable[[Rows], np.ndarray], unit: str = "turns") -> list[Metric]:
    """`finished` is true of the games that did not lock up. The column longest-gap is counted in `unit`."""

    def length(rows: Rows) -> tuple[np.ndarray, np.ndarray]:
        return rows["turns"] * finished(rows), finished(rows)

    def gap(rows: Rows) -> tuple[np.ndarray, np.ndarray]:
        return rows["longest-gap"] * finished(rows), finished(rows)

    return [
        Metric(
            "turns-finished", "Length of a finished game", "turns", "Mean turns, without lock-ups.", length
        ),
        Metric(
            "longest-gap",
            "Longest wait for a turn",
            unit,
            f"The longest run of others' {unit} that anybody sits through, as a mean over finished games.",
            gap,
        ),
    ]


def fairness_metrics(players: int) -> list[Metric]:
    def by_order(rows: Rows) -> list[np.ndarray]:
        return [order_wins(rows, place, players) for place in range(players)]

    def decided(rows: Rows) -> np.ndarray:
        return (rows["winners"] != 0) * WHOLE_WIN

    def edge(rows: Rows) -> tuple[np.ndarray, int]:
        return players * order_wins(rows, 0, players) - decided(rows), players * WHOLE_WIN

    def of_place(k: int) -> list[Metric]:
        return [
            Metric(
                f"win-rate-seat-{k}",
                f"Wins by seat {k}",
                "share",
                "Share of all games won by this seat.",
                lambda rows: (seat_wins(rows, k - 1), WHOLE_WIN),
                family=SEATS,
                member=str(k),
            ),
            Metric(
                f"win-rate-order-{k}",
                f"Wins by mover {k}",
                "share",
                "Share of all games won by the player at this place in the turn order.",
                lambda rows: (order_wins(rows, k - 1, players), WHOLE_WIN),
                family=ORDER,
                member=str(k),
            ),
            Metric(
                f"win-share-order-{k}",
                f"Decided games won by mover {k}",
                "share",
                "Share of the games that somebody won, won by the player at this place in the turn order.",
                lambda rows: (order_wins(rows, k - 1, players), decided(rows)),
                family=DECIDED_ORDER,
                member=str(k),
            ),
        ]

    places = [of_place(k) for k in range(1, players + 1)]
    return [
        Metric(
            "order-spread",
            "Turn-order gap",
            "edge",
            "The best place in the turn order minus the worst, as shares of decided games.",
            by_order,
            "spread",
            primary="fairness",
        ),
        Metric(
            "first-mover-edge",
            "First player's edge",
            "edge",
            "The first mover's win rate minus the mean of all places.",
            edge,
        ),
        *(metric for family in zip(*places, strict=True) for metric in family),
    ]


def house_metrics(declared: Sequence[HouseRule], in_force: Sequence[HouseRule]) -> list[Metric]:
    """How often each declared rule fired: never, in an arm where it is off."""
    names = [rule.name for rule in in_force]

    def metrics_of(name: str) -> list[Metric]:
        def fired(rows: Rows) -> np.ndarray:
            return (
                rows["house-fired"][:, names.index(name)] if name in names else np.zeros_like(rows["turns"])
            )

        return [
            Metric(
                f"fired-{name}",
                f"House rule {name} fires",
                "times",
                "Times a game that the rule fired. For a ban: decisions at which it took a move away.",
                lambda rows: (fired(rows), 1),
                family=HOUSE_FIRED,
                member=name,
            ),
            Metric(
                f"fired-rate-{name}",
                f"Games where {name} fires",
                "share",
                "Share of games in which the rule fired.",
                lambda rows: (fired(rows) > 0, 1),
            ),
        ]

    return [metric for rule in declared for metric in metrics_of(rule.name)]
