"""Compiles the default game into the cache. `./run` starts it while pip is still installing.

So it may need only the libraries that pyproject.toml marks `# engine`.
"""

from simulator.games import DEFAULT_GAME, find_game
from simulator.setup import make_setup
from simulator.wordplay.words.wordlist import WordList
from strategies.match import Match
from strategies.registry import find_bot


def precompile(name: str = DEFAULT_GAME) -> None:
    game = find_game(name)
    setup = make_setup(game, {}, game.read_deck(None), [WordList("any", ("cat", "cot"))], [])
    match = Match(setup, (find_bot(name, "casual"),) * setup.players)
    match.warm_up()
    match.transcript(0)


if __name__ == "__main__":
    precompile()
