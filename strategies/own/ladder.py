"""The built-in bots of an own game. `playouts` are the steps of a search, for those that come to use one."""

from strategies.bot import Bot
from strategies.learning.recipe import Training

RANDOM = Bot("random", "Picks evenly among the legal moves.", "random")
NOVICE = Bot(
    "novice", "As casual, but makes one move in four at random.", "learner", training=Training(slips=0.25)
)
CASUAL = Bot(
    "casual", "Learns the game in seconds, by playing itself.", "learner", playouts=500, training=Training()
)
CAREFUL = Bot(
    "careful",
    "Learns three times as long, and plays small games perfectly.",
    "learner",
    playouts=5000,
    training=Training(more=2, gentle=True),
)
PLANNER = Bot(
    "planner",
    "Looks far ahead with what careful has learnt. It is slow.",
    "learner",
    playouts=40_000,
    training=CAREFUL.training,
)
SEARCH = Bot(
    "search", "Learns nothing, and tries each move a few times in imagined games.", "search", playouts=500
)
LADDER = (NOVICE, CASUAL, CAREFUL, PLANNER, SEARCH)


def looks_ahead(bot: Bot, searching: bool) -> bool:
    """`searching` is whether a search is the better player of this game."""
    return bool(bot.playouts) and (not bot.training or searching or bot.playouts >= PLANNER.playouts)
