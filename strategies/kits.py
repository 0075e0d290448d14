"""Finds the bots of a game."""

from importlib import import_module

from simulator.games import GAME_FOLDERS
from strategies.bot import BotKit


def kit_of(game_name: str) -> BotKit:
    if game_name not in GAME_FOLDERS:
        return import_module("strategies.own").kit_for(game_name)
    return import_module(f"strategies.{GAME_FOLDERS[game_name]}").KIT
