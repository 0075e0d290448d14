"""Any cell is a rule, and so is another version of the game."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import fairdeal
from analyses.config.reading import read_experiment
from analyses.experiment.versions import sheet_differences
from analyses.registry import STUDIES
from simulator.sheets.own_deck import read_own_deck
from simulator.sources import Source
from tests.command import refusal, save, simulate, summary

pytestmark = pytest.mark.usefixtures("scratch", "draw", "quick_charts")

DRAW = """
    class Draw:
        deck = "cards.csv"
        options = {"goal": 6}
        hidden = {"stock": "nobody"}

        def __init__(self, rules, rng):
            self.goal, self.stock = rules["goal"], [card["hit points"] for card in rules["deck"]]
            self.total = sum(self.stock)
            rng.shuffle(self.stock)
            self.player, self.winners, self.scores = 0, None, [0, 0]

        def moves(self):
            return ["draw"]

        def play(self, move, rng):
            self.scores[self.player] += self.stock.pop()
            if self.scores[self.player] >= self.goal or not self.stock:
                self.winners = [self.player]
            self.player = 1 - self.player

        def measure(self):
            return {"total": self.total}
"""
CARDS = """
    Name,Hit Points,colour,count
    St. Elmo goal,1,Red,3
    Scribe,2,Red,2
    Dragon,9,Gold,0
    Scribe,3,Blue,2
    "Ada, the Bold",4,Blue,1
"""
GAME = "--game draw.py --bots random --no-styles"


@pytest.fixture
def draw(scratch):
    save("draw.py", DRAW)
    save("cards.csv", CARDS)


def totals(found):
    return [arm["metrics"]["total"]["value"] for arm in found["arms"]]


def sheet(text):
    return read_own_deck(Source("cards.csv", text.encode()))


def test_cells_play_the_games_of_the_edited_sheet():
    edited = CARDS.replace("1,Red,3", "5,Red,4").replace(",2\n", ",1\n").replace("Gold,0", "Gold,2")
    save("edited.csv", edited)
    typed = "'st. elmo GOAL.hit-points=5, St. Elmo goal.count=4 Dragon.count=2,Scribe.count=1,goal=7'"
    found = summary(f"{GAME} --rule {typed}")
    assert (
        found["arms"][1]["metrics"] == summary(f"{GAME} --deck edited.csv --set goal=7")["arms"][0]["metrics"]
    )
    assert found["arms"][1]["name"].startswith("St. Elmo goal.hit points=5+")
    assert [arm["rules"]["Dragon.count"] for arm in found["arms"]] == [0, 2]


def test_cells_in_sweeps_configs_and_python():
    assert totals(summary(f"sweep 'Ada, the Bold.hit points=5..6' {GAME}")) == [18, 19]
    save("c.toml", '[set]\nScribe."hit points" = 1\n[rule]\n"Scribe.count" = 0')
    assert totals(summary(f"{GAME} --config c.toml")) == [11, 7]
    run = fairdeal.simulate(game="draw.py", bots="random", games=5, rule={"Scribe.hit_points": 0.5})
    assert totals(run.summary) == [17, 9]


def test_a_cell_of_another_deck():
    save("other.csv", "name,hit points\nImp,1\nElf,2")
    assert totals(summary(f"{GAME} --rule imp.count=3 --rule deck=other.csv")) == [17, 5]
    save("c.toml", 'deck = "other.csv"')
    assert totals(summary(f"{GAME} --config c.toml --set Elf.count=2")) == [5]


def test_tune_varies_a_cell():
    found = summary(f"tune {GAME} --target total=21..25 --vary 'scribe.hit points=1..5' --trials 6", games=50)
    assert (found["status"], found["pick"]["rules"]) == ("met", {"Scribe.hit points": 4})


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("Scrbe.count=1", "Did you mean 'Scribe.count'?"),
        ("Scribe.color=Red", "Did you mean 'Scribe.colour'?"),
        ("Scribe=2", "Scribe.hit points"),
        ("Scribe.hit_points=many", "Use a number"),
        ("Scribe.count=2..4", "simulate sweep"),
        ("Scribe.count=900", "1,000"),
        ("game=alphabeetles", "two versions"),
    ],
)
def test_a_mistake_gets_a_cure(rule, said):
    assert said in refusal(f"{GAME} --rule {rule}")


def test_rows_of_the_built_in_decks():
    def cards(game, *cells):
        return read_experiment(None, {"game": game, "set": cells}).match().setup.deck.cards

    changed = cards("spelled-out", "Ant.color=Blue", "x.count=3", "apple.letter=e")
    assert (changed[0].traits["color"], changed[1].letter) == ("blue", "e")
    assert sum(card.letter == "x" for card in changed) == 3
    changed = cards("alphabeetles", "wild.count=5", "lowercase-z.points=9")
    assert sum(card.kind == "wild" for card in changed) == 5
    assert [card.points for card in changed if card.letter == "z"][-1] == 9
    assert "ant, apple" in refusal("--rule a.count=2")


def test_two_versions_keep_their_own_sheets_options_and_measures():
    second = DRAW.replace('"goal"', '"target"').replace("self.total}", 'self.total, "left": len(self.stock)}')
    save("new/draw.py", second)
    save("new/cards.csv", CARDS.replace("Scribe,3", "Scribe,5"))
    line = f"{GAME} --set goal=5 --rule game=new/draw.py --rule target=4 --games 20 --jobs 1 --out run --json"
    first = simulate(f"{line} --no-report").json
    assert totals(first) == [17, 21] and "left" in first["arms"][1]["metrics"]
    shutil.rmtree("new")
    assert totals(simulate("resume run --games 30 --jobs 1 --json").json) == [17, 21]
    report = Path("run/report.md").read_text()
    assert "hit points 5, in place of 3" in report and "The option goal is gone" in report
    assert totals(summary("--config run/config.toml")) == [17, 21]


def test_what_differs_between_sheets():
    old = sheet("name,cost,art,count\nMint,3,a,2\nInn,2,b,1\nKeep,5,c,1")
    new = sheet("name,cost,count\nKeep,5,1\nMint,6,1\nForge,4,3")
    assert sheet_differences(old, old) == []
    assert sheet_differences(old, new) == [
        "The column art is gone.",
        "Mint: cost 6, in place of 3; count 1, in place of 2.",
        "Forge is new: cost 4, count 3.",
        "Inn is gone.",
    ]


def test_only_a_searchs_early_games_have_bots_that_learnt_briefly():
    asked = read_experiment("tune", {"game": "draw.py", "vary": "Scribe.count=1..3", "target": "total>=19"})
    search, confirmation, *_ = STUDIES["tune"].plan(replace(asked, manner="policy"))
    assert search.setups == confirmation.setups == 2
    for batch, screening in ((search, True), (confirmation, False)):
        (match,) = batch.arms.values()
        assert (match.schooling.screening, match.schooling.manner) == (screening, "policy")
