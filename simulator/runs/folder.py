"""A run's folder: its manifest, its copies of the user's files, and the lock that admits one writer."""

import hashlib
import json
import os
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Any, Self

from filelock import BaseFileLock, FileLock, Timeout

from simulator.errors import BadInput, RunFailure, Unreproducible
from simulator.runs.files import remove_partial_files, write_atomically
from simulator.runs.manifest import FORMAT, MANIFEST, read_manifest
from simulator.runs.versions import versions
from simulator.sources import user_path

_JUNCTION = 0xA0000003  # Windows' link to a folder
_LOCK = ".lock"
_LITTER = {_LOCK, ".DS_Store", "Thumbs.db", "desktop.ini"}


class RunFolder:
    """Made by `create` or `open`. The manifest's keys `format`, `versions` and `copies` are the folder's."""

    def __init__(self, path: Path, lock: BaseFileLock | None) -> None:
        self.path = path
        self.manifest: dict[str, Any] = {}
        self._lock = lock

    @classmethod
    def create(cls, path: str | Path, manifest: Mapping[str, Any], files: Mapping[str, bytes]) -> Self:
        """Starts a run in a new or empty folder, with copies of the files that it depends on."""
        path = user_path(path)
        try:
            _refuse_unless_empty(path)
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(
                f"Cannot make the folder {path}: {error.strerror}. Choose another with --out."
            ) from None
        folder = cls(path, _take_lock(path))
        try:
            _refuse_unless_empty(path)  # another process may have been quicker to the lock
            folder._furnish(manifest, files)
        except BaseException:
            folder.close()
            raise
        return folder

    @classmethod
    def open(cls, path: str | Path, write: bool = False) -> Self:
        """A reader takes no lock, so it can look at a run that is going on, or one on a read-only disk."""
        path = user_path(path)
        read_manifest(path)  # before the lock, which would leave a file in a folder that is not a run's
        _refuse_links(path)
        folder = cls(path, _take_lock(path) if write else None)
        try:
            folder.manifest = read_manifest(path)
            if folder.is_current:
                folder._check_copies()
            if write:
                remove_partial_files(path)
        except BaseException:
            folder.close()
            raise
        return folder

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._lock is not None:
            self._lock.release()
            self._lock = None

    @property
    def writable(self) -> bool:
        return self._lock is not None

    @property
    def version(self) -> str:
        """Of the Fairdeal that began the run."""
        return str(self.manifest.get("versions", {}).get("fairdeal"))

    @property
    def is_current(self) -> bool:
        """Whether this version began the run. No other is sure to play the same games."""
        return self.manifest["format"] == FORMAT and self.manifest.get("versions") == versions()

    def require_current(self) -> None:
        if not self.is_current:
            raise Unreproducible(
                f"{self.path} was begun by another version of Fairdeal, {self.version}. This one may play "
                "other games from the same seed, and games of two versions must not be mixed."
            )

    def read(self, name: str | PurePath) -> bytes:
        try:
            return self._inside(name).read_bytes()
        except OSError as error:
            raise BadInput(
                f"Cannot read {self.path / name}: {error.strerror}. Put the file back, or start a new run."
            ) from None

    def write(self, name: str | PurePath, data: bytes) -> None:
        if not self.writable:
            raise ValueError(f"{self.path} is not open for writing.")
        write_atomically(self._inside(name), data)

    def update_manifest(self, /, **changes: Any) -> None:
        manifest = self.manifest | changes
        self.write(MANIFEST, json.dumps(manifest, indent=2).encode() + b"\n")
        self.manifest = manifest

    def _furnish(self, manifest: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
        copies = {PurePath(name).as_posix(): hashlib.sha256(data).hexdigest() for name, data in files.items()}
        own = {"format": FORMAT, "versions": versions(), "copies": copies}
        try:
            for name, data in files.items():
                self.write(name, data)
            self.update_manifest(**own, **manifest)
        except RunFailure as failure:
            self._take_back(files)
            reason = getattr(failure.__cause__, "strerror", failure)
            raise RunFailure(
                f"Cannot start a run in {self.path}: {reason}. Free some disk space, or choose another --out."
            ) from failure

    def _take_back(self, files: Mapping[str, bytes]) -> None:
        """Leaves the folder empty, so that the same command can be tried again."""
        for name in files:
            with suppress(OSError):
                self._inside(name).unlink(missing_ok=True)
                for parent in PurePath(name).parents[:-1]:
                    (self.path / parent).rmdir()

    def _check_copies(self) -> None:
        for name, digest in self.manifest["copies"].items():
            if hashlib.sha256(self.read(name)).hexdigest() != digest:
                raise BadInput(
                    f"{self.path / name} has changed since the run began, and games played with the old and "
                    "the new must not be mixed. Put the original back, or start a new run."
                )

    def _inside(self, name: str | PurePath) -> Path:
        relative = PurePath(name)
        if relative.anchor or ".." in relative.parts:
            raise BadInput(f"'{name}' is outside the run's folder {self.path}. Start a new run.")
        return self.path / relative


def _refuse_unless_empty(path: Path) -> None:
    if (path / MANIFEST).exists():
        raise BadInput(
            f"{path} already holds a run. Go on with it by `simulate resume`, or choose another --out."
        )
    if path.exists() and any(entry.name not in _LITTER for entry in path.iterdir()):
        raise BadInput(f"{path} holds other files. Choose a new or empty folder with --out.")


def _take_lock(path: Path) -> BaseFileLock:
    """The operating system holds it, and so lets go however the process ends."""
    lock = FileLock(path / _LOCK, timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise BadInput(f"Another process is writing to {path}. Wait for it to finish, or stop it.") from None
    except OSError as error:
        raise BadInput(
            f"Cannot write to {path}: {error.strerror}. Use a folder that can be written."
        ) from None
    return lock


def _refuse_links(path: Path) -> None:
    """A link would carry a write, or a read, out of a folder that somebody sent."""
    for parent, folders, files in os.walk(path):
        for entry in (Path(parent, name) for name in (*folders, *files)):
            with suppress(FileNotFoundError):  # a running study renames its files
                found = entry.lstat()
                plain = stat.S_ISREG(found.st_mode) or stat.S_ISDIR(found.st_mode)
                if not plain or getattr(found, "st_reparse_tag", 0) == _JUNCTION:
                    raise BadInput(
                        f"{entry} is a link or a device, which could lead outside the run's folder. "
                        "Delete it, or put the real file or folder in its place."
                    )
