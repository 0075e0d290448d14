"""At each limit a file is read. Past it, the file is refused before much memory is spent."""

import tracemalloc
from itertools import islice, product

import pytest

from simulator import limits
from simulator.errors import BadInput
from simulator.sources import Source
from simulator.wordplay.cards.reading import read_picture_deck, read_points_deck
from simulator.wordplay.words.reading import read_words
from simulator.wordplay.words.spelling import spell
from simulator.wordplay.words.wordlist import WordList
from tests.files import notes, repacked, text, workbook

MB = 2**20
CARDS = [["letter"], ["a"]]


def refusal(read, *arguments):
    tracemalloc.start()
    try:
        with pytest.raises(BadInput) as caught:
            read(*arguments)
        assert tracemalloc.get_traced_memory()[1] < 8 * MB
    finally:
        tracemalloc.stop()
    return str(caught.value)


def pairs(count):
    return "\n".join(map("".join, islice(product("abcdefghij", repeat=2), count)))


def test_cards():
    assert len(read_picture_deck(text("letter,count\na,999\nb,1\n")).cards) == 1000
    for count in (2, 10**17):
        assert "row 3: the deck passes 1,000" in refusal(
            read_picture_deck, text(f"letter,n\na,999\nb,{count}")
        )


def test_faces():
    assert len(read_picture_deck(text(f"letter\n{pairs(64)}")).faces) == 64
    assert "row 66: the deck passes 64 different" in refusal(read_picture_deck, text(f"letter\n{pairs(65)}"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: "letter,points\na,1001", "at most 1,000"),
        (lambda: "letter,points,notes\na,1," + "x" * 2001, "over 2,000 characters"),
        (lambda: "letter,points" + ",x" * 255, "more than 256 columns"),
        (lambda: "x" * 2 * MB, "row 1: a cell is too long"),
        (lambda: "letter,points\n" + "a,1\n" * 50_000, "more than 20,000 rows"),
        (lambda: "letter,points\n" + "a,1\n" * 3 * MB, "over 10 MB"),
    ],
)
def test_the_size_of_a_deck_file(content, cause):
    assert cause in refusal(read_points_deck, text(content()))


def test_a_huge_file_is_not_read(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    assert "over 100 MB" in refusal(Source.read, tmp_path / "huge.txt")


@pytest.mark.parametrize(("read", "size"), [(read_picture_deck, 10), (read_words, 100)])
def test_a_small_workbook_that_unpacks_large(read, size):
    source = repacked(workbook(CARDS), lambda xml: xml + b" " * size * MB)
    assert len(source.data) < MB
    assert f"unpacks to over {size} MB" in refusal(read, source)


def test_card_art_in_a_workbook_does_not_count_against_the_deck():
    assert read_picture_deck(repacked(workbook(CARDS), lambda _: bytes(11 * MB), "xl/media/image1.png")).cards


def test_words(monkeypatch):
    monkeypatch.setattr("simulator.wordplay.words.reading.MAX_WORDS", 50)
    assert len(read_words(text(pairs(50))).words) == 50
    assert "more than 50 words" in refusal(read_words, text(pairs(51)))


def test_rows_of_words():
    assert "more than 2,000,000 rows" in refusal(read_words, text("a\n" * (limits.MAX_ROWS + 1)))


def test_a_word_too_long_to_lay_is_left_out_aloud():
    words = read_words(text(f"{'a' * 32}\n{'b' * 33}"))
    assert words.words == ("a" * 32,)
    assert "1 row with more than 32 letters" in notes(words)


def test_spellings_are_counted_before_they_are_listed():
    assert "more than 4,000,000 ways" in refusal(spell, (WordList("a", ("a" * 32,)),), ("a", "aa", "aaa"))
