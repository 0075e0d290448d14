"""What tells one run, or one set-up of played games, from the others in a list."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import Any

from analyses.registry import KEYS
from simulator.options import show

_UNSAID = ("game", "games", "author", "config", "jobs")
_PLAIN = ("title", "table", "deck", "bots", "played")  # their values speak for themselves


def options_label(options: Mapping[str, Any]) -> list[str]:
    """Of a config's options, all that are not as usual. They may have come from anybody."""
    parts = []
    for name in sorted(options.keys() & KEYS.keys() - set(_UNSAID), key=_place):
        value = options[name]
        if isinstance(value, dict):
            swept = grid if name != "sweep" and isinstance(grid := options.get("sweep"), dict) else {}
            if rules := rules_label({rule: each for rule, each in value.items() if rule not in swept}):
                parts.append(rules if name == "set" else f"trying {rules}")
        elif value not in (KEYS[name].default, False, None):
            parts.append(_shown(value) if name in _PLAIN else _named(name, value))
    return parts


def rules_label(rules: Mapping[str, Any]) -> str:
    return ", ".join(_named(name, value) for name, value in rules.items())


def versions(files: Sequence[Mapping[str, Any]]) -> Iterator[list[str]]:
    """For each entry, given the latest first with its files' digests, the files that others had otherwise."""
    seen: dict[str, dict[str, int]] = {}
    for entry in reversed(files):
        for name, digest in entry.items():
            numbers = seen.setdefault(name, {})
            numbers.setdefault(str(digest), len(numbers) + 1)
    for entry in files:
        edited = (name for name in entry if len(seen[name]) > 1)
        yield [f"version {seen[name][str(entry[name])]} of {PurePath(name).name}" for name in edited]


def _place(name: str) -> tuple[bool, bool, str]:
    return name != "title", name not in ("rule", "sweep"), name


def _named(name: str, value: Any) -> str:
    return name if value is True else f"{name} {_shown(value)}"


def _shown(value: Any) -> str:
    values = [show(each).replace("inputs/", "") for each in (value if isinstance(value, list) else [value])]
    return (
        ", ".join(values if len(set(values)) > 1 else values[:1])
        if len(values) < 9
        else f"{values[0]} to {values[-1]}"
    )
