import re

import pytest

from simulator.errors import BadInput
from simulator.wordplay.cards.reading import read_points_deck as read
from tests.files import listing, sample, text


def test_printed_names_and_no_kind_column():
    deck = read(sample("beetles-printed-names.csv"))
    assert listing(deck) == "B3 C2 o1*4 t1*3 wild*2 double-winner double-card swap minus"


ORDINARY = {
    "clean": "kind,letter,points,count\nuppercase,b,3,1\nlowercase,o,1,2\nwild,,,1\n",
    "all in capitals": "TYPE,CARD,VALUE,QTY\nUPPER-CASE,B,3,1\nLOWER,O,1,2\nBONUS,??? CARD,-,1\n",
    "case from the letter": "letter,pts\nB,3.0\no,1\no,1\nJoker,\n",
    "type and case": "letter,type,case,points,n\nb,consonant,upper,3,1\no,vowel,lower,1,2\n,wild,,,1\n",
    "a ticked column": "letter,Capital?,points,n\nb,TRUE,3,1\no,FALSE,1,2\n???,,,1\n",
    "sections": "Capitals\nletter,pts,n\nB,3,1\n\nLowercase\nletter,pts,n\nO,1,2\n\nBonus cards\n???,,1\n",
    "names beside letters": "name,letter,points,n\nBeetle,B,3,1\nOwl,o,1,2\nWild card,,,1\n",
    "a total": "letter,points,count\nB,3,1\no,1,2\n?,0,1\nTotal,5,4\n",
}


@pytest.mark.parametrize("form", ORDINARY)
def test_ordinary_forms(form):
    assert listing(read(text(ORDINARY[form]))) == "B3 o1*2 wild"


def test_cards_of_several_letters_and_other_alphabets():
    assert listing(read(text("letter,points\nQu,5\nTH,4\nqu,5\nЖ,3\nñ,2\n"))) == "QU5 TH4 qu5 Ж3 ñ2"


@pytest.mark.parametrize(
    ("content", "row", "cause"),
    [
        ("letter,picture\na,ant\n", 1, "--game spelled-out"),
        ("letter,points\nB,\n", 2, "has no points"),
        ("letter,points\nB,1.5\n", 2, 'cannot be "1.5"'),
        ("letter,points\no,1\no,2\n", 3, "1 in row 2"),
        ("letter,points\nB,1\nDouble,\n", 3, "what kind of card"),
        ("letter,points\nB,1\nDouble Trouble,\n", 3, "what kind of card"),
        ("kind,letter,points\nuppercase,b,1\n,o,1\n", 3, "what kind of card"),
        ("kind,letter,points\nswap,b,1\n", 2, "cannot be of the kind"),
        ("letter,points,uppercase,lowercase\nA,1,1,9\n", 2, "rows of their own"),
    ],
)
def test_what_is_unclear_is_refused_by_row(content, row, cause):
    with pytest.raises(BadInput, match=rf"^mine\.csv, row {row}: .*{re.escape(cause)}"):
        read(text(content))
