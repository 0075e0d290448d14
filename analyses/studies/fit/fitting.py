"""The weights, attention and limits that make the recorded moves likeliest."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from scipy.optimize import minimize, minimize_scalar

from analyses.evaluation.weights import space_of
from analyses.studies.fit.decisions import Decisions
from analyses.studies.fit.likelihood import Likelihood, Perception
from strategies.bot import WHIM, Bot
from strategies.kits import kit_of

_ATTENTIONS = (1, 2, 3, 4, 6, 9, 16, 0)
_OVERLOOKS = (0.0, 0.03, 0.06, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_EVIDENCE = 3.0  # the gain in log likelihood that a limit must bring: odds of 20 to 1
FEWEST_DECISIONS = 200  # with fewer, a limit is most likely chance, and must bring that much more
_WEIGHT_DOUBT = 2.0  # steps. Where the games say little, the weights stay this near the usual ones
_SHARPNESS_DOUBT, _SHARPNESSES = 1.5, (-4.0, 5.0)  # in logs
_WHIM_A_LOGIT = math.pi * 2**0.5  # a uniform whim of this width has the spread of a logit's noise


@dataclass(frozen=True)
class Fit:
    point: np.ndarray  # of the space
    sharpness: float  # the log of what a step is worth in the logit: high for a player who never wavers
    sight: Perception
    score: float = -math.inf  # log likelihood, less the doubts

    @property
    def logits(self) -> np.ndarray:
        return self.point * math.exp(self.sharpness)


class Fitter:
    """In its methods, `counted` says how many times each decision counts."""

    def __init__(self, decisions: Decisions, origin: Bot) -> None:
        self.decisions, self.space = decisions, space_of(decisions.positions, origin)
        kit, features = kit_of(decisions.positions.game_name), decisions.positions.features
        self._limits = {limit.name: limit for limit in kit.limits}
        columns = [features.index(name) for name in self.space.steps]
        self._gaps = decisions.gaps[:, columns] * np.array(list(self.space.steps.values()), np.float32)
        self._home = self.space.point_of(origin)
        self._latest: tuple[Perception, Likelihood] | None = None

    def likelihood(self, sight: Perception) -> Likelihood:
        if self._latest is None or self._latest[0] != sight:
            self._latest = sight, Likelihood(self.decisions, self._gaps, sight)
        return self._latest[1]

    def best(self, counted: np.ndarray, start: Fit | None = None) -> Fit:
        sight = self._sight(start.sight if start else Perception(4), limits=self._tightest_limits(counted))
        fit = self.weights(replace(start, sight=sight) if start else Fit(self._home, 0.0, sight), counted)
        fit = self._climb(fit, counted)
        freer = self._without_idle_limits(fit, counted)
        return freer if freer.sight.overlooks == fit.sight.overlooks else self._climb(freer, counted)

    def weights(self, start: Fit, counted: np.ndarray) -> Fit:
        """The best for its sight."""
        likelihood = self.likelihood(start.sight)

        def loss(unknowns: np.ndarray) -> tuple[float, np.ndarray]:
            point, sharpness, scale = unknowns[:-1], unknowns[-1], math.exp(unknowns[-1])
            log, slope = likelihood.log_and_slope(point * scale, counted)
            doubts = np.append((point - self._home) / _WEIGHT_DOUBT, (sharpness - 1) / _SHARPNESS_DOUBT)
            pulls = doubts / np.append(np.full(len(point), _WEIGHT_DOUBT), _SHARPNESS_DOUBT)
            return doubts @ doubts / 2 - log, pulls - scale * np.append(slope, slope @ point)

        bounds = [(None, None)] * len(self._home) + [_SHARPNESSES]
        options = {"maxiter": 80, "ftol": 2e-6, "maxcor": 30}
        unknowns = np.append(start.point, start.sharpness)
        found = minimize(loss, unknowns, jac=True, method="L-BFGS-B", bounds=bounds, options=options)
        return Fit(found.x[:-1], float(found.x[-1]), start.sight, -float(found.fun))

    def as_bot(self, bot: Bot, sight: Perception, counted: np.ndarray) -> Fit:
        """That bot's tastes, with this sight, and as sharp as suits the games best."""
        fit = Fit(self.space.point_of(bot), 0.0, sight)
        found = minimize_scalar(
            lambda sharpness: -self._log(replace(fit, sharpness=sharpness), counted),
            bounds=_SHARPNESSES,
            options={"xatol": 0.1},
        )
        return replace(fit, sharpness=float(found.x), score=-float(found.fun))

    def chances(self, fit: Fit) -> np.ndarray:
        return self.likelihood(fit.sight).chances(fit.logits)

    def bot(self, fit: Fit) -> Bot:
        space, everything = self.space, np.ones(len(self.decisions.game))
        weights = space.weights_at(fit.point)
        for name, weight in space.absolutes.items():
            point = np.where([each == name for each in space.steps], weight / space.steps[name], fit.point)
            if self._log(replace(fit, point=point), everything) > self._log(fit, everything) - _EVIDENCE:
                weights[name] = weight
        if WHIM in space.origin.weights:
            weights[WHIM] = round(_WHIM_A_LOGIT * space.scale_at(fit.point) / math.exp(fit.sharpness), 2)
        bot = replace(
            space.bot_with(weights, "fitted"), attention=fit.sight.attention, limits=fit.sight.limits
        )
        return bot.with_limit("overlooks", fit.sight.overlooks)

    def _log(self, fit: Fit, counted: np.ndarray) -> float:
        return float(counted @ np.log(self.chances(fit)))

    def _tightest_limits(self, counted: np.ndarray) -> dict[str, int]:
        """The lowest under which the bot can make every move that was shown, forced or not."""
        decisions, limits = self.decisions, {}
        for name in sorted(decisions.shown.keys() & self._limits):
            own, least = decisions.own_needs[name][counted > 0], decisions.least_needs[name][counted > 0]
            limit = decisions.shown[name] if self._limits[name].firm else 2
            while np.any((own > limit) & (least <= limit)):
                limit += 1
            limits[name] = limit
        return limits

    def _sight(self, like: Perception, limits: Mapping[str, int]) -> Perception:
        """With these limits. A move that was missed within them must be one that the bot can overlook."""
        missed = self.decisions.overrules.copy()
        for name, limit in limits.items():
            missed &= self.decisions.needs[name] <= limit
        least = _OVERLOOKS[1] if missed.any() and "overlooks" in self._limits else 0.0
        return replace(like, limits=limits, overlooks=max(like.overlooks, least))

    def _without_idle_limits(self, fit: Fit, counted: np.ndarray) -> Fit:
        """A limit stays only if the players kept to it when their tastes would have had them break it."""
        for name in fit.sight.limits:
            others = {other: limit for other, limit in fit.sight.limits.items() if other != name}
            freer = self.weights(replace(fit, sight=self._sight(fit.sight, limits=others)), counted)
            if freer.score > fit.score - _EVIDENCE * max(1, FEWEST_DECISIONS / counted.sum()):
                fit = freer
        return fit

    def _climb(self, fit: Fit, counted: np.ndarray) -> Fit:
        """Through attention and overlooking, a notch at a time. Only a missed move shows the second."""
        may_miss = "overlooks" in self._limits and bool(self.decisions.missed.any())
        overlooks = _OVERLOOKS if may_miss else (0.0,)
        here = _ATTENTIONS.index(fit.sight.attention), _OVERLOOKS.index(fit.sight.overlooks) * may_miss
        fits = {here: fit}
        while True:
            for up, across in product((0, -1, 1), repeat=2):
                there = here[0] + up, here[1] + across
                within = 0 <= there[0] < len(_ATTENTIONS) and 0 <= there[1] < len(overlooks)
                if within and there not in fits and not (up and across):
                    sight = replace(fit.sight, attention=_ATTENTIONS[there[0]], overlooks=overlooks[there[1]])
                    if sight == self._sight(sight, sight.limits):
                        fits[there] = self.weights(replace(fits[here], sight=sight), counted)
            # Of two that fit alike, the one with more attention: it claims no limit that was not seen.
            best = max(fits, key=lambda place: fits[place].score + 0.1 * place[0])
            if best == here:
                return fits[here]
            here = best
