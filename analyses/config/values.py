"""Single values, whether they were typed on a command line, written in TOML or passed from Python."""

import math
import os
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

from analyses.keys import MOST_GAMES, Key
from simulator.errors import BadInput, unknown
from simulator.options import Switch, show

_COUNT = re.compile(
    r"([0-9]{1,3}(?:[, ][0-9]{3})+|[0-9]+(?:_[0-9]+)*(?:\.[0-9]+)?(?:e\+?[0-9]{1,2})?)([km]?)"
)
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}


def plain(key: Key, value: Any) -> Any:
    """One value of a key that its declaration is enough to read."""
    if key.kind == "switch":
        return switch(key.name, value)
    if key.kind == "whole":
        return whole(key.name, value, key.low, key.high)
    if key.kind == "number":
        return positive(key.name, value, key.high or math.inf)
    if key.kind == "choice":
        return choice(key.name, key.choices, value)
    return printable(text(key.name, value))


def text(name: str, value: Any) -> str:
    """One value as it would be typed."""
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if getattr(value, "ndim", None) == 0:  # a NumPy scalar, such as a cell of a table
        value = value.item()
    if not isinstance(value, str | Real):
        raise BadInput(f"{name} cannot be {value!r}. Give it one word, number or piece of text.")
    return show(value).strip()  # type: ignore[arg-type]


def printable(words: str) -> str:
    """Without the stray bytes that a shell can pass and no file can hold."""
    return words.encode("utf-8", "replace").decode()


def items(value: Any) -> list[Any]:
    """A list, however few were given."""
    several = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    return list(value) if several else [value]


def whole(name: str, value: Any, low: int, high: int) -> int:
    typed = text(name, value)
    # To some, 100.000 is a hundred thousand.
    found = None if re.fullmatch(r"[0-9]+\.000", typed) else _COUNT.fullmatch(typed.lower())
    if found:
        number = Decimal(re.sub("[, _]", "", found[1])) * _SCALES[found[2]]
        if low <= number <= high and number == int(number):
            return int(number)
    forms = " Thousands may be written 100000, 100,000, 100k or 1e5." if high == MOST_GAMES else ""
    raise BadInput(f"{name} cannot be '{typed}'. Use a whole number from {low} to {high:,}.{forms}")


def positive(name: str, value: Any, most: float = math.inf) -> float:
    typed = text(name, value)
    try:
        number = float(typed)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise BadInput(f"{name} cannot be '{typed}'. Use a number above 0, such as 0.5 or 20.")
    if number > most:
        raise BadInput(f"{name} cannot be '{typed}'. Use at most {most:,}.")
    return number


def switch(name: str, value: Any) -> bool:
    typed = text(name, value)
    try:
        return Switch().parse(typed.lower())
    except ValueError:
        raise BadInput(f"{name} cannot be '{typed}'. Use true or false.") from None


def choice(what: str, choices: Iterable[str], value: Any) -> str:
    name = text(what, value)
    if name.lower() not in choices:
        raise unknown(what, name, choices)
    return name.lower()


def precision(value: Any) -> tuple[str, float]:
    """From `turns=0.1`, `{"turns": 0.1}` or `("turns", 0.1)`."""
    parts = items(next(iter(value.items())) if isinstance(value, Mapping) and len(value) == 1 else value)
    typed = "=".join(text("precision", part) for part in parts)
    metric, _, width = (part.strip() for part in typed.partition("="))
    if not (metric and width):
        raise BadInput(f"precision cannot be '{typed}'. Write METRIC=HALFWIDTH, such as turns=0.1.")
    half_width = positive("The half-width of precision", width.removesuffix("%"))
    return metric.lower(), half_width / 100 if width.endswith("%") else half_width
