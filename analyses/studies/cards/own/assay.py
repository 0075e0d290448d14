"""What the cards of one version of a game are worth, and how often they are taken."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from analyses.evaluation.lineups import on_own_deals
from analyses.experiment import Changes, Experiment
from analyses.statistics.estimate import ALPHA, Estimate
from analyses.statistics.intervals import critical, margin
from analyses.studies.cards.own.following import Trail
from analyses.studies.cards.own.sheet import Sheet
from analyses.studies.cards.own.trials import Rule, Trial, adapted, play_trials
from simulator.metrics import LEARNER, Rows
from simulator.runs.runner import Runner

STAGE = "cards"
_USUAL_GAMES, _MOST_COUNTS = 2000, 2_000_000  # of a trial; games times kinds, held at once
_SELDOM = 0.25  # of how often a random player would take it
_RAREST = 0.05
_VIEWS = 3  # barred, made to take and dealt: each is a chance to fault a card by luck
_PATIENCE = 0.3  # of a game's chances to take a card


@dataclass(frozen=True)
class Worth:
    """A change in one player's share of the wins."""

    figure: Estimate
    sign: int  # if that is sure, once the number of cards is allowed for
    learnt: bool = False  # the player had learnt to play that way

    def beyond(self, bar: float) -> bool:
        """Surely above a bar that is positive, or below one that is not."""
        return self.sign * bar > 0 and (self.figure.low > bar if bar > 0 else self.figure.high < bar)


@dataclass(frozen=True)
class Use:
    """How the table's players treat a kind of card."""

    taken: Estimate | None  # of the choices at which it was on offer
    seldom: bool
    preferred: float  # as `taken`, where a dearer card could be had
    by_chance: float  # what a random player's `taken` would be
    times: float  # by one player in a game
    games: float  # the share of games in which a player takes it
    reach: float  # and in which it is on offer to them


def trial_games(experiment: Experiment) -> int:
    return min(experiment.games, max(_USUAL_GAMES, experiment.games // 5))


def slope(top: np.ndarray, bottom: np.ndarray, learners: np.ndarray, comparisons: int = 1) -> Worth:
    """One sum over another. The interval allows for the luck of the games, and for that of learning."""
    games, whole = len(top), float(bottom.sum())
    value = float(top.sum()) / whole
    variance, step = float(((top - value * bottom) ** 2).sum()) / whole**2, games / np.count_nonzero(bottom)
    reach = float(margin(variance, step, games, ALPHA))
    # The sign is tested as if the slope were nil, since a few telling games fit any slope closely.
    strict = float(margin(float((top**2).sum()) / whole**2, step, games, ALPHA / comparisons))
    tops, bottoms = np.bincount(learners, top), np.bincount(learners, bottom)
    if len(each := tops[bottoms > 0] / bottoms[bottoms > 0]) > 1:
        reach = max(reach, critical(len(each), ALPHA) * float(each.std(ddof=1)) / len(each) ** 0.5)
    sign = int(np.sign(value)) if abs(value) > max(reach, strict) else 0
    return Worth(Estimate(value, value - reach, value + reach).within(-1, 1), sign)


def gain(rows: Rows, over: Rows, comparisons: int = 1) -> Worth:
    """On the deals that both played."""
    games = min(len(rows["won"]), len(over["won"]))
    return slope(
        rows["won"][:games] - over["won"][:games], np.ones(games), rows[LEARNER][:games], comparisons
    )


class Assay:
    """With `learnt`, it is a quick screening: the bots play as they learnt to under those changes."""

    def __init__(
        self,
        experiment: Experiment,
        runner: Runner,
        trail: Trail,
        changes: Changes,
        learnt: Changes | None = None,
    ) -> None:
        screening = learnt is not None
        self.experiment, self.runner, self.trail, self.changes = experiment, runner, trail, changes
        self.setup = experiment.match(changes).setup
        deals = "screening" if screening else "cures" if changes else STAGE
        self.table = on_own_deals(experiment.match(changes if learnt is None else learnt), deals)
        self.sheet, self.kinds = Sheet(self.setup.deck), len({card.name for card in self.setup.deck.cards})
        self.games = (trial_games(experiment) + screening) // (1 + screening)
        self.played: dict[tuple[Rule | None, bool], Rows] = {}
        self._watching = self.games
        if trail.dealt and not (screening and trail.takes):
            self._watching = max(
                min(experiment.games // (1 + screening), _MOST_COUNTS // self.kinds), self.games
            )

    def changed(self, more: Changes, screening: bool = False) -> "Assay":
        changes = {**self.changes, **more}
        return Assay(self.experiment, self.runner, self.trail, changes, self.changes if screening else None)

    @property
    def learns(self) -> bool:
        return self.table.learns and self.experiment.manner != "search"

    def trial(self, rule: Rule | None, learnt: bool) -> Trial:
        if learnt:
            player = adapted(self.table, rule)
            return Trial(self.trail, self.setup, self.table, player, rule, True, self.sheet.prices)
        return Trial(
            self.trail,
            self.setup,
            self.table,
            self.table,
            rule,
            not (rule and self.changes),
            self.sheet.prices,
        )

    def play(self, rules: Iterable[Rule | None], learnt: bool = False) -> list[Rows]:
        """Without a rule it is the control, which learns on for as long."""
        keys = [(rule, learnt and self.learns) for rule in rules]
        new = {key: self.trial(*key) for key in keys if key not in self.played}
        self.played |= play_trials(self.runner, STAGE, new, self.games)
        return [self.played[key] for key in keys]

    def worths(self, rules: Iterable[Rule], learnt: bool = False) -> dict[Rule, Worth]:
        """Of the cards: what a barred player loses, or what one gains who is made to take them."""
        if not (rules := list(rules)):
            return {}
        learnt = learnt and self.learns
        control, found = self.play([None], True)[0] if learnt else self.watched, {}
        for rule, rows in zip(rules, self.play(rules, learnt), strict=True):
            worth = gain(*((rows, control) if rule.copies else (control, rows)), _VIEWS * self.kinds)
            found[rule] = replace(worth, learnt=learnt)
        return found

    def barred(self, *kinds: int) -> Rule:
        return Rule(self.trail, kinds)

    def made(self, *kinds: int) -> Rule:
        """One copy is the least that tries a card. Two of each give a pair its chance to meet."""
        prices = self.sheet.prices
        if kinds[1:] or not prices:
            return Rule(self.trail, kinds, len(kinds))
        dearer = tuple(kind for kind, price in enumerate(prices) if price > prices[kinds[0]])
        return Rule(
            self.trail, kinds, 1, int(_PATIENCE * self.watched["offered"][:, kinds[0]].mean()), dearer
        )

    @cached_property
    def watched(self) -> Rows:
        return play_trials(self.runner, STAGE, {0: self.trial(None, False)}, self._watching)[0]

    @cached_property
    def even(self) -> float:
        """What a player wins."""
        return max(float(self.watched["won"].mean()), _RAREST)

    @cached_property
    def uses(self) -> list[Use]:
        return [self._use(kind) for kind in range(self.kinds)]

    def _use(self, kind: int) -> Use:
        rows = self.watched
        took, offered = rows["took"][:, kind], rows["offered"][:, kind]
        return Use(
            slope(took, offered, rows[LEARNER]).figure.within(0, 1) if offered.any() else None,
            bool(took.sum() < _SELDOM * rows["by-chance"][:, kind].sum()),
            float(rows["preferred"][:, kind].sum() / max(rows["contested"][:, kind].sum(), 1)),
            float(rows["by-chance"][:, kind].sum() / max(offered.sum(), 1)),
            float(took.mean()),
            float((took > 0).mean()),
            max(float((offered > 0).mean()), _RAREST),
        )

    def surplus(self, column: str) -> np.ndarray:
        """Over what is usual for that seat and role, which could otherwise lend their cards a worth."""
        found, places = self.watched[column].copy(), self.watched["place"]
        for place in np.unique(places):
            found[places == place] -= found[places == place].mean(axis=0)
        return found

    @cached_property
    def dealt(self) -> dict[int, Worth]:
        """The shuffle is a randomised experiment, so the slope of wins on the copies dealt is causal."""
        rows, won, surplus = self.watched, self.surplus("won"), self.surplus("dealt")
        return {
            kind: slope(each * won, each**2, rows[LEARNER], _VIEWS * self.kinds)
            for kind, each in enumerate(surplus.T)
            if np.ptp(each) > 0.5
        }
