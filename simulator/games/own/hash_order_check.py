"""Plays a few games in another Python, where sets of text come in another order."""

import dis
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from simulator.games.own.declaration import rulebook_of
from simulator.games.own.engine import Engine
from simulator.games.own.play import Play
from simulator.games.own.sharing import codes_of, functions_of, shared_by

_HASH_SEEDS = ("1", "2", "3")  # a set of two has only two orders


def uses_sets(game_class: type) -> bool:
    """Starting Python takes a moment, so a game that cannot be at fault is spared it."""
    codes = [code for function in functions_of(game_class) for code in codes_of(function.__code__)]
    return any(isinstance(value, set) for value in shared_by(game_class).values()) or any(
        {"set", "frozenset", "hash", "keys"} & set(code.co_names)
        or any(step.opname == "BUILD_SET" for step in dis.get_instructions(code))
        for code in codes
    )


def first_difference(engine: Engine, played: Sequence[Play]) -> int | None:
    """The number of the first of these random games that goes otherwise there."""
    request = pickle.dumps(
        (engine.book.name, engine.rules, engine.deck, engine.roles, played[0].dealing, len(played))
    )
    for seed in _HASH_SEEDS:
        answer = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=request,
            capture_output=True,
            env={**os.environ, "PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)},
            check=False,
        )
        for play, line in zip(played, answer.stdout.decode().splitlines(), strict=False):
            if line != _told(play):
                return play.number
    return None


def _told(play: Play) -> str:
    return ascii((play.made, sorted(play.game.winners or ())))


if __name__ == "__main__":
    name, rules, deck, roles, dealing, games = pickle.load(sys.stdin.buffer)
    there = Engine(rulebook_of(name), rules, deck, roles)
    for number in range(games):
        with redirect_stdout(sys.stderr):
            game = Play(there, dealing, number)
            game.run([None] * there.players)
        print(_told(game))
