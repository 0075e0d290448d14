"""The conditions and effects of AlphaBeetles' house rules."""

from simulator.house_rules.vocabulary import (
    Answer,
    Condition,
    Effect,
    HouseVocabulary,
)
from simulator.house_rules.word_conditions import HAND_SIZE, LAYS_LETTER, WORD_IN, WORD_LENGTH

ADDING, COVERING, WINNING = range(3)  # the facts of `move`
MIDDLE, LAST, FIRST = range(3)  # the facts of `standing`

_LAYS = ("add", "cover")

HOUSE_VOCABULARY = HouseVocabulary(
    conditions=(
        Condition(
            "move",
            "choice",
            "What the player does: add, cover, or win (a round).",
            answers={
                "add": Answer("adds a letter", (ADDING,)),
                "cover": Answer("covers a letter", (COVERING,)),
                "win": Answer("wins a round", (WINNING,)),
            },
            default=_LAYS,
        ),
        WORD_LENGTH,
        HAND_SIZE,
        LAYS_LETTER,
        WORD_IN,
        Condition(
            "just-adds",
            "letters",
            "The move adds one of these letters to a text that was already a word.",
            "they just add {} to a finished word",
        ),
        Condition(
            "standing",
            "choice",
            "The player's score is strictly lowest or highest, before the move or the round's points.",
            "they are in {}",
            answers={"last": Answer("last place", (LAST,)), "first": Answer("first place", (FIRST,))},
        ),
    ),
    effects=(
        Effect(
            "score",
            "Points for the player, at once. On a win they come after any multiplying.",
            "their score changes by {n:+} point{s}",
            range(-50, 51),
        ),
        Effect(
            "multiply",
            "Multiplies the points of a round won.",
            "the round's points are multiplied by {n}",
            range(2, 11),
            ("win",),
        ),
        Effect(
            "draw",
            "Cards that the player draws after the move, while the deck lasts.",
            "they draw {n} card{s}",
            range(1, 11),
            _LAYS,
        ),
        Effect("forbid", "The move is not legal.", "the move is forbidden", moves=_LAYS),
    ),
)
