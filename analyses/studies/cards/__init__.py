"""What each card does, and how much the deal decides."""

from analyses.study import Part, Study

STUDY = Study(
    name="cards",
    many_setups=True,
    question="Which cards should I change?",
    summary="Measure what each card does to the game.",
    about="It measures what being dealt each letter, picture and bonus card does, and plays the changes "
    "that it advises. It also says how much of the result the deal decides.",
    examples=("--deck my-deck.csv", "--game alphabeetles --games 100k"),
    takes=("no-styles",),
    first=("deck", "players", "table"),
    needs=(Part("a deck of cards", lambda game: game.has("deck")),),
)
