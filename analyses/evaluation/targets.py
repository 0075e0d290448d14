"""Where a designer wants a metric to lie, and whether a figure lies there."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from analyses.evaluation.measure import Measured
from analyses.evaluation.roles import even_band, judged_role_metrics
from analyses.experiment import Experiment
from analyses.statistics.estimate import ALPHA, Estimate, columns
from simulator.errors import BadInput, unknown
from simulator.games.game import Setup
from simulator.metrics import SEATS, Metric
from simulator.role_metrics import ROLE_SPREAD

MET, MISSED, UNSURE = "met", "not met", "cannot tell"
EVEN, EVEN_ROLES, MINUTES = "even", "even-roles", "minutes"

_RATES = ("share", "edge")
_NUMBER = r"(-?(?:\d+(?:\.\d+)?|\.\d+))\s*(%|points?|pts?)?"
_TARGET = re.compile(r"(.+?)(?:\s*(<=|>=|<|>|=)\s*|\s+(under|below|over|above|between)\s+)(.*)")
_RANGE = re.compile(rf"(?:{_NUMBER})?\s*(?:\.\.|\band\b|\bto\b|(?<=[\d%])-)\s*(?:{_NUMBER})?")
_WORDS = {"under": "<", "below": "<", "over": ">", "above": ">", "between": "="}
_FORMS = "Write turns=20..30, 'order-spread<5%' or 'turns>20', with quotes round any < or >."


class UnknownMetric(BadInput):
    """A target names a metric that this set-up lacks."""


@dataclass(frozen=True)
class Target:
    text: str  # as it would be typed
    metric: Metric
    low: float = -math.inf
    high: float = math.inf
    strict: bool = False  # a figure on the bound is outside

    @property
    def scale(self) -> float:
        """A miss that players would notice, so that misses of different metrics can be added up."""
        size = max(abs(end) for end in (self.low, self.high) if math.isfinite(end))
        return min(max(size, 0.01), 0.05) if self.metric.unit in _RATES else 0.05 * (size or 1)

    def miss(self, value: float) -> float:
        """How far outside it lies, in noticeable misses. Negative inside."""
        return max(self.low - value, value - self.high) / self.scale

    def holds(self, value: float) -> bool:
        return self.low < value < self.high if self.strict else self.low <= value <= self.high

    def judge(self, figure: Estimate | None, corrected: Estimate | None = None) -> str:
        """Met if the whole interval is inside. A miss, which any target could raise, needs `corrected`."""
        if figure is None:
            return UNSURE
        if self.holds(figure.low) and self.holds(figure.high):
            return MET
        wide = corrected or figure
        nearest = min(max(wide.low, self.low), wide.high)
        apart = wide.high <= self.low or wide.low >= self.high
        return MISSED if apart and not self.holds(nearest) else UNSURE

    def as_json(self) -> dict[str, Any]:
        ends = {"at-least": self.low, "at-most": self.high}
        return {"target": self.text, "metric": self.metric.name} | {
            name: end if math.isfinite(end) else None for name, end in ends.items()
        }


def overall(statuses: Sequence[str]) -> str:
    return next(status for status in (MISSED, UNSURE, MET) if status in statuses)


@dataclass(frozen=True)
class TargetResult:
    target: Target
    figure: Estimate | None
    status: str  # MET, MISSED or UNSURE

    def as_json(self) -> dict[str, Any]:
        return {**self.target.as_json(), "status": self.status, **columns(self.figure)}


def judge_targets(targets: Sequence[Target], measured: Measured, arm: str) -> list[TargetResult]:
    def result(target: Target) -> TargetResult:
        figure, corrected = (
            measured.estimate(arm, target.metric.name, alpha) for alpha in (ALPHA, ALPHA / len(targets))
        )
        return TargetResult(target, figure, target.judge(figure, corrected))

    return list(map(result, targets))


def targets_of(experiment: Experiment, setup: Setup) -> list[Target]:
    """The designer's own, less any about a seat or a role that this set-up lacks."""
    targets = []
    for text in split_targets(setup.game.targets):
        with suppress(UnknownMetric):
            targets += parse_targets([text], setup, experiment.seconds_per_turn)
    return targets


def check_own_targets(experiment: Experiment) -> None:
    """They are held to the game as its file has it, whatever is set."""
    for version in (experiment, experiment.version(experiment.tweaks)):
        if version.game.targets:
            plain = replace(version, settings={}, roles=None).match(bots=["random"]).setup
            try:
                refuse_clashes(parse_targets(version.game.targets, plain, experiment.seconds_per_turn))
            except BadInput as error:
                raise BadInput(f"In the targets of {version.game_name}: {error}") from None


def split_targets(given: Iterable[str]) -> list[str]:
    parts = (part.strip() for text in given for part in re.split(r",\s*(?=[a-z])", text.lower()))
    return list(dict.fromkeys(parts))


def parse_targets(given: Iterable[str], setup: Setup, seconds_per_turn: float) -> list[Target]:
    metrics = setup.metrics()
    texts = (each for text in split_targets(given) for each in _spelt_out(text, setup, metrics))
    return [_read(text, metrics, seconds_per_turn) for text in texts]


def _spelt_out(text: str, setup: Setup, metrics: Mapping[str, Metric]) -> list[str]:
    """An even game is a target for each seat, or for each role."""
    if text == EVEN:
        names = [name for name, metric in metrics.items() if metric.family == SEATS]
    elif text == EVEN_ROLES:
        setup.game.need("roles", f"The target {EVEN_ROLES}")
        if not setup.traits.rivals:
            return [f"{ROLE_SPREAD}<10%"]
        names = judged_role_metrics(metrics)
    else:
        return [text]
    low, high = (round(100 * end, 1) for end in even_band(1 / setup.players))
    return [f"{name}={low:g}..{high:g}%" for name in names]


def _read(text: str, metrics: Mapping[str, Metric], seconds: float) -> Target:
    found = _TARGET.fullmatch(text)
    name = found[1] if found else text
    known = {each.lower(): each for each in metrics}  # a house rule's name may have capitals
    if name not in known and name != MINUTES and (found or " " not in name):
        raise UnknownMetric(unknown("target", name, [EVEN, EVEN_ROLES, MINUTES, *metrics]))
    if not found:
        raise BadInput(f"The target '{text}' does not say where a metric should lie. {_FORMS}")
    metric, sign = metrics[known.get(name, "turns")], found[2] or _WORDS[found[3]]
    low, high = _bounds(text, sign, found[4], metric.unit in _RATES)
    if low > high:
        raise BadInput(f"The target '{text}' runs backwards. Put the smaller number first.")
    strict = sign in ("<", ">")
    if metric.unit == "share" and (high < 0 or low > 1 or (strict and (high == 0 or low == 1))):
        raise BadInput(f"No game can meet the target '{text}', since {name} lies between 0 and 100%.")
    turns_each = 60 / seconds if name == MINUTES else 1
    return Target(text, metric, low * turns_each, high * turns_each, strict)


def _bounds(text: str, sign: str, rest: str, is_rate: bool) -> tuple[float, float]:
    def number(digits: str, mark: str | None) -> float:
        if mark == "%" and not is_rate:
            raise BadInput(f"The target '{text}' is not about a rate. Leave out the %.")
        if is_rate and not mark and abs(float(digits)) >= 1:
            raise BadInput(f"The target '{text}' is about a rate. Write {digits}% if that is what you mean.")
        return float(f"{digits}e-2") if mark and is_rate else float(digits)

    if single := re.fullmatch(_NUMBER, rest):
        value = number(single[1], single[2])
        if sign != "=":
            return (-math.inf, value) if "<" in sign else (value, math.inf)
        reach = max(abs(value) / 10, 0.01) if is_rate else abs(value) / 20
        return round(value - reach, 9), round(value + reach, 9)
    ends = _RANGE.fullmatch(rest)
    if sign != "=" or not ends or not (ends[1] or ends[3]):
        raise BadInput(f"Cannot read the numbers in the target '{text}'. {_FORMS}")
    mark = ends[2] or ends[4]
    if is_rate and not mark and ends[1] and 0 < float(ends[1]) < float(ends[3] or 0) == 1:
        return float(ends[1]), 1.0  # anywhere else, a bare 1 may mean 1%
    return number(ends[1], mark) if ends[1] else -math.inf, number(ends[3], mark) if ends[3] else math.inf


def refuse_clashes(targets: Sequence[Target]) -> None:
    for one in targets:
        for other in targets:
            if one.metric.name == other.metric.name and one.high < other.low:
                raise BadInput(f"No game can meet both '{one.text}' and '{other.text}'. Keep one of them.")
