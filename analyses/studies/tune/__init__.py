"""A search for the smallest change that meets a designer's targets."""

from analyses.keys import Key
from analyses.study import Study

STUDY = Study(
    name="tune",
    many_setups=True,
    question="What is the smallest change that makes my game fair, or the right length?",
    summary="Search rules, deck or handicaps for stated targets.",
    about="A target is turns=20..30, minutes=10..15, 'order-spread<5%', even (every seat wins about "
    "equally often) or even-roles. The search can vary rules, house-rules, letters, handicap, roles, one "
    "rule or cell by its name, or given values, such as deal-size=5..9 or Giant.health=8..18.\n\n"
    "It aims at the game's own `targets` too. With none at all, it aims at a fair turn order and even roles "
    "or, if the players differ, at a handicap that makes the game even. The pick is the best for the worst "
    "style of play. It is confirmed on fresh deals, and saved as tuned.toml.",
    examples=(
        "",
        "--players 2..6",
        "--bots six-year-old,parent,parent",
        "--target turns=20..30 --target 'stalemate-rate<1%' --vary deal-size --vary letters",
    ),
    takes=("no-styles",),
    own_keys=(
        Key(
            "target",
            "text",
            "TARGET",
            "A metric and where it should lie. Repeatable.",
            True,
            example="turns=20..30",
        ),
        Key(
            "vary",
            "text",
            "WHAT",
            "Something that the search may change. Repeatable.",
            True,
            example="deal-size",
        ),
        Key("trials", "whole", "N", "How many candidates the search may try.", low=1, high=100_000),
        Key(
            "player-counts",
            "text",
            "COUNTS",
            "The numbers of players that one change must serve. --players takes them too.",
            example="2..6",
        ),
    ),
    first=("target", "vary", "player-counts", "table"),
    several_players="player-counts",
)
