"""The versions that decide how a game is played."""

from typing import Any

import simulator
from simulator.games import GAME_FOLDERS, find_game


def versions() -> dict[str, Any]:
    rules = {}
    for name in GAME_FOLDERS:
        try:
            rules[name] = find_game(name).rules_version
        except (ImportError, AttributeError):
            continue
    return {"fairdeal": simulator.__version__, "rules": rules}
