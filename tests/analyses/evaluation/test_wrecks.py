"""No cure may wreck the game."""

import pytest

import fairdeal
from tests.command import save

pytestmark = pytest.mark.usefixtures("scratch")

# The first mover has a head start. Each cure takes it away, and all but "fair" spoil the game.
RACE = """
from fairdeal import Option
class Race:
    options = {"cure": Option("none", %s)}
    def __init__(self, rules, rng):
        self.cure, self.left, self.player, self.winners = rules["cure"], 6, 0, None
    def moves(self):
        return {"forced": ["run"], "passes": [("pass",), "skip"]}.get(self.cure, ["run", "walk"])
    def play(self, move, rng):
        self.left, self.player = self.left - 1, 1 - self.player
        if not self.left:
            second = rng.random() < (0.25 if self.cure == "none" else 0.5)
            self.winners = [0, 1] if self.cure == "ties" else [int(second)]
"""
QUICK = {"game": "race.py", "bots": "random", "games": 1500, "jobs": 1, "no_styles": True}


@pytest.mark.parametrize("cure", ["ties", "forced", "passes", "fair"])
def test_a_fair_order_is_not_bought_with_the_game(cure):
    save("race.py", RACE % ["none", cure])
    summary = fairdeal.simulate(rule={"cure": cure}, **QUICK).summary
    advice = " ".join(summary["advice"])
    assert (f"leaves the game mostly {cure}" in advice) == advice.startswith("Stay") == (cure != "fair")
    assert summary["arms"][1]["metrics"]["win-rate"]["value"] == (cure != "ties")


def test_tune_does_not_advise_a_wreck():
    save("race.py", RACE % ["none", "ties", "forced", "passes"])
    summary = fairdeal.tune(vary="cure", trials=6, **QUICK | {"games": 300}).summary
    assert summary["advice"][0].startswith("Stay")


@pytest.mark.parametrize(("cure", "kind"), [("forced", "forced"), ("fair", "close")])
def test_decisions_are_sorted_where_bots_learn(cure, kind):
    save("race.py", RACE % ["none", cure])
    run = fairdeal.simulate(set={"cure": cure}, **QUICK | {"bots": "casual", "games": 20})
    shares = {name: figure["value"] for name, figure in run.summary["decisions"].items()}
    assert sum(shares.values()) == pytest.approx(1) and shares[kind] > 0.5
    assert "are obvious" in " ".join(run.verdict)
