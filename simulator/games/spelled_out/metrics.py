"""What is measured in Spelled Out, beyond the metrics that every game has."""

from collections.abc import Callable

import numpy as np

from simulator.games.game import Setup
from simulator.games.spelled_out.endings import STALEMATE, TURN_LIMIT, WIN
from simulator.metrics import WHOLE_WIN, Family, Metric, Rows, pace_metrics, ratio, seat_wins

STRANDED = Family(
    "stranded", "Share of cards dealt that were still in a hand at the end", "Most often stranded: {}"
)

TEAMS = Family("win-rate-team", "Games won, by team")
_MANY_REBUILDS = 10


def metrics(setup: Setup) -> list[Metric]:
    letters = [_stranded(place, face) for place, face in enumerate(setup.deck.faces)]
    teams = [_team(team, setup.rules["teams"], setup.players) for team in range(setup.rules["teams"])]
    rounds, bonuses = setup.rules["rounds"], [*_bonus("picture"), *_bonus("matching")]
    pace = pace_metrics(lambda rows: _rounds_ending(WIN, rounds)(rows)[0] == rounds)
    return [*teams, *_endings(rounds), _rebuild_loops(rounds), *_turns(), *pace, *_race(), *bonuses, *letters]


def _team(team: int, teams: int, players: int) -> Metric:
    return Metric(
        f"win-rate-team-{team + 1}",
        f"Wins by team {team + 1}",
        "share",
        "Share of all games won by this team.",
        lambda rows: (sum(seat_wins(rows, seat) for seat in range(team, players, teams)), WHOLE_WIN),
        family=TEAMS,
        member=str(team + 1),
    )


def _rounds_ending(ending: int, rounds: int) -> Callable[[Rows], tuple[np.ndarray, int]]:
    if rounds == 1:
        return lambda rows: (rows["ending"] == ending, 1)
    return lambda rows: (rows["round-endings"][:, ending - WIN], rounds)


def _endings(rounds: int) -> list[Metric]:
    """Each round of a match counts as a game here, so that a match can be compared with a single deal."""
    games = "games" if rounds == 1 else "rounds"
    return [
        Metric(
            "finish-rate",
            f"{games.title()} that finish",
            "share",
            f"Share of {games} in which somebody played their last card.",
            _rounds_ending(WIN, rounds),
            primary="finishing",
        ),
        Metric(
            "stalemate-rate",
            f"{games.title()} that lock up",
            "share",
            f"Share of {games} in which every player passed in a row.",
            _rounds_ending(STALEMATE, rounds),
            worry_above=0.02,
            worry=f"{{value}} of {games} lock up, with every player passing in a row.",
        ),
        Metric(
            "turn-limit-rate",
            f"{games.title()} that drag on",
            "share",
            f"Share of {games} abandoned at the turn limit.",
            _rounds_ending(TURN_LIMIT, rounds),
            worry_above=0.01,
            worry=f"{{value}} of {games} are still going at the turn limit.",
        ),
    ]


def _rebuild_loops(rounds: int) -> Metric:
    """Why games drag on, when they do: most often with large hands and players who are easily stuck."""

    def terms(rows: Rows) -> tuple[np.ndarray, int]:
        dragged, _ = _rounds_ending(TURN_LIMIT, rounds)(rows)
        return dragged * (rows["rebuilds"] >= _MANY_REBUILDS * dragged.astype(int)), rounds

    return Metric(
        "rebuild-loop-rate",
        "Endless rebuilding",
        "share",
        f"Share abandoned at the turn limit after {_MANY_REBUILDS} rebuilds or more.",
        terms,
        worry_above=0.01,
        worry="{value} of deals never end. Stuck players keep rebuilding, and each time they pick up "
        "their whole zone, with all the cards that had been got rid of there.",
    )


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
            "margin",
            "Winning margin",
            "cards",
            "How many more cards the best loser was left with than the winner, in decided games.",
            lambda rows: (rows["margin"], rows["winners"] != 0),
        ),
        Metric(
            "cards-left",
            "Cards left in hands",
            "cards",
            "Cards in all hands at the end, added up over the rounds of a match.",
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
        "Share of the cards with this letter, dealt or drawn, that were still in a hand at the end.",
        terms,
        family=STRANDED,
        member=face.upper(),
        worry_above=0.5,
        worry="{member} is still in a hand at the end {value} of the times that it is dealt.",
    )
