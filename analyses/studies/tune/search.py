"""The search for a change. A candidate plays its next tables only while it may still be among the best."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import count, islice
from typing import TypeVar

from analyses.evaluation.search import Search
from analyses.evaluation.targets import MET, MISSED
from analyses.studies.tune.space import Point, Space
from analyses.studies.tune.steps import Forecast
from analyses.studies.tune.tables import TableKey
from analyses.studies.tune.trials import Trial

Item = TypeVar("Item")
Points = Iterable[Point]
# (the stage's name, which set of deals, the tables for each point, games at each) -> a trial for each point
Play = Callable[[str, int, Mapping[Point, Sequence[TableKey]], int], list[Trial]]

_SHORTLIST, _FINALISTS, _LATE = 12, 4, 2
_MORE_GAMES = 4  # each heat plays this many times the games of the one before
_ROUND, _FAR_POINTS, _PARENTS = 12, 3, 3
_ROUGHLY = 0.4  # of the tables, the hardest: enough to pick a parent, or an entrant who will play again
_CROSSED, _ATTEMPTS = 20, 30  # far points come from so many of the best, in at most so many draws
# Where the targets are out of reach: the noticeable misses that a change must gain, and each further one.
_WORTH_A_RULE, _WORTH_ANOTHER = 0.4, 0.6
_STALE = 0.2  # added to a parent's score for each round that has drawn on it, so that others get a turn


@dataclass(frozen=True)
class SearchOutcome:
    pick: Point
    tried: Sequence[Trial]  # in the order played, the start first
    shortlist: Sequence[Trial]
    final: Sequence[Trial]  # empty if the whole shortlist surely fell short
    complete: bool  # every point of the space was tried

    @property
    def pruned(self) -> bool:
        """Whether a larger change came nearer than the pick, but not by enough for each of its parts."""
        misses = {
            trial.point: trial.miss for trial in _finishing(self.final or self.shortlist) if trial.whole
        }
        return min(misses.values()) < misses.get(self.pick, 0) - _WORTH_A_RULE

    @property
    def stages(self) -> dict[str, Sequence[Trial]]:
        return {"search": self.tried, "shortlist": self.shortlist, "final": self.final}


@dataclass
class ChangeSearch(Search[Point, Trial]):
    space: Space
    play_at: Play
    playable: Callable[[Point], bool]
    tables: Sequence[TableKey]
    trials: int  # beside the start
    games: int  # for each of them
    seed: int
    _hardest: Counter[TableKey] = field(default_factory=Counter)  # how often each was a whole trial's worst
    _stages: Iterator[int] = field(default_factory=lambda: count(1))

    def __post_init__(self) -> None:
        self.heat_games = [self.games * _MORE_GAMES**heat for heat in (1, 2)]

    @cached_property
    def _everything(self) -> list[Point] | None:
        return self.space.everything(self.trials + 1)

    def outcome(self) -> SearchOutcome:
        tried, *heats = self.run()
        pick = self._pruned(heats[-1], len(heats))
        # The report names the smallest change that only a guard ruled out.
        self._settle(
            tried, 0, lambda _: sorted((t for t in tried if t.only_stalls), key=lambda t: t.size)[:1]
        )
        return SearchOutcome(
            pick, tried, heats[0], heats[1] if heats[1:] else (), self._everything is not None
        )

    def rounds(self, tried: list[Trial]) -> Iterator[Sequence[Point]]:
        seen, used = {self.space.start}, Counter[Point]()

        def fresh(points: Points) -> Points:
            for point in points:
                if point not in seen:
                    seen.add(point)
                    if self.playable(point):
                        yield point

        def parents(trials: Sequence[Trial]) -> list[Trial]:
            return sorted(_distinct(trials), key=lambda one: one.score + _STALE * used[one.point])[:_PARENTS]

        yield [self.space.start]
        most = self.trials if self._everything else max(self.trials // 2, 1)
        points = list(islice(fresh(self._everything or self.space.probes()), most))
        while points:
            yield points
            if self._everything or len(tried) > self.trials:
                return
            (best,) = self._settle(tried, 0, lambda trials: [min(trials, key=_score)])
            chosen = self._settle(tried, 0, parents, _ROUGHLY)
            used.update(parent.point for parent in chosen)
            proposals = self._proposals(tried, best, chosen, fresh)
            points = list(islice(proposals, min(self.trials + 1 - len(tried), _ROUND)))

    def entrants(self, played: list[list[Trial]]) -> Sequence[Point]:
        heat, last = len(played) - 1, played[-1]
        if heat and not self._settle(last, heat, lambda _: [one for one in last if one.status != MISSED][:1]):
            return []  # a final could only rank the failures
        late = list(islice(self._refinements(played[0], last), _LATE)) if heat else []
        best = self._settle(
            last, heat, partial(shortlist, places=_FINALISTS if heat else _SHORTLIST), _ROUGHLY
        )
        return list(dict.fromkeys([self.space.start, *(trial.point for trial in best), *late]))

    def play(self, stage: str, heat: int, candidates: Sequence[Point], games: int) -> list[Trial]:
        """At the hardest table only, once any is known to be."""
        tables = self._further([]) if self._hardest else self.tables
        return self._counted(self.play_at(stage, heat, dict.fromkeys(candidates, tables), games))

    def _settle(
        self,
        trials: list[Trial],
        heat: int,
        select: Callable[[Sequence[Trial]], list[Trial]],
        part: float = 1,
    ) -> list[Trial]:
        """What `select` would take had all played that part of the tables. Those that it takes play on."""
        enough = part * len(self.tables)
        while asked := {
            one.point: self._further(one.tables) for one in select(trials) if len(one.tables) < enough
        }:
            played = self.play_at(f"tables-{heat}-{next(self._stages)}", heat, asked, trials[0].games)
            newer = {trial.point: trial for trial in self._counted(played)}
            trials[:] = [newer.get(trial.point, trial) for trial in trials]
        return select(trials)

    def _further(self, played: Sequence[TableKey]) -> list[TableKey]:
        """Twice as many tables, the hardest first."""
        left = sorted((one for one in self.tables if one not in played), key=lambda one: -self._hardest[one])
        return [*played, *left[: len(played) or 1]]

    def _counted(self, trials: list[Trial]) -> list[Trial]:
        self._hardest.update(trial.worst_table for trial in trials if trial.whole)
        return trials

    def _pruned(self, trials: list[Trial], heat: int) -> Point:
        """The winner without any change that adds nothing. `trials` gains all that this takes."""
        (pick,) = self._settle(trials, heat, _chosen)
        for number in count(1):
            lesser = [point for point in self.space.without_each(pick.point) if self.playable(point)]
            if new := [one for one in dict.fromkeys(lesser) if all(one != trial.point for trial in trials)]:
                trials += self.play(f"pruning-{heat}-{number}", heat, new, trials[0].games)
            if not (spare := self._settle(trials, heat, partial(_best_spare, lesser=lesser, pick=pick))):
                break
            (pick,) = spare
        return pick.point

    def _refinements(self, tried: Sequence[Trial], first: list[Trial]) -> Points:
        """Once its figures are firm, the leader may show room for a smaller change that noise had hidden."""
        (leader,), forecast = self._settle(first, 1, _chosen), Forecast(self.space, tried)
        settled = {trial.point for trial in (*first, *(one for one in tried if one.status == MISSED))}
        simpler = forecast.best_first(leader, self.space.simpler(leader.point))
        simpler.sort(key=lambda point: int(self.space.size(point)))
        points = dict.fromkeys(_in_turn(simpler, forecast.gains(leader)))
        return (point for point in points if point not in settled and self.playable(point))

    def _proposals(
        self, tried: Sequence[Trial], best: Trial, parents: Sequence[Trial], fresh: Callable[[Points], Points]
    ) -> Points:
        forecast, chance = Forecast(self.space, tried), random.Random(self.seed + len(tried))
        simpler = fresh(forecast.best_first(best, self.space.simpler(best.point)))
        steps = _in_turn(simpler, *(fresh(forecast.steps(parent)) for parent in parents))
        yield from islice(steps, _ROUND - _FAR_POINTS)
        good = [trial.point for trial in sorted(_distinct(tried), key=_score)[:_CROSSED]]
        far = (self.space.crossed(chance.choice(good), chance.choice(good), chance) for _ in range(_ATTEMPTS))
        yield from islice(fresh(far), _FAR_POINTS)
        yield from steps


def _score(trial: Trial) -> float:
    return trial.score


def _chosen(trials: Sequence[Trial]) -> list[Trial]:
    return [choose(trials)]


def _best_spare(trials: Sequence[Trial], lesser: Sequence[Point], pick: Trial) -> list[Trial]:
    return sorted((one for one in trials if one.point in lesser and _as_good(one, pick)), key=_score)[:1]


def _finishing(trials: Sequence[Trial]) -> Sequence[Trial]:
    return [trial for trial in trials if not trial.stalls] or trials


def _distinct(trials: Sequence[Trial]) -> list[Trial]:
    """Without those that had the very figures of a smaller change, since what they add does nothing."""
    smallest: dict[object, Trial] = {}
    for trial in sorted(trials, key=lambda trial: trial.size):
        smallest.setdefault((*trial.figures, trial.turns), trial)
    return list(smallest.values())


def shortlist(trials: Sequence[Trial], places: int) -> list[Trial]:
    """In turn: the best, smaller changes that may yet do, and the safest, in case the best were lucky."""
    best = sorted(_distinct(_finishing(trials)), key=_score)
    smaller = [trial for trial in best if trial.cost < best[0].cost and trial.status != MISSED]
    smaller.sort(key=lambda trial: int(trial.cost))
    safest = sorted(best, key=lambda trial: round(trial.worst, 6))
    return list({trial.point: trial for trial in _in_turn(best, smaller, safest)}.values())[:places]


def choose(finalists: Sequence[Trial]) -> Trial:
    """The smallest change that surely meets the targets, or else that seems to, or else the nearest."""
    for good in ([one for one in finalists if one.outlook == MET], [one for one in finalists if one.inside]):
        if good:
            return min(good, key=lambda trial: (trial.cost, round(trial.worst, 6)))
    return min(_finishing(finalists), key=_score)


def _as_good(lesser: Trial, pick: Trial) -> bool:
    if pick.status == MET:
        return lesser.outlook == MET
    worth = _WORTH_ANOTHER if lesser.size else _WORTH_A_RULE
    return lesser.inside if pick.inside else not lesser.stalls and lesser.miss <= pick.miss + worth


def _in_turn(*sources: Iterable[Item]) -> Iterator[Item]:
    """One from each, round and round. None is read ahead, since reading a point uses it up."""
    waiting = [iter(source) for source in sources]
    while waiting:
        source = waiting.pop(0)
        for item in islice(source, 1):
            waiting.append(source)
            yield item
