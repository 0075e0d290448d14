import shutil
import tomllib
from pathlib import Path
from textwrap import dedent

import pytest
import tomli_w

import fairdeal
from analyses.config.reading import read_experiment
from analyses.studies.styles.search import Candidate, most_unlike
from tests.command import save, simulate, summary
from tests.support import ROOT

RACE = """
    class Race:
        options = {"tailwind": False}
        hidden = {"steps": "everyone"}

        def __init__(self, rules, rng):
            self.wind, self.scores, self.player, self.winners = rules["tailwind"], [0, 0], 0, None
            self.steps = [rng.randint(1, 6) for _ in range(3)]

        def moves(self):
            return [(step, push) for step in sorted(set(self.steps)) for push in (0, 1)]

        def play(self, move, rng):
            self.scores[self.player] += move[0] + self.wind - 2 * move[1]
            self.scores[1 - self.player] -= 2 * move[1]
            if self.scores[self.player] >= 12:
                self.winners = [self.player]
            self.player, self.steps = 1 - self.player, [rng.randint(3, 8) for _ in range(3)]

        def features(self, move):
            return {"step": move[0], "push": move[1]}
"""
SEARCH = {"bots": "random", "rule": "tailwind", "trials": 12, "count": 3, "games": 60, "jobs": 1}


@pytest.fixture(scope="module")
def searched(tmp_path_factory):
    folder = tmp_path_factory.mktemp("race")
    save(folder / "race.py", RACE)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("analyses.studies.styles.search.games_a_candidate", lambda table: 30)
        run = fairdeal.styles(game=folder / "race.py", **SEARCH, no_report=True, out=folder / "search")
        yield folder, run


@pytest.fixture
def beside_the_game(searched, scratch):
    for file in searched[0].glob("race.*"):
        shutil.copy(file, scratch)
    return [style["name"] for style in searched[1].summary["found"]]


def test_the_ends_of_each_trait_are_taken_first_and_skill_breaks_ties():
    traits = {"short": (10, 0), "long": (80, 0), "first": (30, 0.2), "last": (30, -0.2), "middle": (30, 0)}
    found = [Candidate(name, 1.0, {"turns": turns, "edge": edge}) for name, (turns, edge) in traits.items()]
    found.append(Candidate("long but weak", 0.8, {"turns": 82, "edge": 0}))
    assert [each.bot for each in most_unlike(found, 5)] == ["long", "short", "first", "last", "middle"]


def test_an_own_games_styles_are_saved_and_asked_by_later_runs(beside_the_game):
    assert len(beside_the_game) == 3
    later = summary("--game race.py --bots random --rule tailwind --out later")
    assert later["asked-of"] == "styles"
    assert [style["name"] for style in later["styles"]] == beside_the_game
    summary(f"--game race.py --bots {beside_the_game[0]} --no-styles")
    Path("race.styles.toml").unlink()
    resumed = fairdeal.resume("later", games=50, jobs=1, no_report=True).summary
    assert [style["name"] for style in resumed["styles"]] == beside_the_game


def test_a_lone_style_gives_way_to_the_learners_and_does_not_speak_for_all(beside_the_game, monkeypatch):
    saved = Path("race.styles.toml")
    first = tomli_w.dumps({beside_the_game[0]: tomllib.loads(saved.read_text())[beside_the_game[0]]})
    saved.write_text(first)
    monkeypatch.setattr("analyses.studies.styles.search.games_a_candidate", lambda table: 30)
    monkeypatch.setattr("analyses.studies.styles.search.most_unlike", lambda found, count: found[:1])
    run = fairdeal.styles(game="race.py", **SEARCH)
    assert "learnt the game apart" in run.verdict[0] and saved.read_text() == first
    assert summary("--game race.py --bots random --rule tailwind", 20)["asked-of"] == "skill"


def test_a_resumed_search_finds_the_same_and_writes_only_in_its_folder(searched, tmp_path, quick_charts):
    folder, run = searched
    saved = (folder / "race.styles.toml").rename(tmp_path / "aside")
    try:
        assert fairdeal.resume(folder / "search", jobs=1).summary["found"] == run.summary["found"]
        assert not (folder / "race.styles.toml").exists()
    finally:
        saved.rename(folder / "race.styles.toml")


def test_styles_are_tied_to_their_game(beside_the_game):
    Path("race.py").write_bytes(Path("race.py").read_bytes().replace(b"\n", b"\r\n"))
    assert summary("--game race.py --bots random", 20)["asked-of"] == "styles"
    save("race.py", Path("race.py").read_text().replace(">= 12", ">= 13"))
    outcome = simulate("--game race.py --bots random --games 20 --jobs 1 --no-report --json")
    assert outcome.json["asked-of"] != "styles" and "run `simulate styles` again" in outcome.err


def test_what_ties_them_covers_sheets_and_not_the_session_that_pickled_a_class(scratch):
    def digest(game):
        return read_experiment(None, {"game": game}).game_digest

    def in_a_notebook(goal):
        exec(dedent(RACE).replace(">= 12", f">= {goal}"), cell := {"__name__": "__main__"})
        return digest(cell["Race"])

    assert in_a_notebook(12) == in_a_notebook(12) != in_a_notebook(13)
    shutil.copytree(ROOT / "tests/games", ".", dirs_exist_ok=True)
    before, sheet = digest("harbour.py"), Path("harbour.csv")
    sheet.write_text(sheet.read_text().replace("1", "2"))
    assert digest("harbour.py") != before


def test_an_own_game_has_exploit_and_fit_too(beside_the_game, monkeypatch):
    monkeypatch.setattr("analyses.studies.exploit.search.games_a_candidate", lambda table: 30)
    assert summary("exploit --game race.py --bots random --trials 15 --out best", 300)["wins"]["low"] > 0.6
    summary("--game race.py --bots best/best.toml --seed 4 --no-styles --transcripts games.jsonl", 20)
    held_out = summary("fit games.jsonl --game race.py --bots random")["fit"]["held-out"]
    assert held_out["fitted"] > 0.7 > held_out["random"]
