"""A job that needs no engine, and ways to look at what a runner did with it."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from simulator.errors import BotFailure
from simulator.runs.folder import RunFolder
from simulator.runs.runner import Runner
from tests.simulator.runs.processes import wait_until


@dataclass(frozen=True)
class Fake:
    seed: int = 0
    players: int = 2
    chunk_games: int = 10
    cost = 1.0
    holds_gil: bool = False
    pause: float = 0.0  # seconds for each game
    gate: tuple[int, str] = (-1, "")  # this game does not end until that file exists
    fails_in: tuple[int, ...] = ()
    dies_in: int = -1
    diary: str = ""  # a folder where each process notes what it does

    @property
    def digest(self):
        return f"{self.seed}/{self.players}"

    def __setstate__(self, state):
        vars(self).update(state)
        self._note("arrived")

    def prepare(self):
        yield from ()

    def warm_up(self):
        self._note("warmed")

    def play(self, start, stop):
        self._note(f"played {start} {stop}")
        time.sleep(self.pause * (stop - start))
        if start <= self.gate[0] < stop:
            wait_until(Path(self.gate[1]).exists)
        if start <= self.dies_in < stop:
            os._exit(3)
        for number in sorted(self.fails_in):
            if start <= number < stop:
                raise BotFailure("Clumsy", number, "it dropped its cards")
        return self.rows(start, stop)

    def rows(self, start, stop):
        number = np.arange(start, stop)
        course = (number + self.seed + 1).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
        return {
            "number": number,
            "turns": (course % np.uint64(97)).astype(np.int16),
            "course": course,
            "score": ((number[:, None] + self.seed) * np.arange(1, self.players + 1) % 50 - 9).astype(
                np.int8
            ),
            "house-fired": np.zeros((stop - start, 0), np.int32),
        }

    def _note(self, event):
        if self.diary:
            with Path(self.diary, f"{os.getpid()}.diary").open("a", encoding="utf-8") as file:
                file.write(event + "\n")


def diaries(folder):
    """Process id -> its events."""
    return {int(path.stem): path.read_text("utf-8").splitlines() for path in Path(folder).glob("*.diary")}


def games_played(folder):
    events = [event.split() for diary in diaries(folder).values() for event in diary]
    return sorted(game for kind, *edges in events if kind == "played" for game in range(*map(int, edges)))


def saved_files(path):
    return sorted((path / "games").glob("arm-*"))


def contents(path):
    return {file: file.read_bytes() for file in path.rglob("*") if file.is_file() and file.name != ".lock"}


def open_folder(path):
    return RunFolder.open(path, write=True) if path.exists() else RunFolder.create(path, {}, {})


def run(path, arms, games, stage="main", **options):
    """The chunks of one stage, played into a new or an existing folder."""
    with open_folder(path) as folder, Runner(folder, **{"jobs": 1, **options}) as runner:
        return list(runner.play(stage, arms, games))


def assert_rows(chunks, arms, games):
    for arm, job in arms.items():
        for name, expected in job.rows(0, games).items():
            found = np.concatenate([chunk[arm][name] for chunk in chunks])
            np.testing.assert_array_equal(found, expected, strict=True)


def assert_folder(path, arms, games):
    """pandas sees every game once."""
    import pandas as pd  # which workers are spared

    table = pd.read_parquet(path / "games")
    assert set(table["arm"]) == set(arms)
    for arm, job in arms.items():
        rows = table[table["arm"] == arm]
        assert rows["number"].tolist() == list(range(games))
        assert rows["course"].tolist() == job.rows(0, games)["course"].tolist()
