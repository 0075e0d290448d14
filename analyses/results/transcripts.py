"""Every game of one arm, as a line of JSON each."""

import json
import tempfile
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path

from simulator.errors import BadInput, RunFailure
from simulator.runs.files import replacing
from simulator.runs.progress import Monitor
from simulator.runs.workers import Workers
from strategies.match import Match

_CURE = "Name another file for the transcripts, or add --overwrite to replace it."
_MOST_IN_A_TASK = 500
_TASKS_A_WORKER = 8
_TASKS_WORTH_PROCESSES = 20  # fewer are done before the processes have started


def check_destination(path: Path, overwrite: bool) -> None:
    """Finds out now, and not after an hour's play, without touching a file that is already there."""
    try:
        if path.is_file() or path.is_dir():  # opening a pipe would tell its reader that all was over
            path.open("ab").close()
        if not _is_stream(path):
            tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise BadInput(
            f"Cannot write the transcripts to {path}: {error.strerror}. "
            "Name a file in a folder that exists and can be written."
        ) from None
    if _holds_something(path) and not overwrite:
        raise BadInput(f"{path} holds something already. {_CURE}")


def write_transcripts(
    match: Match,
    games: int,
    path: Path,
    jobs: int | None = None,
    monitor: Monitor | None = None,
    overwrite: bool = False,
) -> None:
    """Streams games 0 to `games - 1` in order. A file gets all of them, or stays as it was."""
    size, monitor = min(match.chunk_games, _MOST_IN_A_TASK), monitor or Monitor()
    tasks = (
        partial(_lines, match, range(start, min(start + size, games))) for start in range(0, games, size)
    )
    # Stepping through a game runs Python.
    workers = Workers(holds_gil=True, jobs=jobs if games >= size * _TASKS_WORTH_PROCESSES else 1)
    monitor.begin("transcripts", games)
    try:
        with path.open("wb") if _is_stream(path) else replacing(path.resolve()) as file:
            while batch := list(islice(tasks, _TASKS_A_WORKER * workers.count)):
                with closing(workers.run(batch, in_order=True)) as told:
                    for lines in told:
                        file.write(lines)
                        monitor.advance(lines.count(b"\n"), seconds=0)
            if _holds_something(path) and not (overwrite or _is_stream(path)):
                raise RunFailure(f"Something was saved in {path} while the games were played. {_CURE}")
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RunFailure(f"Cannot write the transcripts to {path}: {error.strerror}.") from error


def _is_stream(path: Path) -> bool:
    """A pipe or a device. /dev/stdout is one even when the shell has sent it to a file."""
    return path.exists() and (not path.is_file() or str(path).startswith(("/dev/std", "/dev/fd/")))


def _holds_something(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _lines(match: Match, numbers: range) -> bytes:
    return "".join(json.dumps(match.transcript(number)) + "\n" for number in numbers).encode()
