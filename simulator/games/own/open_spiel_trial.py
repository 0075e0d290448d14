"""Plays one of OpenSpiel's games in a process of its own, since bad parameters can kill the process.

It is run as a script, and imports nothing of ours, so that it starts at once.
"""

import json
import random
import subprocess
import sys
import time
from collections.abc import Mapping
from typing import Any

_GAMES, _SECONDS, _PATIENCE = 5, 0.3, 60


def why_it_fails(name: str, parameters: Mapping[str, Any]) -> str:
    """In OpenSpiel's words, or nothing if it plays."""
    command = [sys.executable, "-P", __file__, name, json.dumps(parameters)]
    try:
        trial = subprocess.run(command, capture_output=True, text=True, timeout=_PATIENCE, check=False)
    except subprocess.TimeoutExpired:
        return "It did not get through one game."
    said = [line.strip() for line in trial.stdout.splitlines() or trial.stderr.splitlines()[-1:]]
    return (" ".join(filter(None, said))[:300] or "It crashes.") if trial.returncode else ""


def _play(name: str, parameters: dict[str, Any]) -> None:
    import pyspiel

    if name not in pyspiel.registered_names():
        import open_spiel.python.games  # noqa: F401
    game, rng = pyspiel.load_game(name, parameters), random.Random(0)
    until = time.process_time() + _SECONDS
    for _ in range(_GAMES):
        state = game.new_initial_state()
        while not state.is_terminal() and time.process_time() < until:
            if state.is_simultaneous_node():
                offers = map(state.legal_actions, range(game.num_players()))
                state.apply_actions([rng.choice(moves or [pyspiel.INVALID_ACTION]) for moves in offers])
            elif moves := state.legal_actions():
                state.apply_action(rng.choice(moves))
            else:
                raise ValueError("It comes to a position with no move.")
        str(state), state.returns()


if __name__ == "__main__":
    try:
        _play(sys.argv[1], json.loads(sys.argv[2]))
    except Exception as error:
        print(error)
        sys.exit(1)
