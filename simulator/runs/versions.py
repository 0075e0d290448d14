"""The versions that decide how a game is played."""

from typing import Any

import simulator
from simulator.games import GAME_FOLDERS, find_game


def versions() -> dict[str, Any]:
    rules = {name: find_game(name).rules_version for name in GAME_FOLDERS}
    return {"fairdeal": simulator.__version__, "rules": rules}
