"""Whatever the file, the result is the right one or a clear message."""

import csv
import io
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from simulator.errors import BadInput
from simulator.sheets.text import is_letters
from simulator.sources import Source
from simulator.wordplay.cards.deck import LetterCard
from simulator.wordplay.cards.export import deck_bytes
from simulator.wordplay.cards.reading import read_picture_deck, read_points_deck
from simulator.wordplay.words.reading import read_words
from tests.files import SAMPLES, repacked, text, workbook

seeded = settings(max_examples=100, deadline=None, derandomize=True, database=None)
one_of = st.sampled_from

FACES = one_of(["a", "b", "n", "x", "ñ", "ä", "ж", "qu", "th"])
VALUES = one_of(
    ["", "ant", "café", "null", "true", "total", "letter", "ice cream", "a, b; c", '3" nail', "ёж"]
)
BONUSES = {
    "wild": "???",
    "swap": "Card Swap!",
    "minus": "Minus Points!",
    "double-card": "Double Card Points!",
}
HEADINGS = {
    "letter": ["letter", "Card", "face"],
    "count": ["count", "qty", "copies", "n", "duplication"],
    "color": ["color", "colour"],
    "points": ["points", "value"],
    "kind": ["kind", "type"],
    "picture": ["picture", "image"],
}
CELLS = [
    *(
        "letter",
        "count",
        "points",
        "kind",
        "picture",
        "word",
        "number",
        "Spellings",
        "capital",
        "color",
        "sep=;",
    ),
    *(
        "",
        "",
        "a",
        "B",
        "qu",
        "1",
        "2",
        "0",
        "-1",
        "1e9",
        "٣",
        "²",
        "Total",
        "wild",
        "lowercase",
        "Vowels",
        "a.png",
    ),
    *(
        "#",
        "# x",
        "=1",
        "'",
        '"',
        '"a',
        "-",
        "---",
        "a/S",
        "cat:",
        "a b c",
        "İ",
        "\u0301",
        "\t",
        ";",
        "(",
        "'=",
        "x 1",
    ),
]


def check_any(source):
    for read in (read_picture_deck, read_points_deck, read_words):
        try:
            result = read(source)
        except BadInput as refusal:
            assert source.name in str(refusal)
            assert min(str(refusal)) >= " ", "one line, without control characters"
        else:
            if read is read_words:
                assert result.words
                assert all(map(is_letters, result.words))
            else:
                assert read(Source("again.csv", deck_bytes(result))).cards == result.cards


@st.composite
def damaged(draw, data):
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(st.binary(max_size=3)) + data[at + draw(st.integers(0, 3)) :]
    return data


@st.composite
def saved(draw, records):
    """The records as some designer might lay them out and save them."""
    columns = draw(st.permutations(list(records[0])))
    dress = draw(
        one_of([str, str.upper, str.title, " {} ".format, lambda cell: unicodedata.normalize("NFD", cell)])
    )
    figure = draw(one_of([int, float, str]))
    rows = [[dress(draw(one_of(HEADINGS[column]))) for column in columns]]
    for record in records:
        rows += [[]] * draw(st.integers(0, 1))
        rows.append(
            [dress(cell) if isinstance(cell, str) else figure(cell) for cell in map(record.get, columns)]
        )
    if draw(st.booleans()):
        total = {"letter": "Total", "count": sum(record["count"] for record in records)}
        rows.append([total.get(column, "") for column in columns])
    margin = [""] * draw(st.integers(0, 2))
    rows = draw(one_of([[], [["My deck, draft 2"], []]])) + [margin + row + margin for row in rows]
    if draw(st.integers(0, 3)) == 0:
        return workbook(rows)
    content = io.StringIO()
    csv.writer(
        content,
        delimiter=draw(one_of(",;\t|")),
        lineterminator=draw(one_of(["\n", "\r\n", "\r"])),
        quoting=draw(one_of([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
    ).writerows(rows)
    return text(content.getvalue(), draw(one_of(["utf-8", "utf-8-sig", "utf-16"])))


@seeded
@given(st.binary(max_size=200) | st.text(max_size=80).map(str.encode))
def test_arbitrary_bytes(data):
    check_any(Source("any.csv", data))


@seeded
@given(one_of(sorted(SAMPLES.glob("*-*.*"))).flatmap(lambda path: damaged(path.read_bytes())))
def test_damaged_samples(data):
    check_any(Source("any.csv", data))


@seeded
@given(
    one_of(["", "letter,count\n", "letter,points,kind\n", "word,level\n", "picture,letter,number\n"]),
    st.lists(st.lists(one_of(CELLS), max_size=3), max_size=5),
)
def test_jumbles_of_meaningful_cells(header, rows):
    check_any(text(header + "\n".join(map(",".join, rows))))


@settings(seeded, max_examples=40)
@given(st.data())
def test_damaged_workbooks(data):
    book = workbook([["letter", "points", "word"], ["a", 1, "ant"], ["B", "=1+1", True]], merge=["C2:C3"])
    part = data.draw(one_of(["xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/styles.xml"]))
    inside = repacked(
        book, lambda xml: xml[: data.draw(st.integers(0, 999))] + xml[data.draw(st.integers(0, 999)) :], part
    )
    check_any(inside)
    check_any(Source(book.name, book.data[: data.draw(st.integers(0, 6000))]))


@seeded
@given(st.lists(st.tuples(FACES, VALUES, VALUES, st.integers(1, 12)), min_size=1, max_size=6), st.data())
def test_reformatted_picture_decks(designs, data):
    records = [dict(zip(("letter", "picture", "color", "count"), design, strict=True)) for design in designs]
    copies = [design for design in designs for _ in range(design[-1])]
    assert read_picture_deck(data.draw(saved(records))).cards == tuple(
        LetterCard(place, letter, picture=picture, traits={"color": color} if color else {})
        for place, (letter, picture, color, _) in enumerate(copies)
    )


@seeded
@given(
    st.lists(
        st.tuples(one_of(["uppercase", "lowercase", *BONUSES]), FACES, st.integers(1, 5)),
        min_size=1,
        max_size=6,
    ),
    st.data(),
)
def test_reformatted_points_decks(designs, data):
    records, cards = [], []
    for kind, face, count in designs:
        letter, points = ("", 0) if kind in BONUSES else (face, ord(face[0]) % 7)
        records.append(
            {
                "kind": kind,
                "letter": letter or BONUSES[kind],
                "points": points if letter else "",
                "count": count,
            }
        )
        cards += [LetterCard(len(cards) + copy, letter, kind, points) for copy in range(count)]
    assert read_points_deck(data.draw(saved(records))).cards == tuple(cards)


@seeded
@given(
    st.lists(st.text("abcnstéñж", min_size=2, max_size=6), min_size=1, max_size=8),
    one_of(["", "# mine\n", "Word\n", "Week 3\n\n"]),
    one_of(["{}", " {} ", "1. {}", "{}\ta thing", "{} - a thing, or two", "{},12", '"{}"']),
    one_of([str, str.upper, str.title]),
    one_of(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_reformatted_word_lists(words, top, line, case, encoding):
    content = top + "\r\n".join(line.format(case(word)) for word in words)
    assert read_words(text(content, encoding)).known == set(words)
