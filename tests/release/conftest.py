import shutil
import tarfile

import pytest

from simulator.runs.runner import Runner
from strategies.match import Match
from tests.release.record import HERE


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(HERE / "format-2.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    for file in HERE.glob("folders/*.zip"):
        shutil.unpack_archive(file, folder / "folders" / file.stem)
    return folder


@pytest.fixture
def take(released, scratch):
    """Copies the designer's files here, and the folders that are named."""
    for file in released.glob("*.*"):
        shutil.copy(file, ".")
    return lambda name: shutil.copytree(released / name, name)


@pytest.fixture
def no_play(monkeypatch):
    for owner, name in ((Runner, "play"), (Match, "play"), (Match, "deal")):
        monkeypatch.delattr(owner, name)
