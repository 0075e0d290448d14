"""Roles are dealt evenly, kept in transcripts, and measured."""

import json
import shutil
from collections import Counter
from itertools import permutations
from pathlib import Path

import pytest

from analyses.studies.matchups.grid import pick_rates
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


def matchups(line, games=3000):
    found = summary(f"matchups {QUICK} {line}", games)
    grid = {(one["role"], one["against"]): one["value"] for one in found["matchups"]}
    return found, grid, {one["name"]: one for one in found["roles"]}


def test_a_cycle_is_healthy_and_draws_count_for_nobody():
    found, grid, roles = matchups("--game duel.py --set draws=0.3")
    assert grid["Rock", "Scissors"] == pytest.approx(0.8, abs=0.04) == 1 - grid["Scissors", "Rock"]
    assert found["cycles"] == [["Rock", "Scissors", "Paper"]]
    assert [one["pick-rate"] for one in roles.values()] == pytest.approx([1 / 3] * 3, abs=0.03)
    assert {one["verdict"] for one in roles.values()} == {"sound"}
    assert found["advice"][0] == "Keep the roles as they are."


@pytest.mark.parametrize("players", [2, 3])
def test_nobody_is_too_weak_for_losing_to_a_role_that_is_too_strong(players):
    found, _, roles = matchups(f"--game four.py --set dragon=50 --players {players}")
    assert roles["Rock"]["wins"]["high"] < 0.8 / players
    assert [name for name, one in roles.items() if one["verdict"].startswith("too")] == ["Red Dragon"]
    assert roles["Red Dragon"]["pick-rate"] == 1 and "Red Dragon is too strong" in found["answer"][0]


def test_with_three_players_each_rival_has_its_effect():
    found, grid, roles = matchups("--game four.py --players 3")
    # Rock has odds of 4 beside Scissors: to 4 + 4 with Paper there, and to 1 + 1 with the dragon.
    assert grid["Rock", "Scissors"] == pytest.approx((1 / 3 + 2 / 3) / 2, abs=0.04)
    assert grid["Rock", "Paper"] == pytest.approx((1 / 3 + 1 / 6) / 2, abs=0.04)
    assert roles["Red Dragon"]["verdict"] == "too weak" and len(found["cycles"]) == 1


def test_pick_rates_of_the_known_table_and_of_equals():
    leads = {("Ogre", "Knight"): 0.179, ("Knight", "Fencer"): 0.25, ("Fencer", "Ogre"): 0.175}
    roles = ["Ogre", "Knight", "Fencer", "Squire"]
    rates = pick_rates(roles, leads | {(role, "Squire"): 0.4 for role in roles[:3]})
    assert list(rates.values()) == pytest.approx([0.414, 0.290, 0.296, 0], abs=0.001)
    assert list(pick_rates(roles, {}).values()) == pytest.approx([0.25] * 4)


def test_a_roles_strength_is_never_turn_order():
    fastest = FOUR.replace("rules, 0, None", 'rules, rules["roles"].index(max(rules["roles"])), None')
    save("fastest.py", fastest.replace('"Red Dragon"', '"Zed"'))
    for line in ("--game four.py --set 'roles=Red Dragon,Rock'", "--game fastest.py"):
        found = summary(f"{line} --set dragon=50 --bots random", games=500)
        assert found["turn-order"][0]["verdict"] == "cannot be told from the roles"
        assert found["answer"][0].startswith("The roles are uneven")
        assert found["advice"] == ["Look for a change that evens out the roles."]


def test_a_change_is_judged_on_its_roles():
    found = summary(f"--game four.py --set dragon=9 --rule dragon=2 {QUICK}", games=1000)
    (verdict,) = [one for one in found["verdicts"] if one["topic"] == "roles"]
    assert (verdict["verdict"], verdict["direction"]) == ("matters", -1)


def test_tune_evens_the_roles_and_keeps_the_games_own_targets():
    save("aimed.py", FOUR.replace("options =", 'targets = ["stalemate-rate<5%"]\n        options ='))
    line = f"tune --game aimed.py --set dragon=9 --target even-roles --vary dragon=1,2,9 {QUICK}"
    found = summary(line, games=2000)
    assert (found["status"], found["pick"]["rules"]) == ("met", {"dragon": 1})
    assert [one["metric"] for one in found["targets"]][:2] == ["stalemate-rate", "win-rate-role-rock"]


def test_own_targets_are_checked_and_judged():
    save("aimed.py", DUEL.replace("options =", 'targets = ["turns=2..3"]\n        options ='))
    found = summary(f"matchups --game aimed.py {QUICK}")
    assert found["targets"][0]["status"] == "not met" and found["answer"][0].startswith("Target")
    save("typo.py", DUEL.replace("options =", 'targets = ["truns=2..3"]\n        options ='))
    assert "Did you mean 'turns'?" in refusal("--game typo.py")
    save("archery.py", DUEL.replace("options =", 'targets = ["gold", "red"]\n        options ='))
    assert "targets" not in summary(f"--game archery.py {QUICK}")
