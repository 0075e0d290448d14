"""A designer's own word list."""

import unicodedata
from collections.abc import Sequence

from simulator.sources import Source
from simulator.words.wordlist import WordList


def read_words(source: Source) -> WordList:
    text = unicodedata.normalize("NFC", source.data.decode("utf-8-sig").lower())
    return WordList(source.name, tuple(sorted(set(filter(str.isalpha, text.split())))))


def without(words: WordList, banned: Sequence[WordList]) -> WordList:
    gone = frozenset().union(*(each.known for each in banned))
    return WordList(words.name, tuple(word for word in words.words if word not in gone), words.notes)
