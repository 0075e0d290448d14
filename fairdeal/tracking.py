"""A runner that knows which arms a study plays, so that one can be told again without knowing the study."""

import logging
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from analyses.evaluation.lineups import Rotation
from simulator.errors import BotFailure
from simulator.metrics import Rows
from simulator.runs.job import MAIN_STAGE, Job
from simulator.runs.recheck import recheck
from simulator.runs.runner import Runner
from simulator.runs.store import saved_arms
from simulator.runs.threads import run_in_thread
from strategies.match import Match

log = logging.getLogger("fairdeal")

_RECHECKED_GAMES, _RECHECKING_SECONDS = 50, 2.0  # of an arm, at most; for a whole run, about


@dataclass(frozen=True)
class TrackedArm:
    stage: str
    name: str
    match: Match
    games: int


class TrackingRunner(Runner):
    def __init__(self, *arguments: Any, resuming: bool = False, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.main: dict[str, TrackedArm] = {}  # the arms of the summary
        self.latest: list[TrackedArm] = []
        self._said: set[str] = set()
        self._resuming, self._seconds_left = resuming, _RECHECKING_SECONDS
        self._rechecked: set[tuple[str, str]] = set()

    def play(
        self, stage: str, arms: Mapping[str, Job], games: int, start: int = 0
    ) -> Iterator[dict[str, Rows]]:
        tracked = [
            TrackedArm(stage, name, job, games) for name, job in arms.items() if isinstance(job, Match)
        ]
        for name, job in arms.items():
            if isinstance(job, Rotation):
                tracked += [TrackedArm(stage, *seated, games) for seated in job.named(name).items()]
        self.begin(tracked)
        if self._resuming:
            self.prepare(arms.values())
            self._recheck(stage, arms, games)
        return super().play(stage, arms, games, start)

    def begin(self, arms: list[TrackedArm]) -> None:
        # Side checks and a search's candidates are not the designer's own set-ups.
        for arm in arms:
            if arm.stage == MAIN_STAGE or (arm is arms[0] and not self.latest):
                self._discuss(arm.match)
            if arm.stage == MAIN_STAGE:
                self.main[arm.name] = arm
        self.latest = arms

    def culprit(self, failure: BotFailure) -> TrackedArm | None:
        """The arm in which a bot failed. Transcripts, which name none, are of the last."""
        named = [arm for arm in self.latest if arm.name == failure.arm] or self.latest
        return named[-1] if named else None

    def _recheck(self, stage: str, arms: Mapping[str, Job], games: int) -> None:
        """Every arm that is to be extended, and others while there is time."""
        assert self._folder
        saved = saved_arms(self._folder, stage)
        for arm, job in arms.items():
            if (
                arm in saved
                and (stage, arm) not in self._rechecked
                and (saved[arm] < games or self._seconds_left > 0)
            ):
                run_in_thread(job.warm_up, self.monitor.check)
                began = time.perf_counter()
                recheck(self._folder, stage, arm, job, range(_RECHECKED_GAMES), self._seconds_left / 2)
                self._seconds_left -= time.perf_counter() - began
            self._rechecked.add((stage, arm))

    def _discuss(self, match: Match) -> None:
        setup = match.setup
        lists = [
            *setup.vocabularies,
            *(test.accepts for rule in setup.house_rules for test in rule.when.values()),
        ]
        notes = [note for read in (setup.deck, setup.roles, *lists) for note in getattr(read, "notes", ())]
        for level, messages in ((logging.INFO, notes), (logging.WARNING, setup.warnings)):
            for message in messages:
                if message not in self._said:
                    self._said.add(message)
                    log.log(level, message)
