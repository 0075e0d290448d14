"""What a house rule of Spelled Out can ask and do."""

from simulator.house_rules.vocabulary import (
    Answer,
    Condition,
    Effect,
    HouseVocabulary,
)
from simulator.house_rules.word_conditions import HAND_SIZE, LAYS_LETTER, WORD_IN, WORD_LENGTH

KINDS = ("lay", "edit", "rebuild", "pass")
LAY, EDIT, REBUILD, PASS, FORCED_PASS = range(5)
OWN, OPPONENTS = range(2)
MOST_CARDS, FEWEST_CARDS, IN_BETWEEN = range(3)
BONUSES = ("picture", "matching")
PICTURE, MATCHING = 1, 2  # members of a set of bonuses

_WORD_MOVES = ("lay", "edit", "rebuild")

HOUSE_VOCABULARY = HouseVocabulary(
    conditions=(
        Condition(
            "move",
            "choice",
            "The kind of move. word is any but a pass; a pass is forced if nothing else is legal.",
            answers={
                "word": Answer("makes a word", (LAY, EDIT, REBUILD)),
                "lay": Answer("lays a first word", (LAY,)),
                "edit": Answer("edits a word", (EDIT,)),
                "rebuild": Answer("rebuilds their zone", (REBUILD,)),
                "pass": Answer("passes", (PASS, FORCED_PASS)),
                "forced-pass": Answer("must pass", (FORCED_PASS,)),
            },
            default=("word",),
        ),
        Condition(
            "zone",
            "choice",
            "Whose zone the word is in.",
            "it is in {} zone",
            answers={"own": Answer("their own", (OWN,)), "opponent": Answer("an opponent's", (OPPONENTS,))},
        ),
        WORD_LENGTH,
        WORD_IN,
        Condition("cards-laid", "count", "Cards that the move lays.", "they lay {} cards"),
        LAYS_LETTER,
        Condition(
            "just-adds",
            "letters",
            "The move only adds one of these letters at the end.",
            "they just add {} at the end",
        ),
        HAND_SIZE,
        Condition(
            "standing",
            "choice",
            "The hand before the move is larger, or smaller, than every other.",
            "they held the {} cards",
            answers={
                "most-cards": Answer("most", (MOST_CARDS,)),
                "fewest-cards": Answer("fewest", (FEWEST_CARDS,)),
            },
        ),
        Condition(
            "bonus",
            "choice",
            "Which printed bonus the move earns. Set its discards to 0, and it can pay something else.",
            "they earn {}",
            answers={
                "picture": Answer("the picture bonus", (PICTURE, PICTURE | MATCHING)),
                "matching": Answer("the matching bonus", (MATCHING, PICTURE | MATCHING)),
                "any": Answer("a bonus", (PICTURE, MATCHING, PICTURE | MATCHING)),
                "none": Answer("no bonus", (0,)),
            },
        ),
        Condition(
            "same-zone",
            "choice",
            "The move is on the zone where the latest word was made.",
            "it is {} the zone where the latest word was made",
            answers={"true": Answer("in", (1,)), "false": Answer("not in", (0,))},
        ),
    ),
    effects=(
        Effect(
            "discard",
            "Discard this many cards, on top of any bonus.",
            "they discard {n} card{s}",
            range(1, 11),
        ),
        Effect(
            "give",
            "Hand this many cards to the zone's owner or, if that is nobody else, to the next player.",
            "they hand {n} card{s} to the zone's owner (or else to the next player)",
            range(1, 11),
        ),
        Effect("draw", "Draw this many cards from the stock.", "they draw {n} card{s}", range(1, 11)),
        Effect(
            "next-draws",
            "The next player draws this many cards from the stock.",
            "the next player draws {n} card{s}",
            range(1, 11),
        ),
        Effect("extra-turn", "Move again.", "they take another turn"),
        Effect(
            "skip-next",
            "The next player loses a turn, which counts as neither a turn nor a pass.",
            "the next player loses a turn",
        ),
        Effect("forbid", "The move is not legal.", "the move is forbidden", moves=_WORD_MOVES),
    ),
)
