"""A search for quality and diversity: competent bots breed, and the most unlike the others breed most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analyses.evaluation.budget import Batch
from analyses.evaluation.challengers import Place, games_a_candidate
from analyses.evaluation.lineups import alone, on_own_deals
from analyses.evaluation.measure import Measured, measure
from analyses.evaluation.search import Search
from analyses.evaluation.verdicts import primary_metrics
from analyses.evaluation.weights import Space
from simulator.metrics import Metric
from simulator.runs.runner import Runner
from strategies.bot import Bot

COMPETENT = 0.8  # of what the table's own player wins
LENGTH, EDGE, GAP = "turns", "first-mover-edge", "order-spread"
LENGTH_EFFECT, GAP_EFFECT = "effect-on-length", "effect-on-order-spread"

_FINISHING = 0.95  # of the table's own finishing rate: a style must not lock up the game as it stands
_MARGIN = 0.05  # on top of COMPETENT, since the figures that pick a style flatter it
_RULES = ("baseline", "variant")
_MOST_SPEED_UP = 20
_GENERATION = 50
_PARENTS = 10
_MUTATION_STEPS = (0.3, 0.6, 1.2)
_MUTATED = 3  # weights in a child, on average. Few at a time keep a style easy to describe
_SHORTLIST = 4  # for each style wanted
_SHORTLIST_TIMES, _STRANGER_TIMES = 8, 2  # the games of a round
_STRANGERS = 0.2  # for each candidate of the search
_QUALITY = 0.2  # how much of a trait's whole range is given up to double a bot's wins


@dataclass(frozen=True)
class Candidate:
    bot: Bot
    skill: float  # its wins over those of the table's own player, under the rules that suit it least
    traits: dict[str, float]  # of a table of it alone; empty unless it is competent, and those games finish


def plan_search(places: Sequence[Place], trials: int, count: int) -> Iterator[Batch]:
    """About half of all candidates are competent, and go on to play a table of their own."""
    games, shortlist = games_a_candidate(places[0].table) // 2, min(_SHORTLIST * count, trials // 2)
    early, late = trials * (1 + _STRANGERS * _STRANGER_TIMES), _SHORTLIST_TIMES * shortlist
    for place in places:
        yield place.batch("search", games * (early + late + _SHORTLIST_TIMES))
        own = {"any": alone(place.table, place.usual)}
        yield Batch("alone", own, games * _speed_up(places[0]) * (early / 2 + late))


def _speed_up(place: Place) -> int:
    """Away from a slow table, candidates can afford more games."""
    times = games_a_candidate(alone(place.table, place.usual)) // games_a_candidate(place.table)
    return min(max(times, 1), _MOST_SPEED_UP)


class StyleSearch(Search[Bot, Candidate]):
    """`places` are without the rule and, if there is one, with it."""

    def __init__(
        self, runner: Runner, places: Sequence[Place], space: Space, trials: int, count: int
    ) -> None:
        self._runner, self._space, self._trials, self._count = runner, space, trials, count
        self._places, self._first = dict(zip(_RULES, places, strict=False)), places[0]
        self.games = games_a_candidate(places[0].table) // 2
        self.heat_games = [_SHORTLIST_TIMES * self.games]

    def styles(self) -> list[Candidate]:
        return most_unlike(self.run()[-1], self._count)

    def strangers(self) -> list[Candidate]:
        """The competent among bots that are drawn at random, and that owe nothing to the search."""
        chance = np.random.default_rng([self._first.table.dealing.seed, 1])
        home, count = self._space.point_of(self._space.origin), max(round(self._trials * _STRANGERS), 1)
        # Some change every weight and some only a few: in a game of many features, few of the first hold up.
        changed = chance.random((count, len(home))) < np.resize((1, _MUTATED / len(home)), (count, 1))
        changed[np.arange(count), chance.integers(len(home), size=count)] = True
        offsets = np.resize(_MUTATION_STEPS, (count, 1)) * chance.standard_normal(changed.shape) * changed
        bots = self._space.saved_bots(self._runner, "strangers", list(home + offsets))[1]
        judged = self._judged("strangers", bots, _STRANGER_TIMES * self.games, COMPETENT)
        return [each for each in judged if each.traits]

    def rounds(self, tried: list[Candidate]) -> Iterator[Sequence[Bot]]:
        chance = np.random.default_rng([self._first.table.dealing.seed, 0])
        for done in range(0, self._trials, _GENERATION):
            # Until some are competent, the least bad breed.
            least_bad = sorted(tried[-_GENERATION:], key=lambda each: -each.skill)[:_PARENTS]
            parents = [each.bot for each in most_unlike(tried, _PARENTS) or least_bad] or [self._space.origin]
            homes = list(map(self._space.point_of, parents))
            children = range(min(_GENERATION, self._trials - done))
            points = [_child(homes[at % len(homes)], homes, chance) for at in children]
            yield self._space.saved_bots(self._runner, f"children after {done}", points)[1]

    def entrants(self, played: list[list[Candidate]]) -> Sequence[Bot]:
        return [each.bot for each in most_unlike(played[0], _SHORTLIST * self._count)]

    def play(self, stage: str, heat: int, candidates: Sequence[Bot], games: int) -> list[Candidate]:
        return self._judged(stage, candidates, games, COMPETENT + _MARGIN)

    @cached_property
    def _pars(self) -> dict[str, float]:
        """What the table's own player wins, under each of the rules."""
        return {
            rules: place.shares(self._runner, f"par-{rules}", [place.player.bot], self.heat_games[0])[0]
            for rules, place in self._places.items()
        }

    @cached_property
    def _usual_finishing(self) -> float:
        arms = {"usual": on_own_deals(self._first.table, "finishing")}
        measured = measure(self._runner, arms, 2 * self.games, stage="finishing", wanted=_is_wanted)
        return _finishing(measured, "usual")

    def _judged(self, stage: str, bots: Sequence[Bot], games: int, least: float) -> list[Candidate]:
        """One whose skill falls below `least` plays no further."""
        skills, able = np.full(len(bots), np.inf), list(range(len(bots)))
        for rules, place in self._places.items():
            shares = place.shares(self._runner, f"{stage}-{rules}", [bots[at] for at in able], games)
            par = self._pars[rules]
            skills[able] = np.minimum(skills[able], np.divide(shares, par) if par else 1)
            able = np.flatnonzero(skills >= least).tolist()
        arms = {
            f"candidate-{at + 1}-{rules}": alone(on_own_deals(place.table, f"{stage} alone"), bots[at])
            for at in able
            for rules, place in self._places.items()
        }
        games *= _speed_up(self._first)
        measured = measure(self._runner, arms, games, stage=f"{stage}-alone", wanted=_is_wanted)

        def traits(arm: str, tweaked: str) -> dict[str, float]:
            sound = arm in arms and _finishing(measured, arm) >= _FINISHING * self._usual_finishing
            return traits_of(measured, arm, tweaked) if sound else {}

        return [
            Candidate(bot, float(skills[at]), traits(*(f"candidate-{at + 1}-{rules}" for rules in _RULES)))
            for at, bot in enumerate(bots)
        ]


def _child(home: np.ndarray, homes: Sequence[np.ndarray], chance: np.random.Generator) -> np.ndarray:
    other = homes[int(chance.integers(len(homes)))]
    mutated = chance.random(len(home)) < _MUTATED / len(home)
    mutated[chance.integers(len(home))] = True
    mutation = chance.choice(_MUTATION_STEPS) * chance.standard_normal(len(home)) * mutated
    # Good bots lie along ridges, and the line between two of them follows one.
    return home + mutation + 0.3 * chance.standard_normal() * (other - home)


def traits_of(measured: Measured, arm: str, tweaked: str) -> dict[str, float]:
    """Of the table that plays `arm`, and `tweaked` too if there is a rule."""
    traits = {metric: _value(measured, arm, metric) for metric in (LENGTH, EDGE)}
    if tweaked in measured.metrics:
        traits[LENGTH_EFFECT] = _value(measured, tweaked, LENGTH) / (traits[LENGTH] or 1) - 1
        traits[GAP_EFFECT] = _value(measured, tweaked, GAP) - _value(measured, arm, GAP)
    return traits


def _is_wanted(metric: Metric) -> bool:
    return metric.name in (LENGTH, EDGE, GAP) or metric.primary == "finishing"


def _finishing(measured: Measured, arm: str) -> float:
    return _value(measured, arm, primary_metrics(measured, arm)["finishing"])


def _value(measured: Measured, arm: str, metric: str) -> float:
    return figure.value if (figure := measured.estimate(arm, metric)) else 0.0


def most_unlike(found: Sequence[Candidate], count: int) -> list[Candidate]:
    """The two ends of each trait, then whoever is farthest from those taken. Skill breaks near ties."""
    if not (found := [each for each in found if each.traits]):
        return []
    traits = np.array([list(each.traits.values()) for each in found])
    traits[:, 0] = np.log1p(traits[:, 0])  # twice as long is as far as half as long
    traits = (traits - traits.min(axis=0)) / np.where(np.ptp(traits, axis=0), np.ptp(traits, axis=0), 1)
    merit = _QUALITY * np.array([each.skill for each in found])
    ends = [int(np.argmax(sign * trait + merit)) for trait in traits.T for sign in (1, -1)]
    taken = list(dict.fromkeys(ends))[:count]
    while len(taken) < min(count, len(found)):
        apart = np.linalg.norm(traits[:, None] - traits[taken], axis=2).min(axis=1) + merit
        apart[taken] = -np.inf
        taken.append(int(np.argmax(apart)))
    return [found[at] for at in taken]
