"""A search for competent ways of playing that give games as different as can be."""

from analyses.keys import TRIALS, Key
from analyses.study import Study

DEFAULT_COUNT = 8

STUDY = Study(
    name="styles",
    question="In what different ways can my game be played well?",
    summary="Search for styles: competent ways of playing that give different games.",
    about="A style holds its own against the table, and differs from the others in the game's length and "
    "the first mover's edge or, with --rule, in what that rule does to them. Each is saved as a bot in "
    "the run's folder. The styles of your own game are kept beside its file too, and every later verdict "
    "is asked of them. Without features(), they are the bots that learnt the game apart.",
    examples=("--rule picture-bonus", "--game my_game.py"),
    takes=("rule",),
    own_keys=(
        TRIALS,
        Key(
            "count",
            "whole",
            "N",
            f"How many styles to keep. Default {DEFAULT_COUNT}.",
            low=2,
            high=16,
            default=DEFAULT_COUNT,
        ),
    ),
    first=("game", "rule"),
)
