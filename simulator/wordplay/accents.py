"""Playing a letter that no card has with its plain form: É as E, Ά as Α, ך as כ, ĳ as I and J."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace

from simulator.sheets.text import counted
from simulator.wordplay.cards.deck import LetterDeck
from simulator.wordplay.words.wordlist import WordList

# Those that Unicode does not take apart.
_PLAIN = {
    **dict(zip("øłđðħıŧŋґךםןףץ", "olddhitnгכמנפצ", strict=True)),
    **{"æ": "ae", "œ": "oe", "ß": "ss", "þ": "th", "·": "", "ŀ": "l", "ة": "ه", "ى": "ي"},
}


def plain_forms(texts: Iterable[str], faces: Sequence[str]) -> dict[int, str]:
    """For `str.translate`: each letter of `texts` that no card has, if cards have a plainer form of it."""
    on_cards = set("".join(faces))
    forms = {letter: _plain(letter, on_cards) for letter in set("".join(texts)) - on_cards}
    return {ord(letter): form for letter, form in forms.items() if form is not None}


def _plain(letter: str, on_cards: set[str]) -> str | None:
    """Marks come off one at a time, so that ǘ is ü where a card has that."""
    if letter in on_cards:
        return letter
    if letter in _PLAIN:
        plainer = _PLAIN[letter]
    elif unicodedata.combining(letter):
        plainer = ""
    elif (parts := unicodedata.normalize("NFKD", letter)) == letter:
        return None
    else:
        plainer = unicodedata.normalize("NFC", parts[:-1]) + parts[-1]
    forms = [_plain(part, on_cards) for part in plainer]
    return None if None in forms else "".join(filter(None, forms))


def folded_words(known: WordList, faces: Sequence[str]) -> WordList:
    forms = plain_forms(known.words, faces)
    if not forms:
        return known
    words = {word.translate(forms) for word in known.words}
    changed = sum(word.translate(forms) != word for word in known.words)
    note = f"{known.name}: {counted(changed, 'word')} took plain letters in place of those that no card has."
    return WordList(known.name, tuple(sorted(words)), (*known.notes, note))


def folded_pictures(deck: LetterDeck) -> LetterDeck:
    """So that the picture of a café still matches its word."""
    forms = plain_forms((card.picture for card in deck.cards), deck.faces)
    if not forms:
        return deck
    return replace(
        deck, cards=tuple(replace(one, picture=one.picture.translate(forms)) for one in deck.cards)
    )
