"""Finds the host of a game. A compiled game has its own, in `hosting.py`."""

from importlib import import_module
from typing import Any

from simulator.games import GAME_FOLDERS
from simulator.games.game import Play, Setup
from simulator.games.scene import Host, ShownCard
from simulator.wordplay.cards.deck import Card


def host_of(setup: Setup, play: Play) -> Host:
    return _hosting(setup.game_name).Host(setup, play)


def shown_card(game_name: str, card: Card) -> ShownCard:
    return _hosting(game_name).shown(card)


def _hosting(game_name: str) -> Any:
    return import_module(f"simulator.games.{GAME_FOLDERS.get(game_name, 'plain')}.hosting")
