"""The studio opens what the studio of a release kept."""

import json
from pathlib import Path

import pytest

from fairdeal.studio.uploads import Shelf
from tests.fairdeal.studio.visiting import owner, words_of
from tests.release.record import HERE
from tests.simulator.runs.fakes import contents

RECORD = json.loads((HERE / "format-2.json").read_bytes())
[FITTED] = [name for name in RECORD if "-fit-" in name]


@pytest.fixture
def studio(take):
    take("runs/studio")
    return owner()


@pytest.mark.parametrize("name", ["runs/compare", "runs/own-game", "runs/tune", "runs/unfinished"])
def test_a_run_shows_its_answer_and_is_not_continued(name, studio, take, no_play):
    before = contents(Path(take(name)))
    page = words_of(studio.get(f"/{name}"))
    assert (
        RECORD[name].get("verdict", ["Not finished"])[0] in page
        and "Go on" not in page
        and "Be surer" not in page
    )
    assert "another version" in words_of(studio.get(f"/{name}/game?number=0"))
    assert contents(Path(name)) == before


def test_uploads_house_rules_and_fitted_bots_are_offered(studio):
    materials = words_of(studio.get("/materials"))
    assert all(text in materials for text in ("mine.csv", "mine.txt", "4 or more cards"))
    form = studio.get("/ask/compare").text
    assert 'name="rule.long-word"' in form and "bots/fitted.toml" in form


@pytest.mark.parametrize("game", ["spelled-out", "alphabeetles", "draws.py"])
def test_finished_games_step_through_and_an_unfinished_one_goes_on(game, studio):
    files = sorted(Shelf(game).folder.glob("played/*/game-*.json"))
    endings = [json.loads(file.read_bytes())["ending"] for file in files]
    assert sorted(map(bool, endings)) == [False, True, True]
    assert studio.get(f"/play?game={game}").status_code == 200
    for file, ending in zip(files, endings, strict=True):
        address = f"/play/{file.parent.name}/{file.stem.removeprefix('game-')}"
        if ending:
            assert ending in words_of(studio.get(f"{address}/steps?game={game}&step=9999"))
        else:
            assert 'name="at"' in studio.get(f"{address}?game={game}").text


def test_the_games_that_a_bot_was_fitted_to_step_through(studio, take):
    take(FITTED)
    [folder] = Shelf("spelled-out").folder.glob("played/*")
    number = json.loads((folder / "games.jsonl").read_text("utf-8").splitlines()[0])["number"]
    ending = json.loads((folder / f"game-{number}.json").read_bytes())["ending"]
    assert ending in words_of(studio.get(f"/{FITTED}/recorded?line=1&step=9999"))
