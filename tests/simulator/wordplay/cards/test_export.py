import csv
import io

import pytest
from openpyxl import load_workbook

from simulator.errors import BadInput
from simulator.games import GAME_FOLDERS, find_game
from simulator.sources import Source
from simulator.wordplay.cards.export import deck_bytes, export_deck
from simulator.wordplay.cards.reading import read_picture_deck
from tests.files import text

SUFFIXES = [".csv", ".tsv", ".xlsx"]
FORMULAS = "letter,picture,=trait\na,=1+1,@sum(a1)\nñ,+cmd,-2+3\na,'=x,007\n"


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_stand_ins_read_back_card_for_card(game, suffix):
    read = find_game(game).read_deck
    again = read(Source(f"deck{suffix}", deck_bytes(read(None), suffix)))
    assert (again.cards, again.notes) == (read(None).cards, ())


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_text_like_a_formula_reads_back(suffix):
    deck = read_picture_deck(text(FORMULAS))
    assert deck.cards[0].picture == "=1+1"
    assert read_picture_deck(Source("again", deck_bytes(deck, suffix))).cards == deck.cards


def test_no_csv_cell_begins_like_a_formula():
    data = deck_bytes(read_picture_deck(text(FORMULAS)))
    assert data.startswith(b"\xef\xbb\xbf"), "Excel needs the mark to show ñ"
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert rows[:3] == [
        ["letter", "picture", "'=trait", "count"],
        ["a", "'=1+1", "'@sum(a1)", "1"],
        ["ñ", "'+cmd", "'-2+3", "1"],
    ]


def test_workbook_cells_are_text_or_numbers():
    sheet = load_workbook(io.BytesIO(deck_bytes(read_picture_deck(text(FORMULAS)), ".xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [
        ("a", "s"),
        ("=1+1", "s"),
        ("@sum(a1)", "s"),
        (1, "n"),
    ]


def test_another_format_is_refused_and_nothing_is_written(tmp_path):
    with pytest.raises(BadInput, match=r"\.csv, \.tsv or \.xlsx"):
        export_deck(read_picture_deck(text("letter\na\n")), tmp_path / "deck.pdf")
    assert not list(tmp_path.iterdir())
