"""Saved games: resuming, extending, damage, and what pandas makes of them."""

import shutil
from itertools import islice

import numpy as np
import pandas as pd
import pytest

from simulator.errors import BadInput
from simulator.runs import parquet
from simulator.runs.folder import RunFolder
from simulator.runs.runner import Runner
from tests.simulator.runs.fakes import (
    Fake,
    assert_folder,
    assert_rows,
    contents,
    games_played,
    open_folder,
    run,
    saved_files,
)

ARMS = {"a": Fake()}
DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "one bit": lambda data: data[:40] + bytes([data[40] ^ 1]) + data[41:],
    "zeroed": lambda data: bytes(len(data)),
}


@pytest.fixture(autouse=True)
def whole_pieces(monkeypatch):
    """So that a slow machine cannot move the edges of the files."""
    monkeypatch.setattr("simulator.runs.tasks.PIECE_SECONDS", float("inf"))


@pytest.fixture
def path(tmp_path):
    """A finished run of 50 games."""
    run(tmp_path / "run", ARMS, 50)
    return tmp_path / "run"


def replayed(path, games, **options):
    """Goes on with the run, checks its rows, and returns the games that had to be played."""
    diary = path.with_name("diary")
    diary.mkdir()
    assert_rows(run(path, {"a": Fake(diary=str(diary))}, games, **options), ARMS, games)
    assert_folder(path, ARMS, games)
    return games_played(diary)


def read(path, arms, games, **options):
    with RunFolder.open(path) as folder, Runner(folder, may_play=False, **options) as runner:
        return list(runner.play("main", arms, games))


def test_a_finished_run_plays_nothing_again(path):
    assert replayed(path, 50) == []


@pytest.mark.parametrize("chunk_games", [None, 3, 64])
def test_extending_plays_only_the_new_games(path, chunk_games):
    assert replayed(path, 83, jobs=2, chunk_games=chunk_games) == list(range(50, 83))


def test_asking_for_fewer_games_leaves_just_those(path):
    assert replayed(path, 15) == []


def test_a_study_that_stops_within_a_chunk_keeps_and_finds_just_its_games(tmp_path):
    with open_folder(tmp_path / "run") as folder, Runner(folder, jobs=2) as runner:
        list(islice(runner.play("main", ARMS, 1000), 3))
        runner.settle("main", 23)
    assert_folder(tmp_path / "run", ARMS, 23)
    with (
        RunFolder.open(tmp_path / "run") as folder,
        Runner(folder, may_play=False, chunk_games=500) as runner,
    ):
        assert_rows([next(runner.play("main", ARMS, 1000))], ARMS, 23)


def test_a_second_round_carries_on_with_some_of_the_arms(tmp_path):
    arms = {"a": Fake(), "b": Fake(seed=1)}
    with open_folder(tmp_path / "run") as folder, Runner(folder, jobs=1) as runner:
        chunks = [*runner.play("main", arms, 15), *runner.play("main", ARMS, 40, start=15)]
    assert_rows(chunks, ARMS, 40)
    assert pd.read_parquet(tmp_path / "run" / "games")["arm"].value_counts().to_dict() == {"a": 40, "b": 15}


def test_an_arm_that_the_study_no_longer_has_is_removed(path):
    arms = {"b": Fake(seed=1), "c": Fake(seed=2)}
    with RunFolder.open(path, write=True) as folder, Runner(folder, jobs=1) as runner:
        for name, job in arms.items():
            list(runner.play("main", {name: job}, 20))
    assert_folder(path, arms, 20)


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_noticed_and_played_again(path, damage, caplog):
    file = saved_files(path)[1]
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert replayed(path, 50) == list(range(10, 20))
    assert "Games 10 to 19 of 'a' were damaged" in caplog.text


def test_a_missing_file_is_played_again(path):
    saved_files(path)[0].unlink()
    assert replayed(path, 50) == list(range(10))


def test_a_sound_file_under_the_name_of_other_games_is_not_believed(path):
    first, second = saved_files(path)[:2]
    second.unlink()
    shutil.copy(first, first.with_name(first.name.replace("00-0000000010", "10-0000000020")))
    assert replayed(path, 50) == list(range(10, 20))


def test_overlapping_files_count_no_game_twice(path, tmp_path):
    run(tmp_path / "other", ARMS, 50, chunk_games=7)
    shutil.copytree(tmp_path / "other" / "games", path / "games", dirs_exist_ok=True)
    assert set(replayed(path, 50)) < set(range(50))


def test_half_a_file_from_a_killed_writer_troubles_nobody(path):
    partial = path / "games" / f".{saved_files(path)[0].name}.partial"
    partial.write_bytes(b"PAR1")
    assert_folder(path, ARMS, 50)
    assert replayed(path, 50) == []
    assert not partial.exists()


def test_another_job_is_refused_and_changes_nothing(path):
    before = contents(path)
    with pytest.raises(BadInput, match="must not be mixed"):
        run(path, {"new": Fake(), "a": Fake(seed=1)}, 100)
    assert contents(path) == before


def test_a_file_from_another_run_is_refused(path, tmp_path):
    run(tmp_path / "other", {"a": Fake(seed=1)}, 50)
    saved_files(path)[2].unlink()
    shutil.copy(saved_files(tmp_path / "other")[2], path / "games")
    with pytest.raises(BadInput, match="must not be mixed"):
        run(path, ARMS, 50)
    with pytest.raises(BadInput, match="must not be mixed"):
        read(path, ARMS, 50)


def test_a_reader_mends_nothing_and_points_to_resume(path):
    saved_files(path)[1].write_bytes(b"")
    before = contents(path)
    with pytest.raises(BadInput, match=r"from number 10 are missing or damaged.*simulate resume"):
        read(path, ARMS, 50)
    assert contents(path) == before


def test_side_stages_stay_out_of_the_main_games(path):
    run(path, {"a": Fake(seed=9)}, 20, stage="../placebo")
    assert_folder(path, ARMS, 50)
    [stage] = (path / "stages").iterdir()
    assert len(pd.read_parquet(stage)) == 20


def test_any_text_can_name_an_arm(tmp_path):
    names = ["deck=a/b.csv", "deck=A/B.csv", "año=ñ", "..", "x" * 300, "x" * 301]
    arms = {name: Fake(seed=seed) for seed, name in enumerate(names)}
    run(tmp_path / "run", arms, 12)
    assert_folder(tmp_path / "run", arms, 12)
    assert_rows(read(tmp_path / "run", arms, 12), arms, 12)


def test_pandas_sees_the_columns_of_every_arm(tmp_path):
    arms = {"a": Fake(players=2), "b": Fake(players=4)}
    run(tmp_path / "run", arms, 20)
    table = pd.read_parquet(tmp_path / "run" / "games").set_index("arm")
    assert table.loc["b", "score-4"].tolist() == arms["b"].rows(0, 20)["score"][:, 3].tolist()
    assert table.loc["a", "score-4"].isna().all()


@pytest.mark.parametrize("kind", ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"])
def test_a_file_keeps_the_extremes_of_every_type(kind):
    ends = np.iinfo(kind)
    values = np.array([ends.min, ends.max, 0, ends.max, ends.min, 1], kind)
    rows = {"number": np.arange(3), "one": values[::2], "two": values.reshape(3, 2), "flag": values[:3] > 0}
    data = parquet.encode("a", "digest", 0, rows)
    back = parquet.decode(data, parquet.read_label(data).layout)
    for name, expected in rows.items():
        np.testing.assert_array_equal(back[name], expected, strict=True)
