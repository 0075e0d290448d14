"""Each role against each other, in every seat."""

from analyses.study import Part, Study

STUDY = Study(
    name="matchups",
    question="Which role wins, and which beats which?",
    summary="Play a game's roles against each other, in every seat.",
    about="For a game of your own with `roles`: factions, characters or starting decks. --games is shared "
    "among all the line-ups, and is 40000 by default.",
    examples=("--game joust.py", "--game joust.py --set Giant.health=12"),
    takes=("no-styles",),
    first=("players",),
    needs=(Part("`roles`, such as factions or characters", lambda game: game.has("roles")),),
    games=40_000,
)
