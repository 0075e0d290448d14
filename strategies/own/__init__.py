"""Bots that play any designer's game: three that search, and quick ones of weights if it has `features`."""

from functools import lru_cache, partial

from simulator.games.own.declaration import rulebook_of, survey_of
from simulator.games.own.engine import usual_engine
from simulator.games.own.tracing import impatient
from strategies.bot import WHIM, Bot, BotKit
from strategies.cost import CHUNK_SECONDS
from strategies.own.appraising import appraise
from strategies.own.seats import Seats, game_seconds
from strategies.own.weighing import features_of

SEARCHERS = (
    Bot("casual", "Tries each move a few times, in imagined games.", "search", playouts=500),
    Bot("careful", "Searches ten times as far, and plays small games perfectly.", "search", playouts=5000),
    Bot("planner", "Searches eight times as far again. It is slow.", "search", playouts=40_000),
)
_WAVERING = {WHIM: "A random number from 0 to 1, new for each move."}


@lru_cache(maxsize=32)
def kit_for(game_name: str) -> BotKit:
    book = rulebook_of(game_name)
    moves = usual_engine(book).survey.moves
    with impatient(book.title):
        features = features_of(book)
    return BotKit(
        features=dict.fromkeys(features, "As the game's features() gives it.")
        | (_WAVERING if features else {}),
        fixed={"random": "Picks evenly among the legal moves."},
        seat=Seats,
        chunk_games=max(int(CHUNK_SECONDS / game_seconds(moves, SEARCHERS[:1])), 1),
        appraiser=lambda engine, bot: partial(appraise, [*features, WHIM]),
        ready={} if book.no_search else {bot.name: bot for bot in SEARCHERS},
        refused={bot.name: book.no_search for bot in SEARCHERS if book.no_search},
        cost=lambda setup, bots: game_seconds(survey_of(setup).moves, bots),
    )
