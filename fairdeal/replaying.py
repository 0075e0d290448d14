"""One game, played again from its number."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analyses.config import values
from analyses.config.reading import read_experiment
from analyses.config.writing import flags_of
from analyses.experiment import BASELINE, Experiment
from analyses.keys import DECIDE_A_GAME, MOST_GAMES
from analyses.registry import STUDIES
from fairdeal import folders
from fairdeal.as_saved import advising_afresh
from fairdeal.tracking import TrackedArm, TrackingRunner
from simulator.errors import BadInput, BotFailure, RunFailure, unknown
from simulator.games.game import Transcript
from simulator.runs.folder import RunFolder
from simulator.runs.job import MAIN_STAGE
from simulator.runs.recheck import recheck
from simulator.shell import quote
from simulator.story import Spread, Story


@dataclass(frozen=True, repr=False)
class Replay:
    """One game. Printing it tells the game move by move."""

    arm: str
    transcript: Transcript
    story: Story

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield f"Game {self.story.number}, {self.arm}"
        yield from (f"  {_cards(spread)}" for spread in self.story.deal)
        yield self.story.opening
        for step in self.story.steps:
            yield from (f"      | {line}" for line in step.view.splitlines())
            yield f"{step.turn:4}. {step.text}" if step.turn else step.text
            if not step.turn:
                yield from (f"  {_cards(spread)}" for spread in step.spreads)
        yield self.story.ending


def replay(
    number: Any,
    folder: str | Path | None,
    arm: str | None,
    stage: str | None,
    options: Mapping[str, Any],
    trust: bool = False,
) -> Replay:
    """From a run's folder, or else from options. The arm is the last one unless another is named."""
    wanted = values.whole("number", number, 0, MOST_GAMES)
    given = [name.replace("_", "-") for name, value in options.items() if value is not None]
    if folder is not None and given:
        raise BadInput(
            f"A run's folder holds its own options. Leave out --{given[0]}, or leave out the folder."
        )
    if folder is None and stage is not None:
        raise BadInput("--stage picks among the games of a run. Name the run's folder too.")
    if folder is None:
        found = _from_options({**options, "trust": trust}, arm)
    else:
        found = saved_arm(folder, stage or MAIN_STAGE, arm, wanted, trust)
    try:
        return _told(found, found.match.transcript(wanted))
    except RunFailure as failure:
        if isinstance(failure, BotFailure) and failure.hung:
            raise
        with suppress(RunFailure):  # it may have failed as it was set up
            failure.add_note(f"The game until then:\n{_told(found, found.match.until_failure(wanted))}")
        raise


def _told(arm: TrackedArm, transcript: Transcript) -> Replay:
    return Replay(arm.name, transcript, arm.match.setup.game.narrate(arm.match.setup, transcript))


def replay_command(experiment: Experiment, folder: Path | None, arm: TrackedArm, number: int) -> str:
    """How to see a game of any arm again."""
    where: list[object] = [folder]
    if folder is None:
        if arm.stage != MAIN_STAGE or experiment.study != "compare":
            return f"It was in the arm '{arm.name}'. To replay it, run again with a folder for `out`."
        where = [*flags_of(experiment, DECIDE_A_GAME)]
    stage = [] if arm.stage == MAIN_STAGE else ["--stage", arm.stage]
    command = quote(["simulate", "replay", *where, "--number", number, *stage, "--arm", arm.name])
    return f"To replay that game:\n  {command}"


def _from_options(options: Mapping[str, Any], name: str | None) -> TrackedArm:
    experiment = read_experiment(None, options)
    if experiment.study != "compare":
        raise BadInput(
            f"That config is for `simulate {experiment.study}`. Replay from its run's folder instead."
        )
    arms = {BASELINE: {}, experiment.tweak_name or BASELINE: experiment.tweaks}
    name = name or list(arms)[-1]
    if name not in arms:
        raise unknown("arm", name, arms)
    arm = TrackedArm(MAIN_STAGE, name, experiment.match(arms[name]), experiment.games)
    TrackingRunner().begin([arm])  # for its warnings
    return arm


def saved_arm(path: str | Path, stage: str, name: str | None, number: int, trust: bool = False) -> TrackedArm:
    with RunFolder.open(path) as folder, advising_afresh(folder):
        folder.require_current()
        last, games = folders.last_arm(folder) if stage == MAIN_STAGE else (None, None)
        arms = _arms_of(folder, folders.saved_experiment(folder, {"trust": trust}), stage, name or last)
        if name and name not in arms:
            raise unknown("arm", name, arms)
        arm = arms.get(name or last or "") or list(arms.values())[-1]
        _Recorder(folder).prepare([arm.match])
        recheck(folder, arm.stage, arm.name, arm.match, range(number, number + 1), 0)
    games = min(arm.games, games or arm.games)
    if number >= games:
        raise BadInput(f"{path} has no game {number}. Its games are numbered from 0 to {games - 1}.")
    return arm


def _arms_of(
    folder: RunFolder, experiment: Experiment, stage: str, name: str | None
) -> dict[str, TrackedArm]:
    """The plan names the main arms, but for those that earlier games chose. The saved games give those."""
    study = STUDIES[experiment.study]
    for batch in study.plan(experiment) if stage == MAIN_STAGE else ():
        if batch.stage == stage and name and name in batch.arms:
            return {name: TrackedArm(stage, name, batch.arms[name], experiment.games)}
    recorder = _Recorder(folder)
    try:
        with recorder:
            study.run(experiment, recorder)
    except BadInput:  # an unfinished run has set up the arms that it stopped in
        if stage not in recorder.stages:
            raise
    if stage not in recorder.stages:
        raise unknown("stage", stage, recorder.stages)
    return recorder.stages[stage]


class _Recorder(TrackingRunner):
    def __init__(self, folder: RunFolder) -> None:
        super().__init__(folder, may_play=False)
        self.stages: dict[str, dict[str, TrackedArm]] = {}

    def begin(self, arms: list[TrackedArm]) -> None:
        for arm in arms:
            self.stages.setdefault(arm.stage, {})[arm.name] = arm


def _cards(spread: Spread) -> str:
    return f"{spread.label}: {' '.join(face.text for face in spread.faces)}"
