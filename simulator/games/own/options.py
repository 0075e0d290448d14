"""The `options` of a designer's class, as the declarations that every command reads."""

import builtins
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from simulator import options as declared
from simulator.errors import BadInput
from simulator.limits import MAX_PLAYERS
from simulator.options import Choice, Switch, Text, Value, Values, Whole, show
from simulator.roles import DEALT, ROLES

DEFAULT_MOVE_LIMIT = 10_000
_KINDS = ("setting", "optional", "reading")
_HUGE = 10**9
_MOST_READINGS = 6


@dataclass(frozen=True)
class Option:
    """An option of your own game, with more than a default.

    `range` is `(low, high)` for a number, or a list of the values allowed. `kind` is "setting", "optional"
    (a rule that players may add) or "reading" (something that the rulebook leaves open, for `audit`).
    """

    default: Value
    range: Sequence[Value] | None = None
    meaning: str = ""
    kind: str = ""


@dataclass(frozen=True)
class AnyWhole(Whole):
    low: int = -_HUGE
    high: int = _HUGE

    def __str__(self) -> str:
        return f"a whole number or {self.word}" if self.word else "a whole number"


@dataclass(frozen=True)
class Number:
    low: float = -math.inf
    high: float = math.inf

    def parse(self, text: str) -> float:
        if not (math.isfinite(number := float(text)) and self.low <= number <= self.high):
            raise ValueError(text)
        return number

    def __str__(self) -> str:
        return "a number" + (f" from {self.low:g} to {self.high:g}" if math.isfinite(self.low) else "")


@dataclass(frozen=True)
class Listed(Choice):
    """Gives back the designer's own value, whatever its type or case."""

    meant: tuple[Value, ...] = ()

    def parse(self, text: str) -> Any:
        for choice, value in zip(self.choices, self.meant, strict=True):
            if choice.lower() == text or (isinstance(value, float) and value == float(text)):
                return value
        raise ValueError(text)

    def __str__(self) -> str:
        return super().__str__() if self.choices[1:] else self.choices[0]


class _TextOption(declared.Option):
    def parse(self, value: Value) -> Value:
        """Keeps its case."""
        return show(value).strip()


ROLES_OPTION = _TextOption(
    ROLES, DEALT, Text(), "setting", "Who sits where, as A,B. Otherwise roles are dealt."
)
_ALWAYS = {
    "players": Option(2, (1, MAX_PLAYERS), "How many people play."),
    "move-limit": Option(DEFAULT_MOVE_LIMIT, (1, _HUGE), "Moves after which a game is abandoned."),
}


def read_options(given: Any) -> dict[str, declared.Option]:
    """By their names in lowercase, as commands take them."""
    if not isinstance(given, Mapping):
        raise BadInput('options must be a dictionary, such as {"players": 2, "goal": 100}.')
    options: dict[str, declared.Option] = {}
    for key, value in {"players": _ALWAYS["players"], **given}.items():
        if not (isinstance(key, str) and re.fullmatch(r"\w[\w-]*", key)):
            raise BadInput(f"The option {key!r} needs a name of letters, digits, hyphens and underscores.")
        if key.lower() == "deck":
            raise BadInput('No option can be called deck. For a spreadsheet, write deck = "cards.csv".')
        if key.lower() in options:
            raise BadInput(f"Two options are called {key.lower()}, apart from case. Rename one.")
        option = _declared(key.lower(), value if isinstance(value, Option) else Option(value))
        options[key.lower()] = option if key == key.lower() else replace(option, spelling=key)
    options.setdefault("move-limit", _declared("move-limit", _ALWAYS["move-limit"]))
    return options


def _declared(name: str, option: Option) -> declared.Option:
    default, usual = option.default, _ALWAYS.get(name)
    if not isinstance(default, bool | int | float | str) or (usual and type(default) is not int):
        wanted = "a whole number" if usual else "True, False, a number or text"
        raise BadInput(f"The option {name} cannot default to {default!r}. Use {wanted}.")
    kind: Any = option.kind or ("optional" if isinstance(default, bool) else "setting")
    if kind not in _KINDS:
        raise BadInput(f"The option {name} cannot be of kind {kind!r}. Use {', '.join(_KINDS)}.")
    values = values_in(name, default, option.range or (usual and usual.range))
    if name == "players" and not set(_every(values)) <= set(range(1, MAX_PLAYERS + 1)):
        raise BadInput(f"players must stay from 1 to {MAX_PLAYERS}. Narrow its range.")
    try:
        values.parse(show(default).lower())
    except ValueError:
        raise BadInput(f"The option {name} defaults to {default!r}, but its range is {values}.") from None
    meaning = str(option.meaning or (usual.meaning if usual else ""))
    readings = tuple(value for value in _every(values) if value != default) if kind == "reading" else ()
    if kind == "reading" and not readings:
        raise BadInput(f"The reading {name} needs a range, so that an audit knows its other values.")
    form = _TextOption if isinstance(values, Text) else declared.Option
    return form(name, default, values, kind, meaning, meaning if readings else "", readings)


def values_in(name: str, default: Value, span: Any) -> Values:
    if isinstance(default, bool):
        return Switch()
    if span is None:
        return Text() if isinstance(default, str) else Number() if isinstance(default, float) else AnyWhole()
    if isinstance(span, builtins.range) and span.step == 1:
        return Whole(span.start, span.stop - 1)
    if not isinstance(span, tuple | list | builtins.range) or not all(isinstance(v, Value) for v in span):
        raise BadInput(f"The range of {name} cannot be {span!r}. Use (low, high), or a list of values.")
    if isinstance(span, tuple) and len(span) == 2 and not any(isinstance(end, str) for end in span):
        return Whole(*span) if all(isinstance(each, int) for each in (default, *span)) else Number(*span)
    return Listed(tuple(map(show, span)), tuple(span))


def _every(values: Values) -> Sequence[Value]:
    """All the values, or the two ends of a long range."""
    if isinstance(values, Switch):
        return (False, True)
    if isinstance(values, Listed):
        return values.meant
    if not isinstance(values, Whole | Number) or isinstance(values, AnyWhole) or math.isinf(values.low):
        return ()
    if isinstance(values, Whole) and values.high - values.low <= _MOST_READINGS:
        return range(values.low, values.high + 1)
    return (values.low, values.high)
