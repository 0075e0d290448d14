"""A deck with other counts of its letters."""

from collections.abc import Mapping
from dataclasses import replace

from analyses.deck.subjects import faces
from simulator.wordplay.cards.deck import LetterDeck


def relettered(deck: LetterDeck, changes: Mapping[str, int]) -> LetterDeck:
    """`changes` gives the copies that each letter gains or loses, and adds up to nothing.

    A letter gives up its last copies. Each keeps its place, so that every other card is dealt as before, and
    its traits. It takes the points of its new letter, and loses a picture that would no longer fit.
    """
    copies, cards = {face.letter: face.cards for face in faces(deck)}, list(deck.cards)
    freed = [number for letter, change in changes.items() if change < 0 for number in copies[letter][change:]]
    gained = [deck.cards[copies[letter][-1]] for letter, change in changes.items() for _ in range(change)]
    for number, like in zip(freed, gained, strict=True):
        cards[number] = replace(cards[number], letter=like.letter, points=like.points, picture="")
    return replace(deck, cards=tuple(cards))
