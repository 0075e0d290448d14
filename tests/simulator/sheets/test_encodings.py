import pytest

from simulator.errors import BadInput
from simulator.sources import Source
from simulator.wordplay.cards.reading import read_picture_deck
from simulator.wordplay.words.reading import read_words
from tests.files import notes, text

LATIN = "abcdeghklmnoprst"
RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"


@pytest.mark.parametrize("case", [str.lower, str.upper])
@pytest.mark.parametrize(
    ("encoding", "letters"),
    [
        ("cp1252", LATIN + "ñ"),
        ("cp1252", LATIN + "äöü"),
        ("cp1252", LATIN + "æøå"),
        ("cp1252", LATIN + "áðéíóúýþæö"),
        ("mac_roman", LATIN + "ñ"),
        ("mac_roman", LATIN + "äöü"),
        ("cp850", LATIN + "äöü"),
        ("cp1250", LATIN + "ąćęłńóśźż"),
        ("cp1250", LATIN + "áčďéěíňóřšťúůýž"),
        ("cp1254", LATIN + "çğıiöşü"),
        ("cp1251", RUSSIAN),
        ("cp1251", "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя"),
        ("cp1253", "αβγδεζηθικλμνξοπρστυφχψω"),
        *((wide, RUSSIAN) for wide in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
    ],
)
def test_a_deck_in_each_languages_usual_encodings(encoding, letters, case):
    written = letters.replace("i", "İ") if case is str.upper else letters
    rows = "".join(f"{letter};2\r\n" for letter in case(written))
    assert set(read_picture_deck(text(f"letter;count\r\n{rows}", encoding)).faces) == set(letters)


@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", "cat café"),
        ("cp1252", "niño año árbol"),
        ("cp1252", "möwe bär über"),
        ("mac_roman", "café crème garçon"),
        ("cp1250", "żółw łódź ręka"),
        ("cp1254", "kuş dağ şeker"),
        ("cp1251", "кот дом рыба"),
        ("cp866", "кот дом рыба"),
        ("cp1253", "γάτα σπίτι ψάρι"),
    ],
)
def test_a_few_words_are_enough_to_tell_the_encoding(encoding, words, case):
    assert read_words(text(case(words).replace(" ", "\n"), encoding)).known == set(words.split())


def test_koi8_in_lowercase():
    """In capitals, a few words of it cannot be told from Greek."""
    assert read_words(text("кот\nдом\nрыба", "koi8_r")).words == ("дом", "кот", "рыба")


def test_a_guess_is_owned_up_to():
    assert "read as Windows-1252, which gives é" in notes(read_words(text("café\n", "cp1252")))
    assert "encoding" not in notes(read_words(text("café\n")))


def test_one_foreign_row_in_utf8_is_refused_by_row():
    with pytest.raises(BadInput, match="row 3: the file is in UTF-8, but this row is not"):
        read_words(Source("mixed.txt", "niño\nañil\n".encode() + "café\n".encode("cp1252")))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7", "a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1", "old Excel"),
        (b"{\\rtf1", "RTF"),
        (b"\x89PNG\0\0\0\r\1", "not a text"),
    ],
)
def test_other_formats_are_named(data, cause):
    with pytest.raises(BadInput, match=f"{cause}.*Save it"):
        read_picture_deck(Source("deck.csv", data))
