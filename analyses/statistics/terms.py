"""A block of one arm's games as the terms of its metrics, with exact sums and products."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from simulator.metrics import Metric, Rows

_EXACT_IN_FLOAT = 2**53

Exact = int | Fraction

# Once it has freed this much in one piece, the C library keeps a block's memory for the next. To ask the
# system for it afresh each time would cost more than all the sums.
np.empty(30 * 2**20, np.uint8)


class Block(Mapping[str, np.ndarray]):
    """Several runs of rows as one. In 64 bits, so that a metric's own arithmetic cannot overflow."""

    def __init__(self, parts: Sequence[Rows]) -> None:
        self._parts = parts
        self._columns: dict[str, np.ndarray] = {}
        self.games = sum(len(part["turns"]) for part in parts)

    def __getitem__(self, name: str) -> np.ndarray:
        if name not in self._columns:
            pieces = [part[name] for part in self._parts]
            kind = np.float64 if any(piece.dtype.kind == "f" for piece in pieces) else np.int64
            column = np.empty((self.games, *pieces[0].shape[1:]), kind, order="F")
            self._columns[name] = np.concatenate(pieces, out=column, casting="unsafe")
        return self._columns[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts[0])

    def __len__(self) -> int:
        return len(self._parts[0])


class Term:
    """One term of a metric over a block of games: a number for each, or one for all."""

    total: Exact
    square: Exact

    def __init__(self, values: np.ndarray | int, games: int) -> None:
        self.values = np.asarray(values)
        self.constant = None if self.values.ndim else int(values)
        if self.constant is not None:
            self.total, self.square = self.constant * games, self.constant**2 * games
            return
        self._floats = self.values.astype(np.float64)
        square = self._floats.dot(self._floats)
        whole = self.values.dtype.kind != "f" or bool((self._floats == self._floats.round()).all())
        # While the sum of squares is exact in a float, so is every partial sum of a product.
        self._quick = whole and square < _EXACT_IN_FLOAT
        if self._quick:
            self.total, self.square = int(self._floats.sum()), int(square)
        else:
            tops, bottom = self._over_one_bottom
            self.total, self.square = _quotient(sum(tops), bottom), self._slow_dot(self)

    def dot(self, other: "Term") -> Exact:
        if other is self:
            return self.square
        if self.constant is not None:
            return self.constant * other.total
        if other.constant is not None:
            return other.constant * self.total
        if self._quick and other._quick:
            return int(self._floats.dot(other._floats))
        return self._slow_dot(other)

    def _slow_dot(self, other: "Term") -> Exact:
        (tops, bottom), (other_tops, other_bottom) = self._over_one_bottom, other._over_one_bottom
        return _quotient(sum(map(operator.mul, tops, other_tops)), bottom * other_bottom)

    @cached_property
    def _over_one_bottom(self) -> tuple[list[int], int]:
        """A float is a whole number over a power of two, so nothing need ever be rounded."""
        if self.values.dtype.kind != "f":
            return self.values.tolist(), 1
        ratios = [value.as_integer_ratio() for value in self.values.tolist()]
        common = max(bottom for _, bottom in ratios)
        return [top * (common // bottom) for top, bottom in ratios], common


def _quotient(top: int, bottom: int) -> Exact:
    return top if bottom == 1 else Fraction(top, bottom)


def terms_of(metrics: Mapping[str, Metric], block: Block) -> dict[str, list[Term]]:
    """A column or a number that several metrics use becomes one term."""
    made: dict[int, Term] = {}
    given = {name: metric.terms(block) for name, metric in metrics.items()}  # kept, so that no id is reused
    for terms in given.values():
        for values in terms:
            if id(values) not in made:
                made[id(values)] = Term(values, block.games)
    return {name: [made[id(values)] for values in terms] for name, terms in given.items()}
