"""Rules and their values, as --rule, --set and a sweep name them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from analyses.config import values
from analyses.config.commas import split_at_commas
from analyses.config.files import Files
from analyses.config.games import read_version
from analyses.experiment import Change, Changes, Experiment, is_file, show_change
from analyses.experiment.ranges import expand_range
from analyses.experiment.typed import split_rules
from analyses.registry import KEYS
from simulator.errors import BadInput
from simulator.options import Choice, Option, Switch
from simulator.roles import ROLES

_MOST_VALUES = 2000
_SEVERAL = r"[0-9]+\.\.[0-9]+|[1-9][0-9]?(,[0-9]{1,2})+"  # but not 0,5 or 1,000
_SHEET = re.compile(r".+\.(csv|tsv|txt|xls[xmb]?|ods)(:.+)?", re.I)
_INSTEAD = dict.fromkeys(
    ("bots", "table", "vocabulary"), " To see what other players change, use `simulate audit`."
)


@dataclass(frozen=True)
class ChangeReader:
    experiment: Experiment  # for its game, sheets and house rules
    files: Files
    base: Path

    def changes(self, key: str, given: Any) -> dict[str, Change]:
        """From `NAME[=VALUE]` strings or a mapping. Files are read first: they decide what names mean."""
        files: dict[str, Change] = {}
        for name in ("game", "deck", ROLES):
            reader = self._under(files)
            pairs = [pair for pair in reader._pairs(key, given) if pair[0] == name and reader._is_file(*pair)]
            files |= reader._read(key, pairs)
        reader = self._under(files)
        return reader._read(key, list(reader._pairs(key, given)))

    def _under(self, files: Changes) -> "ChangeReader":
        return replace(self, experiment=self.experiment.version(files))

    def _read(self, key: str, pairs: Sequence[tuple[str, Any]]) -> dict[str, Change]:
        found: dict[str, Change] = {}
        for name, value in pairs:
            if key == "rule" and self._option(name) and re.fullmatch(_SEVERAL, str(value)):
                raise BadInput(f"{name} takes one value here. For several: simulate sweep {name}={value}")
            if key == "set" and name == "game" and self._is_file(name, value):
                raise BadInput(
                    "Name the game with --game, or compare another version with --rule game=FILE.py."
                )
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
                yield from ((self._name(name), value) for name, value in _flattened(item))
                continue
            for part in split_rules(values.text(key, item), self.experiment.options, self._cell):
                name, equals, value = part.partition("=")
                if self._cell(part.rpartition("=")[0]):  # a card's name may hold an equals sign
                    name, equals, value = part.rpartition("=")
                yield self._name(name), value if equals else None

    def _cell(self, name: str) -> Option | None:
        with suppress(BadInput):  # a sheet that cannot be read may be about to be replaced
            return self.experiment.cell(name)
        return None

    def _option(self, name: str) -> Option | None:
        return self.experiment.options.get(name) or self._cell(name)

    def _name(self, typed: Any) -> str:
        """Python's keywords have underscores for hyphens, so `dict(deal_size=7)` works too."""
        name = str(typed).strip()
        for each in (name.lower().replace("_", "-"), name.lower()):
            if each in self.experiment.options and self.experiment.options[each].kind != "cell":
                return each
        if cell := self._cell(name):
            return cell.name
        return name if "." in name else name.lower()

    def _is_file(self, name: str, value: Any) -> bool:
        if name == ROLES and self.experiment.game.has("roles"):
            is_path = isinstance(value, str | Path) and _SHEET.fullmatch(str(value).strip())
            return bool(is_path) or is_file(value) or hasattr(value, "to_csv")
        return name == "deck" or (name == "game" and name not in self.experiment.options)

    def _file(self, name: str, value: Any) -> Change:
        if value is None:
            raise BadInput(f"{name} needs a file. Write {name}=FILE.")
        if is_file(value):
            return value
        if name == "game":
            return read_version(self.experiment, value, self.files, self.base)
        return self.files.read("deck" if name == "deck" else "sheet of roles", value, self.base)

    def _value(self, name: str, value: Any) -> Change:
        if self._is_file(name, value):
            return self._file(name, value)
        option = self._option(name)
        if name == ROLES and not option:
            self.experiment.game.need("roles", "Fixing the roles")
        if name in KEYS and not option:
            raise BadInput(
                f"'{name}' is an option of the command, not a rule of the game, so no arm can change it. "
                f"Move it above the first [heading] of a config, or give it as --{name}."
                + _INSTEAD.get(name, "")
            )
        if value is None and option and not isinstance(option.values, Switch):
            raise BadInput(f"{name} needs a value. Write {name}=VALUE, where VALUE is {option.values}.")
        if name == ROLES and isinstance(value, list | tuple):
            value = ",".join(values.text(name, role) for role in value)
        if option and isinstance(value, list | tuple):
            raise BadInput(
                f"{name} takes one value, not a list. Use {option.values}, in quotes if it is text. "
                "To compare several values, use `simulate sweep`."
            )
        return self.experiment.rules({name: "on" if value is None else values.text(name, value)})[name]

    def _listed(self, name: str, listed: Any) -> list[Any]:
        option = self._option(name)
        if listed is None and option and isinstance(option.values, Switch | Choice):
            return list(option.values.choices) if isinstance(option.values, Choice) else [False, True]
        if isinstance(listed, str):
            listed = split_at_commas(listed, self.base) if self._is_file(name, listed) else listed.split(",")
        found = (value for part in values.items(listed) for value in expand_range(name, part))
        if len(listed := list(islice(found, _MOST_VALUES + 1))) > _MOST_VALUES:
            raise BadInput(f"{name} is swept over more than {_MOST_VALUES:,} values. List fewer.")
        return listed


def _flattened(given: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads `Scribe.cost = 5` as a table in a table."""
    for name, value in given.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value
