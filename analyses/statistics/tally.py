"""Sums over games. They are exact, fractions too, so the size and order of chunks cannot change them."""

import operator
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from copy import deepcopy
from itertools import combinations

import numpy as np

from analyses.statistics.terms import Block, Exact, Term, terms_of
from simulator.metrics import LEARNER, Metric, Rows

Chunk = Mapping[str, Rows]  # arm -> the same games
Terms = Mapping[str, list[Term]]  # by metric

# Games wait until they fill a block, since a short one costs nearly as much as a full one. BLAS would start
# threads for the dot products of a longer block, and those would fight the games for cores.
_BLOCK_GAMES = 8192
_MOST_WAITING = 200_000  # games over all arms, so that a wide sweep needs little more memory


def games_in(chunk: Chunk) -> int:
    return len(next(iter(chunk.values()))["turns"])


def part_of(chunk: Chunk, start: int, stop: int) -> Chunk:
    return {arm: {name: column[start:stop] for name, column in rows.items()} for arm, rows in chunk.items()}


def parted(one: Rows, other: Rows) -> np.ndarray:
    """The deals on which two arms made other moves, or came to another result."""
    return (one["course"] != other["course"]) | (one["winners"] != other["winners"])


class Tally:
    """Each arm's sums and products of terms, and products across the arms within each `compared` group."""

    def __init__(
        self, metrics: Mapping[str, Mapping[str, Metric]], compared: Iterable[Iterable[str]] = ()
    ) -> None:
        self.metrics = metrics  # arm -> name -> metric
        self.games = 0
        self.learners: dict[int, Tally] = {}  # where several share the games, each one's own
        self._compared = compared = [list(arms) for arms in compared]
        self._block_games = max(min(_BLOCK_GAMES, _MOST_WAITING // max(len(metrics), 1)), 1)
        self._waiting: list[Chunk] = []
        self._counted = 0
        self._place = {arm: place for place, arm in enumerate(metrics)}
        pairs = {self._ordered(*pair) for arms in compared for pair in combinations(arms, 2)}
        self._pairs = pairs | {(arm, arm) for arm in metrics}
        self._last_partner = dict(sorted(self._pairs, key=lambda pair: self._place[pair[1]]))
        self._sums: dict[tuple[str, str], list[Exact]] = {}
        self._products: dict[tuple[str, str, str], list[Exact]] = {}
        self._histograms: dict[tuple[str, str, str], Counter[int]] = defaultdict(Counter)
        self._signed: set[tuple[str, str]] = set()
        self._parted: Counter[tuple[str, str]] = Counter()
        self._other_winner: Counter[tuple[str, str]] = Counter()

    def add(self, chunk: Chunk) -> None:
        """The rows may be kept for a while, and must not be changed."""
        whose = next((rows[LEARNER] for rows in chunk.values() if LEARNER in rows), ())
        for learner in np.unique(whose).tolist():
            if learner not in self.learners:
                self.learners[learner] = Tally(self.metrics, self._compared)
            own = np.flatnonzero(whose == learner)
            self.learners[learner].add(
                {
                    arm: {name: rows[name][own] for name in rows if name != LEARNER}
                    for arm, rows in chunk.items()
                }
            )
        start, size = 0, games_in(chunk)
        while start < size:
            stop = min(size, start + self._counted + self._block_games - self.games)
            self._waiting.append(part_of(chunk, start, stop))
            self.games += stop - start
            start = stop
            if self.games - self._counted == self._block_games:
                self._catch_up()

    def only(self, arms: Collection[str]) -> "Tally":
        """A copy that goes on with just these arms."""
        self._catch_up()
        compared = (group for group in self._compared if all(arm in arms for arm in group))
        kept = Tally({arm: metrics for arm, metrics in self.metrics.items() if arm in arms}, compared)
        for total in (
            "games",
            "_counted",
            "_sums",
            "_products",
            "_histograms",
            "_signed",
            "_parted",
            "_other_winner",
        ):
            setattr(kept, total, deepcopy(getattr(self, total)))
        return kept

    def sums(self, arm: str, metric: str) -> np.ndarray:
        """Python integers or fractions, one a term."""
        self._catch_up()
        return np.array(self._sums[arm, metric], object)

    def products(self, one: str, other: str, metric: str) -> np.ndarray:
        """Exact, too: the sum over games of `one`'s term i times `other`'s term j."""
        self._catch_up()
        first, second = self._ordered(one, other)
        flat = np.array(self._products[first, second, metric], object)
        products = flat.reshape(len(self._sums[first, metric]), -1)
        return products if first == one else products.T

    def histogram(self, arm: str, metric: str, other: str | None = None) -> dict[int, int]:
        """Games by a quantile metric's value, in order; with `other`, by the larger of two arms' values."""
        self._catch_up()
        return dict(sorted(self._histograms[*self._ordered(arm, other or arm), metric].items()))

    def signed(self, arm: str, metric: str) -> bool:
        """Whether the first term was ever negative."""
        self._catch_up()
        return (arm, metric) in self._signed

    def divergences(self, one: str, other: str) -> tuple[int, int]:
        """The games that parted, and those of them with another winner."""
        self._catch_up()
        pair = self._ordered(one, other)
        if pair not in self._pairs:
            raise KeyError(pair)
        return self._parted[pair], self._other_winner[pair]

    def alike(self, one: str, other: str, metric: str) -> bool:
        """Whether no game parted, and the metric's terms were equal in every one."""
        if one == other:
            return True
        if self.divergences(one, other)[0]:
            return False
        own, others, across = (
            self.products(*pair, metric) for pair in ((one, one), (other, other), (one, other))
        )
        return own.shape == others.shape and (own + others - 2 * across).trace() == 0

    def _ordered(self, one: str, other: str) -> tuple[str, str]:
        return (one, other) if self._place[one] <= self._place[other] else (other, one)

    def _catch_up(self) -> None:
        if not self._waiting:
            return
        chunks, self._waiting, self._counted = self._waiting, [], self.games
        held: dict[str, tuple[Block, Terms]] = {}
        for arm, metrics in self.metrics.items():
            block = Block([chunk[arm] for chunk in chunks])
            held[arm] = block, terms_of(metrics, block)
            self._add_arm(arm, held[arm][1])
            for earlier in list(held):
                if (earlier, arm) in self._pairs:
                    self._add_products(earlier, arm, held[earlier][1], held[arm][1])
                    self._add_divergences(earlier, arm, held[earlier][0], block)
                # A large grid would otherwise hold the terms of every arm at once.
                if self._last_partner[earlier] == arm:
                    del held[earlier]

    def _add_arm(self, arm: str, terms_by_name: Terms) -> None:
        for name, terms in terms_by_name.items():
            _accumulate(self._sums, (arm, name), [term.total for term in terms])
            if self.metrics[arm][name].unit != "share" and terms[0].values.min() < 0:
                self._signed.add((arm, name))

    def _add_products(self, one: str, other: str, ones: Terms, others: Terms) -> None:
        for name in ones.keys() & others.keys():
            _accumulate(
                self._products, (one, other, name), [a.dot(b) for a in ones[name] for b in others[name]]
            )
            if self.metrics[one][name].kind == "quantile":
                larger = np.maximum(ones[name][0].values, others[name][0].values)
                values, counts = (each.tolist() for each in np.unique(larger, return_counts=True))
                self._histograms[one, other, name].update(dict(zip(values, counts, strict=True)))

    def _add_divergences(self, one: str, other: str, ones: Rows, others: Rows) -> None:
        if one != other:
            self._parted[one, other] += int(parted(ones, others).sum())
            self._other_winner[one, other] += int((ones["winners"] != others["winners"]).sum())


def _accumulate(totals: dict, key: tuple[str, ...], amounts: list[Exact]) -> None:
    totals[key] = list(map(operator.add, totals[key], amounts)) if key in totals else amounts
