"""What is found, said and advised when the truth differs from style to style."""

import re

import pytest

from fairdeal.run import answer_to
from reports.charts import Chart
from strategies.styles import styles_of
from tests.reports.planted import Truth, advised, blocks_of, said, study, text_of

STYLES = styles_of("spelled-out")
ONE, OTHER = STYLES[:2]
BONUS = {"picture-bonus": True}


def bonus_makes(usual, baseline=Truth(), games=20_000, seed=0, **by_style):  # noqa: B008
    """`one` and `other` are the truths for those two styles, where they differ from the `usual`."""
    special = {ONE.name: by_style.get("one"), OTHER.name: by_style.get("other")}

    def truth(rules, bots):
        return (special.get(bots[0]) or usual) if rules["picture-bonus"] else baseline

    return study(truth, games, no_styles=False, tweaks=BONUS, seed=seed)


def finding(result, metric, about="effect"):
    (found,) = [one for one in result.summary["findings"] if (one["about"], one["metric"]) == (about, metric)]
    return found


def test_what_always_holds_leads_with_its_range():
    result = bonus_makes(Truth(turns=16), one=Truth(turns=10), other=Truth(turns=19.2))
    found = finding(result, "turns")
    assert found["holds"] == "always"
    assert (found["least"], found["most"]) == pytest.approx((-10, -0.8), abs=0.2)
    assert re.fullmatch(
        r"For every style of play, .* shortens the game \(by \d\.\d% to 50%\)\.", said(result)[0]
    )
    assert advised(result)[0] == "Keep it if you want a shorter game."


def test_the_summary_has_a_table_of_each_style_in_the_shape_of_the_main_one():
    summary = bonus_makes(Truth(turns=16)).summary
    assert [style["name"] for style in summary["styles"]] == [style.name for style in STYLES]
    for style in summary["styles"]:
        assert [arm["name"] for arm in style["arms"]] == ["baseline", "picture-bonus"]
        assert all(effect.keys() == summary["effects"][0].keys() for effect in style["effects"])
    asked = {(one["about"], one["metric"]) for one in summary["findings"]}
    assert asked >= {("effect", "turns"), ("effect", "order-spread")}
    assert asked >= {(arm, "first-mover-edge") for arm in ("baseline", "picture-bonus")}


def test_what_depends_is_said_first_with_the_habit_to_watch_for():
    result = bonus_makes(Truth(edge=0), Truth(edge=0.25), one=Truth(edge=0.6))
    assert finding(result, "order-spread")["holds"] == "depends"
    assert said(result)[0] == "What adding the picture bonus does to turn order depends on how people play."
    assert advised(result) == [
        "Stay with the game as it stands.",
        f"The change makes turn order less fair for players who {ONE.habit}. "
        "Keep it only if you would pay that price for a fairer turn order.",
    ]
    card = answer_to(result).table
    assert [(title.text, title.note) for title in card.titles[2:]] == [
        (one.name, one.habit) for one in STYLES
    ]
    assert [cell.mark for cell in card.cells[2][1:4]] == ["better", "worse", "better"]


def test_an_effect_too_small_for_any_style_is_never_even_if_its_sign_turns():
    assert finding(bonus_makes(Truth(turns=20.3), one=Truth(turns=19.7)), "turns")["holds"] == "never"


def test_an_effect_that_one_style_lacks_holds_sometimes():
    result = bonus_makes(Truth(turns=16), one=Truth())
    assert finding(result, "turns")["holds"] == "sometimes"
    assert said(result)[0].startswith("At the main table, adding")
    assert [cell.mark for cell in answer_to(result).table.cells[0][1:3]] == [
        "a matter of taste",
        "unnoticeable",
    ]


def test_styles_that_all_go_against_the_main_table_do_not_speak_for_everyone():
    def truth(rules, bots):
        return Truth(turns=20 if not rules["picture-bonus"] else 24 if bots[0] == "casual" else 16)

    assert "depends on how people play" in said(study(truth, no_styles=False, tweaks=BONUS))[0]


def test_a_rule_that_changes_no_game_is_never_noticed():
    result = bonus_makes(Truth(), games=1000)
    assert {one["holds"] for one in result.summary["findings"] if one["about"] == "effect"} == {"never"}


def test_a_style_that_locks_the_game_up_is_a_finding():
    result = bonus_makes(Truth(turns=16), one=Truth(turns=16, stalls=0.3))
    assert finding(result, "stalemate-rate", "picture-bonus")["noticed-by"] == [ONE.name]
    assert re.search(
        rf"bonus on, among players who {ONE.habit}, [23]\d\.\d% of games lock up", " ".join(said(result))
    )
    assert advised(result)[0] == "Stay with the game as it stands." and ONE.habit in advised(result)[1]


def test_games_go_where_a_question_is_open_and_stay_within_the_budget():
    result = bonus_makes(Truth(edge=0.05), Truth(edge=0.3), games=100_000, one=Truth(edge=0.306))
    games = {style["name"]: style["games"] for style in result.summary["styles"]}
    assert games[ONE.name] == max(games.values()) >= 3 * min(games.values())
    assert sum(games.values()) <= 0.375 * 100_000
    assert finding(result, "order-spread")["holds"] == "depends"


def test_a_change_that_harms_everyone_is_tried_weaker_and_only_what_was_played_is_advised():
    def truth(weaker):
        by_discards = {1: weaker, 2: Truth(turns=10, stalls=0.2)}
        return lambda rules, bots: (
            by_discards[rules["picture-discards"]] if rules["picture-bonus"] else Truth()
        )

    cured, uncured = (
        study(truth(Truth(turns=16, stalls=each)), no_styles=False, tweaks=BONUS) for each in (0, 0.1)
    )
    assert advised(cured)[0] == "Try it with picture discards 1 instead, if you want a shorter game."
    assert "shortens the game by 20%" in advised(cured)[1]
    assert advised(uncured)[1].endswith("only if you would pay that price for a shorter game.")
    assert not any("Try" in sentence for sentence in advised(uncured))


def test_a_change_that_helps_everyone_is_kept():
    assert advised(bonus_makes(Truth(margin=5)))[0] == "Keep this change."


@pytest.mark.parametrize(
    ("changed", "told", "advice"),
    [
        (Truth(rotates=False), "raises the youngest player's chances", "Keep"),
        (Truth(edge=0.5, rotates=False), "tips the game to the youngest", "Stay"),
    ],
)
def test_the_youngest_seats_chances_are_judged_at_a_mixed_table_against_an_even_share(changed, told, advice):
    def truth(rules, bots):
        return changed if rules["picture-bonus"] else Truth(edge=0.4, lucky=1, rotates=False)

    mixed, alike = (study(truth, 4000, tweaks=BONUS, table=table) for table in ("family", "adults"))
    assert told in said(mixed)[0] and advised(mixed)[0].startswith(advice)
    assert "youngest" not in {verdict.topic for verdict in alike.verdicts}


def test_a_large_effect_at_the_main_table_stays_in_the_headline_beside_a_small_one_that_depends():
    result = bonus_makes(Truth(turns=10, margin=7), one=Truth(margin=13))
    assert said(result)[0] == (
        "At the main table, adding the picture bonus shortens the game by 50%. "
        "What it does to closeness depends on how people play."
    )


def test_without_styles_the_report_says_that_they_were_not_asked():
    result = study(tweaks=BONUS, games=100)
    assert (result.summary["styles"], result.summary["findings"]) == ([], [])
    assert "Other styles of play were not asked, and may give another answer." in said(result)


def test_the_first_movers_edge_may_depend_with_no_rule_under_test():
    def truth(rules, bots):
        return Truth(edge=0.3, lucky=0 if bots[0] != ONE.name else 3)

    result = study(truth, no_styles=False)
    assert finding(result, "first-mover-edge", "baseline")["holds"] == "depends"
    assert said(result)[0] == "Whether it pays to move first depends on how people play."
    assert ONE.habit in advised(result)[1]


def test_an_audit_finds_a_reading_that_only_one_style_would_notice():
    def truth(rules, bots):
        return Truth(turns=30 if rules["must-keep"] == 2 and bots[0] == ONE.name else 20)

    sentences = " ".join(said(study(truth, 4000, no_styles=False, study="audit")))
    assert "1 noticeably changes the game" in sentences
    assert f"For players who {ONE.habit}, playing with “must keep” read as 2 lengthens the game" in sentences


def test_the_open_part_is_short_and_uses_no_term_of_the_trade():
    changed, odd = (
        Truth(turns=14, edge=0.1, margin=5, stalls=0.1),
        Truth(turns=30, edge=0.6, margin=20, stalls=0.5),
    )
    result = bonus_makes(changed, Truth(edge=0.3), one=odd, other=Truth(edge=0.3, lucky=3))
    shown = re.sub(r"(?m)^(!\[|\|).*", "", text_of(result).split("<details>")[0])
    assert len(shown.split()) <= 300
    assert not re.search(r"\b(arms?|placebo|paired|intervals?|cells?)\b", shown)
    assert len({chart.name for chart in blocks_of(result, Chart)}) == len(blocks_of(result, Chart))


def test_a_house_rule_that_harms_is_tried_weaker():
    truths = {None: Truth(), 2: Truth(turns=16, fires=1), 4: Truth(turns=10, stalls=0.2, fires=1)}
    asked = {"house_sections": {"big": {"then": {"discard": 4}}}, "tweaks": {"big": True}}
    result = study(lambda rules, bots: truths[rules.get("discard")], 12_000, no_styles=False, **asked)
    assert advised(result)[0] == "Try it with discard 2 instead, if you want a shorter game."


@pytest.mark.parametrize(
    ("changed", "games", "doubt"),
    [
        (Truth(turns=10), 100, "cannot rule out harm to finishing"),
        (Truth(turns=10, margin=12), 4000, "widens the winning margin for every style"),
    ],
)
def test_a_harm_that_the_games_leave_open_gets_no_clean_bill(changed, games, doubt):
    assert doubt in advised(bonus_makes(changed, games=games))[1]


def test_no_effect_is_claimed_only_of_the_main_table_while_a_style_is_in_doubt():
    assert said(bonus_makes(Truth(turns=20.2), games=2000))[0].startswith("At the main table, adding")


@pytest.mark.parametrize(
    "asked",
    [
        {"study": "sweep", "grid": {"picture-bonus": (False, True)}},
        {"study": "tune", "asked": {"vary": ("picture-bonus",)}},
    ],
    ids=["sweep", "tune"],
)
def test_other_studies_too_tell_of_a_change_that_leaves_it_all_to_luck(asked):
    def truth(rules, bots):
        return Truth() if rules["picture-bonus"] else Truth(edge=0.3, skill=0.6)

    assert "makes skill count for less" in " ".join(said(study(truth, 4000, no_styles=False, **asked)))
