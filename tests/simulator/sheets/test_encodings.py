from dataclasses import replace

import pytest

from simulator.errors import BadInput
from simulator.sources import Source
from simulator.wordplay.cards.reading import read_picture_deck
from simulator.wordplay.words.reading import read_words
from tests.files import notes, text

LATIN = "abcdeghklmnoprst"
RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"


def alphabet(letters, encoding):
    return text("letter;count\r\n" + "".join(f"{letter};2\r\n" for letter in letters), encoding)


@pytest.mark.parametrize("case", [str.lower, str.upper])
@pytest.mark.parametrize(
    ("encoding", "letters"),
    [
        *(("cp1252", LATIN + more) for more in ("ñ", "äöü", "æøå", "áðéíóúýþæö")),
        *((wide, RUSSIAN) for wide in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
    ],
)
def test_unicode_and_western_decks_need_no_help(encoding, letters, case):
    assert set(read_picture_deck(alphabet(case(letters), encoding)).faces) == set(letters)


@pytest.mark.parametrize(
    ("encoding", "letters"),
    [
        ("mac_roman", LATIN + "äöü"),
        ("cp850", LATIN + "äöü"),
        ("cp1250", LATIN + "ąćęłńóśźż"),
        ("cp1254", LATIN + "çğıiöşü"),
        ("cp1253", "αβγδεζηθικλμνξοπρστυφχψω"),
        *((each, RUSSIAN) for each in ("cp1251", "koi8-r", "utf-16-be")),
    ],
)
def test_a_named_encoding_is_used_and_its_letters_are_shown(encoding, letters):
    deck = read_picture_deck(replace(alphabet(letters, encoding), encoding=encoding))
    assert set(deck.faces) == set(letters)
    assert f"read as {encoding}, which gives {min(set(letters) - set(LATIN + 'i'))}" in notes(deck)


@pytest.mark.parametrize(("encoding", "words"), [("cp1251", "кот дом рыба"), ("cp1253", "γάτα σπίτι ψάρι")])
def test_a_few_words_tell_the_encoding(encoding, words):
    assert read_words(text(words.replace(" ", "\n"), encoding)).known == set(words.split())


def test_a_guess_is_owned_up_to():
    said = notes(read_words(text("café\n", "cp1252")))
    assert "which gives é" in said and "--encoding" in said
    assert "encoding" not in notes(read_words(text("café\n")))


def test_a_refusal_after_a_wrong_guess_offers_the_cure():
    with pytest.raises(BadInput, match="--encoding"):
        read_picture_deck(replace(alphabet(RUSSIAN, "cp1251"), encoding="cp1252"))


def test_one_foreign_row_in_utf8_is_never_passed_over():
    mixed = Source("mixed.txt", "niño\nañil\n".encode() + "café\n".encode("cp1252") + b"gato\n")
    assert "--encoding" in notes(read_words(mixed))
    with pytest.raises(BadInput, match="row 3: this is not utf-8 text"):
        read_words(replace(mixed, encoding="utf-8"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7", "a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1", "damaged"),
        (b"{\\rtf1", "RTF"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not look like text"),
    ],
)
def test_other_formats_are_named(data, cause):
    with pytest.raises(BadInput, match=f"{cause}.*[Ss]ave it"):
        read_picture_deck(Source("deck.csv", data))
