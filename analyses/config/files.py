"""The user's files for one experiment: each read once, and each under a name of its own."""

import codecs
import logging
import os
from collections.abc import Container, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from analyses.config import values
from simulator.errors import BadInput
from simulator.runs.manifest import MANIFEST
from simulator.runs.signatures import is_trusted
from simulator.sources import Source, split_sheet, user_path
from simulator.user_code.consent import CODE_SUFFIXES, ask_to_trust, code_in, may_run_code
from simulator.user_code.neighbours import with_neighbours

log = logging.getLogger("fairdeal")

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Files:
    def __init__(self, within: Path | None = None) -> None:
        """`within` is a run's folder, whose manifest may name only its own copies."""
        self._within = within
        self.config: Path | None = None
        self.trust = False  # whether a stranger's code may run
        self.paths: dict[str, str] = {}  # a Source's name -> its path, as a command would give it
        self._read: dict[str | bytes, Source] = {}
        self.encoding = ""  # of all files but these, which go by real path, or by name if there is none:
        self._encodings: dict[str, str] = {}

    def name_encodings(self, given: Any, base: Path) -> None:
        """For the files that are read from now on. From NAME, FILE=NAME or a mapping, or a list of those."""
        for item in values.items(given):
            pairs = (
                item.items()
                if isinstance(item, Mapping)
                else [values.text("encoding", item).rpartition("=")[::2]]
            )
            for file, name in pairs:
                if not file:
                    self.encoding = encoding_name(name)
                    continue
                path = split_sheet(locate("The file in encoding", file, base))[0]
                there = os.path.exists(path)  # noqa: PTH110 (never raises)
                self._encodings[os.path.realpath(path) if there else str(file).strip()] = encoding_name(name)

    def report_unused_encodings(self) -> None:
        """Once all are read. A slip in a file's name must not leave its encoding to a guess."""
        read = {name for place in self._read if isinstance(place, str) for name in _names_of(place)}
        for file in self._encodings.keys() - read:
            if not os.path.exists(file):  # noqa: PTH110
                raise BadInput(f"encoding names {file}, but no such file is read. Check its name and folder.")
            log.warning(f"The encoding of {shown(Path(file))} is not used: that file is not read.")

    def read(self, what: str, value: Any, base: Path) -> Source:
        if hasattr(value, "to_csv") and hasattr(value, "columns"):  # a DataFrame; pandas is slow to import
            return self._from_frame(what, value)
        path, sheet = split_sheet(locate(f"The {what}", value, base))
        place = os.path.abspath(path)  # noqa: PTH100 (resolving would turn a pipe's path into nonsense)
        if self._within and not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self._within)):
            raise BadInput(f"The {what} {value} is outside the run's folder. Start a new run.")
        if place not in self._read:
            source = Source.read(path, what)
            if path.name.lower().endswith(CODE_SUFFIXES) and may_run_code() and not self.trust:
                self._require_trust(path, base)
            if path.suffix.lower() == ".py":
                source = with_neighbours(source, path)
            name = free_name(values.printable(source.name), self._names(), place)
            # Such a mark states the encoding, and the files that Fairdeal writes have it.
            own = next(filter(None, map(self._encodings.get, _names_of(place))), self.encoding)
            encoding = "" if source.data.startswith(_MARKS) else own
            self._read[place] = replace(source, name=name, encoding=encoding)
            self.paths[name] = shown(path)
        return self._read[place].at(sheet)

    def _require_trust(self, code: Path, base: Path) -> None:
        """For code that lies in a run's folder, or that a config there names."""
        named_by = self.config.resolve().parents if self.config and base == self.config.parent else ()
        around = [folder for folder in (*named_by, *code.resolve().parents) if _is_a_run(folder)]
        for folder in [self._within.resolve()] if self._within else around:
            inside = code.resolve().is_relative_to(folder)
            if not (inside and is_trusted(folder)):
                files = code_in(folder) if inside else [code]
                ask_to_trust(shown(folder), [shown(file) for file in files])

    def _names(self) -> set[str]:
        return {source.name.lower() for source in self._read.values()}

    def _from_frame(self, what: str, frame: Any) -> Source:
        """As the CSV file that it would be saved as. Its index is a column only if it has a name."""
        data = frame.to_csv(index=any(frame.index.names), lineterminator="\n").encode("utf-8-sig")
        if data not in self._read:
            stem, taken = what.replace(" ", "-"), self._names()
            names = (f"{stem}-{number}.csv" if number > 1 else f"{stem}.csv" for number in count(1))
            name = next(each for each in names if each not in taken)
            self._read[data] = Source(name, data)
        return self._read[data]


def _is_a_run(folder: Path) -> bool:
    """Other programs have files called manifest.json too."""
    there = [os.path.exists(folder / name) for name in (MANIFEST, "config.toml", "inputs")]  # noqa: PTH110
    return there[0] and any(there[1:])


def _names_of(place: str) -> tuple[str, str]:
    return os.path.realpath(place), Path(place).name


def encoding_name(value: Any) -> str:
    name = values.text("encoding", value)
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise BadInput(
            f"Unknown encoding '{values.printable(name)}'. Give one such as utf-8, cp1252 (Western), "
            "cp1250 (Central European), cp1251 (Cyrillic), cp1253 (Greek), mac-roman or shift-jis."
        ) from None
    return name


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
