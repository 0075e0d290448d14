"""Other readings of the rulebook, and other tables."""

from analyses.study import Study

STUDY = Study(
    name="audit",
    many_setups=True,
    question="Which unclear sentences in my rulebook change the game?",
    summary="Find which readings and players change the answer.",
    about="It ranks the rulebook's unclear sentences, and the kinds of player, by how much they change the "
    "game. With --rule, it says whether that rule's verdict holds under every reading and at every table.",
    takes=("rule", "precision", "no-styles"),
    first=("rule", "players"),
)
