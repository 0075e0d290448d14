"""What is measured in Spelled Out, beyond the metrics that every game has."""

import numpy as np

from simulator.games.spelled_out.endings import STALEMATE, TURN_LIMIT, WIN
from simulator.metrics import Family, Metric, Rows, ratio
from simulator.setup import Setup

STRANDED = Family(
    "stranded", "Share of cards dealt that were still in a hand at the end", "Most often stranded: {}"
)


def metrics(setup: Setup) -> list[Metric]:
    letters = [_stranded(place, face) for place, face in enumerate(setup.deck.faces)]
    return [*_endings(), *_turns(), *_race(), *_bonus("picture"), *_bonus("matching"), *letters]


def _endings() -> list[Metric]:
    return [
        Metric(
            "finish-rate",
            "Games that finish",
            "share",
            "Share of games in which somebody played their last card.",
            lambda rows: (rows["ending"] == WIN, 1),
            primary="finishing",
        ),
        Metric(
            "stalemate-rate",
            "Games that lock up",
            "share",
            "Share of games in which every player passed in a row.",
            lambda rows: (rows["ending"] == STALEMATE, 1),
            worry_above=0.02,
            worry="{value} of games lock up, with every player passing in a row.",
        ),
        Metric(
            "turn-limit-rate",
            "Games that drag on",
            "share",
            "Share of games abandoned at the turn limit.",
            lambda rows: (rows["ending"] == TURN_LIMIT, 1),
            worry_above=0.01,
            worry="{value} of games are still going at the turn limit.",
        ),
    ]


def _turns() -> list[Metric]:
    return [
        Metric("passes", "Passes", "turns", "Passes in a game.", ratio("passes")),
        Metric(
            "pass-rate",
            "Turns passed",
            "share",
            "Share of turns that were a pass.",
            ratio("passes", "turns"),
            worry_above=0.25,
            worry="{value} of turns are a pass.",
        ),
        Metric(
            "longest-wait",
            "Longest wait",
            "turns",
            "The most passes in a row by one player in a game.",
            ratio("longest-wait"),
            worry_above=3,
            worry="In an average game, somebody has to pass {value} in a row.",
        ),
        Metric("rebuilds", "Rebuilds", "times", "Rebuilds in a game.", ratio("rebuilds")),
        Metric(
            "word-length",
            "Word length",
            "cards",
            "Cards in a word that is made.",
            ratio("word-cards", "words"),
        ),
        Metric(
            "opening-length",
            "Length of a first word",
            "cards",
            "Cards in a word that is laid in an empty zone.",
            ratio("opening-cards", "openings"),
        ),
    ]


def _race() -> list[Metric]:
    return [
        Metric(
            "lead-changes",
            "Lead changes",
            "times",
            "Times that the smallest hand changes owner, judged after each lap of the table and at the end.",
            ratio("lead-changes"),
        ),
        Metric(
            "comeback-rate",
            "Comebacks",
            "share",
            "Share of decided games won by a player who held the most cards at halfway.",
            lambda rows: (rows["comeback"], rows["winners"] != 0),
        ),
        Metric(
            "cards-left",
            "Cards left in hands",
            "cards",
            "Cards in all hands at the end.",
            ratio("cards-left"),
        ),
    ]


def _bonus(name: str) -> list[Metric]:
    column = f"{name}-bonuses"
    return [
        Metric(
            column,
            f"{name.title()} bonuses",
            "times",
            f"Times that the {name} bonus is earned in a game.",
            ratio(column),
        ),
        Metric(
            f"{name}-bonus-rate",
            f"Games with a {name} bonus",
            "share",
            f"Share of games in which the {name} bonus is earned.",
            lambda rows: (rows[column] > 0, 1),
        ),
    ]


def _stranded(place: int, face: str) -> Metric:
    def terms(rows: Rows) -> tuple[np.ndarray, np.ndarray]:
        return rows["letter-left"][:, place], rows["letter-dealt"][:, place]

    return Metric(
        f"stranded-{face}",
        f"{face.upper()} left stranded",
        "share",
        "Share of the dealt cards with this letter that were still in a hand at the end.",
        terms,
        family=STRANDED,
        member=face.upper(),
        worry_above=0.5,
        worry="{member} is still in a hand at the end {value} of the times that it is dealt.",
    )
