from collections import Counter
from itertools import permutations

import pytest

from analyses.studies.tournament.seating import line_ups

SIZES = [(2, 2), (2, 4), (3, 2), (3, 4), (4, 4), (5, 4), (4, 3), (6, 2), (3, 8), (5, 5)]


@pytest.mark.parametrize(("entrants", "players"), [*SIZES, (7, 4), (16, 2)])
def test_every_entrant_holds_every_seat_equally_often(entrants, players):
    tables = line_ups(entrants, players)
    held = Counter((entrant, seat) for table in tables for seat, entrant in enumerate(table))
    assert len(held) == entrants * players and len(set(held.values())) == 1
    assert all(len(set(table)) == min(entrants, players) for table in tables)


@pytest.mark.parametrize(("entrants", "players"), SIZES)
def test_every_entrant_meets_and_follows_every_other_equally_often(entrants, players):
    tables, pairs = line_ups(entrants, players), list(permutations(range(entrants), 2))
    met = Counter(pair for table in tables for pair in permutations(table, 2))
    followed = Counter(pair for table in tables for pair in zip(table, table[1:] + table[:1], strict=True))
    for counts in (met, followed):
        assert {counts[pair] for pair in pairs} == {counts[0, 1]} != {0}


@pytest.mark.parametrize(("entrants", "players"), [*SIZES, (7, 4)])
def test_any_two_entrants_also_meet_with_their_seats_exchanged(entrants, players):
    tables = line_ups(entrants, players)
    met = Counter((a, b, i, j) for table in tables for (i, a), (j, b) in permutations(enumerate(table), 2))
    assert all(met[b, a, i, j] == times for (a, b, i, j), times in met.items())
