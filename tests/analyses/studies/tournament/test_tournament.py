from pathlib import Path

import pytest

import fairdeal
from analyses.experiment import Experiment
from analyses.studies.tournament.entrants import Entrant
from analyses.studies.tournament.trials import with_taste
from simulator.games import GAME_FOLDERS
from simulator.wordplay.words.vocabularies import VOCABULARIES
from strategies.kits import kit_of
from tests.command import refusal, save, simulate, summary

pytestmark = pytest.mark.usefixtures("scratch")

both_games = pytest.mark.parametrize("game", GAME_FOLDERS)


@both_games
def test_the_built_in_tournament(game, quick_charts):
    outcome = simulate(f"tournament --game {game} --games 150 --jobs 1 --out run")
    assert outcome.status == 0 and "Skill beats luck" in outcome.out
    found = fairdeal.load("run").summary
    shares = {one["bot"]: one for one in found["standings"]}
    assert shares["random"]["high"] < 0.25 < shares["careful"]["low"]
    assert (shares["random"]["verdict"], shares["careful"]["verdict"]) == ("below", "above")
    steps = [(one["ladder"], one["table"], one["bot"]) for one in found["ladders"]]
    assert steps[:3] == [
        ("skill", "random", "casual"),
        ("skill", "casual", "careful"),
        ("skill", "careful", "planner"),
    ]
    assert {bot for ladder, _, bot in steps if ladder == "vocabulary"} == {
        f"casual@{name}" for name in list(VOCABULARIES)[1:]
    }
    assert {tip["question"] for tip in found["tips"]} == {tip.question for tip in kit_of(game).tips}
    report = Path("run/report.md").read_text(encoding="utf-8")
    for chart in ("standings", "head-to-head", "skill-ladder", "vocabulary-ladder"):
        assert f"charts/{chart}.png" in report
    assert all(tip["question"] in outcome.out and tip["changed"] > 0 for tip in found["tips"])


@both_games
def test_two_copies_of_one_bot_tie_exactly(game):
    save("copy.toml", 'based-on = "casual"')
    found = summary(f"tournament --game {game} --bots casual,copy.toml --players 3")
    assert [one["value"] for one in found["standings"]] == pytest.approx([1 / 3] * 2)
    assert {one["verdict"] for one in found["standings"] + found["head-to-head"]} == {"cannot tell"}


def test_a_seats_advantage_does_not_show_as_a_bots():
    for name in "ab":
        save(f"{name}.toml", 'based-on = "casual"')
    found = summary("tournament --bots casual,a.toml,b.toml --players 2 --deal-size 5/15")
    assert [one["value"] for one in found["head-to-head"]] == pytest.approx([0.5] * 6)


def test_the_standings_are_the_line_ups_wins():
    found = summary("tournament --bots random,casual,careful --players 2")
    wins = [
        arm["metrics"][f"win-rate-seat-{seat}"]["value"]
        for arm in found["arms"]
        for seat, bot in enumerate(arm["name"].split(","), 1)
        if bot == "casual"
    ]
    casual = next(one for one in found["standings"] if one["bot"] == "casual")
    assert len(wins) == 4 and casual["all_games"] == pytest.approx(sum(wins) / 4)
    shares = {(one["bot"], one["rival"]): one["value"] for one in found["head-to-head"]}
    assert all(share + shares[rival, bot] == pytest.approx(1) for (bot, rival), share in shares.items())


def test_a_python_bot_enters_and_its_games_can_be_replayed():
    save("mine.py", "class First:\n    def choose(self, view, moves, rng):\n        return moves[0]")
    found = summary("tournament --bots mine.py:First,casual --players 2 --out run", games=10)
    assert {one["bot"] for one in found["standings"]} == {"mine.py:First", "casual"}
    deals = [
        simulate(f"replay run --number 3 --json --arm {arm['name']}").json["hands"] for arm in found["arms"]
    ]
    assert len(deals) == 2 and deals[0] == deals[1]


def test_a_lone_entrant_meets_the_built_in_bots():
    found = summary("tournament --bots parent --players 2", games=5)
    assert {one["bot"] for one in found["standings"]} == {"parent", "random", "greedy", "casual", "careful"}


def test_a_tournament_that_nobody_wins_says_so():
    outcome = simulate("tournament --bots random,casual --set turn-limit=1 --games 5")
    assert outcome.status == 0 and outcome.out.startswith("No game had a winner")


def test_the_long_word_tip_changes_how_long_the_opening_is_and_not_when_it_comes():
    experiment, (tip,) = Experiment(), kit_of("spelled-out").tips
    usual = Entrant("careful", experiment.seat("careful"))

    def openings(sign):
        match = experiment.match(bots=[with_taste(usual, tip, sign).seat, *[usual.seat] * 3])
        return [next(m for m in match.transcript(number)["moves"] if m["seat"] == 1) for number in range(12)]

    long, short = openings(1), openings(-1)
    assert {move["kind"] for move in long + short} == {"lay"}
    assert min(len(move["word"]) for move in long) > max(len(move["word"]) for move in short) == 3


def test_bots_that_win_as_teams_are_not_ranked(scratch):
    assert "--bots A,B,A,B" in refusal("tournament --set teams=2")
