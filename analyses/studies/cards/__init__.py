"""What each card does, and how much the deal decides."""

from analyses.study import Part, Study

STUDY = Study(
    name="cards",
    many_setups=True,
    question="Which cards should I change?",
    summary="Measure what each card does to the game.",
    about="It measures what each card is worth, names those that are too strong or too weak, and plays the "
    "changes that it advises. It also says how much of the result the deal decides.",
    examples=("--deck my-deck.csv", "--game alphabeetles --games 100k", "--game mine.py"),
    takes=("no-styles",),
    first=("deck", "players", "table"),
    needs=(Part("a deck of cards", lambda game: game.has("deck")),),
)
