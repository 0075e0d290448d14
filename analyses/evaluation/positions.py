"""Decisions from a bot's games, and what they show of its weights."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analyses.evaluation.lineups import on_own_deals
from strategies.bot import WHIM, Bot
from strategies.kits import kit_of
from strategies.match import Match

_DECISIONS = 1500
_MOST_GAMES = 500
_TOLD = 3
_NEAR_TIE = 0.03  # of the usual gap between the best move and the worst
_NOTABLE = 0.03  # of the decisions in which a feature is at stake


@dataclass(frozen=True)
class Difference:
    """How one bot's choices differ from another's, in the same positions."""

    feature: str
    habit: str  # it follows "players who" or "it tends to"
    more: float  # of the decisions in which moves differ in the feature, those where its choice has more
    less: float
    of_move: bool = False  # then `feature` is a move, made `more` times a game by it and `less` by the other


@dataclass(frozen=True)
class Positions:
    game_name: str
    decisions: Sequence[np.ndarray]  # each has a row for each move, and a column for each feature

    @property
    def features(self) -> list[str]:
        return list(kit_of(self.game_name).features)

    def vector(self, weights: Mapping[str, float]) -> np.ndarray:
        return np.array([weights.get(name, 0.0) * (name != WHIM) for name in self.features])

    def ranges(self) -> dict[str, float]:
        """For each feature that ever decides anything, how far apart one decision's moves usually are."""
        spreads = self._spreads()
        return {
            name: float(np.median(spread[spread > 0]))
            for name, spread in zip(self.features, spreads.T, strict=True)
            if np.count_nonzero(spread) > 1 and name != WHIM
        }

    def score_range(self, weights: Mapping[str, float]) -> float:
        """How far apart these weights usually put the best move and the worst."""
        moves, starts = self._stacked
        scores = np.einsum("mf,f->m", moves, self.vector(weights))
        spreads = np.maximum.reduceat(scores, starts) - np.minimum.reduceat(scores, starts)
        return float(np.median(spreads[spreads > 0])) if spreads.any() else 0.0

    def choices(self, bot: Bot) -> np.ndarray:
        """The features of the move that it likes best in each decision, or the mean of those that tie."""
        vector = self.vector(bot.weights)
        return np.array(
            [moves[(scores := moves @ vector) == scores.max()].mean(axis=0) for moves in self.decisions]
        )

    def differences(self, bot: Bot, usual: Bot) -> list[Difference]:
        """The plainest first. Weights alone would mislead, since features rise and fall together."""
        gaps, at_stake = self.choices(bot) - self.choices(usual), np.count_nonzero(self._spreads(), axis=0)
        # A choice between moves that both find about as good is no habit.
        costs = [
            np.abs(gaps @ self.vector(each.weights)) - _NEAR_TIE * self.score_range(each.weights)
            for each in (bot, usual)
        ]
        gaps = gaps[np.maximum(*costs) > 0]
        habits, found = kit_of(self.game_name).habits, []
        for name, gap, count in zip(self.features, gaps.T, at_stake, strict=True):
            more, less = int(np.sum(gap > 1e-6)), int(np.sum(gap < -1e-6))
            if abs(more - less) > max(_NOTABLE * count, 3 * (more + less) ** 0.5):
                ways = habits.get(name) or [f"choose moves with {way} “{name}”" for way in ("more", "less")]
                found.append(Difference(name, ways[more < less], float(more / count), float(less / count)))
        found.sort(key=lambda each: -abs(each.more - each.less))
        return [
            each for at, each in enumerate(found) if all(each.habit != other.habit for other in found[:at])
        ]

    @cached_property
    def _stacked(self) -> tuple[np.ndarray, np.ndarray]:
        return np.concatenate(self.decisions), np.cumsum([0, *map(len, self.decisions[:-1])])

    def _spreads(self) -> np.ndarray:
        spreads = np.reshape([np.ptp(moves, axis=0) for moves in self.decisions], (-1, len(self.features)))
        return spreads * (spreads > 1e-6)


def tendencies(habits: Sequence[Difference]) -> str:
    """What follows "it tends to"."""
    *first, last = [each.habit for each in habits[:_TOLD]]
    return f"{', to '.join(first)}, and to {last}" if first else last


def positions_of(table: Match, bot: Bot) -> Positions:
    """From games with that bot in every seat."""
    setup, dealing = table.setup, on_own_deals(table, "positions").dealing
    engine, kit = setup.game.engine(setup), kit_of(setup.game_name)
    assert kit.appraiser, "the study needs features"
    seats, appraise = kit.seat(engine, [bot] * setup.players), kit.appraiser(engine, bot)
    found: list[np.ndarray] = []
    for number in range(_MOST_GAMES):
        play = engine.deal(dealing, number)
        while not play.over and len(found) < _DECISIONS:
            if len(play.moves()) > 1 and not (seen := appraise(play)).winning.any():
                found.append(seen.features)
            seats.step(play)
        if len(found) == _DECISIONS:
            break
    return Positions(table.setup.game_name, found)
