"""A grid of rules, and the deal that suits each table."""

from analyses.keys import Key
from analyses.study import Study

STUDY = Study(
    name="sweep",
    many_setups=True,
    question="Which value should I print: how many cards, for how many players?",
    summary="Play every combination of the values that you give.",
    about="Every combination is played on the same deals. VALUES is a list (2,4,6), a range (5..19), or a "
    "range with a step (0..1:0.25). The bare name of a switch or a choice stands for all its values.",
    examples=("deal-size=5..19 players=2,4,6", "picture-bonus=off,on deck=old.csv,new.csv"),
    takes=("rule", "precision", "no-styles"),
    own_keys=(
        Key(
            "sweep",
            "grid",
            "NAME=VALUES",
            "A rule and the values to try.",
            repeatable=True,
            example="deal-size=5..19",
        ),
    ),
    argument="sweep",
    first=("sweep", "table"),
)
