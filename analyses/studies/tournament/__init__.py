"""Bots against each other, in every seat."""

from analyses.study import Study

STUDY = Study(
    name="tournament",
    question="Does skill beat luck in my game?",
    summary="Play bots against each other, in every seat.",
    about="--bots names the entrants, from 2 to 16 whatever the number of players, and --games counts the "
    "deals. Without --bots the built-in bots play, and the vocabularies and the rulebook's tips are tested "
    "too.",
    first=("bots", "players"),
    entrants=True,
)
