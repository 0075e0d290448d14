"""The saved games of one stage: a Parquet file for each arm and stretch of games."""

import hashlib
import logging
import re
import zlib
from bisect import bisect_right, insort
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from simulator.errors import Unreproducible
from simulator.metrics import Rows
from simulator.runs import parquet
from simulator.runs.files import remove, remove_partial_files, write_atomically
from simulator.runs.folder import RunFolder
from simulator.runs.job import MAIN_STAGE

_FILE_NAME = re.compile(r"arm-([a-z0-9-]+)\.(\d+)-(\d+)\.([0-9a-f]{8})\.parquet")
_DAMAGE = (OSError, ValueError, LookupError, TypeError, AttributeError)
_HASH_DIGITS = 10
_NAME_LETTERS = 8  # before the hash: Windows allows a whole path 260 characters.
_HEADER = "all-columns.parquet"  # pandas takes its columns from the first file, and this name sorts first
_SECONDS = "_seconds.txt"  # Parquet readers pass over names that begin with an underscore

log = logging.getLogger("fairdeal")


@dataclass(frozen=True, order=True, slots=True)
class _File:
    start: int
    stop: int
    checksum: str
    tag: str  # stands for the arm

    @property
    def name(self) -> str:
        return f"arm-{self.tag}.{self.start:010}-{self.stop:010}.{self.checksum}.parquet"


@dataclass(frozen=True)
class Saved:
    """A sound file, read but not yet decoded."""

    label: parquet.Label
    data: bytes

    def rows(self, start: int, stop: int) -> Rows:
        wanted = slice(start - self.label.start, stop - self.label.start)
        return {name: array[wanted] for name, array in parquet.decode(self.data, self.label.layout).items()}


class StageStore:
    """Files never overlap, so the folder never shows a game twice. Only a store that `adds` changes it."""

    def __init__(self, folder: RunFolder, stage: str, arms: Mapping[str, str], adds: bool) -> None:
        """`arms` gives the digest that each arm's games must have."""
        self._run, self._path, self._adds = folder.path, _stage_path(folder, stage), adds
        self._tags = {arm: _tag(arm) for arm in arms}
        self.digests = dict(arms)  # of the jobs that it accepts
        self.layouts: dict[str, parquet.ColumnTypes] = {}  # the columns of each arm that has saved games
        self._in_header: list[parquet.ColumnTypes] = []
        self._files: dict[str, list[_File]] = {arm: [] for arm in arms}
        self._list_files()
        for arm in arms:
            # Before anything is added, so that a changed job is refused with the folder as it was.
            next(filter(None, (self._read(arm, file) for file in list(self._files[arm]))), None)
        if adds:
            remove_partial_files(self._path)
            self._write_header()

    @property
    def reach(self) -> int:
        """Where the saved games end, in the arm that has fewest."""
        return min(files[-1].stop if files else 0 for files in self._files.values())

    def stretches(self, arm: str, start: int, stop: int) -> Iterator[tuple[int, int, Saved | None]]:
        """Games `start` to `stop - 1` in order: each stretch with its file, or None if it is missing."""
        files = self._files[arm]
        while start < stop:
            index = bisect_right(files, start, key=lambda file: file.stop)
            file = files[index] if index < len(files) else None
            if file is None or file.start > start:
                end, saved = min(file.start if file else stop, stop), None
            else:
                end, saved = min(file.stop, stop), self._read(arm, file)
            yield start, end, saved
            start = end

    def save(self, arm: str, start: int, rows: Rows, data: bytes) -> None:
        if arm not in self.layouts:
            self.layouts[arm] = parquet.layout_of(rows)
            self._write_header()
        file = _File(start, start + len(rows["number"]), _checksum(data), self._tags[arm])
        write_atomically(self._path / file.name, data, durable=False)
        insort(self._files[arm], file)

    def keep_only(self, arm: str, games: int) -> None:
        files = self._files[arm]
        while files and files[-1].stop > games:
            last = files[-1]
            saved = self._read(arm, last) if last.start < games else None
            self._drop(arm, last)
            if saved:
                rows = saved.rows(last.start, games)
                self.save(arm, last.start, rows, parquet.encode(arm, saved.label.digest, last.start, rows))

    def remove_arms_other_than(self, arms: Iterable[str]) -> None:
        tags = set(map(_tag, arms))
        for file in _on_disk(self._path):
            if file.tag not in tags:
                remove(self._path / file.name)

    def save_seconds(self, seconds: float) -> None:
        write_atomically(self._path / _SECONDS, f"{seconds!r}\n".encode(), durable=False)

    def _list_files(self) -> None:
        arms = {tag: arm for arm, tag in self._tags.items()}
        for file in _on_disk(self._path):
            if file.tag in arms:
                files = self._files[arms[file.tag]]
                files.append(file)
                if len(files) > 1 and file.start < files[-2].stop:  # copied in from another folder
                    self._read(arms[file.tag], file)
                    self._drop(arms[file.tag], file)

    def _read(self, arm: str, file: _File) -> Saved | None:
        """None for a damaged file, which is dropped. A sound file from another job is refused."""
        data, label = b"", None
        with suppress(*_DAMAGE):
            data = (self._path / file.name).read_bytes()
            label = parquet.read_label(data) if _checksum(data) == file.checksum else None
        if label is None or (label.arm, label.start, label.stop) != (arm, file.start, file.stop):
            if self._adds:
                log.warning("Games %d to %d of '%s' were damaged on disk.", file.start, file.stop - 1, arm)
            self._drop(arm, file)
            return None
        if label.digest != self.digests[arm]:
            raise Unreproducible(
                f"{self._run} holds games of '{arm}' that were played with another deck, word list, bot or "
                "version of the rules, and the two kinds must not be mixed."
            )
        self.layouts.setdefault(arm, label.layout)
        return Saved(label, data)

    def _drop(self, arm: str, file: _File) -> None:
        with suppress(ValueError):
            self._files[arm].remove(file)
        if self._adds:
            remove(self._path / file.name)

    def _write_header(self) -> None:
        """Most arms bring nothing new, and a wide sweep has hundreds."""
        layouts: list[parquet.ColumnTypes] = []
        for arm in self._tags:
            if arm in self.layouts and self.layouts[arm] not in layouts:
                layouts.append(self.layouts[arm])
        if len(layouts) > 1 and layouts != self._in_header:
            write_atomically(self._path / _HEADER, parquet.header(layouts), durable=False)
            self._in_header = layouts


def saved_arms(folder: RunFolder, stage: str) -> dict[str, int]:
    """Each arm that has saved games, and where they end."""
    path, found = _stage_path(folder, stage), {}
    for file in {file.tag: file for file in _on_disk(path)}.values():
        with suppress(*_DAMAGE):
            found[parquet.read_label((path / file.name).read_bytes()).arm] = file.stop
    return found


def saved_seconds(folder: RunFolder, stage: str) -> float:
    try:
        return float((_stage_path(folder, stage) / _SECONDS).read_bytes())
    except (OSError, ValueError):
        return 0.0


def _on_disk(path: Path) -> list[_File]:
    names = (_FILE_NAME.fullmatch(file.name) for file in path.glob("arm-*"))
    return sorted(_File(int(name[2]), int(name[3]), name[4], name[1]) for name in names if name)


def _stage_path(folder: RunFolder, stage: str) -> Path:
    return folder.path / "games" if stage == MAIN_STAGE else folder.path / "stages" / _tag(stage)


def _tag(name: str) -> str:
    """A short file name for any text. Only its hash counts, which keeps apart names that begin alike."""
    return "-".join([*re.findall("[a-z0-9]+", name.lower()[:_NAME_LETTERS]), _hash(name)])


def _hash(name: str) -> str:
    return hashlib.sha256(name.encode(errors="backslashreplace")).hexdigest()[:_HASH_DIGITS]


def _checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"
