import pytest

from docs import make_tables
from simulator.games import GAME_FOLDERS, find_game
from tests.support import ROOT


@pytest.mark.parametrize("page", make_tables.pages(), ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_pages_tables_are_current(page):
    text = page.read_text(encoding="utf-8")
    assert text.count("<!-- table: ") == text.count("<!-- end -->")
    assert text == make_tables.filled(text), "Run: python docs/make_tables.py"


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_a_stale_table_is_replaced_and_the_prose_is_kept(game):
    page = make_tables.filled(f"Before.\n<!-- table: options {game} -->\n| stale |\n<!-- end -->\nAfter.\n")
    assert page.startswith("Before.\n") and page.endswith("<!-- end -->\nAfter.\n")
    assert "stale |" not in page
    assert all(f"| `{name}` |" in page for name in find_game(game).options)


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_a_family_of_metrics_takes_one_row(game):
    table = make_tables.markdown(f"metrics {game}")
    assert table.count("`win-rate-seat-") == table.count("`win-rate-seat-K`") == 1
