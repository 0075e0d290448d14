import pytest

pytest.register_assert_rewrite("tests.command")


@pytest.fixture(autouse=True)
def any_terminal(monkeypatch):
    """Output must not depend on the window that the tests were started from."""
    monkeypatch.delenv("COLUMNS", raising=False)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
