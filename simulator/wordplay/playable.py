"""Whether a deck can spell any word at all."""

from collections import Counter
from collections.abc import Sequence

from simulator.sheets.text import some
from simulator.wordplay.cards.deck import BLANK, LetterDeck
from simulator.wordplay.cards.kinds import UPPERCASE, WILD
from simulator.wordplay.words.wordlist import WordList


def why_no_word(deck: LetterDeck, vocabularies: Sequence[WordList], shortest: int) -> str:
    """Nothing if the whole deck together could lay a known word of `shortest` cards or more."""
    capitals = {card.letter for card in deck.cards if card.kind == UPPERCASE}
    stock = Counter(card.letter for card in deck.cards if card.letter and card.kind not in (UPPERCASE, BLANK))
    kinds = Counter(card.kind for card in deck.cards)
    faces = deck.faces

    def spells(text: str, cards: int, spare: int) -> bool:
        """Whether the rest of a word can be laid, after that many `cards`."""
        if not text:
            return cards >= shortest
        # A blank stands for any face of the deck, and a wild for any letter.
        fitting = set(filter(text.startswith, faces))
        if kinds[WILD]:
            fitting.add(text[0])
        for face in fitting:
            stand_in = stock[face] <= 0
            stock[face] -= 1
            found = spare >= stand_in and spells(text[len(face) :], cards + 1, spare - stand_in)
            stock[face] += 1
            if found:
                return True
        return False

    lists = list(dict.fromkeys(vocabularies))
    for word in (word for each in lists for word in each.words):
        for start in filter(word.startswith, capitals or [""]):
            if spells(word[len(start) :], int(bool(start)), kinds[WILD] + kinds[BLANK]):
                return ""
    starting = (
        f", starting from a capital ({some(sorted(map(str.upper, capitals)), most=6)})" if capitals else ""
    )
    return (
        f"the letters of {deck.name} ({some(faces or ['none'], most=8)}) spell no word of {shortest} or "
        f"more cards in {some([each.name for each in lists])}{starting}"
    )
