"""Whether a deck and the players' words belong together."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from simulator.errors import BadInput
from simulator.sheets.encodings import encoding_cure
from simulator.sheets.text import counted, some
from simulator.wordplay.accents import plain_forms
from simulator.wordplay.cards.deck import LetterDeck
from simulator.wordplay.words.vocabularies import VOCABULARIES
from simulator.wordplay.words.wordlist import WordList

_NOTABLE_SHARE = 0.1


def unused_faces(faces: Sequence[str], words: Iterable[str]) -> list[str]:
    text = " ".join(words)
    return [face for face in faces if face not in text]


def check_encodings(deck: LetterDeck, known: WordList) -> None:
    """Under a wrong guess, each has letters that the other lacks. No code page misreads A to Z."""
    files: tuple[LetterDeck | WordList, ...] = (deck, known)
    if not (guessed := [file for file in files if file.guess]):
        return
    on_cards = set("".join(deck.faces))
    unused, lacking = (
        sorted(letter for letter in letters if not letter.isascii())
        for letters in (on_cards - known.letters, known.letters - on_cards)
    )
    if unused and lacking:
        read = " and ".join(f"{file.name} was read as {file.guess}" for file in guessed)
        raise BadInput(
            f"An encoding was guessed, and seems wrong: {read}. The deck then has letters that are in no "
            f"word ({some(unused)}), while {known.name} needs letters that no card has ({some(lacking)}). "
            f"Open {guessed[0].name} and {encoding_cure(guessed[0].name, 'NAME')} NAME is cp1254 for "
            "Turkish, cp1250 for Central European, cp1257 for Baltic, cp1253 for Greek, cp1251 for Cyrillic "
            "and cp1252 for Western."
        )


def coverage_warnings(deck: LetterDeck, vocabularies: Sequence[WordList]) -> list[str]:
    """A Spanish deck with the English vocabulary would play, and its Ñ would never leave the hand."""
    lists = dict.fromkeys(vocabularies)
    unused = _unused_by(tuple(lists), deck.faces)
    # The built-in vocabularies all lose much the same words, so one speaks for them.
    told = {each.name in VOCABULARIES or each: each for each in lists}.values()
    warnings = [warning for each in told if (warning := lost_words(each, deck.faces))]
    if unused:
        warnings.append(
            f"No word in {some([each.name for each in lists])} uses these letters of {deck.name}: "
            f"{some(unused, most=12)}. If that is not meant, give a list that has them with --words."
        )
    return warnings


@lru_cache(maxsize=32)
def _unused_by(lists: tuple[WordList, ...], faces: tuple[str, ...]) -> list[str]:
    return unused_faces(faces, (" ".join(each.words) for each in lists))


@lru_cache(maxsize=32)
def lost_words(known: WordList, faces: tuple[str, ...]) -> str:
    """A warning, or nothing. Of a built-in vocabulary, a deck may well leave out a few on purpose."""
    on_cards = set("".join(faces))
    lost = re.findall(f"(?m)^.*[^{re.escape(''.join(on_cards))}\n].*$", "\n".join(known.words))
    share = len(lost) / max(len(known.words), 1)
    if not lost or (known.name in VOCABULARIES and share < _NOTABLE_SHARE):
        return ""
    letters = Counter(letter for word in lost for letter in sorted(set(word) - on_cards))
    forms = plain_forms(letters, faces)
    saved = sum(set(word.translate(forms)) <= on_cards for word in lost)
    cure = (
        f"--fold-accents plays {'them' if saved == len(lost) else f'{saved:,} of them'} with plain letters."
    )
    return (
        f"{len(lost):,} of {counted(len(known.words), 'word')} in {known.name} ({_percent(share)}) "
        f"{'needs a letter' if len(lost) == 1 else 'need letters'} that no card has: "
        f"{some([letter for letter, _ in letters.most_common()], most=12)}. "
        + (cure if saved else "If that is not meant, add cards for them.")
    )


def _percent(share: float) -> str:
    return "under 1%" if share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"
