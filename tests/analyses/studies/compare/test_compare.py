"""The main job, on the real engines."""

import json

import numpy as np
import pytest

import fairdeal
from analyses.evaluation.verdicts import MATTERS, NO_EFFECT, UNSURE
from tests.support import HOUSE_EXAMPLES, ROOT

TWEAKS = {"spelled-out": "deal-size=7", "alphabeetles": "hands=redeal"}


def simulate(**options):
    return fairdeal.simulate(**{"games": 300, "jobs": 1, "no_styles": True} | options)


def untimed(run):
    return {name: value for name, value in run.summary.items() if name != "seconds"}


def effects(run):
    return {effect["metric"]: effect for effect in run.summary["effects"]}


@pytest.mark.parametrize("game", TWEAKS)
def test_the_summary_keeps_its_contract(game):
    summary = simulate(game=game, rule=TWEAKS[game], seed=3).summary
    assert json.loads(json.dumps(summary, allow_nan=False)) == summary
    assert [summary[name] for name in ("format", "game", "seed", "games")] == [1, game, 3, 300]
    assert [arm["name"] for arm in summary["arms"]] == ["baseline", TWEAKS[game]]
    assert list(summary["seconds"]) == ["playing"]
    always = {"turns", "first-mover-edge", "order-spread", "stalemate-rate", "turn-limit-rate"}
    always |= {f"win-rate-{by}-{k}" for by in ("seat", "order") for k in range(1, 5)}
    before, after = (arm["metrics"] for arm in summary["arms"])
    assert always <= before.keys() & after.keys() & {effect["metric"] for effect in summary["effects"]}
    for figure in (*before.values(), *after.values(), *summary["effects"]):
        assert figure["low"] <= figure["value"] <= figure["high"]
    for effect in summary["effects"]:
        name = effect["metric"]
        assert effect["value"] == pytest.approx(after[name]["value"] - before[name]["value"], abs=1e-12)


def test_the_figures_are_those_of_the_transcripts(tmp_path):
    run = simulate(rule="deal-size=7", games=100, transcripts=tmp_path / "games.jsonl")
    games = [json.loads(line) for line in (tmp_path / "games.jsonl").read_text().splitlines()]
    values = {name: figure["value"] for name, figure in run.summary["arms"][1]["metrics"].items()}
    places = np.bincount(
        [(seat - game["first"]) % 4 for game in games for seat in game["winners"]], minlength=4
    )
    assert values["turns"] == pytest.approx(np.mean([len(game["moves"]) for game in games]))
    assert [values[f"win-rate-order-{k}"] for k in range(1, 5)] == pytest.approx(places / 100)
    assert values["first-mover-edge"] == pytest.approx((places[0] - places.mean()) / 100)
    assert values["order-spread"] == pytest.approx(np.ptp(places) / places.sum())


def test_a_bonus_worth_nothing_has_an_effect_of_exactly_zero():
    run = simulate(set="picture-discards=0", rule="picture-bonus", games=500)
    assert {(each["value"], each["low"], each["high"]) for each in run.summary["effects"]} == {(0, 0, 0)}
    assert (run.summary["identical"], run.summary["verdict"]) == (True, NO_EFFECT)
    assert run.summary["changed"]["changed-course"]["value"] == 0


def test_a_far_smaller_deal_matters_but_twelve_games_cannot_judge_a_small_change():
    length = simulate(rule="deal-size=7").summary["verdicts"][0]
    assert (length["topic"], length["verdict"], length["direction"]) == ("length", MATTERS, -1)
    assert simulate(rule="repeat-words=off", games=12).summary["verdict"] == UNSURE


def test_a_changed_winner_comes_with_a_placebo_that_scrambles_games():
    summary = simulate(rule="rebuild=off", games=800).summary
    changed, placebo = summary["changed"], summary["placebo"]
    assert 0 < changed["changed-winner"]["value"] < changed["changed-course"]["value"] < 0.9
    assert placebo["changed-course"]["value"] > 0.95
    assert 0.4 < placebo["changed-winner"]["value"] < 0.8
    assert "placebo" not in [each["name"] for each in summary["arms"]]


@pytest.mark.parametrize("game", TWEAKS)
def test_arms_with_other_players_have_no_effect_for_a_seat_that_one_lacks(game):
    run = simulate(game=game, rule="players=3")
    assert "win-rate-seat-4" in run.summary["arms"][0]["metrics"]
    assert "win-rate-seat-4" not in effects(run)
    assert effects(run)["win-rate-seat-3"]["value"] > 0 and "order-spread" in effects(run)
    assert run.summary["changed"] is run.summary["placebo"] is None
    assert any("seeds but not deals" in note for note in run.summary["notes"])


def test_an_arm_with_another_deck_equals_that_deck_played_alone():
    deck = ROOT / "examples" / "my-deck.csv"
    run = simulate(rule={"deck": deck})
    assert run.summary["arms"][1]["metrics"] == simulate(deck=deck).summary["arms"][0]["metrics"]
    assert run.summary["changed"] is None and "turns" in effects(run)


@pytest.mark.parametrize("game", TWEAKS)
@pytest.mark.parametrize("games", [1, 2])
def test_one_or_two_games_give_no_verdict(game, games):
    run = simulate(game=game, rule=TWEAKS[game], games=games)
    json.dumps(run.summary, allow_nan=False)
    assert run.summary["verdict"] == UNSURE
    assert (effects(run)["turns"]["low"] is None) == (games == 1)


def test_a_table_where_nobody_wins_is_not_called_fair():
    summary = simulate(set="turn-limit=2", rule="picture-bonus", games=19).summary
    assert summary["arms"][0]["metrics"]["order-spread"] == {"value": 0, "low": 0, "high": 1}
    assert {each["verdict"] for each in summary["turn-order"]} == {UNSURE}
    assert "Nobody won a game" in summary["notes"][0]


def test_a_game_that_stalls_is_a_worry():
    assert "stalemate-rate" in [worry["metric"] for worry in simulate(bots="greedy").summary["worries"]]


def test_a_house_rule_is_counted_and_one_that_never_fires_is_named(tmp_path):
    run = simulate(config=HOUSE_EXAMPLES / "spelled-out.toml", rule="parting-gift")
    assert effects(run)["fired-parting-gift"]["low"] > 0 and run.summary["never-fired"] == []
    config = tmp_path / "mine.toml"
    config.write_text('[house-rules.huge]\nwhen = { word-length = ">=15" }\nthen = { discard = 1 }\n')
    assert simulate(config=config, rule="huge").summary["never-fired"] == ["huge"]


def test_the_example_deals_are_ones_on_which_the_arms_parted():
    run = simulate(rule="picture-bonus")
    examples, arms = run.summary["examples"], run.result.figures.arms.values()
    assert examples["twins"]
    for number in (examples["typical"], examples["extreme"]):
        before, after = (match.transcript(number) for match in arms)
        assert before["hands"] == after["hands"] and before["moves"] != after["moves"]


@pytest.mark.parametrize("game", TWEAKS)
def test_precision_stops_at_one_place_for_any_workers_and_equals_a_run_of_that_size(game):
    options = {"game": game, "rule": TWEAKS[game]}
    wanted = 0.6 * (
        effects(simulate(**options))["turns"]["high"] - effects(simulate(**options))["turns"]["value"]
    )
    one, two = (simulate(**options, games=50_000, precision={"turns": wanted}, jobs=jobs) for jobs in (1, 2))
    assert untimed(one) == untimed(two)
    stop, effect = one.summary["precision"], effects(one)["turns"]
    assert stop["met"] and 500 < stop["games"] == one.summary["games"] < 1500
    assert (effect["high"] - effect["low"]) / 2 <= wanted
    assert simulate(**options, games=stop["games"]).summary["effects"] == one.summary["effects"]


def test_precision_says_when_the_cap_came_first():
    stop = simulate(precision="turns=0.001").summary["precision"]
    assert (stop["met"], stop["games"], stop["cap"]) == (False, 300, 300) and stop["reached"] > 0.1


def test_precision_refuses_a_metric_that_it_could_not_watch():
    with pytest.raises(fairdeal.BadInput, match="turns"):
        simulate(precision="turnz=1")
    with pytest.raises(fairdeal.BadInput, match="win-rate-seat-4"):
        simulate(rule="players=3", precision="win-rate-seat-4=0.1")
