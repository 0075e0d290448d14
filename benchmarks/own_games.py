"""A designer's own game: Fairdeal's random games against a bare loop, and its search against OpenSpiel's.

Both sides run in this process and are timed by its thread's CPU clock.
"""

import time
from collections.abc import Callable
from random import Random

import numpy as np

from analyses.config.reading import read_experiment
from simulator.games.own.declaration import rulebook_of
from simulator.games.own.engine import engine_for
from strategies.match import Match
from strategies.search.evaluator import RandomRolloutEvaluator
from strategies.search.mcts import ISMCTS
from strategies.search.returns import Returns

GAMES = {
    "Pig": "examples/games/pig.py",
    "Connect Four": "examples/games/connect_four.py",
    "No Thanks": "benchmarks/plain_games.py:NoThanks",
    "Tic-tac-toe": "benchmarks/plain_games.py:TicTacToe",
}
_STEPS = 5000  # `careful`'s
_SIMULATIONS = 400  # about as many as those steps buy in tic-tac-toe


def random_games(game: str, games: int) -> float:
    """Games a second, with every metric's row."""
    match = _match(game)
    match.warm_up()
    return _rate(lambda: len(match.play(0, games)["turns"]))


def bare_loop(game: str, games: int) -> float:
    match, rng = _match(game), Random(0)
    game_class, rules = rulebook_of(match.setup.game_name).game_class, dict(match.setup.rules)

    def play() -> int:
        for _ in range(games):
            state = game_class(rules, rng)
            while state.winners is None:
                state.play(rng.choice(state.moves()), rng)
        return games

    return _rate(play)


def our_search(game: str, decisions: int) -> float:
    """Simulations a second, from the opening."""
    match = _match(game)
    engine = engine_for(rulebook_of(match.setup.game_name), match.setup)
    play, returns = engine.deal(match.dealing, 0), Returns(engine)

    def simulations(seed: int) -> int:
        rng = Random(seed)
        search = ISMCTS(play, RandomRolloutEvaluator(returns, _STEPS, rng), _STEPS, rng)
        search.best(play.moves())
        return search.simulations

    return _rate(lambda: sum(map(simulations, range(decisions))))


def open_spiel_search(name: str, decisions: int) -> float:
    import pyspiel
    from open_spiel.python import games  # noqa: F401 (registers the games that are written in Python)
    from open_spiel.python.algorithms import mcts

    game, rng = pyspiel.load_game(name), np.random.RandomState(0)
    bot = mcts.MCTSBot(game, 2, _SIMULATIONS, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    return _rate(
        lambda: sum(bot.mcts_search(game.new_initial_state()).explore_count for _ in range(decisions))
    )


def _match(game: str) -> Match:
    return read_experiment("compare", {"game": game, "bots": "random"}).match()


def _rate(work: Callable[[], int]) -> float:
    started = time.thread_time()
    return work() / (time.thread_time() - started)
