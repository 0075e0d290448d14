import json
from functools import cache

import pytest

import fairdeal
from analyses.evaluation.verdicts import CANNOT_TELL, FLIPS, HOLDS, MATTERS
from analyses.experiment import Experiment
from analyses.studies.audit.variations import variations_of
from simulator.games import find_game
from strategies.tables import TABLES
from tests.support import HOUSE_EXAMPLES

GAMES = ["spelled-out", "alphabeetles"]


@cache
def audited(game):
    return fairdeal.audit(
        game=game, games={"spelled-out": 200, "alphabeetles": 1000}[game], jobs=1, no_styles=True
    )


def ranking(run):
    return {entry["name"]: entry for entry in run.summary["ranking"]}


@pytest.mark.parametrize("game", GAMES)
def test_every_reading_and_table_is_played_and_ranked(game):
    summary = audited(game).summary
    json.dumps(summary, allow_nan=False)
    readings = {name: option for name, option in find_game(game).options.items() if option.kind == "reading"}
    assert {entry["option"] for entry in summary["sentences"]} == set(readings)
    assert len(summary["ranking"]) == len(TABLES) + sum(len(option.readings) for option in readings.values())
    assert {entry["name"] for entry in summary["ranking"] if entry["kind"] == "table"} == set(TABLES)
    assert summary["notes"] == [] and summary["agreement"] is None
    assert summary["sentences"][0]["verdict"] == MATTERS != summary["sentences"][-1]["verdict"]


def test_a_reading_that_reshapes_the_game_ranks_above_one_that_seldom_comes_up():
    order = [entry["option"] for entry in audited("spelled-out").summary["sentences"]]
    assert order.index("must-keep") < order.index("stalemate")
    assert [finding.variation.option.name for finding in audited("spelled-out").result.sentences] == order


def test_the_number_of_rounds_is_not_ranked_by_the_length_that_it_sets():
    sentences = {entry["option"]: entry for entry in audited("alphabeetles").summary["sentences"]}
    assert sentences["rounds"]["largest"] != "length" and sentences["rounds"]["rank"] > 1


def test_a_reading_has_the_effect_that_it_has_as_a_rule():
    alone = fairdeal.simulate(rule="must-keep=0", games=200, jobs=1, no_styles=True).summary["effects"]
    assert [
        each for each in audited("spelled-out").summary["effects"] if each["arm"] == "must-keep=0"
    ] == alone


def test_a_reading_of_an_optional_rule_is_played_with_that_rule_on():
    assert ranking(audited("spelled-out"))["matching-traits=color"]["against"] == "matching-bonus"


def test_the_default_is_another_reading_once_a_setting_replaces_it():
    names = [variation.name for variation in variations_of(Experiment(settings={"must-keep": 0})).variations]
    assert "must-keep=1" in names and "must-keep=0" not in names


def test_a_reading_that_the_deck_cannot_play_is_skipped_with_a_note(tmp_path):
    deck = tmp_path / "plain.csv"
    deck.write_text("letter,count\n" + "".join(f"{letter},4\n" for letter in "aeiostrnlp"))
    summary = fairdeal.audit(deck=deck, games=5, jobs=1, no_styles=True).summary
    assert any(note.startswith("matching-traits=color was skipped") for note in summary["notes"])


def test_it_finds_the_reading_under_which_a_verdict_flips(tmp_path):
    config = tmp_path / "mine.toml"
    config.write_text('[house-rules.plural]\nwhen = { just-adds = "s" }\nthen = { discard = 5 }\n')
    run = fairdeal.audit(config=config, rule="plural", games=200, jobs=1, no_styles=True)
    assert (run.summary["verdict"], run.summary["agreement"]) == (MATTERS, FLIPS)
    assert ranking(run)["max-added=0"]["agreement"] == FLIPS  # no letter can be added, so it never fires
    assert ranking(run)["repeat-words=off"]["agreement"] == HOLDS


def test_a_house_rule_is_checked_under_every_reading_and_table():
    run = fairdeal.audit(
        config=HOUSE_EXAMPLES / "alphabeetles.toml", rule="costly-cover", games=30, jobs=1, no_styles=True
    )
    assert {entry["agreement"] for entry in run.summary["ranking"]} == {CANNOT_TELL}
    on = {arm["name"]: arm["rules"]["costly-cover"] for arm in run.summary["arms"]}
    assert sum(on.values()) == len(on) / 2 and on["table=children+costly-cover"]
