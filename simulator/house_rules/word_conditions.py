"""The conditions that the word games share."""

from simulator.house_rules.vocabulary import Condition

WORD_LENGTH = Condition("word-length", "count", "Cards in the word after the move.", "the word has {} cards")
HAND_SIZE = Condition("hand-size", "count", "Cards in the hand before the move.", "they held {} cards")
LAYS_LETTER = Condition("lays-letter", "letters", "A card laid has one of these letters.", "they lay {}")
WORD_IN = Condition("word-in", "words", "The word is in this word list (a file).", "the word is in {}")
