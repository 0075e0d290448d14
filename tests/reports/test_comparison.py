"""What the main job says, when the truth is planted."""

from dataclasses import replace

import pytest

from analyses.experiment import Experiment
from fairdeal.run import answer_to, document_of
from reports.charts import Chart
from reports.replays import Replay
from tests.reports.planted import Truth, advised, blocks_of, said, study, text_of

BONUS = {"picture-bonus": True}
LONG_WORD = {"long-word": {"when": {"word-length": ">=6"}, "then": {"discard": 1}}}


def bonus_makes(changed, baseline=Truth(), **asked):  # noqa: B008
    return study(lambda rules, bots: changed if rules["picture-bonus"] else baseline, tweaks=BONUS, **asked)


def seats(*names):
    return tuple(map(Experiment().seat, names))


@pytest.mark.parametrize(
    ("changed", "finding"),
    [
        (Truth(turns=16), "shortens the game by 20%."),
        (Truth(turns=30), "lengthens the game by 50%."),
        (Truth(stalls=0.2), "lowers the share of games that finish (by 20 "),
        (Truth(edge=0.3), "makes turn order less fair (by 30 "),
        (Truth(turns=20.2), "has no noticeable effect."),
        (Truth(turns=21), "lengthens the game by 5.0%, about the least that players would notice."),
        (Truth(margin=5), "narrows the winning margin by 50%."),
        (Truth(), "changed nothing in 20,000 games."),
    ],
)
def test_the_headline_tells_what_was_planted(changed, finding):
    assert said(bonus_makes(changed))[0].startswith(f"Adding the picture bonus {finding}")


@pytest.mark.parametrize("games", [1, 2, 5])
def test_a_handful_of_games_settles_nothing_and_quotes_no_shares(games):
    result = bonus_makes(Truth(turns=19.5, edge=0.2), games=games)
    assert advised(result)[0].startswith("Do not decide yet")
    for claim in ("of every 100", "is unfair", "turn order is fair:", "noticeable change"):
        assert claim not in " ".join(said(result))
    assert "nan" not in text_of(result).split()


def test_length_comes_in_minutes_at_the_stated_pace():
    result = bonus_makes(Truth(turns=10), seconds_per_turn=60)
    assert "10.0 turns in place of 20.0: about 10 minutes, if a turn takes 60 seconds" in said(result)[1]


@pytest.mark.parametrize(("players", "first", "fair"), [(2, 70, "50"), (4, 55, "25"), (8, 48, "12.5")])
def test_an_unfair_order_is_told_beside_the_fair_share(players, first, fair):
    result = study(lambda rules, bots: Truth(edge=0.4), games=200_000, settings={"players": players})
    assert said(result)[0].startswith(
        f"Turn order is unfair: whoever moves first wins {first} of every 100 games"
    )
    assert said(result)[0].endswith(f"a fair share is {fair}.")


def test_a_game_that_nobody_wins_is_never_called_fair():
    result = study(lambda rules, bots: Truth(stalls=1))
    assert said(result)[:2] == [
        "No game had a winner.",
        "Nobody won a game, so turn order cannot be judged.",
    ]
    assert answer_to(result).table.rows[2][1].text == "–"
    assert "100% of games lock up." in text_of(result)


def test_a_change_that_stops_all_wins_quotes_no_gap():
    _, _, (topic, gap), *_ = answer_to(bonus_makes(Truth(stalls=1))).table.rows
    assert (topic.text, topic.note, gap.mark) == ("Turn-order gap", "", "open")


def test_a_gap_between_unlike_players_in_fixed_seats_is_not_blamed_on_turn_order():
    result = study(
        lambda rules, bots: Truth(edge=0.4 * (len(set(bots)) > 1), rotates=False),
        settings={"players": 2},
        seats=seats("careful", "random"),
    )
    assert said(result)[0] == "The seats are unevenly matched."
    assert said(result)[1].startswith("Seat 1 (careful) wins 70.")
    assert "urn order is unfair" not in " ".join(said(result))
    assert advised(result)[0] == "Change no rule on account of the seats."


def test_a_mixed_table_in_fixed_seats_cannot_test_turn_order():
    result = study(lambda rules, bots: Truth(edge=0.4, rotates=False))
    assert "Turn order is unfair for experts." in said(result) and "mixed up with skill" in text_of(result)


def test_a_verdict_that_fails_at_another_table_says_what_happens_there():
    def truth(rules, bots):
        return Truth(turns=20 if not rules["picture-bonus"] else 24 if "expert" in bots else 16)

    sentences = said(study(truth, tweaks=BONUS))
    assert "The main table's verdict holds for children too." in sentences
    assert "With experts, however, it lengthens the game by 20%." in sentences


@pytest.mark.parametrize(
    ("fires", "told"), [(0, "long-word never fired"), (1, "long-word fired in 100% of games")]
)
def test_a_house_rule_is_a_sentence_with_how_often_it_fired(fires, told):
    result = study(
        lambda rules, bots: Truth(fires=fires), house_sections=LONG_WORD, tweaks={"long-word": True}
    )
    assert told in " ".join(said(result))
    assert "the word has 6 or more cards, they discard 1 card." in text_of(result)


def test_changed_winners_stand_beside_the_placebo():
    result = bonus_makes(Truth(turns=16))
    assert "the winner of 0%" in text_of(result)
    assert "picks another winner less often than luck alone does" in text_of(result)


def test_twins_are_a_typical_and_an_extreme_deal_with_their_own_lengths():
    typical, extreme = blocks_of(bonus_makes(Truth(turns=10)), Replay)
    assert typical.title.startswith("A typical deal") and extreme.title.startswith("An extreme deal")
    assert (
        "It took 20 turns with the picture bonus off and 10 turns with the picture bonus on." in typical.note
    )
    assert [len(story.steps) for story in typical.stories] == [20, 10]
    assert len(extreme.stories[0].steps) - len(extreme.stories[1].steps) == 15


def test_arms_with_other_players_have_no_twins_and_a_fair_share_each():
    result = study(lambda rules, bots: Truth(edge=0.1), tweaks={"players": 8})
    assert [len(replay.stories) for replay in blocks_of(result, Replay)] == [1, 1]
    assert [chart.reference for chart in blocks_of(result, Chart) if chart.name == "turn-order"] == [
        0.25,
        0.125,
    ]
    assert "as a placebo" not in text_of(result)


def test_games_of_another_version_are_not_retold():
    assert blocks_of(replace(study(games=100), outdated=True), Replay) == []


@pytest.mark.parametrize(("games", "title"), [(2000, "Most often stranded: Q."), (4, "none stands out.")])
def test_a_chart_names_a_member_only_if_it_is_clear_of_the_rest(games, title):
    (chart,) = [chart for chart in blocks_of(study(games=games), Chart) if chart.name == "stranded"]
    assert chart.title.endswith(title)


def test_a_precision_that_was_not_reached_is_owned_up_to():
    assert "was too low to pin down turns" in said(study(games=300, precision=("turns", 0.01)))[1]


def test_the_report_opens_with_the_terminal_verdict_under_the_designers_name():
    result = bonus_makes(Truth(turns=16), title="Mine", author="Me")
    document = document_of(result)
    assert (document.title, document.author, list(document.answer.sentences)) == (
        "Mine",
        "Me",
        list(answer_to(result).sentences),
    )


def test_a_comparison_says_at_once_that_most_games_have_no_winner():
    second = said(bonus_makes(Truth(turns=10, stalls=1), games=500))[1]
    assert second == "With the picture bonus on, no game had a winner."


def test_a_rule_that_could_not_have_mattered_is_not_reported_as_harmless():
    result = study(tweaks={"picture-discards": 3}, games=100)
    assert "cannot matter while picture-bonus is off" in said(result)[1]


def test_a_seat_that_hardly_ever_wins_is_the_news():
    result = study(lambda rules, bots: Truth(edge=0.8, lucky=1, rotates=False), 500, table="family")
    assert said(result)[0] == "The seats are unevenly matched." and "handicap" in answer_to(result).hints[0]
