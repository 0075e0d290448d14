"""Numbers and lists as a reader meets them. A `unit` is a Metric's: "share", "edge" or a plural noun."""

import math
import re
from collections.abc import Iterable, Mapping

from analyses.statistics.estimate import Estimate
from reports.text import Cell
from simulator.metrics import Metric
from simulator.sheets.text import counted as counted
from simulator.sheets.text import listed as listed

MISSING = "–"
RATES = ("share", "edge")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def scale(unit: str) -> int:
    """Rates are shown out of 100."""
    return 100 if unit in RATES else 1


def unit_of_change(unit: str) -> str:
    return "edge" if unit == "share" else unit


def _decimals(size: float) -> int:
    return 0 if size >= 100 else 1 if size >= 1 or size == 0 else 2


def number(value: float, decimals: int | None = None, signed: bool = False) -> str:
    """1,234 or 20.4 or −0.25. A value that is not zero is never written as 0."""
    if not math.isfinite(value):
        return MISSING
    size = abs(value)
    if size < 1e-9:
        return "0"
    if decimals is None:
        decimals = 0 if float(value).is_integer() else _decimals(size)
    while round(size, decimals) == 0:
        decimals += 1
    return ("−" if value < 0 else "+" if signed else "") + f"{size:,.{decimals}f}"


def figure(value: float, unit: str, signed: bool = False, decimals: int | None = None) -> str:
    """Short, for tables and charts, where the unit stands nearby: 35.2% or 20.4."""
    if not math.isfinite(value):
        return MISSING
    if unit == "share" and 0.9995 <= value < 1:
        return ">99.9%"
    if unit in RATES:
        decimals = 0 if abs(value) == 1 else 1
    return number(value * scale(unit), decimals, signed) + ("%" if unit == "share" else "")


def amount(value: float, unit: str, signed: bool = False) -> str:
    """With its unit, for sentences: 35.2%, 3.1 points or 20.4 turns."""
    return _with_unit(figure(value, unit, signed), unit)


def _with_unit(text: str, unit: str) -> str:
    if unit in ("share", "") or text == MISSING:
        return text
    noun = "points" if unit == "edge" else unit
    return f"{text} {re.sub('(?<=ss)es$|s$', '', noun) if text.lstrip('+−') == '1' else noun}"


def _figures(interval: Estimate, unit: str, signed: bool) -> list[str]:
    """The value and its two ends, to the same decimals."""
    parts = (interval.value, interval.low, interval.high)
    known = [part for part in parts if math.isfinite(part)]
    decimals = 0 if all(float(part).is_integer() for part in known) else _decimals(max(map(abs, known)))
    return [figure(part, unit, signed, decimals) for part in parts]


def span(interval: Estimate, unit: str, signed: bool = False) -> str:
    """20.3 to 20.5"""
    _, low, high = _figures(interval, unit, signed)
    return "too few games for a range" if MISSING in (low, high) else f"{low} to {high}"


def with_span(interval: Estimate, unit: str, signed: bool = False) -> str:
    """20.4 turns (20.3 to 20.5)"""
    short = cell(interval, unit, signed)
    return str(Cell(_with_unit(short.text, unit), short.note))


def cell(interval: Estimate | None, unit: str, signed: bool = False, strong: bool = False) -> Cell:
    """A figure over its interval, which is left out where it would only repeat the figure."""
    if interval is None:
        return Cell(MISSING)
    text, low, high = _figures(interval, unit, signed)
    telling = text != MISSING and not text == low == high
    return Cell(text, span(interval, unit, signed) if telling else "", strong)


def extremes(figures: Mapping[str, Estimate]) -> list[str]:
    """The names of the least and the most."""
    return [pick(figures, key=lambda name: figures[name].value) for pick in (min, max) if figures]


def unit_name(unit: str) -> str:
    """For an axis or a column's heading."""
    return {"share": "%", "edge": "percentage points"}.get(unit, unit)


def in_100(share: float) -> str:
    """The start of "35 of every 100 games". Only all and none are written as 100 and 0."""
    count = round(share * 100)
    if count == 0 and share > 0:
        return "fewer than 1"
    return "more than 99" if count == 100 and share < 1 else str(count)


def minutes(turns: float, seconds_per_turn: float) -> str:
    """about 7 minutes. Whoever prints this says beside it how long a turn was taken to be."""
    whole = round(turns * seconds_per_turn / 60)
    return f"about {counted(whole, 'minute')}" if whole else "under a minute"


def in_runs(values: Iterable[object], joiner: str = "and", most: int | None = None) -> str:
    """5 to 9, 12 and all: whole numbers in order and gathered into runs, then anything else."""
    texts = list(dict.fromkeys(map(str, values)))
    runs: list[list[int]] = []
    for whole in sorted(int(text) for text in texts if text.isdecimal()):
        if runs and whole == runs[-1][-1] + 1:
            runs[-1].append(whole)
        else:
            runs.append([whole])
    parts = [text for run in runs for text in ([f"{run[0]} to {run[-1]}"] if run[2:] else map(str, run))]
    return listed([*parts, *(text for text in texts if not text.isdecimal())], joiner, most)


def player_counts(counts: Iterable[object], joiner: str = "and") -> str:
    """1 player, or 2 to 4 and 6 players"""
    text = in_runs(counts, joiner)
    return "1 player" if text == "1" else f"{text} players"


def ordinal(place: int) -> str:
    """A place in the turn order, from 1."""
    return ORDINALS[place - 1]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapital(text: str) -> str:
    """A label, for the middle of a sentence. "VP total" and "McCoy wins" keep their capitals."""
    return text if re.match(r"\S+[A-Z]", text) else text[:1].lower() + text[1:]


def noun(metric: Metric) -> str:
    """Its label for the middle of a sentence, with the capitals that a designer gave it."""
    return metric.label if metric.name[:1].isupper() or metric.family else uncapital(metric.label)
