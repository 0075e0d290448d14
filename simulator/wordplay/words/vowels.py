"""Which faces are vowels, in the Latin, Cyrillic and Greek alphabets."""

import unicodedata

_VOWELS = frozenset("aeiouæøœıəɛɔ" + "аеиоуыэюяієәөүұ" + "αεηιουω")
_CONSONANTS_MADE_FROM_VOWELS = frozenset("йў")


def is_vowel(face: str) -> bool:
    """Whether every letter of a face is a vowel, accents aside: É and OU are; QU, Y and a blank are not."""
    letters = unicodedata.normalize("NFC", face.lower())
    if _CONSONANTS_MADE_FROM_VOWELS.intersection(letters):
        return False
    bare = {letter for letter in unicodedata.normalize("NFD", letters) if not unicodedata.combining(letter)}
    return bool(bare) and bare <= _VOWELS
