"""What a sweep and an audit say, when the truth is planted."""

import pytest

from reports.charts import Chart
from reports.charts.curves import Curves
from reports.charts.heat_map import HeatMap
from reports.charts.rows import Bars
from reports.studies.sweep.cells import range_sentence
from tests.reports.planted import Truth, advised, blocks_of, said, study, text_of

SWITCHES = {"picture-bonus": (False, True), "matching-bonus": (False, True)}


def sweep(grid, truth_of=lambda rules, bots: Truth(), **asked):
    return study(truth_of, study="sweep", grid=grid, **asked)


@pytest.mark.parametrize(
    ("both", "sum_up"),
    [(14, "add up: together"), (8, "on length do not simply add up")],
)
def test_rules_are_told_alone_and_together(both, sum_up):
    lengths = {(False, False): 20, (True, False): 16, (False, True): 18, (True, True): both}
    result = sweep(SWITCHES, lambda rules, bots: Truth(turns=lengths[tuple(map(rules.get, SWITCHES))]))
    picture, matching, together, interaction, *_ = said(result)
    assert picture == "Adding the picture bonus shortens the game by 20%."
    assert matching == "Adding the matching bonus shortens the game by 10%."
    assert together.endswith(f"shortens the game by {(20 - both) * 5}%.")
    assert sum_up in interaction


def test_a_rule_that_matters_only_in_some_settings_is_counted():
    def truth(rules, bots):
        return Truth(turns=10 if rules["picture-bonus"] and rules["players"] == 2 else 20)

    result = sweep({"players": (2, 3, 4), "picture-bonus": (False, True)}, truth)
    assert said(result)[0] == (
        "Adding the picture bonus with 2 players shortens the game by 50%. "
        "It surely matters in 1 of the 3 settings."
    )


def test_what_the_same_deals_show_is_not_put_down_to_luck():
    result = sweep(
        {"max-added": (1, 2)}, lambda rules, bots: Truth(turns=17 + 3 * rules["max-added"]), games=30
    )
    assert "lengthens the game" in " ".join(said(result))
    assert "luck" not in range_sentence(result, "length")


def test_a_cell_is_not_named_the_extreme_for_its_luck():
    titles = [chart.title for chart in blocks_of(sweep({"players": (2, 3, 4, 5)}, games=300), Chart)]
    assert titles[-1].startswith("Turn-order gap") and titles[-1].endswith("may be only luck.")


def test_cells_that_cannot_be_played_are_counted_and_explained():
    result = sweep({"deal-size": (7, 30, 31)}, games=50)
    assert "2 sets of rules could not be played, such as deal size 30." in said(result)
    assert "needs 120 cards" in text_of(result)


@pytest.mark.parametrize(
    ("grid", "kind"),
    [
        ({"turn-limit": tuple(range(1, 31))}, Curves),
        ({"turn-limit": tuple(range(1, 9)), "picture-discards": tuple(range(8))}, HeatMap),
        ({"add-where": ("end", "ends")}, Bars),
    ],
)
def test_the_chart_suits_the_grid_and_the_verdict_stays_short(grid, kind):
    result = sweep(grid, games=20)
    assert {type(chart) for chart in blocks_of(result, Chart)} == {kind}
    assert len(said(result)) < 8


def test_an_audit_puts_the_weightiest_sentence_first():
    def truth(rules, bots):
        return Truth(turns=20 + 10 * (rules["must-keep"] == 2) + 4 * (rules["add-where"] == "end"))

    result = study(truth, study="audit", games=8000)
    first, second, third, *_ = said(result)
    assert first.endswith("2 noticeably change the game.")
    assert advised(result)[1].startswith("How much of a word may an edit cover?")
    assert second == "Playing with “must keep” read as 2 lengthens the game by 50%."
    assert third == "Playing with “add where” read as end lengthens the game by 20%."


@pytest.mark.parametrize(
    ("games", "opening"), [(8000, "None of the rulebook's"), (5, "These games do not settle")]
)
def test_an_audit_clears_the_rulebook_only_with_enough_games(games, opening):
    assert said(study(study="audit", games=games))[0].startswith(opening)


@pytest.mark.parametrize(
    ("there", "told"),
    [
        (Truth(turns=20), "has no noticeable effect"),
        (Truth(turns=24), "lengthens the game by 20%"),
        (Truth(turns=10, stalls=0.2), "shortens the game by 50% and lowers the share of games that finish"),
    ],
)
def test_an_audit_tells_what_a_change_does_where_its_verdict_differs(there, told):
    def truth(rules, bots):
        return Truth() if not rules["picture-bonus"] else Truth(turns=16) if rules["repeat-words"] else there

    sentences = said(study(truth, study="audit", games=8000, tweaks={"picture-bonus": True}))
    assert sentences[0] == "Adding the picture bonus shortens the game by 20%."
    assert "differs under 1" in sentences[1]
    assert sentences[2] == f"With the repeat-words rule off, the change {told}."


def test_a_sweep_of_two_rules_leads_with_the_larger_effect():
    def truth(rules, bots):
        return Truth(turns=20 - 2 * rules["picture-bonus"] - 8 * rules["matching-bonus"])

    assert said(sweep(SWITCHES, truth))[0] == "Adding the matching bonus shortens the game by 40%."


def test_a_sweep_with_a_rule_answers_for_that_rule_first():
    def truth(rules, bots):
        return Truth(turns=10 if rules["deal-size"] == 9 else 20 + rules["players"])

    sentences = said(sweep({"players": (2, 4)}, truth, tweaks={"deal-size": 9}, games=2000))
    assert sentences[0].startswith("Setting deal size to 9 with 4 players shortens the game")
    assert "with 4 players and no change." in " ".join(sentences)


def test_that_more_rounds_make_a_longer_game_is_no_finding():
    def truth(rules, bots):
        return Truth(turns=10 * rules["rounds"] * (1.2 if rules["hands"] == "redeal" else 1))

    result = study(truth, study="audit", game_name="alphabeetles", games=8000)
    assert "1 noticeably changes the game. Playing with “hands”" in " ".join(said(result))
    assert "sets the length outright" in text_of(result)
    assert not any("rounds=" in chart.title for chart in blocks_of(result, Chart))


def test_an_audit_that_finds_nothing_still_draws_what_it_measured():
    (chart,) = blocks_of(study(study="audit", games=200), Chart)
    assert chart.title.startswith("None of these is sure")


def test_a_sweep_does_not_advise_how_many_should_play():
    result = sweep(
        {"players": (2, 3, 4)}, lambda rules, bots: Truth(edge=0.3 * (rules["players"] == 3)), games=2000
    )
    assert advised(result)[1] == "With 3 players, turn order is unfair at the main table."
