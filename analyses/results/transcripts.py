"""Every game of one arm, as a line of JSON each."""

import json
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path

from simulator.errors import RunFailure
from simulator.runs.progress import Monitor
from simulator.runs.workers import Workers
from strategies.match import Match

_MOST_IN_A_TASK = 500
_TASKS_A_WORKER = 8
_TASKS_WORTH_PROCESSES = 20  # fewer are done before the processes have started


def write_transcripts(
    match: Match, games: int, path: Path, jobs: int | None = None, monitor: Monitor | None = None
) -> None:
    """Streams games 0 to `games - 1` to a file, in order."""
    size, monitor = min(match.chunk_games, _MOST_IN_A_TASK), monitor or Monitor()
    tasks = (
        partial(_lines, match, range(start, min(start + size, games))) for start in range(0, games, size)
    )
    # Stepping through a game runs Python.
    workers = Workers(holds_gil=True, jobs=jobs if games >= size * _TASKS_WORTH_PROCESSES else 1)
    monitor.begin("transcripts", games)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            while batch := list(islice(tasks, _TASKS_A_WORKER * workers.count)):
                with closing(workers.run(batch, in_order=True)) as told:
                    for lines in told:
                        file.write(lines)
                        monitor.advance(lines.count(b"\n"))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RunFailure(f"Cannot write the transcripts to {path}: {error.strerror}.") from error


def _lines(match: Match, numbers: range) -> bytes:
    return "".join(json.dumps(match.transcript(number)) + "\n" for number in numbers).encode()
