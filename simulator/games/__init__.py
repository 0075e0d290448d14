"""The registry of games. A game is a folder whose `__init__` declares GAME, and one line here."""

import copyreg
from importlib import import_module

from simulator.errors import BadInput, unknown
from simulator.games.game import Game
from simulator.games.own.name import OwnName

GAME_FOLDERS = {
    "spelled-out": "spelled_out",
    "alphabeetles": "alphabeetles",
}
DEFAULT_GAME = "spelled-out"
OPEN_SPIEL = "openspiel:"


def _is_own(name: str) -> bool:
    """Whether it is played in plain Python: a designer's class, or one of OpenSpiel's games."""
    return isinstance(name, OwnName) or name.startswith(OPEN_SPIEL)


def find_game(name: str) -> Game:
    if _is_own(name):
        return import_module(f"{__name__}.own.declaration").own_game(name)
    if name not in GAME_FOLDERS:
        refusal = unknown("game", name, GAME_FOLDERS)
        raise BadInput(f"{refusal} Or name your own game's file, FILE.py, or {OPEN_SPIEL}NAME.")
    return import_module(f"{__name__}.{GAME_FOLDERS[name]}").GAME


# A game travels to a worker as its name, and is found again there.
copyreg.pickle(Game, lambda game: (find_game, (game.name,)))
