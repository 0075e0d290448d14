"""The leading ways to play, each known by the cards that it takes, and which beats which."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np

from analyses.evaluation.lineups import on_own_deals
from analyses.evaluation.roles import TOO_WEAK
from analyses.statistics.estimate import Estimate
from analyses.studies.cards.own.assay import Assay, slope
from analyses.studies.cards.own.trials import Trial, adapted, play_trials, trained
from analyses.studies.cards.own.verdicts import GREAT, STAPLE, STARTING, Standing
from simulator.metrics import LEARNER
from strategies.match import Match

STAGE = "strategies"
MOST_STRATEGIES = 4
_APART = (0.2, 0.04)  # the share of two players' cards that must differ; and, to fill the grid, the least
_FEW = 0.25  # times a game


@dataclass(frozen=True)
class Strategy:
    name: str
    cards: Mapping[str, float]  # times a game, the most first
    table: Match


@dataclass(frozen=True)
class Field:
    strategies: Sequence[Strategy]
    wins: Mapping[tuple[str, str], Estimate]  # of one player, at a table of the other
    dominant: str  # the one that beats all the others by far, if one does

    def as_json(self) -> dict[str, Any]:
        return {
            "strategies": [{"name": one.name, "cards": dict(one.cards)} for one in self.strategies],
            "grid": [
                {"strategy": one, "against": two, **won.as_json()} for (one, two), won in self.wins.items()
            ],
            "dominant": self.dominant or None,
        }


def leading_strategies(assay: Assay, cards: Sequence[Standing]) -> Field:
    """The best of the learners, and of those under a rule, that take different cards."""
    kept: list[tuple[np.ndarray, Strategy]] = []
    entrants = sorted(_entrants(assay, cards), key=lambda each: -each[0])
    for apart, (_, times, name, table) in product(_APART, entrants):
        if all(
            abs(times - other).sum() > apart * (times + other).sum() and name != one.name
            for other, one in kept
        ):
            taken = {
                assay.sheet.names[at]: float(times[at]) for at in np.argsort(-times) if times[at] >= _FEW
            }
            kept.append((times, Strategy(name, taken, on_own_deals(table, STAGE))))
    field = [strategy for _, strategy in kept[:MOST_STRATEGIES]]
    pairs, duel = list(combinations(field, 2)), assay.setup.players == 2
    trials = {
        (one.name, two.name): Trial(assay.trail, assay.setup, two.table, one.table)
        for one, two in (pairs if duel else pairs + [pair[::-1] for pair in pairs])
    }
    wins = {}
    for pair, rows in play_trials(assay.runner, STAGE, trials, (assay.games + 1) // 2).items():
        won = rows["won"] + (rows["winners"] == 0) / assay.setup.players
        wins[pair] = found = slope(won, np.ones(len(won)), rows[LEARNER]).figure.within(0, 1)
        if duel:
            wins[pair[::-1]] = Estimate(1 - found.value, 1 - found.high, 1 - found.low)
    bar = (1 + GREAT) / assay.setup.players
    beating = (
        one.name
        for one in field
        if pairs and all(won.low > bar for pair, won in wins.items() if pair[0] == one.name)
    )
    return Field(field, wins, next(beating, ""))


def _entrants(assay: Assay, cards: Sequence[Standing]) -> Iterator[tuple[float, np.ndarray, str, Match]]:
    """Nobody would plan to go without the goal, or to take a dud."""
    rows = assay.watched
    for learner in np.unique(rows[LEARNER]).tolist():
        own, table = rows[LEARNER] == learner, trained(assay.table, only=learner)
        yield rows["won"][own].mean(), rows["took"][own].mean(axis=0), f"Learner {learner}", table
    for (rule, learnt), rows in assay.played.items():
        if not rule or any(
            cards[at].excuse in (STAPLE, STARTING) or cards[at].verdict == TOO_WEAK for at in rule.kinds
        ):
            continue
        names = " and ".join(cards[kind].name for kind in rule.kinds)
        table = adapted(assay.table, rule) if learnt else trained(assay.table, restriction=rule)
        # A rule must earn its place ahead of the learners who had none.
        yield (
            rows["won"].mean() - 0.05,
            rows["took"].mean(axis=0),
            f"{'With' if rule.copies else 'No'} {names}",
            table,
        )
