"""Roles are dealt evenly, kept in transcripts, and measured."""

import json
import shutil
from collections import Counter
from itertools import permutations
from pathlib import Path

import pytest

from simulator.roles import dealt_line_up
from tests.command import refusal, save, simulate, summary

pytestmark = pytest.mark.usefixtures("scratch", "games")

# One roll settles it. The chance of each seat is its role's row of ODDS against the others.
DUEL = """
    ODDS = {"Rock": {"Scissors": 4}, "Paper": {"Rock": 4}, "Scissors": {"Paper": 4}, "Red Dragon": {}}

    class Duel:
        roles = ["Rock", "Paper", "Scissors"]
        options = {"players": 2, "dragon": 1, "draws": 0.0}

        def __init__(self, rules, rng):
            self.rules, self.player, self.winners = rules, 0, None

        def moves(self):
            return ["roll"]

        def play(self, move, rng):
            roles = self.rules["roles"]
            odds = [max(ODDS[me].get(other, 1) for other in roles) for me in roles]
            odds = [self.rules["dragon"] if me == "Red Dragon" else own for me, own in zip(roles, odds)]
            self.winners = rng.choices(range(len(roles)), odds) * (rng.random() >= self.rules["draws"])
"""
FOUR = DUEL.replace('"Scissors"]', '"Scissors", "Red Dragon"]')
QUICK = "--bots random --no-styles"


@pytest.fixture
def games(scratch):
    save("duel.py", DUEL)
    save("four.py", FOUR)
    for name in ("joust.py", "joust.csv", "joust-no-giant.csv"):
        shutil.copy(Path(__file__).parents[2] / "games" / name, name)


def values(found, arm=0):
    return {name: figure["value"] for name, figure in found["arms"][arm]["metrics"].items()}


def test_every_line_up_meets_every_seat_alike():
    dealt = Counter(dealt_line_up(5, 3, 7, number) for number in range(120))
    assert dealt == dict.fromkeys(permutations(range(5), 3), 2)
    too_few = [dealt_line_up(2, 3, 7, number) for number in range(6)]
    assert len(set(too_few)) == 6 and all(set(line_up) == {0, 1} for line_up in too_few)
    many = [dealt_line_up(30, 6, 7, number) for number in range(6)]
    assert all(len(set(seat)) == 6 for seat in (*many, *zip(*many, strict=True)))


def test_each_role_has_its_wins_and_the_turn_order_has_none_of_them():
    found = values(summary(f"--game four.py --set dragon=9 {QUICK}", games=3000))
    assert found["win-rate-role-red dragon"] == pytest.approx(0.9, abs=0.03)
    worst = min(value for name, value in found.items() if name.startswith("win-rate-role"))
    assert found["role-spread"] == pytest.approx(found["win-rate-role-red dragon"] - worst, abs=0.001)
    assert found["order-spread"] < 0.05


def test_fixed_roles_are_kept_by_transcripts_and_replays():
    line = f"--game joust.py --set roles=giant,Ogre --set Giant.health=1 {QUICK}"
    found = values(summary(f"{line} --transcripts games.jsonl --out run"))
    assert found["win-rate-role-giant"] == found["win-rate-seat-1"] < 0.5
    assert json.loads(Path("games.jsonl").read_text().splitlines()[3])["roles"] == ["Giant", "Ogre"]
    Path("joust.csv").unlink()
    assert "Seat 1 is Giant and seat 2 is Ogre." in simulate("replay run --number 3").out


def test_another_sheet_of_roles_or_a_count_leaves_one_out():
    one, other = (
        values(summary(f"--game joust.py --set {change} {QUICK}"))
        for change in ("roles=joust-no-giant.csv", "Giant.count=0")
    )
    assert one == other and "win-rate-role-giant" not in one


def test_mistakes_in_roles():
    assert "Did you mean 'Giant'?" in refusal("--game joust.py --set roles=Gaint,Ogre")
    assert "1 role for 2 players" in refusal("--game joust.py --set roles=Ogre")
    assert "needs a game with roles" in refusal("--set roles=A,B")
    Path("joust.csv").unlink()
    assert "joust.csv does not exist" in refusal("--game joust.py")


@pytest.mark.parametrize("roles", ['["Rock", "Paper"]', '"rock and paper"', '{"Rock": 1}'])
def test_roles_that_are_never_read_are_the_games_own_affair(roles):
    own = DUEL.replace('self.rules["roles"]', '["Rock", "Paper"]')
    save("own.py", own.replace('["Rock", "Paper", "Scissors"]', roles))
    save("none.py", own.replace("roles = [", "names = [", 1))
    assert summary(f"--game own.py {QUICK}")["arms"] == summary(f"--game none.py {QUICK}")["arms"]
