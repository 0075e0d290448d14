"""Whether a deck and the players' words belong together."""

from collections.abc import Iterable, Sequence

from simulator.sheets.text import some
from simulator.wordplay.cards.deck import Deck
from simulator.wordplay.words.wordlist import WordList


def unused_faces(faces: Sequence[str], words: Iterable[str]) -> list[str]:
    text = " ".join(words)
    return [face for face in faces if face not in text]


def coverage_warnings(deck: Deck, vocabularies: Sequence[WordList]) -> list[str]:
    """A Spanish deck with the English vocabulary would play, and its Ñ would never leave the hand."""
    lists = dict.fromkeys(vocabularies)
    unused = unused_faces(deck.faces, (" ".join(each.words) for each in lists))
    if not unused:
        return []
    return [
        f"No word in {some([each.name for each in lists])} uses these letters of {deck.name}: "
        f"{some(unused, most=12)}. If that is not meant, give a list that has them with --words."
    ]
