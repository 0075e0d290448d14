"""Whole-number sums over games. They are exact, so the size and order of chunks cannot change them."""

import operator
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from simulator.metrics import Metric, Rows

Chunk = Mapping[str, Rows]  # arm -> the same games

# BLAS starts threads for longer dot products, and those would fight the games for cores.
_BLOCK_GAMES = 8192
_EXACT_IN_FLOAT = 2**53


def games_in(chunk: Chunk) -> int:
    return len(next(iter(chunk.values()))["turns"])


def part_of(chunk: Chunk, start: int, stop: int) -> Chunk:
    return {arm: {name: column[start:stop] for name, column in rows.items()} for arm, rows in chunk.items()}


def parted(one: Rows, other: Rows) -> np.ndarray:
    """The deals on which two arms made other moves, or came to another result."""
    return (one["course"] != other["course"]) | (one["winners"] != other["winners"])


class _Widened(Mapping[str, np.ndarray]):
    """Rows as int64, so that a metric's own arithmetic cannot overflow a small type."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._wide: dict[str, np.ndarray] = {}

    def __getitem__(self, name: str) -> np.ndarray:
        if name not in self._wide:
            self._wide[name] = self._rows[name].astype(np.int64, order="F")
        return self._wide[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)


class _Term:
    """One term of a metric over a block of games: a number for each, or one for all."""

    def __init__(self, values: np.ndarray | int, games: int) -> None:
        self.values = np.asarray(values)
        self.constant = None if self.values.ndim else int(values)
        if self.constant is not None:
            self.total, self.square = self.constant * games, self.constant**2 * games
            return
        self._floats = self.values.astype(np.float64)
        # While the sum of squares is exact in a float, so is every partial sum of a product.
        self.square = int(self._floats.dot(self._floats))
        if self.square < _EXACT_IN_FLOAT:
            self.total = int(self._floats.sum())
        else:
            self.total, self.square = sum(self.values.tolist()), self._slow_dot(self)

    def dot(self, other: "_Term") -> int:
        if other is self:
            return self.square
        if self.constant is not None:
            return self.constant * other.total
        if other.constant is not None:
            return other.constant * self.total
        if max(self.square, other.square) < _EXACT_IN_FLOAT:
            return int(self._floats.dot(other._floats))
        return self._slow_dot(other)

    def _slow_dot(self, other: "_Term") -> int:
        return sum(map(operator.mul, self.values.tolist(), other.values.tolist()))


class Tally:
    """Each arm's sums and products of terms, and products across the given pairs of arms."""

    def __init__(
        self, metrics: Mapping[str, Mapping[str, Metric]], pairs: Iterable[tuple[str, str]] = ()
    ) -> None:
        self.metrics = metrics  # arm -> name -> metric
        self.games = 0
        self._place = {arm: place for place, arm in enumerate(metrics)}
        self._pairs = {self._ordered(*pair) for pair in pairs} | {(arm, arm) for arm in metrics}
        self._sums: dict[tuple[str, str], list[int]] = {}
        self._products: dict[tuple[str, str, str], list[int]] = {}
        self._histograms: dict[tuple[str, str, str], Counter[int]] = defaultdict(Counter)
        self._signed: set[tuple[str, str]] = set()
        self._parted: Counter[tuple[str, str]] = Counter()
        self._other_winner: Counter[tuple[str, str]] = Counter()

    def add(self, chunk: Chunk) -> None:
        for start in range(0, games_in(chunk), _BLOCK_GAMES):
            self._add_block(part_of(chunk, start, start + _BLOCK_GAMES))

    def sums(self, arm: str, metric: str) -> np.ndarray:
        """Python integers, one a term."""
        return np.array(self._sums[arm, metric], object)

    def products(self, one: str, other: str, metric: str) -> np.ndarray:
        """Python integers: the sum over games of `one`'s term i times `other`'s term j."""
        first, second = self._ordered(one, other)
        flat = np.array(self._products[first, second, metric], object)
        products = flat.reshape(len(self._sums[first, metric]), -1)
        return products if first == one else products.T

    def histogram(self, arm: str, metric: str, other: str | None = None) -> dict[int, int]:
        """Games by a quantile metric's value, in order; with `other`, by the larger of two arms' values."""
        return dict(sorted(self._histograms[*self._ordered(arm, other or arm), metric].items()))

    def signed(self, arm: str, metric: str) -> bool:
        """Whether the first term was ever negative."""
        return (arm, metric) in self._signed

    def partings(self, one: str, other: str) -> tuple[int, int]:
        """The games that parted, and those of them with another winner."""
        pair = self._ordered(one, other)
        if pair not in self._pairs:
            raise KeyError(pair)
        return self._parted[pair], self._other_winner[pair]

    def alike(self, one: str, other: str, metric: str) -> bool:
        """Whether no game parted, and the metric's terms were equal in every one."""
        own, others, across = (
            self.products(*pair, metric) for pair in ((one, one), (other, other), (one, other))
        )
        if self.partings(one, other)[0] or own.shape != others.shape:
            return False
        return (own + others - 2 * across).trace() == 0

    def _ordered(self, one: str, other: str) -> tuple[str, str]:
        return (one, other) if self._place[one] <= self._place[other] else (other, one)

    def _add_block(self, block: Chunk) -> None:
        games, waiting = games_in(block), self._pairs
        held: dict[str, dict[str, list[_Term]]] = {}
        for arm, metrics in self.metrics.items():
            rows = _Widened(block[arm])
            held[arm] = {
                name: [_Term(values, games) for values in metric.terms(rows)]
                for name, metric in metrics.items()
            }
            self._add_arm(arm, held[arm])
            for earlier in held:
                if (earlier, arm) in waiting:
                    self._add_pair(earlier, arm, held, block)
            # A large grid would otherwise hold the terms of every arm at once.
            waiting = {pair for pair in waiting if pair[1] != arm}
            held = {first: held[first] for first, _ in waiting if first in held}
        self.games += games

    def _add_arm(self, arm: str, terms_of: Mapping[str, list[_Term]]) -> None:
        for name, terms in terms_of.items():
            _accumulate(self._sums, (arm, name), [term.total for term in terms])
            if self.metrics[arm][name].unit != "share" and terms[0].values.min() < 0:
                self._signed.add((arm, name))

    def _add_pair(
        self, one: str, other: str, held: Mapping[str, Mapping[str, list[_Term]]], block: Chunk
    ) -> None:
        for name in held[one].keys() & held[other].keys():
            ones, others = held[one][name], held[other][name]
            _accumulate(self._products, (one, other, name), [a.dot(b) for a in ones for b in others])
            if self.metrics[one][name].kind == "quantile":
                values, counts = np.unique(np.maximum(ones[0].values, others[0].values), return_counts=True)
                self._histograms[one, other, name].update(
                    dict(zip(values.tolist(), counts.tolist(), strict=True))
                )
        self._parted[one, other] += int(parted(block[one], block[other]).sum())
        self._other_winner[one, other] += int((block[one]["winners"] != block[other]["winners"]).sum())


def _accumulate(totals: dict, key: tuple[str, ...], amounts: list[int]) -> None:
    totals[key] = list(map(operator.add, totals[key], amounts)) if key in totals else amounts
