from pathlib import Path

from simulator.runs.workers import Workers


def test_processes_work_in_the_callers_folder_though_they_began_in_one_that_is_gone(tmp_path, monkeypatch):
    for name in ("first", "second"):
        (folder := tmp_path / name).mkdir()
        monkeypatch.chdir(folder)
        assert set(Workers(holds_gil=True, jobs=2).run([Path.cwd] * 4)) == {folder.resolve()}
        monkeypatch.chdir(tmp_path)
        folder.rmdir()
