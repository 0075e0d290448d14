"""Who enters a tournament, and the matches that seat them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import gcd

from analyses.experiment import DEFAULT_BOT, Experiment, Seat
from analyses.studies.tournament.seating import LineUp
from simulator.errors import BadInput
from strategies.kits import kit_of
from strategies.match import Match

SENSIBLE_BOTS = (DEFAULT_BOT, "careful")
MAX_ENTRANTS = 16


@dataclass(frozen=True)
class Entrant:
    name: str  # its own within the tournament
    seat: Seat


@dataclass(frozen=True)
class Seating:
    """One line-up, ready to play."""

    names: tuple[str, ...]  # the entrant in each seat
    match: Match
    weight: int  # above 1 where a bot entered twice makes line-ups coincide: they are played once


def built_in(experiment: Experiment, name: str) -> Entrant:
    return Entrant(name, experiment.seat(name))


def chosen_by_user(experiment: Experiment) -> bool:
    return bool(experiment.seats or experiment.table)


def entrants_of(experiment: Experiment) -> list[Entrant]:
    """With repeats, which take that many more seats. A bot that has no rival joins the built-in ones."""
    seats = experiment.seats_of(experiment.players) if chosen_by_user(experiment) else []
    if len(seats) > MAX_ENTRANTS:
        raise BadInput(f"There are {len(seats)} bots. A tournament takes at most {MAX_ENTRANTS}: name fewer.")
    if all(seat == seats[0] for seat in seats):
        kit = kit_of(experiment.game_name)
        usual = [experiment.seat(name) for name in (*kit.fixed, *SENSIBLE_BOTS) if name not in kit.refused]
        seats = usual + [seat for seat in seats[:1] if seat not in usual]
    if len(seats) < 2:
        raise BadInput(
            f"A tournament needs two bots, and only {seats[0].name} can play {experiment.game.title}. "
            "Add a Python bot, with --bots FILE.py:Class."
        )
    return _named(seats)


def _named(seats: Sequence[Seat]) -> list[Entrant]:
    """Files in two folders may share a name."""
    entrants = []
    for seat in seats:
        namesakes = [
            other for at, other in enumerate(seats) if other.name == seat.name and other not in seats[:at]
        ]
        rank = namesakes.index(seat)
        entrants.append(Entrant(f"{seat.name} ({rank + 1})" if rank else seat.name, seat))
    return entrants


def seatings(
    experiment: Experiment, entrants: Sequence[Entrant], line_ups: Iterable[LineUp]
) -> dict[str, Seating]:
    """By the name of each one's arm."""
    seats = {entrant.name: entrant.seat for entrant in entrants}
    counts = Counter(tuple(entrants[at].name for at in line_up) for line_up in line_ups)
    unit = gcd(*counts.values())
    return {
        ",".join(names): Seating(names, experiment.match(bots=[seats[name] for name in names]), count // unit)
        for names, count in counts.items()
    }


def matches_of(tables: Mapping[str, Seating]) -> dict[str, Match]:
    return {arm: seating.match for arm, seating in tables.items()}
