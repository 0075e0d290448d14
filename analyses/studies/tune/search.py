"""The search: many candidates on a few deals, and then the best few on many more.

Each step follows from the games before it, so a search that is run again asks for the same games.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from typing import Any, TypeVar

from analyses.studies.tune.space import Point, Space
from analyses.studies.tune.steps import Forecast
from analyses.studies.tune.targets import MET, MISSED
from analyses.studies.tune.trials import Trial

Item = TypeVar("Item")
Points = Iterable[Point]
# (the stage's name, which set of deals, the points, games for each) -> a trial for each point
Play = Callable[[str, int, Sequence[Point], int], list[Trial]]

_SHORTLIST, _FINALISTS, _LATE = 12, 4, 2
_MORE_GAMES = 4  # each heat plays this many times the games of the one before
_ROUND, _FAR_POINTS, _PARENTS = 12, 3, 3
# Where the targets are out of reach: the noticeable misses that a change must gain, and each further one.
_WORTH_A_RULE, _WORTH_ANOTHER = 0.4, 1.0
_STALE = 0.2  # added to a parent's score for each round that has drawn on it, so that others get a turn


@dataclass(frozen=True)
class Outcome:
    pick: Point
    tried: Sequence[Trial]  # in the order played, the start first
    shortlist: Sequence[Trial]
    final: Sequence[Trial]  # empty if the whole shortlist surely fell short
    complete: bool  # every point of the space was tried

    @property
    def pruned(self) -> bool:
        """Whether a larger change came nearer than the pick, but not by enough for each of its parts."""
        misses = {trial.point: trial.miss for trial in _finishing(self.final or self.shortlist)}
        return min(misses.values()) < misses.get(self.pick, 0) - _WORTH_A_RULE

    @property
    def stages(self) -> dict[str, Sequence[Trial]]:
        return {"search": self.tried, "shortlist": self.shortlist, "final": self.final}


@dataclass(frozen=True)
class Search:
    space: Space
    play: Play
    playable: Callable[[Point], bool]
    trials: int  # beside the start
    games: int  # for each of them
    seed: int
    recall: Callable[[str, Callable[[], Any]], Any] = lambda question, choose: choose()

    def run(self) -> Outcome:
        everything = self.space.everything(self.trials + 1)
        tried = self._explore(everything)
        first = self._heat(1, [trial.point for trial in shortlist(tried, _SHORTLIST)])
        if all(trial.status == MISSED for trial in first):  # a final could only rank the failures
            pick, first = self._pruned(first, 1)
            return Outcome(pick, tried, first, (), everything is not None)
        late = islice(self._refinements(tried, first), _LATE)
        final = self._heat(2, [*(trial.point for trial in shortlist(first, _FINALISTS)), *late])
        pick, final = self._pruned(final, 2)
        return Outcome(pick, tried, first, final, everything is not None)

    def _pruned(self, entrants: Sequence[Trial], heat: int) -> tuple[Point, list[Trial]]:
        """The winner without any change that adds nothing, and its heat with all that this took."""
        pick, played = choose(entrants), {trial.point: trial for trial in entrants}
        for number in count(1):
            lesser = [point for point in self.space.without_each(pick.point) if self.playable(point)]
            if new := [point for point in dict.fromkeys(lesser) if point not in played]:
                trials = self.play(f"pruning-{number}", heat, new, self.games * _MORE_GAMES**heat)
                played |= {trial.point: trial for trial in trials}
            if not (spare := [played[point] for point in lesser if _as_good(played[point], pick)]):
                break
            pick = min(spare, key=lambda trial: trial.score)
        return pick.point, list(played.values())

    def _refinements(self, tried: Sequence[Trial], first: Sequence[Trial]) -> Points:
        """Once its figures are firm, the leader may show room for a smaller change that noise had hidden."""
        leader, forecast = choose(first), Forecast(self.space, tried)
        settled = {trial.point for trial in (*first, *(one for one in tried if one.status == MISSED))}
        simpler = forecast.best_first(leader, self.space.simpler(leader.point))
        simpler.sort(key=lambda point: int(self.space.size(point)))
        points = dict.fromkeys(_in_turn(simpler, forecast.gains(leader)))
        return (point for point in points if point not in settled and self.playable(point))

    def _heat(self, number: int, points: Sequence[Point]) -> list[Trial]:
        entrants = list(dict.fromkeys([self.space.start, *points]))
        return self.play(f"shortlist-{number}", number, entrants, self.games * _MORE_GAMES**number)

    def _explore(self, everything: Sequence[Point] | None) -> list[Trial]:
        tried: list[Trial] = []
        seen = {self.space.start}

        def fresh(points: Points) -> Points:
            for point in points:
                if point not in seen:
                    seen.add(point)
                    if self.playable(point):
                        yield point

        opening = everything or self.space.probes()
        most = self.trials if everything else max(self.trials // 2, 1)
        points, rounds, used = [self.space.start, *islice(fresh(opening), most)], 0, Counter[Point]()
        while points:
            rounds += 1
            tried += self.play(f"search-{rounds}", 0, points, self.games)
            room = 0 if everything else min(self.trials + 1 - len(tried), _ROUND)
            ranked = sorted(_distinct(tried), key=lambda one: one.score + _STALE * used[one.point])
            parents = ranked[:_PARENTS]
            used.update(parent.point for parent in parents)
            points = list(islice(self._proposals(tried, parents, fresh), room))
        return tried

    def _proposals(
        self, tried: Sequence[Trial], parents: Sequence[Trial], fresh: Callable[[Points], Points]
    ) -> Points:
        forecast = Forecast(self.space, tried)
        best = min(tried, key=lambda trial: trial.score)
        simpler = fresh(forecast.best_first(best, self.space.simpler(best.point)))
        steps = _in_turn(simpler, *(fresh(forecast.steps(parent)) for parent in parents))
        yield from islice(steps, _ROUND - _FAR_POINTS)
        yield from islice(fresh(self._far_points(tried)), _FAR_POINTS)
        yield from steps

    def _far_points(self, tried: Sequence[Trial]) -> Points:
        """Recalled where they can be, so that a saved search opens under any release of Optuna."""

        def proposed() -> Points:
            from analyses.studies.tune.sampling import far_points  # Optuna is slow to import

            yield from far_points(self.space, tried, self.seed + len(tried))

        source, made = proposed(), list[Point]()

        def far_point(number: int) -> list[int] | None:
            made.extend(islice(source, number + 1 - len(made)))
            return [int(place) for place in made[number]] if number < len(made) else None

        question = f"{self.games} games of each of {[[int(place) for place in one.point] for one in tried]}"
        for number in count():
            point = self.recall(f"far point {number} after {question}", partial(far_point, number))
            if point is None:
                return
            yield tuple(point)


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
    best = sorted(_distinct(_finishing(trials)), key=lambda trial: trial.score)
    smaller = [trial for trial in best if trial.cost < best[0].cost and trial.status != MISSED]
    smaller.sort(key=lambda trial: int(trial.cost))
    safest = sorted(best, key=lambda trial: round(trial.worst, 6))
    return list({trial.point: trial for trial in _in_turn(best, smaller, safest)}.values())[:places]


def choose(finalists: Sequence[Trial]) -> Trial:
    """The smallest change that surely meets the targets, or else that seems to, or else the nearest."""
    for good in ([one for one in finalists if one.status == MET], [one for one in finalists if one.inside]):
        if good:
            return min(good, key=lambda trial: (trial.cost, round(trial.worst, 6)))
    return min(_finishing(finalists), key=lambda trial: trial.score)


def _as_good(lesser: Trial, pick: Trial) -> bool:
    if pick.status == MET:
        return lesser.status == MET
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
