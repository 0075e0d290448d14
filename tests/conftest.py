import gc
import os
import shutil
from functools import lru_cache
from importlib import import_module

import pytest

# Idle BLAS threads spin, and every core has its own tests to run. Set before NumPy is loaded.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(50_000)  # collecting the tests imports a great deal, and frees nothing

pytest.register_assert_rewrite("tests.command")

_MANY_TESTS = 300
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # A window's own toolbar costs as much as our page. This list replaces Playwright's, so the second line
    # repeats those of its features that would use the network.
    "--disable-features=InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled,HttpsUpgrades",
]


@pytest.fixture(scope="session", autouse=True)
def shared_set_up(request, tmp_path_factory):
    """Two workers that begin with an empty cache compile a game each, and not both the same one."""
    from joblib import parallel_config

    from tools.precompile import precompile

    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("state"))  # for the secret that signs folders
    if len(request.session.items) > _MANY_TESTS:
        if game := {"gw0": "spelled-out", "gw1": "alphabeetles"}.get(os.environ.get("PYTEST_XDIST_WORKER")):
            precompile(game)
        keep_built_in_lexicons()
    gc.freeze()  # what has been imported lives to the end, so the collector need not walk it
    with parallel_config(n_jobs=1):  # a test of several workers asks for them
        yield


def keep_built_in_lexicons():
    """The engines keep only their last few, and the tests' made-up word lists would push these out."""
    from simulator.games import GAME_FOLDERS
    from simulator.wordplay.words.vocabularies import VOCABULARIES

    def keeping(build):
        kept = lru_cache(maxsize=40)(build)
        return lambda lists, *rest: (kept if lists[0].name in VOCABULARIES else build)(lists, *rest)

    for folder in GAME_FOLDERS.values():
        engine = import_module(f"simulator.games.{folder}.engine")
        engine.build_lexicon = keeping(engine.build_lexicon)


@pytest.fixture(autouse=True)
def no_second_python(monkeypatch):
    """Checking an own game's use of sets starts three. The test of that check puts it back."""
    monkeypatch.setattr("simulator.games.own.checking.uses_sets", lambda game: False)


@pytest.fixture(autouse=True)
def less_waiting(monkeypatch):
    """A report retells about thirty games for its words, and no file need outlast a power cut."""
    monkeypatch.setattr("reports.studies.compare.words_made._MOST_GAMES", 30)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture(scope="session", autouse=True)
def short_lessons(tmp_path_factory):
    """Two learners, a few hundred decisions each, and a cache of this test run's own."""
    os.environ["FAIRDEAL_CACHE"] = str(tmp_path_factory.mktemp("cache"))  # for commands in another process
    monkeypatch = pytest.MonkeyPatch()
    monkeypatch.setattr(
        "simulator.runs.preparation._cache", lambda: tmp_path_factory.getbasetemp() / "learnt"
    )
    for name, value in {"_COURSE_SECONDS": 0.015, "_FEWEST_LEARNERS": 2, "_MOST_LEARNERS": 2}.items():
        monkeypatch.setattr(f"strategies.own.pace.{name}", value)
    brief = {
        "_MOST_ROUNDS": 0,
        "_FEWEST_GAMES": 2,
        "_MOST_GAMES": 2,
        "_EXAM_PARTS": 1,
        "_BEHIND": 99,
        "_DOUBLINGS": 0,
    }
    for name, value in brief.items():
        monkeypatch.setattr(f"strategies.own.curriculum.{name}", value)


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
    from tests.support import Experiment, first_two_styles

    monkeypatch.setattr(Experiment, "styles", first_two_styles)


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

    monkeypatch.setattr("reports.charts.rendering.render", one_of_each_kind)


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
