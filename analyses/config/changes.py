"""Rules and their values, as --rule, --set and a sweep name them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from analyses.config import values
from analyses.config.commas import split_at_commas
from analyses.config.files import Files
from analyses.experiment import Change, Experiment, show_change
from analyses.experiment.ranges import expand_range
from analyses.registry import KEYS
from simulator.errors import BadInput
from simulator.options import Choice, Switch
from simulator.sources import Source

_MOST_VALUES = 2000
_SEVERAL = r"[0-9]+\.\.[0-9]+|[1-9][0-9]?(,[0-9]{1,2})+"  # but not 0,5 or 1,000
_HALF_A_PATH = re.compile(r"\s*deck\s*=(?!.*\.[a-z]{2,4}$).*", re.I)  # of deck=for 2 players v3.csv
_INSTEAD = dict.fromkeys(
    ("bots", "table", "vocabulary"), " To see what other players change, use `simulate audit`."
)


@dataclass(frozen=True)
class ChangeReader:
    experiment: Experiment  # for its game and house rules
    files: Files
    base: Path

    def changes(self, key: str, given: Any) -> dict[str, Change]:
        """From `NAME[=VALUE]` strings or a mapping."""
        found: dict[str, Change] = {}
        for name, value in self._pairs(key, given):
            if key == "rule" and name in self.experiment.options and re.fullmatch(_SEVERAL, str(value)):
                raise BadInput(f"{name} takes one value here. For several: simulate sweep {name}={value}")
            change = self._value(name, value)
            if found.setdefault(name, change) != change:
                raise BadInput(
                    f"{name} is given as both {show_change(found[name])} and {show_change(change)}. "
                    "Keep one, or compare several values with `simulate sweep`."
                )
        return found

    def grid(self, given: Any) -> dict[str, tuple[Change, ...]]:
        """From `NAME=VALUES` strings or a mapping."""
        grid: dict[str, tuple[Change, ...]] = {}
        for name, listed in self._pairs("sweep", given):
            if name in grid:
                raise BadInput(f"{name} is swept twice. List its values once, such as {name}=A,B,C.")
            parsed = (self._value(name, value) for value in self._listed(name, listed))
            grid[name] = tuple(dict.fromkeys(parsed))
            if not grid[name]:
                raise BadInput(f"{name} has no values to sweep. List some, such as {name}=A,B,C.")
        return grid

    def _pairs(self, key: str, given: Any) -> Iterator[tuple[str, Any]]:
        """A bare name comes with None."""
        for item in values.items(given):
            if isinstance(item, Mapping):
                yield from ((self._name(name), value) for name, value in item.items())
                continue
            for part in self._split(values.text(key, item)):
                name, equals, value = part.partition("=")
                yield self._name(name), value if equals else None

    def _name(self, typed: Any) -> str:
        """Python's keywords have underscores for hyphens, so `dict(deal_size=7)` works too."""
        name = str(typed).strip().lower()
        return hyphenated if (hyphenated := name.replace("_", "-")) in self.experiment.options else name

    def _split(self, typed: str) -> list[str]:
        """Values may hold commas too, so a new rule starts only at a rule's name."""
        names = "|".join(map(re.escape, self.experiment.options))
        parts, start = [], 0
        for gap in re.finditer(rf"\s*[, ]\s*(?=deck\s*=|(?:{names})(?:\s*[=,]|\s|$))", typed):
            if not _HALF_A_PATH.fullmatch(part := typed[start : gap.start()]):
                parts.append(part)
                start = gap.end()
        return [*parts, typed[start:]]

    def _value(self, name: str, value: Any) -> Change:
        if name == "deck":
            if value is None:
                raise BadInput("deck needs a file. Write deck=FILE.")
            return value if isinstance(value, Source) else self.files.read("deck", value, self.base)
        option = self.experiment.options.get(name)
        if name in KEYS and not option:
            raise BadInput(
                f"'{name}' is an option of the command, not a rule of the game, so no arm can change it. "
                f"Move it above the first [heading] of a config, or give it as --{name}."
                + _INSTEAD.get(name, "")
            )
        if value is None and option and not isinstance(option.values, Switch):
            raise BadInput(f"{name} needs a value. Write {name}=VALUE, where VALUE is {option.values}.")
        if option and isinstance(value, list | tuple):
            raise BadInput(
                f"{name} takes one value, not a list. Use {option.values}, in quotes if it is text. "
                "To compare several values, use `simulate sweep`."
            )
        return self.experiment.rules({name: "on" if value is None else values.text(name, value)})[name]

    def _listed(self, name: str, listed: Any) -> list[Any]:
        option = self.experiment.options.get(name)
        if listed is None and option and isinstance(option.values, Switch | Choice):
            return list(option.values.choices) if isinstance(option.values, Choice) else [False, True]
        if isinstance(listed, str):
            listed = split_at_commas(listed, self.base) if name == "deck" else listed.split(",")
        found = (value for part in values.items(listed) for value in expand_range(name, part))
        if len(listed := list(islice(found, _MOST_VALUES + 1))) > _MOST_VALUES:
            raise BadInput(f"{name} is swept over more than {_MOST_VALUES:,} values. List fewer.")
        return listed
