"""Other programs that play card games at random. Each is timed in a process of its own."""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.util import find_spec

OPEN_SPIEL = "crazy_eights"


def has_open_spiel() -> bool:
    return find_spec("pyspiel") is not None


def rate(peer: str, seconds: float) -> float:
    """Games a second of OpenSpiel, or of the tests' plain-Python oracle for the game of that name."""
    return float(subprocess.check_output([sys.executable, "-m", __name__, peer, str(seconds)]))


def _oracle(game: str) -> Callable[[], object]:
    from tests.oracles import alphabeetles_games, spelled_out_games
    from tests.oracles.bridge import Pair

    play = {"spelled-out": spelled_out_games.play_random, "alphabeetles": alphabeetles_games.play_random}[
        game
    ]
    table, rng = Pair(game).table, random.Random(0)
    return lambda: play(table, rng)


def _open_spiel() -> Callable[[], object]:
    """Each game is played wholly in C++."""
    import pyspiel

    game, rng = pyspiel.load_game(OPEN_SPIEL, {"players": 4}), random.Random(0)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    return lambda: pyspiel.evaluate_bots(game.new_initial_state(), bots, rng.getrandbits(31))


def _time(play: Callable[[], object], seconds: float) -> float:
    games, started = 0, time.perf_counter()
    while not games or time.perf_counter() - started < seconds:
        play()
        games += 1
    return games / (time.perf_counter() - started)


if __name__ == "__main__":
    print(_time(_open_spiel() if sys.argv[1] == OPEN_SPIEL else _oracle(sys.argv[1]), float(sys.argv[2])))
