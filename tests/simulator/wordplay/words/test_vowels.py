import pytest

from simulator.wordplay.words.vowels import is_vowel


@pytest.mark.parametrize("face", ["a", "E", "é", "e\u0301", "ä", "ø", "ı", "İ", "ou", "я", "ё", "ї", "ώ"])
def test_vowels(face):
    assert is_vowel(face)


@pytest.mark.parametrize("face", ["", "b", "y", "ñ", "ß", "qu", "th", "й", "и\u0306", "ў", "ь", "σ"])
def test_other_faces(face):
    assert not is_vowel(face)
