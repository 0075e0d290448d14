"""The one rule for advice, on made-up games whose truth is known."""

import re

import pytest

import fairdeal
from analyses.experiment import Experiment
from fairdeal.run import answer_to
from strategies.styles import styles_of
from tests.command import save
from tests.reports.nulls import STUDIES, advises_a_change, finds_a_fault
from tests.reports.planted import Truth, advised, said, study, text_of
from tests.support import ROOT

ODD = styles_of("spelled-out")[0]
BONUS = {"picture-bonus": True}
QUICK = {"bots": "random", "no_styles": True, "jobs": 1}


def bonus_makes(changed, baseline=Truth(), **asked):  # noqa: B008
    return study(lambda rules, bots: changed if rules["picture-bonus"] else baseline, tweaks=BONUS, **asked)


def deals(truth_of, sizes=(7, 8, 9, 10), games=5000, **asked):
    return study(truth_of, games, study="sweep", grid={"deal-size": sizes}, **asked)


def test_the_games_that_are_suggested_settle_what_was_open_and_are_suggested_once():
    first = bonus_makes(Truth(turns=15, luck=1), games=300)
    needed = answer_to(first).games_needed
    assert (
        advised(first)[0] == "Do not decide yet."
        and advised(first)[-1] == f"About {needed:,} games would tell."
    )
    assert (
        advised(bonus_makes(Truth(turns=15, luck=1), games=needed))[0]
        == "Keep it if you want a shorter game."
    )


def test_the_games_own_deal_is_named_unless_another_is_surely_better():
    result = deals(lambda rules, bots: Truth(luck=len(str(rules["deal-size"]))))
    assert [(pick["deal-size"], pick["own"]) for pick in result.summary["best-deals"]] == [("all", True)]
    assert advised(result)[0] == "Stay with the game's own deal."
    assert [arm["name"] for arm in result.summary["arms"]] == [f"deal-size={n}" for n in (7, 8, 9, 10)]


def test_among_deals_that_are_surely_better_the_nearest_is_named():
    result = deals(lambda rules, bots: Truth(edge=0 if rules["deal-size"] in (8, 9) else 0.3))
    assert advised(result)[0] == "Print this deal: 9 cards."
    assert result.summary["best-deals"][0]["as_good"] == "8"


def test_where_no_deal_suits_every_style_the_trade_is_shown():
    def truth(rules, bots):
        return Truth(
            edge=0.3 if (rules["deal-size"] == 19 or rules["deal-size"] == "all") == (ODD.name in bots) else 0
        )

    result = deals(truth, (10, 19), no_styles=False)
    assert result.summary["best-deals"][0]["deal-size"] == 19
    assert said(result)[1].startswith("No size suits every style")
    assert said(result)[2].startswith(
        f"Dealing 10 cards makes turn order fairer for players who {ODD.habit}, but"
    )
    assert [[cell.mark == "a fault" for cell in row[1:3]] for row in answer_to(result).table.cells] == [
        [True, False],
        [False, True],
    ]


def test_a_sweep_is_measured_from_the_games_own_value_which_stays_out_of_its_arms():
    result = study(
        lambda rules, bots: Truth(turns=rules["turn-limit"] / 10),
        study="sweep",
        grid={"turn-limit": (200, 400)},
    )
    assert advised(result)[0] == "Stay with the game as it stands, with turn limit 300."
    assert [row[1].text for row in answer_to(result).table.cells] == ["−33%", "+33%"]
    assert [arm["name"] for arm in result.summary["arms"]] == ["turn-limit=200", "turn-limit=400"]
    assert {effect["arm"] for effect in result.summary["effects"]} == {"turn-limit=400"}


def test_a_rare_jam_does_not_swing_length_and_is_judged_by_its_own_rate():
    result = bonus_makes(Truth(jams=0.005))
    verdicts = {one["topic"]: (one["metric"], one["verdict"]) for one in result.summary["verdicts"]}
    assert verdicts["length"] == ("turns-finished", "no noticeable effect")
    assert verdicts["lock-ups"] == ("turn-limit-rate", "matters")
    assert advised(result) == ["Stay with the game as it stands.", "The change makes more games lock up."]


def test_games_that_met_no_jam_say_how_rare_a_change_they_could_have_missed():
    run = fairdeal.simulate(
        game=ROOT / "tests/games/traps/rare_jam.py", rule="jam", games=200, seed=3, **QUICK
    )
    assert run.summary["advice"][:2] == [
        "Do not decide yet.",
        "A change to fewer than 1 game in 67 could have been missed.",
    ]


STREAK = """
class Streak:
    options = {"again": False}
    targets = %r

    def __init__(self, rules, rng):
        self.left, self.again, self.player, self.winners = 20, rules["again"], 0, None

    def moves(self):
        return ["go"]

    def play(self, move, rng):
        self.left -= 1 + (self.again and self.left == 20 and bool(self.targets)) * 8
        if not (self.again and 3 < self.left < 10 and not self.targets):
            self.player = 1 - self.player
        if self.left <= 0:
            self.winners = [rng.randrange(2)]
"""


def test_waiting_includes_the_longest_run_of_others_turns(scratch):
    save("streak.py", STREAK % [])
    summary = fairdeal.simulate(game="streak.py", rule="again", games=100, **QUICK).summary
    assert [arm["metrics"]["longest-gap"]["value"] for arm in summary["arms"]] == [1, 7]
    assert [one["verdict"] for one in summary["verdicts"] if one["topic"] == "waiting"] == ["matters"]
    assert "lengthens the longest wait" in summary["advice"][1]


@pytest.mark.parametrize(
    ("target", "advice"), [("turns=10..14", "Keep this change."), ("turns=18..22", "Stay with")]
)
def test_a_target_is_judged_first_and_length_is_then_no_matter_of_taste(scratch, target, advice):
    save("streak.py", STREAK % [target])
    summary = fairdeal.simulate(game="streak.py", rule="again", games=400, **QUICK).summary
    assert summary["answer"][0].startswith("Targets: game length") and summary["advice"][0].startswith(advice)
    assert "shorter" not in " ".join(summary["advice"])


def test_a_margin_that_only_shrinks_with_the_game_is_no_gain():
    assert advised(bonus_makes(Truth(turns=10, margin=7)))[0] == "Keep it if you want a shorter game."


def test_a_house_rule_that_never_fired_is_not_advised_against_and_the_cause_is_named(scratch):
    save(
        "h.toml",
        '[house-rules.big]\nwhen = { word-length = ">=14", cards-laid = ">=1" }\nthen = { discard = 1 }\n',
    )
    summary = fairdeal.simulate(config="h.toml", rule="big", games=100, no_styles=True, jobs=1).summary
    assert summary["answer"][1].endswith("and the word has 14 or more cards.")
    assert summary["advice"] == [
        "These games cannot judge adding the big rule, since it never came into play."
    ]


def test_bots_that_fall_short_are_named_first_and_nothing_is_advised():
    result = bonus_makes(Truth(margin=5), games=2000)
    wins = {"value": 0.4, "low": 0.3, "high": 0.5}
    result.summary["competence"] = {"enough": False, "against-random": wins, "challenger": wins}
    assert said(result)[0].startswith("The bots do not play this game well enough") and advised(result) == []
    assert said(result)[-1].startswith("The bots win 40% against random play")


@pytest.mark.parametrize("study", ["simulate", "audit", "exploit"])
def test_a_game_is_never_compared_with_itself(study, scratch):
    with pytest.raises(fairdeal.BadInput, match="compared with itself"):
        getattr(fairdeal, study)(set="picture-bonus", rule="picture-bonus", out="run")
    assert not (scratch / "run").exists()


@pytest.mark.parametrize("name", [name for name in STUDIES if name != "audit"])
def test_where_nothing_differs_a_change_is_advised_in_at_most_1_run_in_20(name):
    assert sum(advises_a_change(name, seed, games=400) for seed in range(20)) <= 1


def test_a_deck_of_identical_cards_is_faulted_in_at_most_1_run_in_20():
    assert sum(finds_a_fault("cards, dealt", seed, 200, **QUICK) for seed in range(20)) <= 1


def test_a_harm_that_stops_the_advice_is_marked_worse_though_its_size_is_in_doubt():
    def truth(rules, bots):
        return Truth(stalls=0.021 * rules["picture-bonus"], turns=20 - 4 * rules["picture-bonus"])

    result = study(truth, 800, tweaks=BONUS)
    (finishing,) = (one for one in result.verdicts if one.topic == "finishing")
    assert finishing.label == "not enough games to say" and advised(result)[0].startswith("Stay")
    assert [row[1].mark for row in answer_to(result).table.cells if row[0].text == "Finishing"] == ["worse"]


def test_more_games_are_not_suggested_for_a_rule_that_cannot_come_into_play():
    answer = answer_to(study(tweaks={"picture-discards": 3}, games=100))
    assert answer.advice[0].startswith("These games cannot judge") and not answer.games_needed


def test_the_styles_play_on_to_rule_out_harm_from_a_change_that_is_wanted():
    result = bonus_makes(Truth(margin=5, luck=1), no_styles=False)
    assert result.evidence.further and advised(result)[0] == "Keep this change."
    assert max(own.games for own in result.evidence.further.values()) <= result.figures.games


def test_bots_that_were_made_unequal_are_no_fault_of_the_rules_in_any_style():
    seats = tuple(map(Experiment().seat, ("careful", "six-year-old")))
    asked = {"seats": seats, "settings": {"players": 2}, "no_styles": False}
    result = study(lambda rules, bots: Truth(edge=0.4, rotates=False), 2000, **asked)
    assert said(result)[0] == "The seats are unevenly matched."
    assert advised(result)[0] == "Change no rule on account of the seats."


def test_a_designers_capitals_are_kept(scratch):
    save("streak.py", (STREAK % []).replace("again", "VP_bonus"))
    summary = fairdeal.simulate(game="streak.py", rule="vp_bonus", games=30, **QUICK).summary
    assert summary["question"] == "What does adding the VP bonus do to Streak?"


def test_where_nobody_moves_first_a_report_speaks_of_seats():
    result = fairdeal.simulate(game=ROOT / "tests/games/raid.py", rule="goal=9", games=300, **QUICK).result
    assert "Seat gap" in text_of(result)
    assert not re.search(r"(?i)turn.order|moves first|mover", text_of(result))
