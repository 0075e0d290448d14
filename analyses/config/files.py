"""The user's files for one experiment: each read once, and each under a name of its own."""

import os
from collections.abc import Container
from itertools import count
from pathlib import Path
from typing import Any

from analyses.config import values
from simulator.errors import BadInput
from simulator.sources import Source, user_path


class Files:
    def __init__(self) -> None:
        self.paths: dict[str, str] = {}  # a Source's name -> its path, as a command would give it
        self._read: dict[str, Source] = {}

    def read(self, what: str, value: Any, base: Path) -> Source:
        path = locate(f"The {what}", value, base)
        place = os.path.abspath(path)  # noqa: PTH100 (resolving would turn a pipe's path into nonsense)
        if place not in self._read:
            source = Source.read(path, what)
            name = free_name(values.printable(source.name), {name.lower() for name in self.paths}, place)
            self._read[place] = Source(name, source.data)
            self.paths[name] = shown(path)
        return self._read[place]


def locate(name: str, value: Any, base: Path) -> Path:
    """The path that `value` names, where a relative one starts from `base`."""
    if not isinstance(value, str | os.PathLike | int):
        raise BadInput(f"{name} cannot be a {type(value).__name__}. Give the path of one file.")
    typed = values.text(name, value)
    if not typed or "\0" in typed or isinstance(value, bool):
        raise BadInput(f"{name} cannot be {value!r}. Give a path.")
    if any(escaped in typed for escaped in "\b\f\n\r\t"):
        raise BadInput(f"{name} cannot be {value!r}. Put a Windows path in single quotes: 'like\\this'.")
    path = base / user_path(typed)
    from_windows = base / typed.replace("\\", "/")  # a config file may have been written there
    return from_windows if "\\" in typed and os.path.exists(from_windows) else path  # noqa: PTH110 (never raises)


def free_name(name: str, taken: Container[str], place: str = "") -> str:
    """`name`, or if its lowercase form is taken, that name after its folder's name or a number."""
    for candidate in (name, values.printable(f"{Path(place).parent.name or 'other'}-{name}")):
        if candidate.lower() not in taken:
            return candidate
    return next(f"{n}-{name}" for n in count(2) if f"{n}-{name}".lower() not in taken)


def shown(path: Path) -> str:
    """A path that works from here and, since reports are published, does not name the user's home."""
    for folder, prefix in ((Path.cwd(), ""), (user_path("~"), "~")):
        if path.is_absolute() and folder.parent != folder and path.is_relative_to(folder):
            return values.printable(str(prefix / path.relative_to(folder)))
    return values.printable(str(path))
