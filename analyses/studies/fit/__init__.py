"""The bot that plays like the people in some transcripts."""

from analyses.keys import Key
from analyses.study import FEATURES, Study

STUDY = Study(
    name="fit",
    question="Which bot plays like my players?",
    summary="Fit a bot to the players in a file of transcripts.",
    about="Give the options that the games were played under. The bot's weights, attention and limits are "
    "those that make the recorded moves likeliest, and it is saved as fitted.toml, for --bots. A game that "
    'has "people": [1, 3] teaches only by those seats. The method is tested on bots, and not yet on people.',
    examples=("games.jsonl", "games.jsonl --players 3 --set picture-bonus --vocabulary adult"),
    own_keys=(
        Key(
            "played",
            "file",
            "FILE.jsonl",
            "The games to learn from, one JSON line each.",
            noun="file of transcripts",
        ),
    ),
    argument="played",
    first=("played", "game"),
    needs=(FEATURES,),
)
