import io
import re
import zipfile

import pytest

from simulator.errors import BadInput
from simulator.sources import Source
from simulator.wordplay.cards.reading import read_picture_deck as read
from simulator.wordplay.words.reading import read_words
from tests.files import listing, notes, repacked, sample, workbook

CARDS = [["Letter", "Qty"], ["a", 2], ["b", 1]]
OTHERS = [["Letter", "Qty"], ["z", 9]]


def test_a_merged_title_a_margin_and_a_total_formula():
    rows = [["My deck"], [], *([None, *row] for row in CARDS), [None, "Total", "=SUM(C4:C5)"]]
    assert listing(read(workbook(rows, merge=["A1:C1"]))) == "a*2 b"


def test_the_content_decides_the_format_whatever_the_name():
    assert listing(read(Source("deck.csv", workbook(CARDS).data))) == "a*2 b"


def test_cells_that_the_spreadsheet_took_for_other_types():
    deck = read(workbook([["letter", "picture", "count"], ["t", True, 3.0000000000000004], [7, None, "2"]]))
    assert (listing(deck), deck.cards[0].picture) == ("t*3", "true")
    assert read_words(workbook([["Word"], [False], ["null"]])).words == ("false", "null")


def test_a_formula_gives_its_saved_value_and_is_refused_without_one():
    unsaved = workbook([["letter", "count"], ["a", "=1+2"]])
    saved = repacked(unsaved, lambda xml: re.sub(rb"</f><v ?/>|</f><v></v>", b"</f><v>3</v>", xml))
    assert listing(read(saved)) == "a*3"
    with pytest.raises(BadInput, match="row 2: it holds a formula that was never calculated"):
        read(unsaved)


def test_a_letter_merged_down_is_on_every_row_but_a_merged_count_is_unclear():
    rows = [["letter", "picture", "count"], ["a", "ant", 2], [None, "arm", 1], ["b", "bat", 1]]
    assert listing(read(workbook(rows, merge=["A2:A3"]))) == "a*3 b"
    with pytest.raises(BadInput, match="row 3: its count is merged"):
        read(workbook(rows, merge=["A2:A3", "C2:C3"]))


def test_a_wrong_declared_size_hides_no_rows():
    assert (
        listing(read(repacked(workbook(CARDS), lambda xml: xml.replace(b'ref="A1:B3"', b'ref="A1"'))))
        == "a*2 b"
    )


@pytest.mark.parametrize(
    "sheets",
    [
        {"About": [["Name", "My game"]], "Mine": CARDS},
        {"Old": OTHERS, "deck": CARDS},
        {"Old": OTHERS, "Mine": CARDS, "hide": ["Old"]},
        {"Empty": [], "Mine": CARDS},
    ],
)
def test_the_sheet_with_the_deck_is_found(sheets):
    assert listing(read(workbook(**sheets))) == "a*2 b"


def test_sheets_that_were_passed_over_are_named():
    assert 'the sheet "Deck" was read, and not "Old"' in notes(read(workbook(Old=OTHERS, Deck=CARDS)))


def test_two_sheets_of_cards_are_not_guessed_between():
    with pytest.raises(BadInput, match=r'"First" and "Second"\. Name the right one, as in mine.xlsx:First'):
        read(workbook(First=CARDS, Second=OTHERS))


def test_a_refusal_names_the_sheet():
    with pytest.raises(BadInput, match=r'mine\.xlsx, sheet "Deck", row 4:'):
        read(workbook(Old=OTHERS, Deck=[*CARDS, ["c", "some"]]))


@pytest.mark.parametrize(
    ("part", "kind"), [("word/document.xml", "Word document"), ("Index/Document.iwa", "Numbers file")]
)
def test_other_programs_own_formats_are_named(part, kind):
    with pytest.raises(BadInput, match=f"{kind}. Save it as XLSX or CSV"):
        read(repacked(workbook(CARDS), lambda _: b"", part))


def test_a_formula_that_was_calculated_may_give_0():
    book = workbook([*CARDS, ["c", "=1-1"]])
    book = repacked(book, lambda xml: re.sub(rb"</f><v ?/>|</f><v></v>", b"</f><v>0</v>", xml))
    book = repacked(book, lambda xml: xml.replace(b'fullCalcOnLoad="1"', b""), "xl/workbook.xml")
    assert listing(read(book)) == "a*2 b"


def strict(book):
    def renamed(xml):
        usual, purl = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
        for name in (b"spreadsheetml", b"officeDocument"):
            xml = xml.replace(usual + name + b"/2006", purl + name)
        return xml

    for part in zipfile.ZipFile(io.BytesIO(book.data)).namelist():
        book = repacked(book, renamed, part)
    return book


def ods(cell):
    """The sample, with this in place of the count of A."""
    three = b'office:value-type="float" office:value="3"><text:p>3</text:p>'
    return repacked(sample("libreoffice.ods"), lambda xml: xml.replace(three, cell), "content.xml")


def test_strict_open_xml():
    assert listing(read(strict(workbook(CARDS)))) == "a*2 b"


ODS_ERROR = (
    b'office:value-type="string" office:string-value="" xmlns:x="calcext" x:value-type="error">'
    b"<text:p>#REF!</text:p>"
)


@pytest.mark.parametrize(
    ("book", "fault"),
    [
        (lambda: workbook([*CARDS, ["c", "#REF!"]]), 'row 4: a cell shows the error "#REF!"'),
        (lambda: strict(workbook([*CARDS, ["c", "#REF!"]])), 'row 4: a cell shows the error "#REF!"'),
        (lambda: strict(workbook([*CARDS, ["c", "=1+2"]])), "row 4: .* never calculated"),
        (lambda: ods(ODS_ERROR), 'row 3: a cell shows the error "#REF!"'),
        (lambda: ods(b'table:formula="of:=1+2">'), "row 3: .* never calculated"),
        (lambda: ods(b'table:number-rows-spanned="2">'), "row 4: its count is merged"),
        (lambda: sample("error-cell.xls"), 'row 3: a cell shows the error "#REF!"'),
        (lambda: sample("error-formula.xls"), 'row 3: a cell shows the error "#DIV/0!"'),
    ],
)
def test_a_cell_without_a_value_is_not_an_empty_count_in_any_format(book, fault):
    with pytest.raises(BadInput, match=fault):
        read(book())


@pytest.mark.parametrize("cell", ["#VALUE!", '=IMAGE("ant.png")', '=_xlfn.DISPIMG("ID_1",1)'])
def test_pictures_in_cells(cell):
    def with_pictures(rows):
        return repacked(workbook(rows), lambda _: b"<rvData/>", "xl/richData/rdrichvalue.xml")

    deck = read(with_pictures([["letter", "picture", "count"], ["a", cell, 2]]))
    assert (listing(deck), deck.cards[0].picture) == ("a*2", "")
    assert 'the column "picture" holds pictures' in notes(deck)
    assert read(with_pictures([["letter", "picture", "word"], ["a", cell, "ant"]])).cards[0].picture == "ant"
    with pytest.raises(BadInput, match="row 2: a cell holds a picture"):
        read(with_pictures([["letter", "count"], [cell, 2]]))
