"""A move that names a square is known by what lies on it, and on the four beside it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from strategies.learning.fields import Field, Step, parts_of, verb_of
from strategies.learning.positions import Position, reader_of
from strategies.learning.values import atoms_of, frozen

Grid = tuple[tuple[Step, ...], tuple[str, ...]]  # a field's path and key

_STEPS = ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0))
_MOST_BOARDS = 3


def cell_fields(verb: str, grids: Sequence[Grid], positions: list[Position], players: int) -> list[Field]:
    """Empty unless two neighbouring numbers in such moves are a square of some grid."""
    if not grids:
        return []
    moves = dict.fromkeys(parts_of(move) for each in positions for move in each.real[1])
    columns = list(zip(*(atoms_of(parts) for parts in moves if verb_of(parts) == verb), strict=False))
    whole = [at for at, column in enumerate(columns) if set(map(type, column)) == {int}]
    pairs, some = [at for at in whole if at + 1 in whole], positions[:: len(positions) // 100 + 1]
    ways = [
        {
            field: sameness
            for path, key in grids
            if (sameness := _fit(field := Field(path, "cell", key, (verb, *way)), columns, some, players))
        }
        for at in pairs[::-1]
        for way in ((at, at + 1, 0, 0), (at + 1, at, 0, 0))
    ]
    # Which are the row and the column: squares that may be played are alike, as empty ones are.
    boards = list(max(ways, key=lambda found: max(found.values(), default=0), default={}))
    return [replace(each, about=each.about[:3] + step) for each in boards[:_MOST_BOARDS] for step in _STEPS]


def _fit(field: Field, columns: list[Any], positions: list[Position], players: int) -> float:
    """0 unless the moves' squares span that board; else the share of them that hold the commonest thing."""
    held: Counter[Any] = Counter()
    for each in positions:
        if cells := reader_of(field, each.seat, players)(*each.real):
            held.update(frozen(cell[1]) for cell in cells if cell)
            last = each
    if not held or "edge" in held:
        return 0
    grid: Any = reader_of(Field(field.path, "value"), last.seat, players)(*last.real)
    reached = (len(set(columns[at])) for at in field.about[1:3])
    spans = all(
        2 < size < 2 * count for size, count in zip((len(grid[0]), len(grid[0][0])), reached, strict=True)
    )
    return spans * max(held.values()) / held.total()
