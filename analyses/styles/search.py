"""A search for quality and diversity: competent bots breed, and the most unlike the others breed most."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from analyses.measure import Measured, measure
from analyses.weights.challenge import alone, challenge, games_a_candidate, on_own_deals, shares_won
from analyses.weights.space import Space
from strategies.bot import Bot

if TYPE_CHECKING:
    from simulator.runs.runner import Runner
    from strategies.match import Match

COMPETENT = 0.8  # of what the table's own player wins
LENGTH, EDGE, GAP = "turns", "first-mover-edge", "order-spread"
LENGTH_EFFECT, GAP_EFFECT = "effect-on-length", "effect-on-order-spread"

_FINISHING = 0.95  # of the table's own finishing rate: a style must not lock up the game as it stands
_MARGIN = 0.05  # on top of COMPETENT, since the figures that pick a style flatter it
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
    runner: "Runner"
    tables: Sequence["Match"]  # without the rule and, if there is one, with it
    seats: Sequence[int]
    space: Space

    @property
    def games(self) -> int:
        return games_a_candidate(self.tables[0]) // 2

    def styles(self, trials: int, count: int) -> list[Candidate]:
        chance = np.random.default_rng([self.tables[0].dealing.seed, 0])
        found: list[Candidate] = []
        for generation, tried in enumerate(range(0, trials, _GENERATION), 1):
            parents = [each.bot for each in most_unlike(found, _PARENTS)] or [self.space.origin]
            stage = f"generation-{generation}"
            children = self._children(stage, parents, min(_GENERATION, trials - tried), chance)
            found += self.competent(stage, children, self.games, COMPETENT + _MARGIN)
        shortlist = [each.bot for each in most_unlike(found, _SHORTLIST * count)]
        return most_unlike(self.competent("shortlist", shortlist, 8 * self.games, COMPETENT + _MARGIN), count)

    def strangers(self, count: int) -> list[Candidate]:
        """The competent among bots that are drawn at random, and that owe nothing to the search."""
        chance, home = (
            np.random.default_rng([self.tables[0].dealing.seed, 1]),
            self.space.point_of(self.space.origin),
        )
        points = [
            home + size * chance.standard_normal(len(home)) for size in np.resize(_MUTATION_STEPS, count)
        ]
        return self.competent(
            "strangers", self.space.saved_bots(self.runner, "strangers", points)[1], 2 * self.games
        )

    def competent(
        self, stage: str, bots: Sequence[Bot], games: int, least: float = COMPETENT
    ) -> list[Candidate]:
        named, usual = (
            {f"candidate-{at}": bot for at, bot in enumerate(bots, 1)},
            self.tables[0].bots[self.seats[0]],
        )
        skills = dict.fromkeys(named, math.inf)
        for rules, table in zip(("baseline", "variant"), self.tables, strict=False):
            # The table's own player gets more games, since every candidate is measured by it.
            [par] = shares_won(
                challenge(self.runner, f"par-{rules}", table, self.seats, {"usual": usual}, 8 * self.games)
            )
            shares = shares_won(challenge(self.runner, f"{stage}-{rules}", table, self.seats, named, games))
            skills |= {
                name: min(skills[name], share / par if par else 1)
                for name, share in zip(named, shares, strict=True)
            }
            named = {name: bot for name, bot in named.items() if skills[name] >= least}
            if not named:
                return []
        traits = self._traits(stage, named, games)
        return [Candidate(named[name], skills[name], traits[name]) for name in traits]

    def _traits(self, stage: str, bots: Mapping[str, Bot], games: int) -> dict[str, dict[str, float]]:
        """Of those whose games finish."""
        tables = [on_own_deals(table, f"{stage} alone") for table in self.tables]
        arms = {
            f"{name}-{at}": alone(table, bot) for name, bot in bots.items() for at, table in enumerate(tables)
        }
        measured = measure(
            self.runner,
            {"usual": tables[0], **arms},
            games,
            stage=f"{stage}-alone",
            wanted=lambda metric: metric.name == EDGE or bool(metric.primary),
        )
        finishing = next(
            name for name, metric in measured.metrics["usual"].items() if metric.primary == "finishing"
        )
        least = _FINISHING * _value(measured, "usual", finishing)
        return {
            name: traits_of(measured, f"{name}-0", f"{name}-1")
            for name in bots
            if _value(measured, f"{name}-0", finishing) >= least
        }

    def _children(
        self, stage: str, parents: Sequence[Bot], count: int, chance: np.random.Generator
    ) -> list[Bot]:
        homes, points = [self.space.point_of(parent) for parent in parents], []
        for child in range(count):
            home, other = homes[child % len(homes)], homes[chance.integers(len(homes))]
            mutated = chance.random(len(home)) < _MUTATED / len(home)
            mutated[chance.integers(len(home))] = True
            leap = chance.choice(_MUTATION_STEPS) * chance.standard_normal(len(home)) * mutated
            # Good bots lie along ridges, and the line between two of them follows one.
            points.append(home + leap + 0.3 * chance.standard_normal() * (other - home))
        return self.space.saved_bots(self.runner, stage, points)[1]


def traits_of(measured: Measured, arm: str, tweaked: str) -> dict[str, float]:
    """Of the table that plays `arm`, and `tweaked` too if there is a rule."""
    traits = {metric: _value(measured, arm, metric) for metric in (LENGTH, EDGE)}
    if tweaked in measured.metrics:
        traits[LENGTH_EFFECT] = _value(measured, tweaked, LENGTH) / (traits[LENGTH] or 1) - 1
        traits[GAP_EFFECT] = _value(measured, tweaked, GAP) - _value(measured, arm, GAP)
    return traits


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
