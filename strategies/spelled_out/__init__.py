"""The compiled bots of Spelled Out. Each named bot is a file of weights in this folder."""

from simulator.games.game import lazily
from strategies.bot import BotKit, Tip
from strategies.spelled_out.features import FEATURES, HABITS
from strategies.word_limits import EDIT_LIMIT, LONGEST_WORD, OVERLOOKS, VOCABULARY, WORD_LIMIT

KIT = BotKit(
    features=FEATURES,
    fixed={
        "random": "Picks evenly among the legal moves.",
        "greedy": "Sheds as many cards as it can now, and thinks no further.",
    },
    seat=lazily(f"{__name__}.seats", "Seats"),
    limits=(VOCABULARY, LONGEST_WORD, WORD_LIMIT, EDIT_LIMIT, OVERLOOKS),
    appraiser=lazily(f"{__name__}.appraising", "Appraiser"),
    habits=HABITS,
    chunk_games=5000,
    expert_effort=10.0,
    tips=(
        Tip(
            "Does opening with a long word pay?",
            "opening-length",
            1000.0,
            "opening at once with its longest word",
            "opening at once with its shortest word",
            besides={"opening": 40_000.0},
        ),
    ),
)
