"""The door to playing in bulk: a study asks for games, and need not know where they come from."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from functools import partial
from typing import Self
from weakref import WeakSet

from simulator.errors import BadInput
from simulator.metrics import Rows
from simulator.runs.choices import Choices
from simulator.runs.cluster import Cluster, connect
from simulator.runs.folder import RunFolder
from simulator.runs.job import Job
from simulator.runs.pieces import Cutting, Piece
from simulator.runs.preparation import Preparer, together
from simulator.runs.progress import Monitor
from simulator.runs.scheduler import Scheduler
from simulator.runs.stage import Stage
from simulator.runs.store import StageStore, saved_seconds
from simulator.runs.tasks import Work
from simulator.runs.workers import Workers
from simulator.shell import quote


class MissingGames(BadInput):
    """A runner that may not play was asked for games that are not saved."""


class Runner:
    """Plays stages, and saves them if it has a folder. Workers start when a game first needs playing."""

    def __init__(
        self,
        folder: RunFolder | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
        monitor: Monitor | None = None,
        may_play: bool = True,
        chunk_games: int | None = None,
    ) -> None:
        if jobs is not None and jobs < 1:
            raise BadInput(f"--jobs is {jobs}. Give 1 or more, or leave it out to use every core.")
        if folder and may_play and not folder.writable:
            raise ValueError(f"{folder.path} is not open for writing.")
        self._folder, self._jobs, self._address = folder, jobs, scheduler
        self.monitor = monitor or Monitor()
        self._may_play, self._chunk_games = may_play, chunk_games
        self._cluster: Cluster | None = None
        self._passes: dict[str, list[Stage]] = {}
        self._open: WeakSet[Generator] = WeakSet()
        self.choices = Choices(folder)
        self.preparer = Preparer(folder, self._learning_workers, self.monitor)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type | None, *details: object) -> None:
        try:
            for chunks in list(self._open):
                chunks.close()
            if error_type is None and self._may_play:
                self._remove_unused_games()
        finally:
            if self._cluster:
                self._cluster.disconnect()

    def play(
        self, stage: str, arms: Mapping[str, Job], games: int, start: int = 0
    ) -> Iterator[dict[str, Rows]]:
        """Games `start` to `games - 1` of every arm, in order, a chunk at a time. The caller may stop."""
        if not arms:
            return
        self.prepare(arms.values())
        store = self._store(stage, arms)
        start_workers = partial(self._start_workers, dict(arms), store)
        sizes = {arm: self._chunk_games or job.chunk_games for arm, job in arms.items()}
        cutting = Cutting(sizes, games, store.reach if store else 0, start)
        one_pass = Stage(cutting, store, start_workers, self.monitor, self.seconds(stage))
        self._passes.setdefault(stage, []).append(one_pass)
        cost = (games - start) * sum(job.cost for job in arms.values())
        self.monitor.begin(stage, (games - start) * len(arms), cost)
        chunks = one_pass.chunks()
        self._open.add(chunks)
        yield from chunks

    def prepare(self, jobs: Iterable[Job]) -> None:
        self.preparer.finish(together(job.prepare() for job in jobs))

    def settle(self, stage: str, games: int) -> None:
        """Says that the study stopped within its last chunk, so that the folder keeps just these games."""
        self._passes[stage][-1].used = games

    def seconds(self, stage: str) -> float:
        """Wall time from a stage's first game to its last, without compiling, summed over resumes."""
        if stage in self._passes:
            return self._passes[stage][-1].seconds
        return saved_seconds(self._folder, stage) if self._folder else 0.0

    def workers(self, holds_gil: bool) -> Workers:
        """Those that play the run's games, for any other work too."""
        if self._address and not self._cluster:
            self._cluster = connect(self._address)
        return Workers(holds_gil, self._jobs, self._cluster)

    def _learning_workers(self) -> Workers:
        if not self._may_play:
            raise self._missing("the games that its bots learn from are")
        return self.workers(holds_gil=True)

    def _missing(self, what: str) -> MissingGames:
        command = quote(["simulate", "resume", self._folder.path if self._folder else "DIR"])
        return MissingGames(f"The run is not complete: {what} missing or damaged. Play them with: {command}")

    def _store(self, stage: str, arms: Mapping[str, Job]) -> StageStore | None:
        if self._folder is None:
            return None
        digests = {arm: job.digest for arm, job in arms.items()}
        return StageStore(self._folder, stage, digests, adds=self._may_play)

    def _start_workers(self, arms: Mapping[str, Job], store: StageStore | None, first: Piece) -> Scheduler:
        if not self._may_play:
            raise self._missing(f"games of '{first.arm}' from number {first.start} are")
        workers = self.workers(any(job.holds_gil for job in arms.values()))
        work = Work(arms, saving=bool(store))
        return Scheduler(workers, work, self.monitor.check)

    def _remove_unused_games(self) -> None:
        """Games played ahead of a study that then had enough, or for the pick of a shorter search."""
        for passes in self._passes.values():
            stores = {arm: one.store for one in passes for arm in one.arms if one.store}  # the latest of each
            for arm, store in stores.items():
                if used := max(one.used for one in passes if arm in one.arms):
                    store.keep_only(arm, used)
            if passes[-1].store:
                passes[-1].store.remove_arms_other_than(stores)
