"""The weights that a search may try, measured in steps that each change play by about as much."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from analyses.evaluation.positions import Positions, positions_of
from analyses.experiment import DEFAULT_BOT, Experiment
from simulator.errors import BadInput
from simulator.runs.runner import Runner
from strategies.bot import Bot
from strategies.kits import kit_of
from strategies.match import Match

FARTHEST = 8.0  # steps from 0. A weight beyond it is an absolute, such as never to pass, and no taste

_STEP = 0.25  # of the usual gap between a decision's best move and its worst


@dataclass(frozen=True)
class Space:
    """A point has a coordinate for each feature that these rules bring into play."""

    origin: Bot  # every bot of the space has its vocabulary and limits, and its other weights
    steps: dict[str, float]
    positions: Positions

    def point_of(self, bot: Bot) -> np.ndarray:
        point = [bot.weights.get(name, 0.0) / step for name, step in self.steps.items()]
        return np.clip(point, -FARTHEST, FARTHEST)

    def weights_at(self, point: np.ndarray) -> dict[str, float]:
        scale = self.scale_at(point)
        return {name: float(f"{weight * scale:.3g}") for name, weight in self._unscaled(point).items()}

    def scale_at(self, point: np.ndarray) -> float:
        """To the origin's size, or they would drown its whims, and its weights for rules not in play."""
        own = self.positions.score_range(self._unscaled(point))
        return self._usual_range / own if self._usual_range and own else 1

    def _unscaled(self, point: np.ndarray) -> dict[str, float]:
        return {name: float(at * step) for (name, step), at in zip(self.steps.items(), point, strict=True)}

    @cached_property
    def _usual_range(self) -> float:
        return self.positions.score_range(self.origin.weights)

    @property
    def absolutes(self) -> dict[str, float]:
        """The origin's weights that are beyond FARTHEST."""
        weights = self.origin.weights
        return {
            name: weights[name] for name, step in self.steps.items() if abs(weights[name]) > FARTHEST * step
        }

    def bot_with(self, weights: dict[str, float], name: str = "candidate") -> Bot:
        return replace(self.origin, name=name, weights={**self.origin.weights, **weights}, source=None)

    def saved_bots(
        self, runner: Runner, stage: str, points: Sequence[np.ndarray]
    ) -> tuple[np.ndarray, list[Bot]]:
        """The points and their bots as the run's folder has them: another machine may round otherwise."""
        saved = runner.choices.recall(
            stage, lambda: [[point.tolist(), self.weights_at(point[: len(self.steps)])] for point in points]
        )
        return np.array([point for point, _ in saved]), [self.bot_with(weights) for _, weights in saved]

    def tastes_only(self, manners: Mapping[str, float]) -> "Space":
        """Its bots keep the origin's absolutes, and have these `manners`."""
        steps = {name: step for name, step in self.steps.items() if name not in {**self.absolutes, **manners}}
        return replace(self, origin=self.bot_with(dict(manners)), steps=steps)


def space_around(table: Match, origin: Bot) -> Space:
    return space_of(positions_of(table, origin), origin)


def space_of(positions: Positions, origin: Bot) -> Space:
    if not (ranges := positions.ranges()):
        raise BadInput(
            "In these games, no feature ever told one legal move from another, "
            "so weights would change nothing. Give the moves features that differ."
        )
    unit = _STEP * positions.score_range(origin.weights) or 1
    return Space(origin, {name: float(f"{unit / gap:.2g}") for name, gap in ranges.items()}, positions)


def weighing_like(experiment: Experiment, bot: Bot) -> Bot:
    """The bot itself if it has weights, else `casual` if that has, else one that likes all moves alike."""
    for each in (bot, experiment.seat(DEFAULT_BOT).bot):
        if each.method == "weights":
            return replace(each, playouts=0).with_limit("vocabulary", bot.limits.get("vocabulary"))
    return Bot("indifferent", "", "weights", dict.fromkeys(kit_of(experiment.game_name).features, 0.0))
