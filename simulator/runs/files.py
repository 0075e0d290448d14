"""Changing a run's files so that a reader finds the old state or the new, never half of one."""

import errno
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from simulator.errors import RunFailure

_WAITS = (0.02, 0.1, 0.4)  # seconds


def write_atomically(path: Path, data: bytes, durable: bool = True) -> None:
    with replacing(path, durable) as file:
        file.write(data)


@contextmanager
def replacing(path: Path, durable: bool = True) -> Iterator[BinaryIO]:
    """`durable` waits for the disk. A file whose loss in a power cut would be noticed can do without."""
    # Parquet readers pass over names that begin with a dot.
    partial = path.with_name(f".{path.name[-24:]}.partial")
    try:
        with _explaining(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.unlink(missing_ok=True)  # it may be another name of somebody's file
            with partial.open("xb") as file:
                yield file
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            _patiently(lambda: partial.replace(path))
    except BaseException:
        with suppress(OSError):
            partial.unlink()
        raise


def remove(path: Path) -> None:
    with _explaining(path):
        _patiently(lambda: path.unlink(missing_ok=True))


def remove_partial_files(folder: Path) -> None:
    """Clears what a killed writer left behind."""
    for partial in folder.glob(".*.partial"):
        remove(partial)


def _patiently(change: Callable[[], object]) -> None:
    """On Windows, a virus scanner or a syncing program holds each new file for a moment."""
    for seconds in _WAITS:
        try:
            change()
            return
        except PermissionError:
            time.sleep(seconds)
    change()


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        unlock = "Check that the folder can be written and that no other program has the file open"
        cure = "Free some disk space" if full else unlock
        raise RunFailure(f"Cannot write {path}: {error.strerror}. {cure}, then resume the run.") from error
