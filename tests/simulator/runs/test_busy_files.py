"""Windows refuses to replace a file that another program has open."""

from pathlib import Path

import pytest

from simulator.errors import RunFailure
from simulator.runs.files import write_atomically


def hold(monkeypatch, times):
    replace, refusals = Path.replace, iter(range(times))

    def held(path, target):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr("time.sleep", lambda seconds: None)


def test_a_file_that_is_held_for_a_moment_is_written(tmp_path, monkeypatch):
    hold(monkeypatch, 2)
    write_atomically(tmp_path / "metrics.csv", b"new")
    assert (tmp_path / "metrics.csv").read_bytes() == b"new"


def test_a_file_that_stays_open_is_kept_and_the_cause_named(tmp_path, monkeypatch):
    (tmp_path / "metrics.csv").write_bytes(b"old")
    hold(monkeypatch, 100)
    with pytest.raises(RunFailure, match="has the file open"):
        write_atomically(tmp_path / "metrics.csv", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
