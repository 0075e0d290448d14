"""Finds the host of a game. A compiled game has its own, in `human_view.py`."""

from importlib import import_module

from simulator.games import GAME_FOLDERS
from simulator.games.game import Play, Setup
from simulator.games.scene import Host


def host_of(setup: Setup, play: Play) -> Host:
    folder = f"{GAME_FOLDERS[setup.game_name]}.people" if setup.game_name in GAME_FOLDERS else "own"
    return import_module(f"simulator.games.{folder}.human_view").Host(setup, play)
