"""A search for quality and diversity: competent bots breed, and the most unlike the others breed most."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analyses.evaluation.lineups import alone, challenge, games_a_candidate, on_own_deals, shares_won
from analyses.evaluation.measure import Measured, measure
from analyses.evaluation.verdicts import primary_metrics
from analyses.evaluation.weights import Space
from simulator.metrics import Metric
from simulator.runs.runner import Runner
from strategies.bot import Bot
from strategies.match import Match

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
_QUALITY = 0.2  # how much of a trait's whole range is given up to double a bot's wins


@dataclass(frozen=True)
class Candidate:
    bot: Bot
    skill: float  # its wins over those of the table's own player, under the rules that suit it least
    traits: dict[str, float]  # of a table of it alone


@dataclass(frozen=True)
class Search:
    runner: Runner
    tables: Sequence[Match]  # without the rule and, if there is one, with it
    seats: Sequence[int]
    space: Space

    @property
    def games(self) -> int:
        return games_a_candidate(self.tables[0]) // 2

    def expected_games(self, trials: int, count: int) -> int:
        """About half of all candidates are competent, and go on to play a table of their own."""
        return self.games * len(self.tables) * (trials + 8 * min(_SHORTLIST * count, trials // 2))

    def styles(self, trials: int, count: int) -> list[Candidate]:
        chance, least = np.random.default_rng([self.tables[0].dealing.seed, 0]), COMPETENT + _MARGIN
        found: list[Candidate] = []
        parents = [self.space.origin]
        for generation, tried in enumerate(range(0, trials, _GENERATION), 1):
            stage = f"generation-{generation}"
            children = self._children(stage, parents, min(_GENERATION, trials - tried), chance)
            skills = self._skills(stage, children, self.games, least)
            found += self._competent(stage, children, skills, self.games, least)
            # Until some are competent, the least bad breed.
            least_bad = [children[at] for at in np.argsort(-skills, kind="stable")[:_PARENTS]]
            parents = [each.bot for each in most_unlike(found, _PARENTS)] or least_bad
        shortlist = [each.bot for each in most_unlike(found, _SHORTLIST * count)]
        return most_unlike(self._judged("shortlist", shortlist, 8 * self.games, least), count)

    def strangers(self, count: int) -> list[Candidate]:
        """The competent among bots that are drawn at random, and that owe nothing to the search."""
        chance = np.random.default_rng([self.tables[0].dealing.seed, 1])
        home = self.space.point_of(self.space.origin)
        # Some change every weight and some only a few: in a game of many features, few of the first hold up.
        changed = chance.random((count, len(home))) < np.resize((1, _MUTATED / len(home)), (count, 1))
        changed[np.arange(count), chance.integers(len(home), size=count)] = True
        offsets = np.resize(_MUTATION_STEPS, (count, 1)) * chance.standard_normal(changed.shape) * changed
        bots = self.space.saved_bots(self.runner, "strangers", list(home + offsets))[1]
        return self._judged("strangers", bots, 2 * self.games, COMPETENT)

    def _judged(self, stage: str, bots: Sequence[Bot], games: int, least: float) -> list[Candidate]:
        return self._competent(stage, bots, self._skills(stage, bots, games, least), games, least)

    @cached_property
    def _pars(self) -> list[float]:
        """What the table's own player wins, under each of the rules."""
        usual = {"usual": self.tables[0].bots[self.seats[0]]}
        return [
            shares_won(challenge(self.runner, f"par-{rules}", table, self.seats, usual, 8 * self.games))[0]
            for rules, table in zip(_RULES, self.tables, strict=False)
        ]

    @cached_property
    def _usual_finishing(self) -> float:
        arms = {"usual": on_own_deals(self.tables[0], "finishing")}
        measured = measure(self.runner, arms, 2 * self.games, stage="finishing", wanted=_is_wanted)
        return _finishing(measured, "usual")

    def _skills(self, stage: str, bots: Sequence[Bot], games: int, least: float) -> np.ndarray:
        """One that falls below `least` plays no further."""
        skills = np.full(len(bots), np.inf)
        for rules, table, par in zip(_RULES, self.tables, self._pars, strict=False):
            if left := np.flatnonzero(skills >= least).tolist():
                named = {f"candidate-{at + 1}": bots[at] for at in left}
                played = challenge(self.runner, f"{stage}-{rules}", table, self.seats, named, games)
                skills[left] = np.minimum(skills[left], np.divide(shares_won(played), par) if par else 1)
        return skills

    def _competent(
        self, stage: str, bots: Sequence[Bot], skills: np.ndarray, games: int, least: float
    ) -> list[Candidate]:
        """Those with the skill, and whose own games finish."""
        tables = [on_own_deals(table, f"{stage} alone") for table in self.tables]
        able = np.flatnonzero(skills >= least).tolist()
        arms = {
            f"candidate-{at + 1}-{rules}": alone(table, bots[at])
            for at in able
            for rules, table in zip(_RULES, tables, strict=False)
        }
        if not arms:
            return []
        # Away from a slow table, they can afford more games.
        speed_up = games_a_candidate(next(iter(arms.values()))) // (2 * self.games)
        games *= min(max(speed_up, 1), _MOST_SPEED_UP)
        measured = measure(self.runner, arms, games, stage=f"{stage}-alone", wanted=_is_wanted)
        found = []
        for at in able:
            arm, tweaked = (f"candidate-{at + 1}-{rules}" for rules in _RULES)
            if _finishing(measured, arm) >= _FINISHING * self._usual_finishing:
                found.append(Candidate(bots[at], float(skills[at]), traits_of(measured, arm, tweaked)))
        return found

    def _children(
        self, stage: str, parents: Sequence[Bot], count: int, chance: np.random.Generator
    ) -> list[Bot]:
        homes, points = [self.space.point_of(parent) for parent in parents], []
        for child in range(count):
            home, other = homes[child % len(homes)], homes[chance.integers(len(homes))]
            mutated = chance.random(len(home)) < _MUTATED / len(home)
            mutated[chance.integers(len(home))] = True
            mutation = chance.choice(_MUTATION_STEPS) * chance.standard_normal(len(home)) * mutated
            # Good bots lie along ridges, and the line between two of them follows one.
            points.append(home + mutation + 0.3 * chance.standard_normal() * (other - home))
        return self.space.saved_bots(self.runner, stage, points)[1]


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
    if not found:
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
