import pytest

from simulator.errors import BadInput
from simulator.sheets.own_deck import read_own_deck as read
from tests.files import notes, sample, text, workbook

GUARD, KING = {"card name": "Guard", "value": 1}, {"card name": "King", "value": 6.5}
ORDINARY = {
    "plain": "Card Name,Value,Count\nGuard,1,2\nKing,6.5,1\n",
    "a row a card": "Card name,Value\nGuard,1\nGuard,1.0\nKing,6.5\n",
    "European": "Card name;Value;Anzahl\nGuard;1;2\nKing;6,5;\nSpy;0;0\n",
    "a title and a total": "My deck,,\n\nQty,Card name,Value\n2,Guard,1\n1,King,6.5\n3,Total,\n",
    "a title and no count": "My deck\nCard name,Value\nGuard,1\nGuard,1\nKing,6.5\nTotal,8.5\n",
    "a total with no label": "Card name,Value,Copies\nGuard,1,2\nKing,6.5,1\n,,3\n",
    "remarks": "# card name,value,n\nLow cards\nGuard,1,2\n# Spy,0,1\nKing,6.5,1\nAsk Sam about the art\n",
    "ditto marks": "Card name,Value\nGuard,1\n'',''\nKing,6.5\n",
}


@pytest.mark.parametrize("form", ORDINARY)
def test_ordinary_forms(form):
    cards = read(text(ORDINARY[form])).cards
    assert cards == (GUARD, GUARD, KING)
    assert type(cards[0]["value"]) is int and cards[0] is not cards[1]


def test_workbooks():
    assert read(workbook([["Card name", "Value"], ["Guard", 1.0], ["King", 6.5]])).cards == (GUARD, KING)
    assert [card["letter"] for card in read(sample("old-excel.xls")).cards] == list("CCAAAT")


def test_cards_that_look_like_totals_or_counts_are_kept():
    deck = read(text("Nombre,Number,Cost\nTotal Recall,7,-2\nJoker,,\n"))
    assert deck.cards == (
        {"nombre": "Total Recall", "number": 7, "cost": -2},
        {"nombre": "Joker", "number": "", "cost": ""},
    )
    assert "each row is one card" in notes(deck)


def test_numbers_as_people_write_them():
    deck = read(text("name,cost\na,5E-01\nb,０．５\nc,1 200\nd,−3\ne,.25\nf,1.250\ng,about 2\n"))
    assert [card["cost"] for card in deck.cards] == [0.5, 0.5, 1200, -3, 0.25, 1.25, "about 2"]
    assert 'under "cost", these were kept as text: "about 2"' in notes(deck)


def test_one_column():
    assert read(text("Draft\n\nValue\n3\n4\n")).cards == ({"value": 3}, {"value": 4})
    assert len(read(text("Event\nMiss a turn\nGo back three spaces\n")).cards) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Guard,1,5\nKing,6,1\n", "row 1: there is no header"),
        ("name,frequency\nGuard,5\n", "may or may not say how many"),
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
        read(text(content))
