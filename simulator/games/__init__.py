"""The registry of games. A game is a folder whose `__init__` declares GAME, and one line here."""

from importlib import import_module

from simulator.errors import unknown
from simulator.games.game import Game

GAME_FOLDERS = {
    "spelled-out": "spelled_out",
    "alphabeetles": "alphabeetles",
}
DEFAULT_GAME = "spelled-out"


def find_game(name: str) -> Game:
    if name not in GAME_FOLDERS:
        raise unknown("game", name, GAME_FOLDERS)
    return import_module(f"{__name__}.{GAME_FOLDERS[name]}").GAME
