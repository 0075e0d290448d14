"""The bots of any designer's game: those that learn it, a search, and weights over its `features`."""

from functools import lru_cache, partial

from simulator.games.game import lazily
from simulator.games.own.declaration import rulebook_of
from simulator.games.own.engine import usual_engine
from simulator.games.own.tracing import impatient
from strategies.bot import WHIM, BotKit
from strategies.cost import CHUNK_SECONDS
from strategies.own.appraising import appraise
from strategies.own.ladder import LADDER, RANDOM, SEARCH, looks_ahead
from strategies.own.pace import game_seconds, steps_seconds
from strategies.own.seats import Seats
from strategies.own.weighing import features_of

_WAVERING = {WHIM: "A random number from 0 to 1, new for each move."}


@lru_cache(maxsize=32)
def kit_for(game_name: str) -> BotKit:
    book = rulebook_of(game_name)
    moves = usual_engine(book).survey.moves
    with impatient(book.title):
        features = features_of(book)
    refused = [bot for bot in LADDER if book.no_search and looks_ahead(bot, False)]
    return BotKit(
        features=dict.fromkeys(features, "As the game's features() gives it.")
        | (_WAVERING if features else {}),
        fixed={"random": RANDOM.description},
        seat=Seats,
        chunk_games=max(int(CHUNK_SECONDS / steps_seconds(moves, SEARCH.playouts)), 1),
        appraiser=lambda engine, bot: partial(appraise, [*features, WHIM]),
        ready={bot.name: bot for bot in LADDER if bot not in refused},
        refused={bot.name: book.no_search for bot in refused},
        cost=lambda setup, bots, schooling: game_seconds(setup, bots, schooling.searching),
        teach=lazily(f"{__name__}.curriculum", "teach"),
        learning_costs=lazily(f"{__name__}.curriculum", "learning_costs"),
    )
