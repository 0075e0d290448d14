"""What a search says, when the truth is planted."""

import pytest

from fairdeal.run import answer_to
from strategies.styles import styles_of
from tests.reports.planted import Truth, advised, said, study

ODD = styles_of("spelled-out")[0]


def tuned(edge, cure, games, seed=0):
    def truth(rules, bots):
        return Truth(edge=cure if rules["picture-bonus"] else edge)

    return study(
        truth, study="tune", asked={"vary": ("picture-bonus",)}, games=games, seed=seed, no_styles=True
    )


@pytest.mark.parametrize("seed", range(8))
def test_no_change_is_advised_where_the_confirming_deals_clear_the_unchanged_game(seed):
    result = tuned(0.02, 0, 2000, seed)
    (gap, *_) = result.checks
    assert (gap.target.judge(gap.before) == "met") == said(result)[0].startswith("The game already meets")


def test_a_change_is_advised_only_if_the_game_surely_falls_short_without_it():
    assert advised(tuned(0.05, 0, 10_000))[0] == "Stay with the game as it stands."
    assert advised(tuned(0.2, 0, 10_000))[0] == "Try adding the picture bonus."


def with_styles(truth, *vary):
    return study(truth, study="tune", asked={"vary": vary}, games=4000, no_styles=False)


def test_the_pick_is_the_change_that_is_best_for_the_worst_style():
    def truth(rules, bots):
        cured = rules["matching-bonus"] or (rules["picture-bonus"] and ODD.name not in bots)
        return Truth(edge=0 if cured else 0.2, turns=30 if rules["matching-bonus"] else 20)

    result = with_styles(truth, "picture-bonus", "matching-bonus")
    assert (result.status, result.pick.rules) == ("met", {"matching-bonus": True})
    assert "for every style of play" in said(result)[0] and answer_to(result).advice[0].startswith("Try")


def test_the_pick_serves_every_player_count():
    def truth(rules, bots):
        cured = rules["matching-bonus"] or (rules["picture-bonus"] and rules["players"] == 2)
        return Truth(edge=0 if cured else 0.2, turns=30 if rules["matching-bonus"] else 20)

    asked = {"vary": ("picture-bonus", "matching-bonus"), "player-counts": "2,5"}
    result = study(truth, study="tune", asked=asked, games=4000, no_styles=True)
    assert (result.status, result.pick.rules) == ("met", {"matching-bonus": True})


def test_where_nothing_serves_every_style_no_cure_is_advised():
    def truth(rules, bots):
        if not rules["picture-bonus"]:
            return Truth(edge=0.3 if ODD.name not in bots else 0)
        return Truth(edge=0.15 if ODD.name in bots else 0)

    answer = answer_to(with_styles(truth, "picture-bonus"))
    assert "nothing tried serves every style of play" in answer.sentences[0]
    assert any(f"its target for players who {ODD.habit}" in sentence for sentence in answer.sentences)
    assert answer.advice[0] == "Stay with the game as it stands."


def test_a_default_search_passes_over_a_cure_that_doubles_the_game_and_plays_no_final():
    def truth(rules, bots):
        return Truth(turns=40) if rules["picture-bonus"] else Truth(edge=0.4)

    result = study(truth, study="tune", asked={"trials": 40}, games=2000)
    assert any("picture-bonus" in one.rules for one in result.candidates.values())
    assert (result.status, result.pick.rules, result.outcome.final) == ("not met", {}, ())
