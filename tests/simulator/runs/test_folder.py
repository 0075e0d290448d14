"""A run's manifest, its copies and its lock."""

import errno
import json
import os

import pytest

import simulator
from simulator.errors import BadInput, RunFailure
from simulator.games import GAME_FOLDERS
from simulator.runs.folder import FORMAT, RunFolder
from tests.simulator.runs.fakes import contents


@pytest.fixture
def path(tmp_path):
    RunFolder.create(tmp_path / "run", {"seed": 7}, {"inputs/deck.csv": b"letter\na\n"}).close()
    return tmp_path / "run"


def fill_disk(monkeypatch, after=0):
    """That many more files can be written."""
    room = iter(range(after))

    def fsync(descriptor):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)


def test_the_manifest_names_the_format_the_versions_and_the_copies(path):
    manifest = json.loads((path / "manifest.json").read_bytes())
    assert (manifest["format"], manifest["seed"], list(manifest["copies"])) == (3, 7, ["inputs/deck.csv"])
    assert manifest["versions"]["fairdeal"] == simulator.__version__
    assert manifest["versions"]["rules"].keys() == GAME_FOLDERS.keys()


def test_a_run_is_never_overwritten(path):
    before = contents(path)
    with pytest.raises(BadInput, match="already holds a run"):
        RunFolder.create(path, {}, {})
    assert contents(path) == before


def test_a_folder_must_be_empty_but_for_a_file_managers_litter(tmp_path):
    (tmp_path / ".DS_Store").touch()
    (tmp_path / "notes.txt").touch()
    with pytest.raises(BadInput, match="holds other files"):
        RunFolder.create(tmp_path, {}, {})
    (tmp_path / "notes.txt").unlink()
    with RunFolder.create(tmp_path, {}, {}) as folder:
        assert folder.writable


def test_a_file_cannot_be_the_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BadInput, match="Choose another with --out"):
        RunFolder.create(tmp_path / "file", {}, {})


def test_one_writer_at_a_time_and_any_number_of_readers(path):
    with RunFolder.open(path, write=True):
        with pytest.raises(BadInput, match="Another process is writing"):
            RunFolder.open(path, write=True)
        with RunFolder.open(path) as reader:
            assert not reader.writable
    with RunFolder.open(path, write=True) as second:
        assert second.writable


def test_a_folder_that_is_no_run_is_left_untouched(tmp_path):
    with pytest.raises(BadInput, match="holds no run"):
        RunFolder.open(tmp_path, write=True)
    assert not list(tmp_path.iterdir())


def test_a_newer_format_is_refused_whatever_else_it_holds(path):
    (path / "manifest.json").write_text(json.dumps({"format": FORMAT + 1}))
    with pytest.raises(BadInput, match=r"newer Fairdeal.*Upgrade"):
        RunFolder.open(path)


@pytest.mark.parametrize("data", [b"", b'{"format": 1', b"[]", b'{"format": "1"}', b'{"format": 1}', b"\xff"])
def test_a_damaged_manifest_is_named(path, data):
    (path / "manifest.json").write_bytes(data)
    with pytest.raises(BadInput, match=r"manifest\.json is damaged"):
        RunFolder.open(path)


def test_a_copy_that_was_edited_or_lost_is_refused(path):
    (path / "inputs" / "deck.csv").write_bytes(b"letter\nb\n")
    with pytest.raises(BadInput, match=r"deck\.csv has changed"):
        RunFolder.open(path, write=True)
    (path / "inputs" / "deck.csv").unlink()
    with pytest.raises(BadInput, match=r"Cannot read .*deck\.csv"):
        RunFolder.open(path, write=True)


def test_nothing_is_written_outside_the_folder(path):
    with RunFolder.open(path, write=True) as folder, pytest.raises(BadInput, match="outside"):
        folder.write("../elsewhere", b"")


def test_a_full_disk_leaves_the_old_file_whole(path, monkeypatch):
    before = contents(path)
    fill_disk(monkeypatch)
    with RunFolder.open(path, write=True) as folder, pytest.raises(RunFailure, match="Free some disk space"):
        folder.update_manifest(seed=8)
    assert contents(path) == before


def test_a_start_that_fills_the_disk_can_be_tried_again(tmp_path, monkeypatch):
    files = {"inputs/deck.csv": b"a", "inputs/words.txt": b"b"}
    fill_disk(monkeypatch, after=1)
    with pytest.raises(RunFailure, match="Cannot start a run"):
        RunFolder.create(tmp_path, {}, files)
    monkeypatch.undo()
    with RunFolder.create(tmp_path, {}, files) as folder:
        assert folder.read("inputs/words.txt") == b"b"
