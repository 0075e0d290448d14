import shutil

import pytest

pytest.register_assert_rewrite("tests.command")

_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(autouse=True)
def any_terminal(monkeypatch):
    """Output must not depend on the window that the tests were started from."""
    monkeypatch.delenv("COLUMNS", raising=False)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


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
