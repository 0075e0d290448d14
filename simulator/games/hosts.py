"""Finds the host of a game. A compiled game has its own, in `human_view.py`."""

from importlib import import_module
from typing import Any

from simulator.cards import Card
from simulator.games import GAME_FOLDERS
from simulator.games.game import Play, Setup
from simulator.games.scene import Host, ShownCard


def host_of(setup: Setup, play: Play) -> Host:
    return _hosting(setup.game_name).Host(setup, play)


def shown_card(game_name: str, card: Card) -> ShownCard:
    return _hosting(game_name).shown(card)


def _hosting(game_name: str) -> Any:
    room = f"{GAME_FOLDERS[game_name]}.people" if game_name in GAME_FOLDERS else "own"
    return import_module(f"simulator.games.{room}.human_view")
