"""The oracles are independent of the engine, notice fouls, and agree with it about chance."""

import ast
import random
from copy import deepcopy
from math import sqrt
from pathlib import Path

import numpy as np
import pytest

from tests.figures import Figure, disagreements
from tests.oracles import alphabeetles_games, spelled_out_games
from tests.oracles.bridge import Pair
from tests.oracles.common import Foul
from tests.support import entries_of, seated

ORACLES = {"spelled-out": spelled_out_games, "alphabeetles": alphabeetles_games}


def first(game, kind):
    return next(entry for entry in entries_of(game) if entry["kind"] == kind)


def shift(holder, key):
    holder[key] += 1


FOULS = {
    "spelled-out": {
        "a card dealt twice": lambda game: game["hands"][0].__setitem__(0, game["hands"][1][0]),
        "a short hand": lambda game: game["hands"][0].pop(),
        "a move out of turn": lambda game: game["moves"].pop(1),
        "an unknown word": lambda game: first(game, "lay").update(word="zzz"),
        "another player's zone": lambda game: shift(first(game, "lay"), "zone"),
        "a pass by a player who can move": lambda game: game["moves"].insert(
            0, {"seat": game["first"], "kind": "pass"}
        ),
        "an unearned discard": lambda game: game["moves"][0].update(
            discards=game["hands"][game["first"] - 1][:1]
        ),
        "a game cut short": lambda game: game["moves"].pop(),
        "a move after the end": lambda game: game["moves"].append(game["moves"][-1]),
        "a second winner": lambda game: game["winners"].append(4),
    },
    "alphabeetles": {
        "a lost card": lambda game: game["rounds"][1]["deck"].pop(),
        "hands exchanged between rounds": lambda game: game["rounds"][1]["hands"].reverse(),
        "another starter": lambda game: shift(game["rounds"][1], "first"),
        "another letter": lambda game: first(game, "add").update(letter="ñ"),
        "a pass in place of a draw": lambda game: first(game, "draw").update(kind="pass"),
        "a penalty in the middle of a turn": lambda game: first(game, "draw").update(forgot=True),
        "a round cut short": lambda game: game["rounds"][0]["moves"].pop(),
        "a missing round": lambda game: game["rounds"].pop(),
        "a point too many in a round": lambda game: shift(game["rounds"][0], "points"),
        "a point too many in the end": lambda game: shift(game["scores"], 0),
    },
}


@pytest.mark.parametrize(
    "name", ["common", "spelled_out", "spelled_out_games", "alphabeetles", "alphabeetles_games"]
)
def test_an_oracle_imports_nothing_of_the_product(name):
    tree = ast.parse(Path(__file__).with_name(f"{name}.py").read_text(encoding="utf-8"))
    modules = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names}
    allowed = {"collections", "copy", "functools", "itertools", "math", "operator", "re", "typing"}
    assert modules <= allowed | {
        "tests.oracles.common",
        "tests.oracles.spelled_out",
        "tests.oracles.alphabeetles",
    }


@pytest.mark.parametrize("game", ORACLES)
def test_an_oracle_accepts_its_own_game_and_notices_each_foul(game):
    oracle, table = ORACLES[game], Pair(game, words="age6").table
    fair = oracle.play_random(table, random.Random(1))
    oracle.check(table, fair)
    for foul, tamper in FOULS[game].items():
        tampered = deepcopy(fair)
        tamper(tampered)
        with pytest.raises(Foul):
            oracle.check(table, tampered)
            pytest.fail(f"The oracle allowed {foul}.")


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("spelled-out", {"players": 3, "deal_size": 6, "matching_bonus": True, "matching_cards": 2}),
        (
            "alphabeetles",
            {"players": 2, "rounds": 2, "hands": "top-up", "swap_sight": "blind", "swap_cards": 9},
        ),
    ],
)
def test_the_oracles_random_games_are_as_long_as_the_engines(game, rules):
    """Checking a transcript shows that each move was legal; this shows that chance is the same."""
    pair, rng, turns = Pair(game, words="age6", **rules), random.Random(0), []
    for _ in range(300):
        entries = entries_of(ORACLES[game].play_random(pair.table, rng))
        turns.append(sum(entry["kind"] not in ("draw", "swap") for entry in entries))
    expected = {"turns": Figure(np.mean(turns), np.std(turns) / sqrt(len(turns)))}
    assert disagreements(seated(pair.setup, "random"), 3000, expected) == {}
