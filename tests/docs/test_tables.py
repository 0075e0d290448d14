import re
from dataclasses import fields
from urllib.parse import unquote

import pytest

from simulator.games import GAME_FOLDERS, find_game
from simulator.games.game import Dealing
from tests.support import ROOT, make
from tools import make_tables


@pytest.mark.parametrize("page", make_tables.pages(), ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_pages_tables_are_current(page):
    text = page.read_text(encoding="utf-8")
    assert text.count("<!-- table: ") == text.count("<!-- end -->")
    assert text == make_tables.filled(text), "Run: python tools/make_tables.py"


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


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_the_bots_page_names_all_that_a_bot_is_shown(game):
    page = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
    play = find_game(game).engine(make(game)).deal(Dealing(), 0)
    shown = [play.view(), play.view().hand[0], play.moves()[0]]
    assert [field.name for thing in shown for field in fields(thing) if f"`{field.name}`" not in page] == []


@pytest.mark.parametrize("page", make_tables.pages(), ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_pages_links_lead_to_files(page):
    targets = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / unquote(target)).exists()] == []
