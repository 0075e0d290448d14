import json

import pytest

import fairdeal
from analyses.evaluation.verdicts import MATTERS
from tests.support import HOUSE_EXAMPLES

SMALL = {"games": 200, "jobs": 1, "no_styles": True}


def metrics(run):
    return {arm["name"]: arm["metrics"] for arm in run.summary["arms"]}


@pytest.mark.parametrize("game", ["spelled-out", "alphabeetles"])
def test_a_cell_equals_the_same_run_made_alone(game):
    swept = fairdeal.sweep(["deal-size=5,8", "players=2,5"], game=game, seed=4, **SMALL)
    json.dumps(swept.summary, allow_nan=False)
    assert len(swept.summary["arms"]) == 4
    for arm in swept.summary["arms"]:
        cell = {"players": arm["rules"]["players"], "deal_size": arm["rules"]["deal-size"]}
        (alone,) = fairdeal.simulate(game=game, seed=4, **cell, **SMALL).summary["arms"]
        assert (arm["rules"], arm["metrics"]) == (alone["rules"], alone["metrics"])


def test_an_impossible_cell_is_skipped_with_a_note():
    run = fairdeal.sweep(["deal-size=19,5", "players=6,2"], **SMALL)
    assert [cell["arm"] for cell in run.summary["skipped"]] == ["deal-size=19+players=6"]
    assert "needs 114 cards" in run.summary["notes"][0]
    assert list(metrics(run)) == list(run.tables["cells"]["arm"]) and len(metrics(run)) == 3


@pytest.mark.parametrize(
    ("grid", "options", "message"),
    [
        ("deal-size=50,60", {}, "No cell"),
        (["turn-limit=1..100", "deal-size=1..19"], {}, "1,900 cells"),
        ("deal-size=5,6", {"rule": "deal-size=7"}, "both swept"),
    ],
)
def test_a_sweep_that_cannot_be_played_is_refused(grid, options, message):
    with pytest.raises(fairdeal.BadInput, match=message):
        fairdeal.sweep(grid, **options, **SMALL)


def test_switches_give_their_separate_effects_and_their_interaction():
    run = fairdeal.sweep(["picture-bonus=on,off", "matching-bonus=off,on"], **SMALL)
    turns = {
        (arm["rules"]["picture-bonus"], arm["rules"]["matching-bonus"]): arm["metrics"]["turns"]["value"]
        for arm in run.summary["arms"]
    }
    none, picture, matching, both = turns[0, 0], turns[1, 0], turns[0, 1], turns[1, 1]
    found = {(f["kind"], f["rules"]): f["value"] for f in run.summary["factors"] if f["metric"] == "turns"}
    assert found == pytest.approx(
        {
            ("alone", "picture-bonus"): picture - none,
            ("alone", "matching-bonus"): matching - none,
            ("together", "picture-bonus and matching-bonus"): both - none,
            ("interaction", "picture-bonus and matching-bonus"): both - picture - matching + none,
        }
    )


def interaction(*grid, **options):
    factors = fairdeal.sweep(grid, **options, **SMALL).summary["factors"]
    return next(each for each in factors if (each["kind"], each["metric"]) == ("interaction", "turns"))


def test_a_rule_that_needs_another_interacts_with_it_and_one_that_does_nothing_does_not():
    gifts = interaction(
        "parting-gift=off,on", "edit-others=off,on", config=HOUSE_EXAMPLES / "spelled-out.toml"
    )
    assert gifts["clear"]
    idle = interaction("picture-bonus=off,on", "matching-bonus=off,on", set="picture-discards=0")
    assert (idle["value"], idle["low"], idle["high"], idle["clear"]) == (0, 0, 0, False)


@pytest.mark.parametrize(("game", "rule"), [("spelled-out", "catch-up"), ("alphabeetles", "costly-cover")])
def test_a_house_rule_can_be_swept(game, rule):
    config = HOUSE_EXAMPLES / f"{game}.toml"
    swept = fairdeal.sweep(f"{rule}=off,on", config=config, **SMALL)
    compared = fairdeal.simulate(rule=rule, config=config, **SMALL)
    assert swept.summary["effects"] == compared.summary["effects"]
    assert metrics(swept)[rule][f"fired-{rule}"]["low"] > 0


def test_a_rule_is_compared_with_its_own_cell():
    run = fairdeal.sweep("players=2,3", rule="deal-size=6", **SMALL)
    alone = fairdeal.simulate(players=3, rule="deal-size=6", **SMALL).summary["effects"][0]
    effect = next(each for each in run.summary["effects"] if each["arm"] == "players=3+deal-size=6")
    assert effect == alone | {"arm": "players=3+deal-size=6", "against": "players=3"}
    assert MATTERS in [each["verdict"] for each in run.summary["verdicts"] if each["arm"] == effect["arm"]]


def test_it_names_a_deal_for_each_player_count_and_passes_over_one_too_short_to_be_a_game():
    picks = fairdeal.sweep(["deal-size=3,15,19", "players=2,4,6"], **SMALL).summary["best-deals"]
    assert [(pick["players"], pick["deal-size"]) for pick in picks] == [(2, "all"), (4, 19), (6, "all")]
    assert not any("3" in pick["as_good"].split(", ") for pick in picks)


def test_no_deal_is_picked_from_one_game():
    assert fairdeal.sweep("deal-size=5,12,19", games=1, jobs=1, no_styles=True).summary["best-deals"] == []


def test_precision_waits_for_the_widest_cell():
    run = fairdeal.sweep("deal-size=5,19", precision="turns=0.4", games=20_000, jobs=1, no_styles=True)
    widths = [(cell["turns"]["high"] - cell["turns"]["low"]) / 2 for cell in metrics(run).values()]
    assert 0.33 < max(widths) <= 0.4
