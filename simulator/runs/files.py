"""Changing a run's files so that a reader finds the old state or the new, never half of one."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from simulator.errors import RunFailure


def write_atomically(path: Path, data: bytes, durable: bool = True) -> None:
    """`durable` waits for the disk. A file whose loss in a power cut would be noticed can do without."""
    # Parquet readers pass over names that begin with a dot.
    partial = path.with_name(f".{path.name}.partial")
    try:
        with _explaining(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as file:
                file.write(data)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            partial.replace(path)
    except BaseException:
        with suppress(OSError):
            partial.unlink()
        raise


def remove(path: Path) -> None:
    with _explaining(path):
        path.unlink(missing_ok=True)


def remove_partial_files(folder: Path) -> None:
    """Clears what a killed writer left behind."""
    for partial in folder.glob(".*.partial"):
        remove(partial)


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        cure = "Free some disk space" if full else "Check that the folder can be written"
        raise RunFailure(f"Cannot write {path}: {error.strerror}. {cure}, then resume the run.") from error
