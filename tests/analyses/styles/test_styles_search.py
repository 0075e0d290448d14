import shutil
from pathlib import Path

import pytest

import fairdeal
from analyses.styles.search import Candidate, most_unlike
from tests.command import refusal, save, summary
from tests.support import ROOT

SEARCH = {"bots": "random", "rule": "restock", "trials": 12, "count": 3, "games": 60, "jobs": 1}


@pytest.fixture(scope="module")
def searched(tmp_path_factory):
    folder = tmp_path_factory.mktemp("harbour")
    for file in (ROOT / "examples" / "games").glob("harbour.*"):
        shutil.copy(file, folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("analyses.styles.search.games_a_candidate", lambda table: 30)
        run = fairdeal.styles(game=folder / "harbour.py", **SEARCH, no_report=True, out=folder / "search")
        yield folder, run


@pytest.fixture
def beside_the_game(searched, scratch):
    for file in searched[0].glob("harbour.*"):
        shutil.copy(file, scratch)
    return [style["name"] for style in searched[1].summary["found"]]


def test_the_ends_of_each_trait_are_taken_first_and_skill_breaks_ties():
    traits = {"short": (10, 0), "long": (80, 0), "first": (30, 0.2), "last": (30, -0.2), "middle": (30, 0)}
    found = [Candidate(name, 1.0, {"turns": turns, "edge": edge}) for name, (turns, edge) in traits.items()]
    found.append(Candidate("long but weak", 0.8, {"turns": 82, "edge": 0}))
    assert [each.bot for each in most_unlike(found, 5)] == ["long", "short", "first", "last", "middle"]


def test_an_own_games_styles_are_saved_and_asked_by_later_runs(beside_the_game):
    assert len(beside_the_game) == 3
    later = summary("--game harbour.py --bots random --rule restock --out later")
    assert later["asked-of"] == "styles"
    assert [style["name"] for style in later["styles"]] == beside_the_game
    summary(f"--game harbour.py --bots {beside_the_game[0]} --no-styles")
    Path("harbour.styles.toml").unlink()
    resumed = fairdeal.resume("later", games=50, jobs=1, no_report=True).summary
    assert [style["name"] for style in resumed["styles"]] == beside_the_game


def test_a_resumed_search_finds_the_same_and_writes_only_in_its_folder(searched, tmp_path, quick_charts):
    folder, run = searched
    saved = (folder / "harbour.styles.toml").rename(tmp_path / "aside")
    try:
        assert fairdeal.resume(folder / "search", jobs=1).summary["found"] == run.summary["found"]
        assert not (folder / "harbour.styles.toml").exists()
    finally:
        saved.rename(folder / "harbour.styles.toml")


def test_styles_of_features_that_are_gone_say_what_to_do(beside_the_game):
    save("harbour.py", Path("harbour.py").read_text().replace('"crew": crew', '"sailors": crew'))
    assert "run `simulate styles` again" in refusal("--game harbour.py --bots random --games 10")


def test_an_own_game_has_exploit_and_fit_too(beside_the_game, monkeypatch):
    monkeypatch.setattr("analyses.exploit.search.games_a_candidate", lambda table: 30)
    assert summary("exploit --game harbour.py --bots random --trials 80 --out best", 300)["wins"]["low"] > 0.4
    summary("--game harbour.py --bots best/best.toml --seed 4 --no-styles --transcripts games.jsonl", 20)
    held_out = summary("fit games.jsonl --game harbour.py --bots random")["fit"]["held-out"]
    assert held_out["fitted"] > 0.7 > held_out["random"]


@pytest.mark.parametrize("study", ["styles", "exploit"])
def test_a_game_without_features_is_told_what_it_needs(study, scratch):
    shutil.copy(ROOT / "examples" / "games" / "connect_four.py", scratch)
    assert "features(self, move)" in refusal(f"{study} --game connect_four.py")
