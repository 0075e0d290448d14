import math

import pytest

from analyses.statistics.estimate import Estimate
from reports.document import Answer, Cell, Table
from reports.forms.terminal import to_terminal
from reports.wording import amount, cell, figure, in_100, in_runs, listed, minutes, player_counts, with_span


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (0.352, "share", "35.2%"),
        (0, "share", "0%"),
        (1, "share", "100%"),
        (0.00002, "share", "0.002%"),
        (0.99999, "share", ">99.9%"),
        (-0.031, "edge", "−3.1 points"),
        (20.44, "turns", "20.4 turns"),
        (1, "turns", "1 turn"),
        (1, "passes", "1 pass"),
        (12345.6, "cards", "12,346 cards"),
        (math.nan, "turns", "–"),
    ],
)
def test_amounts_carry_their_unit_and_never_round_to_none_or_all(value, unit, text):
    assert amount(value, unit) == text


def test_a_change_is_signed_unless_it_is_zero():
    assert [figure(value, "turns", signed=True) for value in (1.5, -1.5, -0.0)] == ["+1.5", "−1.5", "0"]


def test_a_figure_and_its_range_have_the_same_decimals():
    assert with_span(Estimate(-1.0, -1.3, -0.7), "turns", signed=True) == "−1.0 turns (−1.3 to −0.7)"
    assert with_span(Estimate(20, 19, 21), "turns") == "20 turns (19 to 21)"


def test_a_range_that_only_repeats_its_figure_is_left_out():
    assert cell(Estimate(20, 20, 20), "turns") == Cell("20")


def test_an_open_range_is_not_passed_off_as_an_exact_figure():
    assert cell(Estimate(20, -math.inf, math.inf), "turns") == Cell("20", "too few games for a range")


def test_only_none_and_all_are_0_and_100_in_100():
    assert [in_100(share) for share in (0, 0.001, 0.35, 0.999, 1)] == [
        "0",
        "fewer than 1",
        "35",
        "more than 99",
        "100",
    ]


def test_minutes_follow_the_seconds_a_turn():
    assert [minutes(20, seconds) for seconds in (1, 3, 30)] == [
        "under a minute",
        "about 1 minute",
        "about 10 minutes",
    ]


def test_long_lists_count_what_they_leave_out():
    assert listed("abc") == "a, b and c"
    assert listed("abcdef", most=2) == "a, b and 4 more"


def test_an_answer_holds_no_control_codes():
    answer = Answer(["a\x1b[2J\nb"], Table(["h\x07"], [[Cell("1\x9b", "2")]]))
    assert answer.sentences == ("a\ufffd[2J b",)
    assert all(line.plain.isprintable() for line in to_terminal(answer, "\x07", 80))


def test_whole_numbers_are_gathered_into_runs():
    assert (player_counts([1]), player_counts([1, 2, 3])) == ("1 player", "1 to 3 players")
    assert in_runs([12, "all", 5, 7, 6, 13], "or") == "5 to 7, 12, 13 or all"
