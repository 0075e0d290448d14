"""What the studies that look for a bot's weights share: `exploit`, `styles` and `fit`."""

from analyses.keys import Key
from analyses.study import Part

FEATURES = Part(
    "features(self, move), a dictionary of numbers about a move", lambda game: game.has("features")
)
TRIALS = Key(
    "trials",
    "whole",
    "N",
    "How many candidates the search may try. Default 500, or fewer for few features.",
    low=1,
    high=100_000,
)
