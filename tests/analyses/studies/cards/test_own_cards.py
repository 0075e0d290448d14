"""`simulate cards` on own games with planted faults."""

from pathlib import Path

import pytest

import fairdeal
from analyses.evaluation.budget import playing_cost
from analyses.registry import STUDIES
from simulator.runs.progress import Monitor
from tests.command import save
from tests.reports.planted import advised

pytestmark = pytest.mark.usefixtures("scratch")

SHOP = """
class Shop:
    hidden = {"purse": "everyone"}
    deck = "cards.csv"
    def __init__(self, rules, rng):
        self.cards = {row["name"]: (row["cost"], row["fame"]) for row in rules["deck"]}
        self.owned, self.scores = [[], []], [0, 0]
        self.player, self.winners, self.purse = 0, None, rng.randint(2, 5)
    def moves(self):
        return [("buy", name) for name, (cost, _) in self.cards.items() if cost <= self.purse]
    def features(self, move):
        return {"fame": self.cards[move[1]][1]}
    def play(self, move, rng):
        own = self.owned[self.player]
        own.append(move[1])
        pairs = min(own.count("Lock"), own.count("Key"))
        self.scores[self.player] = sum(self.cards[name][1] for name in own) + 15 * pairs
        self.player, self.purse = 1 - self.player, rng.randint(2, 5)
        if len(self.owned[1]) == 4:
            luck = [score + 12 * rng.random() for score in self.scores]
            self.winners = [luck.index(max(luck))]
"""
GREEDY = "[weights]\nfame = 1\n"
DEAL = """
class Deal:
    deck = "cards.csv"
    hidden = {"hands": "everyone"}
    def __init__(self, rules, rng):
        cards = rng.sample([(row["name"], row["power"]) for row in rules["deck"]], 6)
        self.hands, self.player, self.winners = [cards[:3], cards[3:]], 0, None
    def moves(self):
        return ["show"]
    def play(self, move, rng):
        sums = [sum(power for _, power in hand) + 12 * rng.random() for hand in self.hands]
        self.winners = [sums.index(max(sums))]
"""


def study(game, sheet, **options):
    save("cards.csv", sheet)
    save("game.py", game)
    save("greedy.toml", GREEDY)
    return fairdeal.cards(game="game.py", jobs=1, no_styles=True, **{"bots": "random", **options})


def faults(run):
    return {each["name"]: each["fault"] for each in run.summary["advice"]}


def test_a_bargain_is_too_strong_a_dud_too_weak_and_the_dearest_card_neither(quick_charts, monkeypatch):
    monkeypatch.setattr("analyses.studies.cards.own.study.MOST_CURES", 1)
    monkeypatch.setattr("analyses.studies.cards.own.verdicts.SHORTLIST", 4)
    sheet = "name,cost,fame\nHut,2,2\nBarn,3,3\nHall,4,4\nTower,5,7\nSteal,2,6\nDud,3,0\n"
    run = study(SHOP, sheet, bots="greedy.toml", games=300, out="run")
    assert faults(run)["Steal"] == "too strong" and faults(run)["Dud"] == "too weak"
    assert "Tower" not in faults(run)
    (change,) = run.summary["changes"]
    assert change["rule"] in ({"Steal.cost": 4}, {"Steal.fame": 3})
    # Here the cure does harm of its own. That price is told, and the cure is not advised.
    assert not change["advised"] and not run.summary["cures"]
    assert "mends it, but" in Path("run/report.md").read_text(encoding="utf-8")
    assert Path("run/charts/worth.svg").exists()


def test_the_plan_that_gives_the_stated_time_is_right_within_half(monkeypatch):
    costs = []
    monkeypatch.setattr(Monitor, "begin", lambda monitor, stage, games, cost=0: costs.append(cost))
    sheet = "name,cost,fame\nHut,2,2\nBarn,3,3\nHall,4,4\nTower,5,7\nSteal,2,6\nDud,3,0\n"
    run = study(SHOP, sheet, bots="greedy.toml", games=200)
    assert 0.5 < sum(costs) / playing_cost(STUDIES["cards"].plan(run.result.experiment)) < 1.5


def test_a_pair_that_nobody_takes_is_found_and_is_not_called_weak():
    sheet = "name,cost,fame\nHut,2,2\nBarn,3,3\nLock,2,0\nKey,2,0\n"
    run = study(SHOP, sheet, bots="greedy.toml", games=200)
    assert [pair["names"] for pair in run.summary["pairs"]] == [["Lock", "Key"]]
    assert not {"Lock", "Key"} & faults(run).keys()


def test_learners_learn_to_do_without_a_card(monkeypatch):
    monkeypatch.setattr("analyses.studies.cards.own.study.MOST_CURES", 0)
    run = study(SHOP, "name,cost,fame\nHut,2,2\nBarn,2,2\nGem,2,20\n", bots="casual", games=100)
    assert run.summary["cards"][2]["learnt"]
    assert run.summary["strategies"]


def test_a_dealt_card_is_worth_what_the_shuffle_shows():
    sheet = "name,power,count\n" + "".join(f"{name},3,4\n" for name in ("Ant", "Bee", "Cat", "Doe", "Eel"))
    run = study(DEAL, sheet + "Lion,9,1\n", games=1000)
    assert faults(run) == {"Lion": "too strong"}
    worth = run.summary["cards"][-1]["worth"]
    # A lead of 6 wins 7 games in 8, and whoever lacks the Lion meets it 1 time in 6.
    assert worth["low"] < 0.375 * (1 + 1 / 6) < worth["high"]
    assert run.summary["cures"] in ([{"rules": {"Lion.power": power}}] for power in (3, 4))


def test_each_cure_is_played_with_those_before_it():
    sheet = "name,power,count\n" + "".join(f"{name},3,4\n" for name in ("Ant", "Bee", "Cat", "Doe", "Eel"))
    run = study(DEAL, sheet + "Lion,9,1\nSlug,-4,1\n", games=600)
    assert faults(run) == {"Lion": "too strong", "Slug": "too weak"}
    assert sorted(list(each["rule"]) for each in run.summary["changes"]) == [
        ["Lion.power"],
        ["Lion.power", "Slug.power"],
    ]
    assert [list(cure["rules"]) for cure in run.summary["cures"]] == [["Lion.power", "Slug.power"]]


def test_a_cure_is_not_advised_while_a_harm_is_open():
    sheet = "name,power,count\nAnt,3,4\nBee,3,4\nCat,3,4\nLion,15,2\n"
    run = study(DEAL, sheet, games=100)
    advice = advised(run.result)
    assert faults(run) == {"Lion": "too strong"} and not run.summary["cures"]
    assert advice[0] == "Do not decide yet." and "mends it, but these games cannot rule out harm" in advice[1]
    assert advice[-1].endswith("would tell.")


def test_cards_that_cannot_be_followed_are_taken_out_and_the_answer_says_what_is_needed():
    game = DEAL.replace(
        "[cards[:3], cards[3:]]", "[[(0, power) for _, power in cards[at::2]] for at in (0, 1)]"
    )
    run = study(game, "name,power,count\nAnt,30,7\nBee,50,7\n", games=20)
    assert run.summary["cards"] == [] and len(run.summary["changes"]) == 2
    assert "needs moves that name a card" in " ".join(run.verdict)


@pytest.mark.parametrize("game", [SHOP, DEAL], ids=["bought", "dealt"])
def test_identical_cards_are_not_flagged(game):
    sheet = "name,cost,fame,power,count\n" + "".join(f"{name},2,2,2,3\n" for name in ("Ant", "Bee", "Cat"))
    assert not faults(study(game, sheet, games=200))
