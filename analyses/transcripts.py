"""Every game of one arm, as a line of JSON each."""

import json
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from queue import SimpleQueue

from simulator.errors import FairdealError, RunFailure
from simulator.runs.pools import configured_pool
from simulator.runs.runner import Progress
from strategies.match import Match

_MOST_IN_A_BATCH = 500
_BATCHES_WORTH_PROCESSES = 20  # fewer are done before the processes have started


def write_transcripts(
    match: Match, games: int, path: Path, jobs: int | None = None, progress: Progress | None = None
) -> None:
    """Streams games 0 to `games - 1` to a file, in order."""
    size = min(match.chunk_games, _MOST_IN_A_BATCH)
    batches = (range(start, min(start + size, games)) for start in range(0, games, size))
    workers = jobs if games >= size * _BATCHES_WORTH_PROCESSES else 1
    if progress:
        progress.begin("transcripts", games)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file, closing(_told(match, batches, workers)) as told:
            for lines in told:
                file.write(lines)
                if progress:
                    progress.advance(lines.count(b"\n"))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RunFailure(f"Cannot write the transcripts to {path}: {error.strerror}.") from error


def _told(match: Match, batches: Iterator[range], jobs: int | None) -> Generator[bytes, None, None]:
    pool = configured_pool(holds_gil=True, jobs=jobs)  # stepping through a game runs Python
    waiting: deque[SimpleQueue] = deque()
    try:
        while True:
            for numbers in islice(batches, 2 * pool.size - len(waiting)):
                waiting.append(SimpleQueue())
                pool.submit(partial(_lines, match, numbers), waiting[-1].put)
            if not waiting:
                return
            outcome = pool.wait(waiting.popleft())
            if isinstance(outcome, FairdealError):
                raise outcome
            if isinstance(outcome, BaseException):
                raise RunFailure(f"A worker failed while writing the transcripts: {outcome!r}") from outcome
            yield outcome
    finally:
        pool.close(abort=bool(waiting))


def _lines(match: Match, numbers: range) -> bytes:
    return "".join(json.dumps(match.transcript(number)) + "\n" for number in numbers).encode()
