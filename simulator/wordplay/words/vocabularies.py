"""The built-in vocabularies. Each holds all the words of the one before it."""

from functools import cache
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
def vocabulary(name: str) -> WordList:
    if name not in VOCABULARIES:
        raise unknown("vocabulary", name, VOCABULARIES)
    top = str(list(VOCABULARIES).index(name) + 1)
    cells = (files("simulator.wordplay.words") / "data" / "graded.tsv").read_text("utf-8").split()
    pairs = zip(cells[::2], cells[1::2], strict=True)
    return WordList(name, tuple(word for word, grade in pairs if grade <= top))
