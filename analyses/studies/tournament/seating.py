"""Line-ups in which no entrant is favoured by its seat, its opponents or its neighbours.

Rotating one line-up is not enough: each bot would always follow the same bot, and inherit its mistakes.
So a few patterns are each shifted through all the entrants (a cyclic design). That puts everybody in every
seat equally often, and entrants a and b then meet as often as b - a occurs as a difference in the patterns.
Each pattern comes with its mirror image, so that any two entrants also meet with their seats exchanged.
"""

from collections import Counter
from functools import cache
from itertools import permutations
from random import Random

LineUp = tuple[int, ...]  # the entrant in each seat

_SEARCH_STEPS = 3000


@cache
def line_ups(entrants: int, players: int) -> list[LineUp]:
    """An entrant sits twice at one table only when there are more seats than entrants."""
    patterns = _balanced_patterns(entrants, players)
    return [
        tuple((sign * entrant + shift) % entrants for entrant in pattern)
        for pattern in patterns
        for sign in (1, -1)
        for shift in range(entrants)
    ]


def _balanced_patterns(entrants: int, players: int) -> list[LineUp]:
    """The fewest patterns that are exactly balanced, or failing that the nearest."""
    tries = []
    for count in range(1, entrants):
        if entrants >= players and 2 * count * players % (entrants - 1):
            continue  # the neighbours cannot be shared out evenly
        imbalance, patterns = _search(entrants, players, count)
        if not imbalance:
            return patterns
        tries.append((imbalance / count**2, patterns))
    return min(tries)[1]


def _search(entrants: int, players: int, count: int) -> tuple[int, list[LineUp]]:
    """Redraws one pattern at a time, and keeps what is no worse."""
    chance = Random(0)  # `random()` is the one method that Python promises to keep the same

    def draw() -> LineUp:
        def shuffled(items: list[int]) -> list[int]:
            return sorted(items, key=lambda _: chance.random())

        return tuple(shuffled((shuffled(list(range(entrants))) * players)[:players]))

    patterns = [draw() for _ in range(count)]
    gaps = [_gaps(pattern, entrants) for pattern in patterns]
    best = _imbalance(gaps)
    for step in range(_SEARCH_STEPS):
        if not best:
            break
        at, pattern = step % count, draw()
        trial = [*gaps[:at], _gaps(pattern, entrants), *gaps[at + 1 :]]
        if (imbalance := _imbalance(trial)) <= best:
            best, gaps, patterns[at] = imbalance, trial, pattern
    return best, patterns


def _gaps(pattern: LineUp, entrants: int) -> tuple[list[int], list[int]]:
    """How often each difference occurs between any two seats and, mirror included, between neighbours."""
    meetings = Counter((b - a) % entrants for a, b in permutations(pattern, 2))
    followings = Counter((b - a) % entrants for a, b in zip(pattern, pattern[1:] + pattern[:1], strict=True))
    gaps = range(1, entrants)
    return [meetings[gap] for gap in gaps], [followings[gap] + followings[entrants - gap] for gap in gaps]


def _imbalance(gaps: list[tuple[list[int], list[int]]]) -> int:
    totals = [[sum(column) for column in zip(*kind, strict=True)] for kind in zip(*gaps, strict=True)]
    return sum(len(total) * sum(n * n for n in total) - sum(total) ** 2 for total in totals)
