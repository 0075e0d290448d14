"""The limits that the bots of the word games can have."""

from simulator.limits import MAX_WORD_CARDS
from simulator.options import Chance, Choice, Whole
from simulator.sheets.text import counted
from simulator.wordplay.words.vocabularies import VOCABULARIES
from strategies.bot import Limit

_LENGTHS = Whole(2, MAX_WORD_CARDS, "any")

VOCABULARY = Limit("vocabulary", Choice(tuple(VOCABULARIES)), "knows the {} words".format)
LONGEST_WORD = Limit("longest-word", _LENGTHS, "thinks of new words of up to {} cards".format, firm=False)
WORD_LIMIT = Limit("word-limit", _LENGTHS, "makes no word of over {} cards".format)
EDIT_LIMIT = Limit(
    "edit-limit",
    Whole(1, MAX_WORD_CARDS, "any"),
    lambda most: f"lays at most {counted(most, 'card')} in an edit",
)
OVERLOOKS = Limit("overlooks", Chance(), "overlooks {:.0%} of its moves".format)
