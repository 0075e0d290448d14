"""Each mistake is one edit to a sound game."""

import re
import shlex
from pathlib import Path

import pytest

from simulator.games.own import checking
from simulator.games.own.hash_order_check import uses_sets
from tests.command import refusal, save, simulate
from tests.own_games import CONNECT_FOUR, HARBOUR, LIGHTHOUSE, PIG

pytestmark = pytest.mark.usefixtures("scratch")

SOUND = """\
import random
import time

PILE = list(range(8))


class Draw:
    options = {"goal": 12}
    hidden = {"stock": "nobody"}

    def __init__(self, rules, rng):
        self.goal, self.scores = rules["goal"], [0, 0]
        self.stock = list(PILE)
        rng.shuffle(self.stock)
        self.player, self.winners = 0, None

    def moves(self):
        return ["draw", "roll"] if self.stock else ["roll"]

    def play(self, move, rng):
        gain = self.stock.pop() if move == "draw" else rng.randint(1, 6)
        self.scores[self.player] += gain
        if self.scores[self.player] >= self.goal:
            self.winners = [self.player]
        self.player = 1 - self.player
"""
MOVES = 'return ["draw", "roll"] if self.stock else ["roll"]'
MISTAKES = {
    "the random module": ("rng.randint", "random.randint", "line 21: gain ="),
    "a global shuffle": ("rng.shuffle", "random.shuffle", "line 14: random.shuffle"),
    "the clock": ("rng.randint(1, 6)", "time.time_ns() // 1000 % 6 + 1", "line 21: gain ="),
    "a generator of its own": ("rng.randint", "random.Random().randint", "line 21: gain ="),
    "a kept rng": ("rng.shuffle(self.stock)", "self.rng = rng", "keeps a random generator"),
    "the order of a set": (MOVES, 'return list({"roll", "throw", "toss", "cast"})', "sorted"),
    "moves that change it": (MOVES, f"self.stock.sort()\n        {MOVES}", "line 18: self.stock.sort()"),
    "no moves": (MOVES, 'return ["roll"] * (sum(self.scores) < 7)', "is empty while"),
    "moves in a generator": (MOVES, 'yield "roll"', "Return a list"),
    "unhashable moves": (MOVES, 'return [["roll"]]', "not hashable"),
    "a peek": ("if self.stock else", "if self.stock and self.stock[-1] > 3 else", "gives away a hidden card"),
    "a shared pile": ("list(PILE)", "PILE", "changes PILE, which is shared"),
    "shared scores": (
        '\n    def __init__(self, rules, rng):\n        self.goal, self.scores = rules["goal"], [0, 0]',
        '    scores = [0, 0]\n    def __init__(self, rules, rng):\n        self.goal = rules["goal"]',
        "changes Draw.scores, which is shared",
    ),
    "no end": ("self.winners = [self.player]", "pass", "never ends"),
    "a third player": ("1 - self.player", "self.player + 1", "`player` is 2"),
    "a negative player": ("1 - self.player", "self.player - 1", "`player` is -1"),
    "a bare winner": ("= [self.player]", "= self.player", "`winners` is"),
    "a winner from 1": ("= [self.player]", "= [self.player + 1]", "`winners` is [2]"),
    "no winners": ("self.player, self.winners = 0, None", "self.player = 0", "no `winners`"),
    "over at once": ("= 0, None", "= 0, []", "Set self.winners = None"),
    "at once, for whom": ("= 0, None", "= [0, 1], None", "Write moves(self, player)"),
    "three scores": ("[0, 0]", "[0, 0, 0]", "`scores` is"),
}


@pytest.fixture(autouse=True)
def shallow(monkeypatch):
    monkeypatch.setattr("fairdeal.checking.FULL", checking.Depth(20, 2000, 60, True))


def edited(old, new):
    assert old in SOUND
    save("draw.py", SOUND.replace(old, new, 1))


@pytest.mark.parametrize("game", [PIG, CONNECT_FOUR, LIGHTHOUSE, HARBOUR])
def test_the_examples_have_no_mistake(game, monkeypatch):
    monkeypatch.setattr("fairdeal.checking.SHORT", checking.Depth(3, 100, 3, False))
    assert simulate(f"check --game {game} --json").json["warnings"] == []


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_found_and_placed(mistake, monkeypatch):
    monkeypatch.setattr(checking, "uses_sets", uses_sets)
    old, new, expected = MISTAKES[mistake]
    edited(old, new)
    message = refusal("check --game draw.py")
    assert expected in message and re.search(r"failed in game \d+", message), message


def test_a_loop_that_cannot_finish_is_stopped(monkeypatch):
    monkeypatch.setenv("FAIRDEAL_PATIENCE", "0.3")
    edited("        gain =", "        while True: pass\n        gain =")
    assert "line 21: while True" in refusal("check --game draw.py")


def test_a_doubt_is_only_a_warning():
    edited('rules["goal"]', "12")
    outcome = simulate("check draw.py")
    assert outcome.status == 0 and "Nothing reads the option goal" in outcome.err


def test_a_cache_is_no_mistake():
    edited("        gain =", "        CACHE[len(self.stock)] = 1\n        gain =")
    Path("draw.py").write_text(Path("draw.py").read_text() + "\nCACHE = {}\n")
    assert simulate("check draw.py").status == 0


@pytest.mark.parametrize(("command", "status"), [("check", 2), ("--games 400 --bots random --jobs 1", 1)])
def test_an_error_shows_their_traceback_and_a_command_that_replays_it(command, status, monkeypatch):
    monkeypatch.setattr("fairdeal.checking.SHORT", checking.Depth(3, 100, 3, False))
    rare = "self.scores == [11, 11]" if status == 1 else "True"
    edited("        gain =", f"        1 / (not ({rare}))\n        gain =")
    outcome = simulate(f"{command} --game draw.py")
    assert outcome.status == status and "ZeroDivisionError" in outcome.err
    assert re.findall(r'File "(.*)", line (\d+)', outcome.err) == [("draw.py", "21")]
    again = simulate(shlex.join(shlex.split(re.search(r"  simulate (replay .*)", outcome.err)[1])))
    assert again.status == 1 and "ZeroDivisionError" in again.err and "The game until then" in again.err


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("def moves(self)", "def legal(self)", "has no moves"),
        ("move, rng)", "move)", "line 20: play must be a method of the form play(self, move, rng)"),
        ("class Draw:", "class Draw", "syntax error on line 7"),
        ('{"goal": 12}', '{"goal": [1, 2]}', "goal cannot default to"),
        ('"nobody"', '"secret"', "hidden cannot be"),
        ('{"stock"', '{"pile"', "hidden names `pile`"),
        ('hidden = {"stock": "nobody"}', "", 'hidden = {"stock": "nobody"}'),
        ('"nobody"', '"owner"', "an entry for each player"),
        ("    options", '    deck = "cards.csv"\n    options', "cards.csv does not exist"),
    ],
)
def test_a_class_that_breaks_the_contract_is_refused(old, new, expected):
    edited(old, new)
    assert expected in refusal("--game draw.py")


def test_every_study_begins_with_the_short_check():
    edited("rng.randint", "random.randint")
    assert "line 21" in refusal("sweep goal=5,6 --game draw.py --games 5")
