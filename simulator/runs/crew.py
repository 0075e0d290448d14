"""A pool at work on one stage: hands out pieces, and takes them back in the order that they finish."""

from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from functools import partial
from queue import SimpleQueue

from simulator.errors import FairdealError, RunFailure
from simulator.runs import tasks
from simulator.runs.pieces import Piece
from simulator.runs.pools import Pool, run_in_thread
from simulator.runs.tasks import Played, Work


class Crew:
    """Once it is made, the workers are running and the jobs are compiled."""

    def __init__(self, pool: Pool, work: Work) -> None:
        self.pool, self._work = pool, work
        self.outstanding = 0
        self._results: SimpleQueue = SimpleQueue()
        self._deliveries = 0
        if pool.is_local:
            run_in_thread(work.warm_up)  # here first, so that processes find the compiled code in the cache
        if pool.needs_parcels:
            self._key, self._parcel = work.pack()
            self._deliver()

    def submit(self, piece: Piece) -> None:
        play = partial(tasks.play, self._key) if self.pool.needs_parcels else self._work.play
        deliveries = self._deliveries
        self.outstanding += 1
        self.pool.submit(
            partial(play, piece), lambda outcome: self._results.put((piece, deliveries, outcome))
        )

    def share_out(self, rest: Piece) -> None:
        """Submits what a worker had no time for, in two if other workers may soon be idle."""
        spare = self.pool.looks_ahead and self.outstanding < 2 * self.pool.size
        for piece in rest.halves() if spare else [rest]:
            self.submit(piece)

    def next_finished(self) -> tuple[Piece, Played | FairdealError]:
        while True:
            piece, deliveries, outcome = self.pool.wait(self._results)
            self.outstanding -= 1
            if outcome is not None:
                return piece, outcome if isinstance(outcome, Played) else _explained(outcome)
            # It went to a worker that joined late. One delivery answers all the pieces that were out.
            if deliveries == self._deliveries:
                self._deliver()
            self.submit(piece)

    def stop(self) -> Iterator[tuple[Piece, Played]]:
        """Gives up on the rest, and yields the pieces that are already played."""
        finished = [self._results.get() for _ in range(self._results.qsize())]
        self._work.abandoned = True
        self.outstanding -= len(finished)
        return ((piece, outcome) for piece, _, outcome in finished if isinstance(outcome, Played))

    def _deliver(self) -> None:
        try:
            self.pool.deliver(self._key, self._parcel)
        except FairdealError:
            raise
        except Exception as error:
            raise _explained(error) from error
        self._deliveries += 1


def _explained(error: BaseException) -> FairdealError:
    if isinstance(error, FairdealError):
        return error
    if isinstance(error, KeyboardInterrupt):
        raise error
    if isinstance(error, BrokenExecutor | MemoryError):
        failure = RunFailure(
            "A worker died: it was killed, ran out of memory, or was crashed by a Python bot. "
            "Resume the run, with fewer --jobs if memory is short."
        )
    else:
        failure = RunFailure(f"A worker failed with {type(error).__name__}: {error}")
    failure.__cause__ = error
    return failure
