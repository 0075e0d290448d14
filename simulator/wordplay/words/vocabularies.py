"""The built-in vocabularies. Each holds all the words of the one before it."""

from functools import cache, lru_cache
from importlib.resources import files

from simulator.errors import unknown
from simulator.wordplay.words.wordlist import WordList

VOCABULARIES = {
    "age6": "Words that most six-year-olds know.",
    "age8": "Words that most eight-year-olds know.",
    "age10": "Words that most ten-year-olds know.",
    "adult": "An adult's everyday words.",
    "expert": "A word-game player's words, rare ones included.",
}
DEFAULT_VOCABULARY = "age10"


@cache
def graded_words() -> bytes:
    """A word and its grade a line. Run folders keep a copy, so the form must stay readable."""
    return (files("simulator.wordplay.words") / "data" / "graded.tsv").read_bytes()


def vocabulary(name: str, graded: bytes | None = None) -> WordList:
    """From today's graded words, unless others are given."""
    if name not in VOCABULARIES:
        raise unknown("vocabulary", name, VOCABULARIES)
    return _up_to(name, graded_words() if graded is None else graded)


@lru_cache(maxsize=16)
def _up_to(name: str, graded: bytes) -> WordList:
    top = str(list(VOCABULARIES).index(name) + 1)
    cells = graded.decode(errors="replace").split()
    pairs = zip(cells[::2], cells[1::2], strict=False)
    return WordList(name, tuple(word for word, grade in pairs if grade <= top))
