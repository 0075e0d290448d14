"""`simulate tune`, end to end."""

from collections import Counter
from pathlib import Path

import pytest

import fairdeal
from tests.command import refusal, save, simulate, summary

pytestmark = pytest.mark.usefixtures("scratch")

BEETLES = "--game alphabeetles --no-styles"


def figures_of(config):
    return simulate(f"--config {config} --jobs 1 --no-report --json").json["arms"][0]


def test_a_planted_optimum_is_recovered_and_its_config_gives_the_same_figures():
    turns = summary(f"{BEETLES} --set rounds=3", 1000)["arms"][0]["metrics"]["turns"]["value"]
    found = summary(f"tune {BEETLES} --target turns={turns:.1f} --trials 70 --seed 7 --out run", 500)
    assert (found["status"], found["pick"]["rules"]) == ("met", {"rounds": 3})
    assert [arm["name"] for arm in found["arms"]] == ["baseline", "rounds=3"]
    assert figures_of("run/tuned.toml") == {**found["arms"][1], "name": "baseline"}


def test_the_goal_is_stated_first_and_every_table_is_checked():
    outcome = simulate("tune --players 2,3 --vary extra-cards=1 --games 20 --jobs 1 --no-report --json")
    found = outcome.json
    assert "The goal: order-spread<5%. It is the default" in outcome.err
    styles = [None, *(style["name"] for style in found["styles"])]
    tables = {(one["style"], one["players"]) for one in found["targets"]}
    assert len(styles) > 6 and tables == {(style, players) for style in styles for players in (2, 3)}


def test_the_search_never_sees_the_deals_that_confirm_it():
    summary(f"tune {BEETLES} --target 'turns<60' --vary rounds=2 --out run", 100)
    stages = ("main", "opening", "search-1", "shortlist-1", "shortlist-2")
    deals = [fairdeal.replay("run", number=0, stage=stage, arm="baseline").story.deal for stage in stages]
    assert len(set(deals)) == len(stages)


def test_unequal_players_get_a_handicap_without_asking(quick_charts):
    run = fairdeal.tune(bots="six-year-old,parent", games=600, trials=24, no_styles=True, jobs=1, out="run")
    child = run.summary["targets"][0]
    assert child["metric"] == "win-rate-seat-1" and child["before"] < 0.4 < child["value"] < 0.6
    own, other = map(int, run.summary["pick"]["rules"]["deal-size"].split("/"))
    assert own < other
    told = f"dealing {own} cards to seat 1 (six-year-old) and {other} to seat 2 (parent)"
    assert told in Path("run/report.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "size"),
    [("--target 'stranded-q<1%'", 78), (f"{BEETLES} --target 'turns>150'", 116)],
)
def test_a_tuned_deck_keeps_its_size_and_is_the_one_that_was_played(line, size):
    found = summary(f"tune {line} --vary letters=e,q,z --trials 16 --no-styles --out run", 500)
    before = simulate(f"deck --game {found['game']} --json").json["cards"]
    after = simulate(f"deck run/{found['pick']['deck']} --game {found['game']} --json").json["cards"]
    counts = Counter(card["letter"] for card in after)
    counts.subtract(card["letter"] for card in before)
    assert len(after) == len(before) == size
    assert {letter: change for letter, change in counts.items() if change} == found["pick"]["letters"] != {}
    assert figures_of("run/tuned.toml")["metrics"] == found["arms"][1]["metrics"]


def test_house_rules_can_be_the_cure_and_their_files_travel_with_the_config():
    save("mine/words.txt", "xylophone")
    save(
        "mine/house.toml",
        """
        [house-rules.theme]
        when = { word-in = "words.txt" }
        then = { discard = 1 }
        [house-rules.hurry]
        when = { move = "word" }
        then = { discard = 3 }
        """,
    )
    found = summary(
        "tune --config mine/house.toml --vary house-rules --target 'turns<15' --no-styles --out run", 100
    )
    assert (found["status"], found["pick"]["rules"]) == ("met", {"hurry": True})
    Path("mine/words.txt").unlink()
    assert figures_of("run/tuned.toml")["metrics"] == found["arms"][1]["metrics"]


def test_a_cure_that_stops_games_from_finishing_is_turned_down_unless_that_is_allowed():
    line = "tune --target 'turns<12' --vary turn-limit=5 --no-styles"
    refused = simulate(f"{line} --games 100 --jobs 1 --no-report").out
    assert "was not met. Nothing tried" in refused and "turn limit to 5 would do, but" in refused
    assert summary(f"{line} --target 'turn-limit-rate<=100%'", 100)["pick"]["arm"] == "turn-limit=5"


@pytest.mark.parametrize(
    ("target", "games", "status", "words"),
    [
        ("turns<500", 100, "met", "already meets"),
        ("turns<2", 100, "not met", "was not met. The nearest was setting rounds to 1"),
        ("turn-limit-rate<0.001%", 1, "cannot tell", "cannot tell whether the target can be met"),
    ],
)
def test_the_report_opens_by_saying_whether_the_targets_were_met(target, games, status, words):
    run = fairdeal.tune(
        game="alphabeetles", target=target, vary="rounds=1..2", games=games, no_styles=True, jobs=1, out="run"
    )
    assert run.summary["status"] == status
    assert words in run.verdict[0] and words in run.report.read_text(encoding="utf-8")


def test_more_games_confirm_a_pick_that_the_first_few_leave_in_doubt():
    line = f"tune {BEETLES} --vary rounds=4 --target"
    assert summary(f"{line} 'turn-limit-rate<20%'", 100)["games"] == 100
    found = summary(f"{line} 'turn-limit-rate<2%' --out run", 100)
    assert (found["games"], found["status"]) == (500, "met")
    assert figures_of("run/tuned.toml") == found["arms"][0]
    assert fairdeal.replay("run", number=499).story.number == 499


def test_an_extended_search_equals_one_made_at_once_on_other_cores():
    line = f"tune {BEETLES} --target turns=40..45 --vary rounds,deal-size,letters --trials 10"
    assert simulate(f"{line} --games 100 --jobs 2 --no-report --out run").status == 0
    extended = simulate("resume run --games 600 --jobs 1 --no-report --json").json
    assert fairdeal.load("run").summary == extended
    del extended["seconds"]
    assert extended == summary(line, 600)


@pytest.mark.parametrize(
    ("flags", "cure"),
    [
        ("--vary leters", "Did you mean 'letters'"),
        ("--vary letters=q", "at least two letters"),
        ("--vary letters=q,ñ", "Unknown letter"),
        ("--vary house-rules", "--config"),
        ("--vary handicap --vary deal-size", "Keep one"),
        ("--vary handicap=all", "handicap=5..19"),
        ("--vary picture-discards", "Add --set picture-bonus"),
        ("--vary deal-size=30..40", "the deck has 78"),
        ("--vary must-keep=1", "nothing to try"),
        ("--vary must-keep=9", "must-keep cannot be"),
        ("--target turns", "quotes"),
        ("--players 2,4 --vary handicap", "cannot serve several player counts"),
        ("--players 2,4 --bots casual,careful", "cannot be tuned for several counts"),
        ("--players 2..9", "players cannot be '9'"),
    ],
)
def test_a_search_that_cannot_be_made_is_refused_before_any_game(flags, cure):
    assert cure in refusal(f"tune {flags}")
