import pytest

from simulator.errors import BadInput
from simulator.sheets.own_deck import read_own_deck
from simulator.sources import Source
from simulator.wordplay.cards.export import deck_bytes
from tests.files import notes, sample, text, workbook

GUARD, KING = {"card name": "Guard", "value": 1}, {"card name": "King", "value": 6.5}
ORDINARY = {
    "plain": "Card Name,Value,Count\nGuard,1,2\nKing,6.5,1\n",
    "a row a card": "Card name,Value\nGuard,1\nGuard,1.0\nKing,6.5\n",
    "European": "Card name;Value;Anzahl\nGuard;1;2\nKing;6,5;\nSpy;0;0\n",
    "a title and a total": "My deck,,\n\nQty,Card name,Value\n2,Guard,1\n1,King,6.5\n3,Total,\n",
    "a title and no count": "My deck\nCard name,Value\nGuard,1\nGuard,1\nKing,6.5\nTotal,8.5\n",
    "a total with no label": "Card name,Value,Copies\nGuard,1,2\nKing,6.5,1\n,,3\n",
    "remarks": "# card name,value,qty\nLow cards\nGuard,1,2\n-- High --\nKing,6.5,1\n# Ask Sam\n",
    "subtotals": "Card name,Value,Count\nGuard,1,2\nTotal,,2\nKing,6.5,1\nSubtotal,6.5,1\nTotal,7.5,3\n",
    "a total on top": "Card name,Value,Count\nTotal cards,,3\nGuard,1,2\nKing,6.5,1\n",
    "numbered rows": ",Card name,Value\n0,Guard,1\n1,Guard,1\n2,King,6.5\n",
    "ditto marks": "Card name,Value\nGuard,1\n'',''\nKing,6.5\n",
}


def read(source):
    return read_own_deck(text(source) if isinstance(source, str) else source).rows


def column(source, heading):
    """With each cell's type, since 1 == True."""
    return [repr(card[heading]) for card in read(source)]


@pytest.mark.parametrize("form", ORDINARY)
def test_ordinary_forms(form):
    assert repr(read(ORDINARY[form])) == repr([GUARD, GUARD, KING])


def test_workbooks():
    assert read(workbook([["Card name", "Value"], ["Guard", 1.0], ["King", 6.5]])) == [GUARD, KING]
    assert [card["letter"] for card in read(sample("old-excel.xls"))] == list("CCAAAT")


@pytest.mark.parametrize(
    ("file", "heading", "cells"),
    [
        ("comma-lists.csv", "needs", ["2", "0,1", "0,0", "3,4", "0,1,2", "1,1,3,4"]),
        ("ids.csv", "id", ["007", "7", "1.10", "1.1"]),
        ("true-false.csv", "flies", [True, False, False, False]),
        ("checkboxes.xlsx", "flies", [True, False]),
        ("checkboxes.xlsx", "chance", [0.25, 0.5]),
        ("odd-names.csv", "name", ["Sum", "Sum", "Ditto", "# of wins", "Go back to start", "Total"]),
        ("two-lines.csv", "effects", ["draw 2\ndiscard 1", "heal 1"]),
        ("summary-sheet.xlsx", "name", ["Bat", "Mole", "Owl"]),
        ("summary-sheet.xlsx:Creatures", "name", ["Bat", "Mole", "Owl"]),
    ],
)
def test_the_samples_are_read_and_survive_an_export(file, heading, cells):
    source = sample(f"own/{file}")
    assert column(source, heading) == list(map(repr, cells))
    for suffix in (".csv", ".xlsx"):
        assert repr(read(Source(suffix, deck_bytes(read_own_deck(source), suffix)))) == repr(read(source))


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("row-of-shares.csv", "row 2: it has figures, and no name"),
        ("perhaps-counts.csv", '"num" may or may not say how many'),
        ("compass.csv", '"N" may or may not say how many'),
        ("summary-sheet.xlsx:Beasts", 'no sheet called "Beasts". It has "Creatures" and "Summary"'),
    ],
)
def test_the_samples_that_are_refused(file, cause):
    with pytest.raises(BadInput, match=cause):
        read(sample(f"own/{file}"))


@pytest.mark.parametrize(
    ("typed", "cells"),
    [
        ("5E-01|０．５１|1 200|−3|.25|+2|", [0.5, 0.51, 1200, -3, 0.25, 2, ""]),
        ("0,5|2|1,25", [0.5, 2, 1.25]),
        ("1,50|2,25|1|1,0", [1.5, 2.25, 1, 1]),
        ("Yes|no|", [True, False, False]),
        ("WAHR|FALSCH", [True, False]),
        ("1|0", [1, 0]),
        *(
            (typed, typed.split("|"))
            for typed in ("1|2|X", "01|2", "1.1|1.10", "+2|2", "yes|maybe", "1,200|1,2,3")
        ),
        ("0.12345678901234567891|1", ["0.12345678901234567891", "1"]),
    ],
)
def test_a_column_has_one_type(typed, cells):
    sheet = "name;cost;count\n" + "".join(f"card;{cell};1\n" for cell in typed.split("|"))
    assert column(sheet, "cost") == list(map(repr, cells))


def test_a_note_says_why_numbers_stayed_text():
    deck = read_own_deck(text("name,cost,effect\na,1,fly\nb,2,swim\nc,about 2,dig\n"))
    assert 'under "cost" is text, because of "about 2"' in notes(deck) and "effect" not in notes(deck)


@pytest.mark.parametrize(
    "names", ["Yes|No", "Total Recall|Idem|Count|Supply|#1 Fan|# Hash|All|Average|Wild cards|As above|Sum"]
)
def test_any_name_is_a_card(names):
    sheet = "kind,name,count\n" + "".join(f"spell,{name},3\n" for name in names.split("|"))
    assert [card.name for card in read_own_deck(text(sheet)).cards[::3]] == names.split("|")


def test_a_card_called_count_is_not_the_header():
    assert column("name,rank\nDuke,high\nCount,low\nEarl,low\n", "name") == ["'Duke'", "'Count'", "'Earl'"]


def test_beside_a_count_the_doubtful_headings_are_ordinary():
    assert read("name,N,supply,num,count\nImp,4,5,6,1\n") == [{"name": "Imp", "n": 4, "supply": 5, "num": 6}]


def test_a_count_of_0_keeps_its_row_aside():
    deck = read_own_deck(text("name,count\nImp,2\nDragon,0\nOgre,1\n"))
    assert [(card.id, card.name) for card in deck.absent] == [(2, "Dragon")] and len(deck.cards) == 3


def test_a_line_break_in_a_workbook():
    assert read(workbook([["name", "effect\ntext"], ["Smith", "a \nb"]]))[0]["effect text"] == "a\nb"


def test_a_sheet_is_chosen_by_its_title_alone():
    book = workbook(
        Notes=[["name"], ["Sam"]], Deck=[["name"], ["Imp"]], Old=[["name"], ["Elf"]], hide=["Old"]
    )
    assert [read(book.at(sheet))[0]["name"] for sheet in ("", "notes", "Old")] == ["Imp", "Sam", "Elf"]
    with pytest.raises(BadInput, match=r'"Beasts" and "Curve".*mine\.xlsx:Beasts'):
        read(workbook(Beasts=[["name", "cost"], ["Imp", 1]], Curve=[["cost", "count"], [1, 1]]))


def test_one_column():
    assert read("Draft\n\nValue\n3\n4\n") == [{"value": 3}, {"value": 4}]
    assert len(read("Event\nMiss a turn\nGo back three spaces\n")) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Guard,1,5\nKing,6,1\n", "row 1: there is no header"),
        ("name,frequency\nGuard,5\n", "may or may not say how many"),
        ("name,supply\nGuard,5\n", "may or may not say how many"),
        ("name,Copies in base set\nGuard,5\n", "may or may not say how many"),
        ("name,cost,count\nImp,1,2\nElf,1,3\nTotal,,6\n", "row 4: it gives a total of 6, but .* come to 5"),
        ("name,cost,count\nImp,1,2\nElf,1,3\n,,6\n", "row 4: it has figures, and no name"),
        ("name,cost\nImp,1\nElf,1\nTotal,6\n", "row 4: it says that it is a total"),
        ("name,cost,count\nImp,1,2\nElf,1,3\nTotal beasts,,5\nAxe,1,1\n", "row 4: .* may be a total"),
        ("name,cost\nImp,1\nElf,2\nAverage,1.5\n", 'row 4: "Average" may be worked out'),
        ("name,cost\nCreatures\nImp,1\nElf,2\n", 'row 2: "Creatures" stands alone'),
        ("name,cost\nImp,1\nElf,2\nAsk Sam about the art\n", "row 4: .* stands alone"),
        ("name,cost,kind\nImp,1,beast\n,2,spell\n", "row 3: it has no name"),
        ("name,count\nGuard,many\n", 'row 2: the count cannot be "many"'),
        ("name;cost\nGuard;1,000\n", "thousands or decimals"),
        ("name;cost\nGuard;1.200\n", "thousands or decimals"),
        ("name,cost\nGuard,#DIV/0!\n", "shows the error"),
        ("name,Cost,cost\nGuard,1,2\n", "could both be"),
        ("name,count\nGuard,1001\n", "passes 1,000"),
        ("name,count\n", "no cards"),
    ],
)
def test_what_is_unclear_is_refused(content, cause):
    with pytest.raises(BadInput, match=cause):
        read(content)
