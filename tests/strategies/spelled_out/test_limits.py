"""Players who do not think of every move."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from strategies.registry import find_bot
from strategies.tables import table_bots
from tests.command import summary
from tests.oracles.bridge import Pair
from tests.scenes import SpelledOut
from tests.strategies.spelled_out.test_bots import first_move
from tests.support import make, seated

GAME = "spelled-out"


def limited(**limits):
    return replace(
        find_bot(GAME, "careful"), limits={name.replace("_", "-"): limit for name, limit in limits.items()}
    )


@pytest.mark.parametrize(
    ("laid", "longest", "rules"),
    [(1, 4, {}), (2, 6, {"blanks": 4}), (2, 5, {"must_keep": 0, "add_where": "anywhere"})],
)
def test_a_bot_is_stuck_only_when_it_has_no_move_within_its_limits(laid, longest, rules):
    def within(move):
        return len(move.spelling) <= longest and (move.kind != "edit" or len(move.laid) <= laid)

    kinds = Counter()
    pair = Pair(GAME, words="age6", deal_size=9, turn_limit=40, **rules)
    pair.table.sees = within
    for _, move, _ in pair.decisions(limited(edit_limit=laid, word_limit=longest), range(8)):
        kinds[move.kind] += 1
    assert set(kinds) == {"lay", "edit", "rebuild", "pass"}


def test_a_limit_holds_even_for_the_move_that_would_win():
    assert first_move(limited(word_limit=4), "p l a n e t s", "planets")["kind"] == "pass"


def test_moves_are_overlooked_as_often_as_the_file_says():
    made = Counter(first_move(limited(overlooks=0.3), "c a t x", "cat", luck)["kind"] for luck in range(400))
    assert made["pass"] / 400 == pytest.approx(0.3, abs=0.06)


def seating(names):
    return seated(
        make(words=[find_bot(GAME, name).limits["vocabulary"] for name in names], players=len(names)), names
    )


@pytest.mark.parametrize("names", [["six-year-old"] * 4, table_bots("children", 4), table_bots("family", 5)])
def test_a_six_year_old_makes_short_words_with_few_cards_and_the_games_still_end(names):
    match = seating(names)
    moves = [move for game in range(30) for move in match.transcript(game)["moves"] if move["seat"] == 1]
    assert np.mean([len(move["word"]) > 4 for move in moves if "word" in move]) < 0.05
    assert np.mean([len(move["cards"]) >= 3 for move in moves if move["kind"] == "edit"]) < 0.1
    assert np.mean(match.play(0, 300)["ending"] == 1) > 0.98


def test_when_two_six_year_olds_cannot_finish_the_cause_is_measured(scratch):
    metrics = summary("--bots six-year-old,six-year-old")["arms"][0]["metrics"]
    assert metrics["rebuild-loop-rate"]["value"] == metrics["turn-limit-rate"]["value"] > 0.2


def test_a_person_may_pass_up_a_move_for_one_turn():
    game = SpelledOut(["c a t b x", "z z"], "cat bat cab").do("lay", "cat").do("pass")
    assert game.kinds() == {"edit"}
    game.play.pass_up()
    assert game.kinds() == {"edit", "rebuild", "pass"} and game.words("rebuild") == {"bat", "cab"}
    assert game.do("pass").outcome == ("stalemate", [])
