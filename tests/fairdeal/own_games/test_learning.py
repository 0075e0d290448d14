"""Learning, as a designer meets it."""

import json
import shutil
from itertools import takewhile
from pathlib import Path

import numpy as np
import pytest

import fairdeal
from simulator.runs import preparation
from strategies.learning.training import Course, learn
from strategies.own import curriculum, lessons, pace
from tests.command import save, simulate
from tests.own_games import CONNECT_FOUR, PIG, ROOT, match_of

RAID = f"{ROOT}/tests/games/raid.py"
SHOP = """
class Shop:
    options = {"price": 1, "unread": False}
    def __init__(self, rules, rng):
        self.price, self.unread = rules["price"], rules["unread"]
        self.scores, self.left, self.player, self.winners = [0, 0], 6, 0, None
    def moves(self):
        return [("buy", "Gem"), ("buy", "Rock"), ("pass",)]
    def play(self, move, rng):
        self.scores[self.player] += rng.randint(0, 1) + (move[-1] == "Gem") * (3 - self.price)
        self.left, self.player = self.left - 1, 1 - self.player
        if not self.left:
            self.winners = [seat for seat in (0, 1) if self.scores[seat] == max(self.scores)]
    def measure(self):
        return {"points": sum(self.scores)}
"""


@pytest.fixture(autouse=True)
def own_cache(scratch, monkeypatch):
    monkeypatch.setattr(preparation, "_cache", lambda: scratch / "cache")
    save("shop.py", SHOP)


@pytest.fixture
def examined(monkeypatch):
    """Exams that are long enough to fail."""
    for name, value in {"_FEWEST_GAMES": 24, "_MOST_GAMES": 24, "_BEHIND": 1}.items():
        monkeypatch.setattr(curriculum, name, value)


def refuse_to_learn(monkeypatch):
    monkeypatch.setattr(lessons, "learn", lambda *course: pytest.fail("it learnt again"))


def figures(summary):
    return {name: summary[name] for name in ("arms", "effects", "competence", "styles")}


def test_each_arm_learns_its_own_rules_and_is_judged(examined, monkeypatch):
    monkeypatch.setattr(pace, "_COURSE_SECONDS", 0.06)
    summary = fairdeal.simulate(game="shop.py", rule={"price": 5}, games=200).summary
    gems, no_gems = (arm["metrics"]["points"]["value"] for arm in summary["arms"])
    assert gems > 14 and 2.5 < no_gems < 3.5  # six gems bring 12, and at the higher price they would cost 12
    assert summary["competence"]["enough"] and summary["competence"]["against-random"]["low"] > 0.5
    assert [style["name"] for style in summary["styles"]] == ["learner-1", "learner-2"]
    assert [style["games"] for style in summary["styles"]] == [100, 100] and summary["seconds"][
        "learning"
    ] > 0


@pytest.mark.parametrize("place", [0, 2])
def test_the_challenger_begins_as_the_best_learner(examined, place):
    setup = match_of("shop.py").setup
    engine = lessons.engine_of(setup)
    policies = [learn(engine, Course(0, 3000 * (each == place))) for each in range(3)]
    challenging = curriculum._challengers(setup, 0, pace.Pace(3, 100, 0.1), tuple(policies))
    (course,) = challenging.send([heat() for heat in next(challenging)])
    assert course.start is policies[place] and course.gentle
    with pytest.raises(StopIteration) as ended:
        challenging.send([policies[1].arrays])  # as if it had forgotten all
    assert ended.value.value[0].learnt.policies == (policies[place],)


def test_a_rule_that_changes_no_game_changes_no_learner():
    assert fairdeal.simulate(game="shop.py", rule="unread", games=40).summary["identical"]


def test_workers_and_the_cache_change_no_figure(monkeypatch):
    asked = {"game": RAID, "rule": {"goal": 9}, "games": 40}
    apart = fairdeal.simulate(**asked, jobs=2).summary
    shutil.rmtree("cache")
    assert figures(fairdeal.simulate(**asked, jobs=1).summary) == figures(apart)
    refuse_to_learn(monkeypatch)
    cached = fairdeal.simulate(**asked, jobs=1).summary
    assert figures(cached) == figures(apart) and cached["seconds"]["learning"] == 0


def test_another_seed_or_a_file_that_the_game_reads_is_learnt_afresh():
    def learnt():
        return {path.name for path in Path("cache").glob("*.npz")}

    save("price.txt", "1")
    save("reads.py", SHOP.replace('= rules["price"]', '= int(open("price.txt").read())'))
    fairdeal.simulate(game="reads.py", games=4)
    first = learnt()
    fairdeal.simulate(game="reads.py", games=4, seed=1)
    assert len(learnt()) == 2 * len(first)
    save("price.txt", "5")
    lessons._conduct.cache_clear()  # as in another process
    fairdeal.simulate(game="reads.py", games=4)
    assert len(learnt()) == 3 * len(first)


def test_a_folder_goes_on_with_its_own_weights(monkeypatch):
    whole = simulate("--game shop.py --games 40 --jobs 1 --no-report --json").json
    simulate("--game shop.py --games 10 --jobs 1 --no-report --out run")
    assert any("net" in np.load(path) for path in Path("run/learnt").glob("*.npz"))
    shutil.rmtree("cache")
    refuse_to_learn(monkeypatch)
    assert figures(simulate("resume run --games 40 --jobs 1 --no-report --json").json) == figures(whole)
    assert simulate("replay run --number 39 --json").json["number"] == 39
    assert not Path("cache").exists()  # a folder may be a stranger's


def test_a_damaged_file_of_weights_is_learnt_again():
    first = fairdeal.simulate(game="shop.py", games=10).summary
    for path in Path("cache").glob("*.npz"):
        path.write_bytes(path.read_bytes()[:200])
    assert figures(fairdeal.simulate(game="shop.py", games=10).summary) == figures(first)


def test_learning_shows_progress():
    seen = []
    fairdeal.simulate(game="shop.py", games=10, progress=seen.append)
    learning = list(takewhile(lambda now: now.stage == "learning", seen))
    assert learning[-1].share > learning[0].share and not learning[-1].games


def test_where_a_search_is_the_better_player_casual_searches(examined):
    summary = fairdeal.simulate(game=CONNECT_FOUR, set={"columns": 4, "rows": 4, "line": 3}, games=2).summary
    assert summary["competence"]["manner"] != "policy" and summary["competence"]["enough"]


def test_bots_that_only_stall_learn_more_and_then_advise_nothing(monkeypatch):
    monkeypatch.setattr(curriculum, "_MOST_ROUNDS", 1)
    save("lock.py", SHOP.replace("if not self.left:", "if self.left <= 0 and rng.random() < 0.01:"))
    outcome = simulate(
        "--game lock.py --set move-limit=20 --rule price=2 --games 20 --jobs 1 --out run --no-report"
    )
    competence = json.loads(Path("run/summary.json").read_text())["competence"]
    assert (competence["enough"], competence["shortfall"]) == (False, "stalls")
    assert competence["games-learnt"] > 1.5 * 0.015 / 30e-6 / 20
    assert "bots" in outcome.out.splitlines()[0] and "Advice:" not in outcome.out


def test_exploit_needs_no_features_and_tells_its_find_by_its_moves(monkeypatch, quick_charts):
    monkeypatch.setattr(pace, "_COURSE_SECONDS", 0.05)
    outcome = simulate("exploit --game shop.py --bots random --games 200 --jobs 1 --out run")
    assert "buy Gem” more often" in outcome.out
    found = json.loads(Path("run/summary.json").read_text())
    again = simulate(
        "--game shop.py --bots run/best.toml,random --games 200 --no-styles --no-report --json"
    ).json
    assert found["wins"]["low"] > 0.8 and again["arms"][0]["metrics"]["win-rate-seat-1"]["low"] > 0.8


def test_styles_needs_no_features(quick_charts):
    outcome = simulate(f"styles --game {PIG} --set goal=15 --count 3 --games 30 --jobs 1 --out run")
    found = json.loads(Path("run/summary.json").read_text())["found"]
    assert [style["name"] for style in found] == ["learner-1", "learner-2", "learner-3"], outcome.err
    assert Path("run/learner-3.toml").exists()
