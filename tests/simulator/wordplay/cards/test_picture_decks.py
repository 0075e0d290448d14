import re

import pytest

from simulator.errors import BadInput
from simulator.wordplay.cards.deck import LetterCard
from simulator.wordplay.cards.reading import read_picture_deck as read
from tests.files import listing, notes, sample, text


def test_european_excel():
    deck = read(sample("excel-europe.csv"))
    assert listing(deck) == "c*2 a*3 t"
    assert [card.id for card in deck.cards] == [0, 1, 2, 3, 4, 5]
    assert deck.cards[0].picture == "café"
    assert deck.cards[0].traits == {"color": "red", "category": "food"}
    assert deck.cards[5].traits["color"] == "red"


def test_title_total_and_ids_add_nothing():
    deck = read(sample("titled-with-total.csv"))
    assert (listing(deck), deck.traits) == ("c*2 a*3 t", ())
    assert "an empty count is one card (row 6)" in notes(deck)
    assert "a count of 0 adds no cards (row 7)" in notes(deck)


def test_number_cards_are_removed_with_a_note():
    deck = read(sample("with-number-cards.tsv"))
    assert listing(deck) == "c*2 a*3 t"
    assert "4 number cards were removed, as the rulebook says" in notes(deck)


def test_cards_of_two_letters():
    assert listing(read(sample("two-letter-cards.csv"))) == "qu q u*2 i*2 t*2 ñ"


def test_no_header_is_refused_with_one_to_add():
    with pytest.raises(BadInput, match=r"no-header\.csv, row 1: there is no header") as refusal:
        read(sample("no-header.csv"))
    choices = "letter,count,points (7 cards, 14% vowels) or letter,points,count (13 cards, 69% vowels)"
    assert choices in str(refusal.value)


@pytest.mark.parametrize(
    "name",
    [
        "count-in-french.csv",
        "count-named-supply.csv",
        "commented-header.csv",
        "libreoffice.ods",
        "old-excel.xls",
    ],
)
def test_samples_of_the_same_six_cards(name):
    assert listing(read(sample(name))) == "c*2 a*3 t"


def test_a_formula_that_was_never_calculated_is_not_a_count_of_0():
    with pytest.raises(BadInput, match=r"row 3: it holds a formula that was never calculated\. Open.*save"):
        read(sample("formulas-never-calculated.xlsx"))


def test_tiles_with_blanks():
    assert [card.letter for card in read(sample("tiles-with-blanks.csv")).cards] == list("ccaaat??")


def test_ditto_marks():
    assert [card.traits["color"] for card in read(sample("ditto-marks.csv")).cards] == 2 * ["red"] + 2 * [
        "blue"
    ]


ORDINARY = {
    "a row a card": "letter\na\na\nb\n",
    "columns swapped": "count,letter\n2,a\n1,b",
    "Excel's separator line": "sep=;\r\nletter;count\r\na;2\r\nb;1\r\n",
    "old Mac line ends": "letter,count\ra,2\rb,1\r",
    "spaces for separators": "letter count\na 2\nb 1\n",
    "a Markdown table": "```\n| letter | count |\n|---|---|\n| a | 2 |\n| b | 1 |\n```\n",
    "Numbers' table name": "Table 1\nletter,count\na,2\nb,1\n",
    "a block of details on top": "Name,My deck\nVersion,B\n\nletter,count\na,2\nb,1\n",
    "a title with another separator": "Deck, draft 2, for Sam\nletter;count\na;2\nb;1\n",
    "decimal commas": "letter;count\na;2,0\nb;1,00\n",
    "other ways to write counts": "letter,count\na,2E+00\nb,x1\n",
    "both cases on a card": "letter,count\nAa,2\nBb,1\n",
    "pandas' index": ",letter,count\n0,a,2\n1,b,1\n",
    "numbered rows": "#,letter\n1,a\n2,a\n3,b\n",
    "the header again": "letter,count\na,2\nletter,count\nb,1\n",
    "a commented header": "#letter,count\na,2\nb,1\n",
    "a comment like a header": "# letter,picture,count\nletter,count\na,2\nb,1\n",
    "ditto marks": "letter,count\na,1\n〃,ditto\nb,''\n",
    "comments": "# draft\nletter,count\na,2\n# c,4\nb,1\n",
    "a note over two lines": 'letter,notes,count\na,"one,\ntwo",2\nb,3" wide,1\n',
    "a total with no label": "letter,count,%\na,2,67%\nb,1,33%\n,3,100%\n\nLast edited on Monday\n",
    "a total called All": "letter,count\na,2\nb,1\nAll,3\n",
    "subtotals": "letter,count\na,2\nSubtotal,2\nb,1\nSubtotal,1\nGrand total,3\n",
    "a total as a formula": "letter,count\na,2\nb,1\n,=SUM(B2:B3)\n",
    "sections": "letter,count\nVowels,\na,2\nConsonants,\nb,1\n",
    "sections in a column": "group,letter,count\nVowels,a,2\nConsonants,b,1\n",
    "figures below": "letter,count\na,2\nb,1\n,\nVowels,2\nAverage,1.5\nNotes:\nask the printer\n",
    "figures beside": "letter,count,,,\na,2,,Total,3\nb,1,,Vowels,2\n,,,Others,1\n",
    "number cards by type": "letter,type,count\na,letter,2\nb,letter,1\n,number,3\n1-10,number,10\n",
    "number cards in a column": "letter,number\na,\na,\nb,\n,7\n,7\n",
    "a picture called total": "picture,letter,count\ntotal,a,2\nsum,b,1\n",
    "invisible marks": "letter,count\n\u200ba\xa0,2\nｂ,1\n",
}


@pytest.mark.parametrize("form", ORDINARY)
def test_ordinary_forms(form):
    assert listing(read(text(ORDINARY[form]))) == "a*2 b"


@pytest.mark.parametrize(
    "heading",
    [
        "qty",
        "Quantity",
        "COPIES",
        "n",
        "duplication",
        "# of cards",
        "Qty.",
        "Quantity in deck",
        "Anzahl",
        "Nombre",
        "Qté",
        "Cantidad",
        "Aantal",
        "Antal",
        "Ilość",
        "Počet",
        "Кол-во",
        "Ποσότητα",
    ],
)
def test_names_for_the_count(heading):
    assert listing(read(text(f"letter,{heading}\na,2\nn,1\n"))) == "a*2 n"


def test_unknown_columns_are_traits():
    deck = read(text("letter,Back Colour,syllables,count\na,Sky Blue,3,1\nb,,2,1\n"))
    assert (listing(deck), deck.traits) == ("a b", ("back-colour", "syllables"))
    assert [card.traits for card in deck.cards] == [
        {"back-colour": "sky blue", "syllables": "3"},
        {"syllables": "2"},
    ]


def test_numbers_under_unknown_headings_are_refused_with_the_deck_that_each_would_give():
    with pytest.raises(BadInput) as refusal:
        read(text("Letter,Foo,Bar\nC,3,2\nA,1,3\nT,1,1\n"))
    for choice in ('"Foo" gives 5 cards, 20% v', '"Bar" gives 6 cards, 50% v', "a row gives 3 cards, 33% v"):
        assert choice in str(refusal.value)


def test_points_are_not_taken_for_counts():
    deck = read(text("Buchstabe;Punkte\na;1\nb;3\n"))
    assert listing(deck) == "a b" and "each row is one card" in notes(deck)


@pytest.mark.parametrize("blank", ["?", "Blank", "wild", "*", "_"])
def test_blanks_have_no_picture_or_trait_and_are_no_face(blank):
    deck = read(text(f"letter,picture,color\na,ant,red\n{blank},star,red\n"))
    assert (deck.cards[1], deck.faces) == (LetterCard(1, "?", "blank"), ("a",))


def test_a_dash_is_no_value_but_null_and_true_are_words():
    deck = read(text("letter,picture,color\na,-,N/A\nn,null,NA\nt,TRUE,—\n"))
    assert [(card.picture, card.traits) for card in deck.cards] == [
        ("", {}),
        ("null", {"color": "na"}),
        ("true", {}),
    ]


@pytest.mark.parametrize("content", ["letter,image\na,art/Ant.PNG\n", "letter,picture,word\na,001.png,ant\n"])
def test_an_image_file_is_not_the_pictures_name(content):
    deck = read(text(content))
    assert (deck.cards[0].picture, deck.traits) == ("ant", ())


@pytest.mark.parametrize(
    ("letters", "faces"),
    [("N\u0303 Ñ", "ñ*2"), ("ẞ ß SS Ä", "ß*2 ss ä"), ("I İ Ş", "ı i ş"), ("I J", "i j"), ("Σ ς Ж", "σ*2 ж")],
)
def test_case_and_accents_in_other_alphabets(letters, faces):
    assert listing(read(text("\n".join(["letter", *letters.split()])))) == faces


def test_a_total_that_disagrees_is_pointed_out():
    assert "row 3 gives a total of 9, but the rows above come to 2" in notes(
        read(text("letter,n\na,2\nTotal,9"))
    )


@pytest.mark.parametrize(
    ("content", "row", "cause"),
    [
        ("letter,picture\na,ant\n\n,joker\n", 4, "blank"),
        ('letter,color\na,""""\n', 2, "no card above"),
        ('letter,color\na,red\nb,"\nc,blue\nd,"\n', 3, "ditto"),
        ("letter,count\na,3\n,2\n", 3, "blank"),
        ("letter,count\na,2.5\n", 2, 'cannot be "2.5"'),
        ("letter,count\na,-1\n", 2, 'cannot be "-1"'),
        ("letter;count\na;1.000\n", 2, 'cannot be "1.000"'),
        ("letter,count\napple,1\n", 2, '"apple" is not a card'),
        ("letter,count,qty\na,1,2\n", 1, "could both be the count"),
        ("letter,number\na,9\nb,2\n", 1, "may or may not be counts"),
        ("letter,count,,letter,count\na,1,,n,2\n", 1, "side by side"),
        ("letter,A,B,C,D,E\ncount,1,2,3,4,5\n", 1, "transposed"),
        ("a,ant\nl,letter\nm,moon\n", 1, "no header"),
        ("letter,picture,count\nb,bat, ball,2\n", 2, "4 cells"),
        ('letter,picture,count\na,"ant,2\nb,bat,1\n', 2, "quotation mark"),
        ('letter,picture,count\na,ant,2\nb,"bat,3', 3, "quotation mark"),
        ("kind,letter,points\nuppercase,a,1\n", 2, "--game alphabeetles"),
    ],
)
def test_what_is_unclear_is_refused_by_row(content, row, cause):
    with pytest.raises(BadInput, match=rf"^mine\.csv, row {row}: .*{re.escape(cause)}"):
        read(text(content))


@pytest.mark.parametrize(
    ("content", "cause"), [("", "is empty"), (",,\n", "is empty"), ("letter,n\n", "no cards")]
)
def test_files_without_cards(content, cause):
    with pytest.raises(BadInput, match=cause):
        read(text(content))
