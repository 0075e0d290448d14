from types import SimpleNamespace

import pytest

from fairdeal.studio import jobs, worker
from tests.fairdeal.studio.visiting import owner


@pytest.fixture
def studio(scratch):
    return owner()


@pytest.fixture
def at_once(monkeypatch, quick_charts, two_styles):
    """Does each job in this process, before the request returns. The walk in a browser starts real ones."""

    def start(command, **_):
        worker.work(jobs.Job(command[-1]))
        return SimpleNamespace(poll=lambda: 0)

    monkeypatch.setattr(jobs, "subprocess", SimpleNamespace(Popen=start, DEVNULL=None))
