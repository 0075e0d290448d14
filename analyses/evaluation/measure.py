"""Plays arms on the same deals, and turns their games into estimates and paired effects."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from analyses.statistics.estimate import ALPHA, ZERO, Estimate
from analyses.statistics.learners import learners_reach, with_learners
from analyses.statistics.quantiles import quantile_contrast, quantile_estimate
from analyses.statistics.ratios import ratio_contrast, ratio_estimate
from analyses.statistics.spreads import spread_contrast, spread_estimate
from analyses.statistics.tally import Chunk, Tally, games_in, part_of
from simulator.errors import unknown
from simulator.metrics import Metric
from simulator.runs.job import MAIN_STAGE
from simulator.runs.runner import Runner
from strategies.match import Match

Contrast = Mapping[str, int]  # arm -> 1 or -1, as many of each; or one arm alone, for its own figure

_ESTIMATES = {"ratio": ratio_estimate, "quantile": quantile_estimate, "spread": spread_estimate}
_CONTRASTS = {"ratio": ratio_contrast, "quantile": quantile_contrast, "spread": spread_contrast}
_FIRST_LOOK = 200  # with fewer games, a lucky variance would stop a run too early
_QUANTILE_ALPHA = 0.0025


def change(baseline: str, arm: str) -> Contrast:
    """The effect of `arm`: its figure minus the baseline's."""
    return {baseline: -1, arm: 1}


@dataclass(frozen=True)
class Measured:
    """What the games say. A figure is None where an arm lacks the metric, or has no data for it."""

    tally: Tally
    # Arm -> topic -> metric, for what a verdict judges beside the primary metrics.
    topics: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    together: frozenset[str] = frozenset()  # the arms with one player, or in which all win or lose as one
    by_role: frozenset[str] = frozenset()  # the arms whose turn order cannot be told from their roles
    skill: "Measured | None" = None  # games of its own, with one better player at the table
    skill_contrasts: Sequence[Contrast] = ()  # those that they can judge
    pool: "Measured | None" = None  # of all the learners, if these are one's games

    @property
    def games(self) -> int:
        return self.tally.games

    @property
    def metrics(self) -> Mapping[str, Mapping[str, Metric]]:
        """Arm -> name -> declaration."""
        return self.tally.metrics

    def estimate(self, arm: str, metric: str, alpha: float = ALPHA) -> Estimate | None:
        if metric not in self.metrics[arm]:
            return None
        found = _ESTIMATES[self.metrics[arm][metric].kind](self.tally, arm, metric, alpha)
        return found and with_learners(found, self.tally, {arm: 1}, metric, alpha)

    def cautious(self, contrast: Contrast, metric: str, alpha: float = ALPHA) -> Estimate | None:
        """As `contrast`, but allowing that games not yet played may differ where none has so far."""
        first = next(iter(contrast))
        if len(contrast) == 1:
            return self.estimate(first, metric, alpha)
        if not all(metric in self.metrics[arm] for arm in contrast):
            return None
        found = _CONTRASTS[self.metrics[first][metric].kind](self.tally, contrast, metric, alpha)
        if found and self.pool and (pooled := self.pool.cautious(contrast, metric, alpha)):
            return found.hull(pooled)
        return found and with_learners(found, self.tally, contrast, metric, alpha)

    def of_learner(self, learner: int) -> "Measured":
        """It cannot tell a rule's effect from its own luck, so its intervals take in the pooled ones."""
        return replace(self, tally=self.tally.learners[learner], pool=self, skill=None, skill_contrasts=())

    def wants_learners(self, contrast: Contrast, metric: str) -> bool:
        """Whether most of the doubt is that they differ, which more games would not lessen."""
        if not self.tally.learners or not all(metric in self.metrics[arm] for arm in contrast):
            return False
        first, kind = next(iter(contrast)), self.metrics[next(iter(contrast))][metric].kind
        if len(contrast) == 1:
            by_games = _ESTIMATES[kind](self.tally, first, metric, ALPHA)
        else:
            by_games = _CONTRASTS[kind](self.tally, contrast, metric, ALPHA)
        return bool(by_games and learners_reach(self.tally, contrast, metric) > 2 * by_games.halfwidth)

    def contrast(self, contrast: Contrast, metric: str, alpha: float = ALPHA) -> Estimate | None:
        """With its paired interval. Exactly 0, ends included, if its arms played every game alike."""
        found = self.cautious(contrast, metric, alpha)
        return ZERO if found and self._cancels(contrast, metric) else found

    def estimates(self, arm: str) -> dict[str, Estimate]:
        """Every metric of the arm that can be stated."""
        return self.effects({arm: 1})

    def effects(self, contrast: Contrast) -> dict[str, Estimate]:
        """Leaves out a metric that the games cannot bound, unless just one game was played."""
        found = {name: self.contrast(contrast, name) for name in self.metrics[next(iter(contrast))]}
        return {
            name: figure for name, figure in found.items() if figure and (figure.bounded or self.games == 1)
        }

    def identical(self, baseline: str, arm: str) -> bool:
        """Whether no game differed in its moves, its winners or any metric."""
        shared = self.metrics[baseline].keys() & self.metrics[arm].keys()
        return all(self.tally.alike(baseline, arm, name) for name in shared)

    def decided(self, arm: str) -> bool:
        """Whether anybody won a game. If not, the turn-order gap is given as 0, and may be anything."""
        gaps = [name for name, metric in self.metrics[arm].items() if metric.primary == "fairness"]
        return any(self.tally.sums(arm, name).any() for name in gaps)

    def has_rivals(self, arm: str) -> bool:
        return arm not in self.together

    def _cancels(self, contrast: Contrast, metric: str) -> bool:
        """Whether the weights add up to zero within each set of arms that played alike."""
        return not any(
            sum(weight for other, weight in contrast.items() if self.tally.alike(arm, other, metric))
            for arm in contrast
        )


@dataclass(frozen=True)
class Precision:
    """Play until the metric's interval is this narrow in every watched contrast that has the metric."""

    metric: str
    halfwidth: float
    watched: Sequence[Contrast]

    def check(self, arms: Mapping[str, Match]) -> None:
        metrics = {arm: match.setup.metrics() for arm, match in arms.items()}
        if not self._having(metrics):
            shared = (name for contrast in self.watched for name in _shared(metrics, contrast))
            raise unknown("metric for --precision", self.metric, dict.fromkeys(shared))

    def reached(self, measured: Measured, alpha: float = ALPHA) -> float:
        """The widest of the half-widths so far."""
        figures = [measured.cautious(each, self.metric, alpha) for each in self._having(measured.metrics)]
        return max(figure.halfwidth if figure else float("inf") for figure in figures)

    def met(self, measured: Measured) -> bool:
        return self.reached(measured) <= self.halfwidth

    def may_stop(self, measured: Measured) -> bool:
        """A quantile's interval narrows by jumps, most often when it has strayed. So a wider one must fit."""
        kind = next(each[self.metric].kind for each in measured.metrics.values() if self.metric in each)
        return self.reached(measured, _QUANTILE_ALPHA if kind == "quantile" else ALPHA) <= self.halfwidth

    def _having(self, metrics: Mapping[str, Mapping[str, Metric]]) -> list[Contrast]:
        return [contrast for contrast in self.watched if all(self.metric in metrics[arm] for arm in contrast)]


def measure(
    runner: Runner,
    arms: Mapping[str, Match],
    games: int,
    contrasts: Iterable[Contrast] = (),
    *,
    stage: str = MAIN_STAGE,
    precision: Precision | None = None,
    wanted: Callable[[Metric], bool] = lambda metric: True,
    watch: Callable[[Chunk], None] | None = None,
) -> Measured:
    """Only the `contrasts` named here can be asked for later. `watch` sees the games that count."""
    chunks = runner.play(stage, arms, games)
    measured = measure_chunks(chunks, metrics_of(arms, wanted), contrasts, precision, watch)
    if precision:
        runner.settle(stage, measured.games)
    return measured


def metrics_of(arms: Mapping[str, Match], wanted: Callable[[Metric], bool]) -> dict[str, dict[str, Metric]]:
    return {
        arm: {name: metric for name, metric in match.setup.metrics().items() if wanted(metric)}
        for arm, match in arms.items()
    }


def measure_chunks(
    chunks: Iterable[Chunk],
    metrics: Mapping[str, Mapping[str, Metric]],
    contrasts: Iterable[Contrast] = (),
    precision: Precision | None = None,
    watch: Callable[[Chunk], None] | None = None,
) -> Measured:
    """As `measure`, for rows from anywhere and any metrics (arm -> name -> declaration)."""
    measured = Measured(Tally(metrics, contrasts))
    pieces = _cut_at_looks(chunks) if precision else ((chunk, False) for chunk in chunks)
    try:
        for piece, look in pieces:
            measured.tally.add(piece)
            if watch:
                watch(piece)
            if look and precision and precision.may_stop(measured):
                break
    finally:
        if close := getattr(chunks, "close", None):
            close()  # so that the workers stop now, and not when the generator is collected
    return measured


def _cut_at_looks(chunks: Iterable[Chunk]) -> Iterator[tuple[Chunk, bool]]:
    """Pieces, and whether each ends at a look. Looks fall on fixed game counts, about a tenth apart."""
    done, look = 0, _FIRST_LOOK
    for chunk in chunks:
        start, size = 0, games_in(chunk)
        while start < size:
            stop = min(size, start + look - done)
            done += stop - start
            yield part_of(chunk, start, stop), done == look
            if done == look:
                look += 50 * max(look // 500, 1)
            start = stop


def _shared(metrics: Mapping[str, Mapping[str, Metric]], contrast: Contrast) -> list[str]:
    return [name for name in metrics[next(iter(contrast))] if all(name in metrics[arm] for arm in contrast)]
