"""Short steps from the best points so far, chosen by what each knob seems to do to each metric."""

from collections.abc import Iterator, Sequence

import numpy as np

from analyses.studies.tune.knobs import Knob
from analyses.studies.tune.space import Point, Space
from analyses.studies.tune.trials import Trial, costs, scores

_RIDGE = 0.02
_STRIDES = (2, 4, 8)  # many small changes, such as letters, are taken this many at a time


class Forecast:
    """A ridge regression in which the knobs add up. The trials nearest the targets count most."""

    def __init__(self, space: Space, trials: Sequence[Trial]) -> None:
        self._space = space
        self._features = [_features(knob) for knob in space.knobs]
        self._sizes = [np.array([knob.size(at) for at in range(len(knob.values))]) for knob in space.knobs]
        # The first trial is whole. Each figure is fitted to the trials that have it.
        targets = trials[0].targets
        self._columns = {id(target): at for at, target in enumerate(targets)}
        rows, results = (
            self._rows(np.array([one.point for one in trials])),
            np.array([one.score for one in trials]),
        )
        found = [dict(zip(map(id, one.targets), one.values, strict=True)) for one in trials]
        figures = [[each.get(id(target), np.nan) for target in targets] for each in found]
        values = np.column_stack([figures, [one.stretch for one in trials]])
        weights, known = 1 / (1 + (results / (np.median(results) + 0.1)) ** 2), np.isfinite(values)
        self._slopes = np.zeros((rows.shape[1], values.shape[1]))
        for have in np.unique(known[:, known.any(axis=0)], axis=1).T:
            alike = (have == known.T).all(axis=1)
            centred = rows[have] - np.average(rows[have], axis=0, weights=weights[have])
            weighted = centred.T * weights[have]
            self._slopes[:, alike] = np.linalg.solve(
                weighted @ centred + _RIDGE * np.eye(len(weighted)), weighted @ values[have][:, alike]
            )

    def steps(self, parent: Trial) -> Iterator[Point]:
        """The most promising first. Each knob, or pair of knobs, comes once before any comes again."""
        ranked = self._ranked(parent, parent.point)
        yield from self._strides(parent)
        firsts: dict[tuple[bool, ...], Point] = {}
        for _, point in ranked:
            firsts.setdefault(tuple(map(int.__ne__, point, parent.point)), point)
        yield from firsts.values()
        yield from (point for _, point in ranked)

    def gains(self, parent: Trial) -> list[Point]:
        """Only the steps that promise to beat `parent`."""
        return [point for score, point in self._ranked(parent, parent.point) if score < parent.score]

    def best_first(self, parent: Trial, points: Sequence[Point]) -> list[Point]:
        return [point for _, point in self._scored(parent, points)]

    def _strides(self, parent: Trial) -> Iterator[Point]:
        """Where taking the best step again and again leads, for as long as it promises a gain."""
        point, score = parent.point, parent.score
        for taken in range(1, _STRIDES[-1] + 1):
            ranked = self._ranked(parent, point)
            if not ranked or ranked[0][0] >= score:
                break
            score, point = ranked[0]
            if taken in _STRIDES:
                yield point
        yield point

    def _ranked(self, parent: Trial, origin: Point) -> list[tuple[float, Point]]:
        near = {self._space.moved(origin, move) for move in self._space.moves(origin)} - {origin}
        return self._scored(parent, sorted(near))

    def _scored(self, parent: Trial, listed: Sequence[Point]) -> list[tuple[float, Point]]:
        """The best first. Each is forecast as a change from the parent's own figures."""
        if not listed:
            return []
        points = np.array(listed)
        slopes = self._slopes[:, [*(self._columns[id(target)] for target in parent.targets), -1]]
        moved = (self._rows(points) - self._rows(np.array([parent.point]))) @ slopes
        values = np.append(parent.values, parent.stretch) + moved
        sizes = np.sum([sizes[places] for sizes, places in zip(self._sizes, points.T, strict=True)], axis=0)
        forecasts = scores(parent.targets, values[:, :-1], parent.doubts, costs(sizes, values[:, -1]))
        return sorted(zip(forecasts.tolist(), listed, strict=True))

    def _rows(self, points: np.ndarray) -> np.ndarray:
        return np.hstack(
            [features[places] for features, places in zip(self._features, points.T, strict=True)]
        )


def _features(knob: Knob) -> np.ndarray:
    """A row for each value. An amount has a slope on each side of its start, and a bend."""
    if not knob.offsets:
        return np.delete(np.eye(len(knob.values)), knob.start, axis=1)
    offsets = np.array(knob.offsets) / max(map(abs, knob.offsets))
    if knob.kind == "letter":
        # One card's effect is too small to show a bend, but losing a letter altogether is another matter.
        return np.column_stack([offsets, np.abs(offsets) / 4, np.equal(knob.values, 0) / 2])
    return np.column_stack([offsets.clip(min=0), offsets.clip(max=0), offsets**2, offsets**3])
