"""What is wrong with a deck, judged from its cards and from the words that the players know."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from simulator.sheets.text import counted
from simulator.wordplay.cards.deck import BLANK, LetterCard, LetterDeck
from simulator.wordplay.cards.export import card_fields
from simulator.wordplay.cards.kinds import LOWERCASE, UPPERCASE
from simulator.wordplay.coverage import lost_words, unused_faces
from simulator.wordplay.playable import why_no_word
from simulator.wordplay.words.spelling import Spellings, spell
from simulator.wordplay.words.wordlist import WordList


@dataclass(frozen=True)
class Problem:
    name: str  # for scripts
    subjects: tuple[str, ...]  # the pictures, letters or traits at fault
    sentence: str

    @property
    def record(self) -> dict[str, Any]:
        return {"problem": self.name, "subjects": list(self.subjects), "sentence": self.sentence}


_NO_WORDS = Problem("no-words", (), "The deck cannot spell any word that the players know.")


def find_problems(deck: LetterDeck, vocabularies: tuple[WordList, ...], shortest: int) -> Iterator[Problem]:
    """`shortest` is the fewest cards that make a word."""
    words = [
        word for word in frozenset().union(*(each.known for each in vocabularies)) if len(word) >= shortest
    ]
    yield from _picture_problems(deck, vocabularies, shortest)
    if "kind" in card_fields(deck):
        yield from _capital_problems(deck, words, shortest)
        if why_no_word(deck, vocabularies, shortest):
            yield _NO_WORDS
    else:
        yield from _letter_problems(deck, vocabularies, words, shortest)
    cardless = set("".join(words)) - set("".join(deck.faces))
    lost = "".join(f" {said}" for each in vocabularies if (said := lost_words(each, deck.faces)))
    for problem in _problem(
        "letter-without-card", "Letters that the words need and no card has", sorted(cardless)
    ):
        yield replace(problem, sentence=lost.strip() if "--fold-accents" in lost else problem.sentence)
    lettered = [card for card in deck.cards if card.kind != BLANK]
    gaps = {trait: sum(trait not in card.traits for card in lettered) for trait in deck.traits}
    # A column that is mostly empty holds notes, and its gaps are no oversight.
    blanks = [
        f"{trait} ({counted(gap, 'card')})" for trait, gap in gaps.items() if 0 < 2 * gap < len(deck.cards)
    ]
    yield from _problem("blank-trait", "Traits that some cards leave blank", blanks)


def _problem(name: str, title: str, subjects: Iterable[str]) -> Iterator[Problem]:
    if unique := tuple(dict.fromkeys(subjects)):
        yield Problem(name, unique, f"{title}: {', '.join(unique)}.")


def _picture_problems(
    deck: LetterDeck, vocabularies: tuple[WordList, ...], shortest: int
) -> Iterator[Problem]:
    pictured = [card for card in deck.cards if card.picture]
    pictures = list(dict.fromkeys(card.picture for card in pictured))
    spellings, layable = _layable(deck, (WordList("pictures", tuple(sorted(pictures))),))
    longest = np.zeros(len(pictures), np.int64)
    np.maximum.at(longest, spellings.word[layable], spellings.length[layable])
    lengths = dict(zip(spellings.words, longest, strict=True))
    yield from _problem(
        "picture-unspellable",
        "Pictures that the deck cannot spell",
        (picture for picture in pictures if not lengths[picture]),
    )
    yield from _problem(
        "picture-too-short",
        f"Pictures too short to lay, with words of at least {shortest} cards",
        (picture for picture in pictures if 0 < lengths[picture] < shortest),
    )
    for words in vocabularies:
        yield from _problem(
            "picture-unknown",
            f"Pictures that players of {words.name} do not know",
            (picture for picture in pictures if picture not in words.known),
        )
    yield from _problem(
        "picture-wrong-letter",
        "Pictures that do not start with their card's letter",
        (
            f"{card.picture} (on {card.letter})"
            for card in pictured
            if not card.picture.startswith(card.letter)
        ),
    )


def _layable(deck: LetterDeck, vocabularies: tuple[WordList, ...]) -> tuple[Spellings, np.ndarray]:
    """The words' spellings, and for each whether the deck has enough of every card, with its blanks."""
    spellings = spell(vocabularies, deck.faces)
    stock = Counter(card.letter for card in deck.cards)
    filled, short = _filled(spellings), np.zeros(len(spellings.word), np.int64)
    for index, face in enumerate(deck.faces):
        short += np.maximum(((spellings.letters == index) & filled).sum(axis=1) - stock[face], 0)
    return spellings, short <= sum(card.kind == BLANK for card in deck.cards)


def _filled(spellings: Spellings) -> np.ndarray:
    return np.arange(spellings.letters.shape[1]) < spellings.length[:, None]


def _letter_problems(
    deck: LetterDeck, vocabularies: tuple[WordList, ...], words: Sequence[str], shortest: int
) -> Iterator[Problem]:
    unused = unused_faces(deck.faces, words)
    yield from _problem("letter-in-no-word", "Letters that are in no word that the players know", unused)
    playable = _playable_faces(deck, vocabularies, shortest)
    if not playable:
        yield _NO_WORDS
        return
    yield from _problem(
        "letter-unplayable",
        "Letters that are only in words that the deck cannot spell",
        (face for face in deck.faces if face not in playable and face not in unused),
    )


def _playable_faces(deck: LetterDeck, vocabularies: tuple[WordList, ...], shortest: int) -> set[str]:
    """Those in some word for which the deck has enough of every card."""
    spellings, layable = _layable(deck, vocabularies)
    cards = _filled(spellings) & (layable & (spellings.length >= shortest))[:, None]
    return {deck.faces[index] for index in np.unique(spellings.letters[cards])}


def _capital_problems(deck: LetterDeck, words: Sequence[str], shortest: int) -> Iterator[Problem]:
    """Words begin with a capital card, so a lowercase card needs a word that has it further on."""
    capitals, lowercase = (_faces_of(deck.cards, kind) for kind in (UPPERCASE, LOWERCASE))
    starts = {
        word[:letters]
        for letters in {len(face) for face in capitals}
        for word in words
        if len(word) - letters + 1 >= shortest
    }
    yield from _problem(
        "capital-starts-no-word",
        "Capitals that start no word that the players know",
        (face.upper() for face in capitals if face not in starts),
    )
    yield from _problem(
        "letter-in-no-word",
        "Lowercase letters that are in no word that the players know, after its capital",
        unused_faces(lowercase, (word[1:] for word in words)),
    )


def _faces_of(cards: Sequence[LetterCard], kind: str) -> list[str]:
    return sorted({card.letter for card in cards if card.kind == kind})
