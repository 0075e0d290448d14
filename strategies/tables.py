"""Named tables: who sits where, for any number of players."""

from dataclasses import dataclass
from itertools import cycle, islice

from simulator.errors import unknown

PERSONAS = ("six-year-old", "eight-year-old", "ten-year-old", "parent", "expert")
CAVEAT = "The personas and tables are models. They have not been checked against real children or adults."


@dataclass(frozen=True)
class Personas:
    description: str
    seats: tuple[str, ...]  # personas, from seat 1; a larger table starts again from the first


TABLES = {
    "children": Personas(
        "Children of six, eight and ten.",
        ("six-year-old", "eight-year-old", "ten-year-old", "eight-year-old"),
    ),
    "family": Personas(
        "Parents with their children.",
        ("eight-year-old", "parent", "ten-year-old", "parent", "six-year-old"),
    ),
    "adults": Personas("Grown-ups who play for fun.", ("parent",)),
    "experts": Personas("Word-game experts who play to win.", ("expert",)),
}
MIXED = "mixed"  # seats the game's styles, and no personas
TABLE_NAMES = (*TABLES, MIXED)


def table_bots(name: str, players: int) -> list[str]:
    """The persona in each seat. The youngest takes seat 1, where a rulebook that cares puts them."""
    if name not in TABLES:
        raise unknown("table", name, TABLES)
    seats = list(islice(cycle(TABLES[name].seats), players))
    youngest = seats.index(min(seats, key=PERSONAS.index))
    return seats[youngest:] + seats[:youngest]
