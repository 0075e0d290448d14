"""Where a designer wants a metric to lie, and whether a figure lies there."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from analyses.experiment import Experiment
from analyses.statistics.estimate import Estimate
from analyses.studies.tune.tables import MAIN_TABLE, TableKey
from simulator.errors import BadInput, unknown
from simulator.metrics import UNFINISHED, Metric
from strategies.match import Match

MET, MISSED, UNSURE = "met", "not met", "cannot tell"
EVEN, MINUTES, FAIR_ORDER = "even", "minutes", "order-spread<5%"
GUARD_ALLOWANCE = 0.05
LONGEST = 1.5  # times its length: beyond that, a cure for the turn order has made another game

_RATES = ("share", "edge")
_NUMBER = r"(-?(?:\d+(?:\.\d+)?|\.\d+))\s*(%|points?|pts?)?"
_TARGET = re.compile(r"(.+?)(?:\s*(<=|>=|<|>|=)\s*|\s+(under|below|over|above|between)\s+)(.*)")
_RANGE = re.compile(rf"(?:{_NUMBER})?\s*(?:\.\.|\band\b|\bto\b|(?<=[\d%])-)\s*(?:{_NUMBER})?")
_WORDS = {"under": "<", "below": "<", "over": ">", "above": ">", "between": "="}
_FORMS = "Write turns=20..30, 'order-spread<5%' or 'turns>20', with quotes round any < or >."


@dataclass(frozen=True)
class Target:
    text: str  # as it would be typed
    metric: Metric
    low: float = -math.inf
    high: float = math.inf
    strict: bool = False  # a figure on the bound is outside
    origin: Literal["asked", "default", "guard"] = "asked"  # a guard keeps a cure from spoiling the game
    table: TableKey = MAIN_TABLE
    players: int = 0  # how many sit there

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


def overall(statuses: Sequence[str]) -> str:
    return next(status for status in (MISSED, UNSURE, MET) if status in statuses)


def players_differ(match: Match) -> bool:
    return len(set(player_kinds(match))) > 1


def player_kinds(match: Match) -> list[tuple[str, str]]:
    """For each seat, a key that two seats share if the same kind of player sits in both."""
    known = [words.digest for words in match.setup.vocabularies] or [""] * len(match.bots)
    return [(bot.name, words) for bot, words in zip(match.bots, known, strict=True)]


def read_targets(experiment: Experiment, baseline: Match) -> list[Target]:
    """With none given: an even game if the players differ, and else a fair turn order."""
    metrics, default = baseline.setup.metrics(), EVEN if players_differ(baseline) else FAIR_ORDER
    given = experiment.asked.get("target", ())
    typed = [part.strip() for text in given for part in re.split(r",\s*(?=[a-z])", text.lower())]
    if not typed and baseline.setup.players == 1:
        raise BadInput("One player has no turn order to make fair. Give a --target, such as turns=20..30.")
    origin: Literal["asked", "default"] = "asked" if typed else "default"
    targets = [
        Target(text, metrics[name], low, high, strict, origin)
        for given in dict.fromkeys(typed or [default])
        for text in (_even(baseline.setup.players) if given == EVEN else [given])
        for name, low, high, strict in [_read(text, metrics, experiment.seconds_per_turn)]
    ]
    _refuse_clashes(targets)
    return targets


def guards(
    targets: Sequence[Target], metrics: Mapping[str, Metric], now: Mapping[str, Estimate], keep_length: bool
) -> list[Target]:
    """Unless a target says otherwise, games at their table must finish about as often as they do `now`."""
    named, table, players = {target.metric.name for target in targets}, targets[0].table, targets[0].players
    if "win-rate" in named:  # as in a co-operative game, where the rest are the games that nobody wins
        named.add("stalemate-rate")
    percents = {name: round(100 * (now[name].high + GUARD_ALLOWANCE)) for name in UNFINISHED if name in now}
    limits = {name: (f"{limit}%", limit / 100) for name, limit in percents.items() if limit < 100}
    if keep_length and "turns" in now:
        turns = math.ceil(LONGEST * now["turns"].value)
        limits["turns"] = str(turns), turns
    return [
        Target(f"{name}<{text}", metrics[name], -math.inf, high, True, "guard", table, players)
        for name, (text, high) in limits.items()
        if name not in named
    ]


def _even(players: int) -> list[str]:
    """Within a tenth of an even share, or 2.5 points if that is more."""
    share = 100 / players
    reach = max(share / 10, 2.5)
    band = f"{round(share - reach, 1):g}..{round(share + reach, 1):g}%"
    return [f"win-rate-seat-{seat}={band}" for seat in range(1, players + 1)]


def _read(text: str, metrics: Mapping[str, Metric], seconds: float) -> tuple[str, float, float, bool]:
    """The metric's name, the two bounds and whether they are strict."""
    found = _TARGET.fullmatch(text)
    name = found[1] if found else text
    known = {each.lower(): each for each in metrics}  # a house rule's name may have capitals
    if name not in known and name != MINUTES and " " not in name:
        raise unknown("target", name, [EVEN, MINUTES, *metrics])
    if not found or (name not in known and name != MINUTES):
        raise BadInput(f"The target '{text}' does not say where a metric should lie. {_FORMS}")
    metric, sign = metrics[known.get(name, "turns")], found[2] or _WORDS[found[3]]
    low, high = _bounds(text, sign, found[4], metric.unit in _RATES)
    if low > high:
        raise BadInput(f"The target '{text}' runs backwards. Put the smaller number first.")
    strict = sign in ("<", ">")
    if metric.unit == "share" and (high < 0 or low > 1 or (strict and (high == 0 or low == 1))):
        raise BadInput(f"No game can meet the target '{text}', since {name} lies between 0 and 100%.")
    turns_each = 60 / seconds if name == MINUTES else 1
    return metric.name, low * turns_each, high * turns_each, strict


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


def _refuse_clashes(targets: Sequence[Target]) -> None:
    for one in targets:
        for other in targets:
            if one.metric.name == other.metric.name and one.high < other.low:
                raise BadInput(f"No game can meet both '{one.text}' and '{other.text}'. Keep one of them.")
