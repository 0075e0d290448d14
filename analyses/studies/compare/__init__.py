"""The main job: the baseline beside one variant on the same deals, or the baseline alone."""

from analyses.study import Study

STUDY = Study(
    name="compare",
    question="What does this rule do to my game?",
    summary="Play a game many times, and say what a rule does to it.",
    examples=(
        "--games 100000 --rule picture-bonus",
        "--game alphabeetles --rule next-starter=rotate --table family",
    ),
    takes=("rule", "precision", "no-styles"),
    first=("rule", "players", "table"),
)
