"""The bots of AlphaBeetles. Each .toml file here is a named bot."""

from simulator.games.game import lazily
from strategies.alphabeetles.features import FEATURES, HABITS
from strategies.bot import BotKit, Tip
from strategies.word_limits import LONGEST_WORD, OVERLOOKS, VOCABULARY, WORD_LIMIT

KIT = BotKit(
    features=FEATURES,
    fixed={"random": "Picks evenly among the distinct legal moves."},
    seat=lazily(f"{__name__}.seats", "Seats"),
    limits=(VOCABULARY, LONGEST_WORD, WORD_LIMIT, OVERLOOKS),
    appraiser=lazily(f"{__name__}.appraising", "Appraiser"),
    habits=HABITS,
    manners={"impatience": 6.0},  # nobody sits through lap after lap of passes to save a wild
    chunk_games=7000,
    expert_effort=2,
    tips=[
        Tip(
            "Does opening towards a long word pay?",
            "long-opening",
            1000,
            "opening with the letter that rules out the most short words",
            "opening towards the shortest word",
            besides={"opening": 40_000},
        )
    ],
)
