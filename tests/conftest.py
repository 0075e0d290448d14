import gc
import os
import shutil

import pytest

# Idle BLAS threads spin, and every core has its own tests to run. Set before NumPy is loaded.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

pytest.register_assert_rewrite("tests.command")

_MANY_TESTS = 300
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session", autouse=True)
def shared_set_up(request):
    """Two workers that begin with an empty cache compile a game each, and not both the same one."""
    from joblib import parallel_config

    from tools.precompile import precompile

    game = {"gw0": "spelled-out", "gw1": "alphabeetles"}.get(os.environ.get("PYTEST_XDIST_WORKER"))
    if game and len(request.session.items) > _MANY_TESTS:
        precompile(game)
    gc.freeze()  # what has been imported lives to the end, so the collector need not walk it
    gc.set_threshold(50_000)
    with parallel_config(n_jobs=1):  # a test of several workers asks for them
        yield


@pytest.fixture(autouse=True)
def no_second_python(monkeypatch):
    """Checking an own game's use of sets starts three. The test of that check puts it back."""
    monkeypatch.setattr("simulator.games.plain.checking.uses_sets", lambda game: False)


@pytest.fixture(autouse=True)
def any_terminal(monkeypatch):
    """Output must not depend on the window that the tests were started from."""
    monkeypatch.delenv("COLUMNS", raising=False)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def two_styles(monkeypatch):
    """For a test that goes through the survey of styles, and does not care which they are."""
    from tests.support import BuiltIns, first_two_styles

    monkeypatch.setattr(BuiltIns, "styles", first_two_styles)


@pytest.fixture(scope="session")
def drawn_charts():
    return {}


@pytest.fixture
def quick_charts(monkeypatch, drawn_charts):
    """Draws one chart of each kind, since drawing would take most of a test's time."""
    from reports.charts.rendering import render

    def one_of_each_kind(chart, kinds):
        key = (type(chart), *kinds)
        if key not in drawn_charts:
            drawn_charts[key] = render(chart, kinds)
        return drawn_charts[key]

    monkeypatch.setattr("reports.writing.render", one_of_each_kind)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium")
    if not path:
        pytest.skip("there is no chromium on the PATH")
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield chromium
        chromium.close()
