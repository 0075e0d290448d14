"""What is measured in a designer's own game, beyond the metrics that every game has."""

import re
from collections.abc import Iterator

import numpy as np

from simulator.errors import BadInput
from simulator.games.game import Setup
from simulator.games.own.engine import STALEMATE, TURN_LIMIT, column_of, engine_for, usual_engine
from simulator.games.own.rulebook import Rulebook
from simulator.games.own.survey import Survey
from simulator.metrics import Family, Metric, Rows, fairness_metrics, length_metrics, pace_metrics, ratio
from simulator.role_metrics import role_metrics
from simulator.roles import role_names, seats_held

SEAT_SCORES = Family("score-seat", "Final score, by seat")


def metrics(book: Rulebook, setup: Setup) -> list[Metric]:
    """A measure takes the place of one of ours about scores or choices, if it has that name."""
    found, endings = engine_for(book, setup).survey, _endings(_tie(book, setup))
    for metric in (*length_metrics(), *fairness_metrics(setup.players), *endings):
        if metric.name in found.measures:
            raise BadInput(
                f"In {book.name}: measure() gives '{metric.name}', which every game has. Rename it."
            )
    choices = Metric(
        "choices", "Choices at a decision", "moves", "Legal moves at a decision.", ratio("choices", "moves")
    )
    own = [_measure(name, share) for name, share in found.measures.items()]
    ours = [
        *pace_metrics(lambda rows: rows["ending"] != TURN_LIMIT, "moves"),
        *_scores(found, setup.players),
        choices,
        Metric(
            "forced-rate",
            "Forced moves",
            "share",
            "Share of decisions with only one legal move.",
            ratio("forced-moves", "moves"),
        ),
        Metric(
            "passing-rate",
            "Passes",
            "share",
            "Share of decisions at which the move was to pass.",
            ratio("pass-moves", "moves"),
        ),
    ]
    if seats := seats_held(setup.rules, setup.roles):
        together = found.together or setup.players == 1
        ours += role_metrics(role_names(setup.roles), seats, together, found.draws)
    return [*endings, *own, *(metric for metric in ours if metric.name not in found.measures)]


def _tie(book: Rulebook, setup: Setup) -> int:
    """The `winners` of a tie among all rivals. Rules that tie every game look co-operative, but lose none."""
    found = engine_for(book, setup).survey
    rivals = not found.together or (not found.draws and usual_engine(book).survey.rivals)
    return 2**setup.players - 1 if rivals and setup.players > 1 else -1


def _endings(tie: int) -> list[Metric]:
    return [
        Metric(
            "win-rate",
            "Games that are won",
            "share",
            "Share of games that somebody won. A tie among all is no win.",
            lambda rows: ((rows["winners"] != 0) & (rows["winners"] != tie), 1),
            primary="finishing",
        ),
        Metric(
            "all-tie-rate",
            "Games in which everybody ties",
            "share",
            "Share of games that ended in a tie among all the rivals.",
            lambda rows: (rows["winners"] == tie, 1),
        ),
        Metric(
            "stalemate-rate",
            "Games that nobody wins",
            "share",
            "Share of games that ended with no winner: a draw, or a loss for everyone.",
            lambda rows: (rows["ending"] == STALEMATE, 1),
        ),
        Metric(
            "turn-limit-rate",
            "Games that drag on",
            "share",
            "Share of games abandoned at the move limit.",
            lambda rows: (rows["ending"] == TURN_LIMIT, 1),
            worry_above=0.01,
            worry="{value} of games are still going at the move limit.",
        ),
        Metric(
            "shared-win-rate",
            "Games with a shared win",
            "share",
            "Share of games that more than one player won.",
            lambda rows: (rows["winners"] & (rows["winners"] - 1) != 0, 1),
        ),
    ]


def _scores(found: Survey, players: int) -> Iterator[Metric]:
    def margin(rows: Rows) -> tuple[np.ndarray, int]:
        ranked = np.sort(rows["scores"] * (1 if found.low_wins else -1), axis=1)
        return ranked[:, 1] - ranked[:, 0], 1

    def of_seat(k: int) -> Metric:
        return Metric(
            f"score-seat-{k}",
            f"Score of seat {k}",
            "points",
            "This seat's score at the end.",
            lambda rows: (rows["scores"][:, k - 1], 1),
            family=SEAT_SCORES,
            member=str(k),
        )

    if found.scored:
        yield Metric(
            "score",
            "Final score",
            "points",
            "A player's score at the end.",
            lambda rows: (rows["scores"].sum(axis=1), players),
            featured=not found.race,
        )
    if not found.race:
        return
    yield Metric("margin", "Winning margin", "points", "The gap between the best score and the next.", margin)
    yield Metric(
        "lead-changes",
        "Lead changes",
        "times",
        "Times that the best score changes owner, judged after each lap of the table and at the end.",
        ratio("lead-changes"),
    )
    yield Metric(
        "comeback-rate",
        "Comebacks",
        "share",
        "Share of decided games won by a player who was last at halfway.",
        lambda rows: (rows["comeback"], rows["winners"] != 0),
    )
    yield from map(of_seat, range(1, players + 1))


def _measure(name: str, share: bool) -> Metric:
    def terms(rows: Rows) -> tuple[np.ndarray, np.ndarray]:
        values = rows[column_of(name)]
        return np.nan_to_num(values), ~np.isnan(values)

    label = re.sub("[-_]", " ", name)
    meaning = "Share of games in which this was so." if share else "The game's own measure, as a mean."
    return Metric(name, label[0].upper() + label[1:], "share" if share else "", meaning, terms, featured=True)
