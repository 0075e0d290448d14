"""Each example house rule of AlphaBeetles, played out card by card."""

import pytest

from tests.scenes import AlphaBeetles
from tests.support import example_rule


def scene(rule, capital, hands, words, deck="", **rules):
    return AlphaBeetles(capital, hands, words, deck, house=example_rule("alphabeetles", rule), **rules)


def spell(table, letters):
    for letter in letters:
        table.do("add", letter)
    return table


class TestLongWin:
    def test_a_winning_word_of_six_letters_scores_five_extra(self):
        table = spell(scene("long-win", "P1", ["l1 n1 t1", "a1 e1"], "planet"), "lanet").do("pass")
        assert (table.outcome, table.rounds[0]["fired"]) == (("word", "planet", 1, 11), ["long-win"])

    def test_five_letters_do_not(self):
        assert spell(scene("long-win", "P1", ["l1 n1", "a1 e1"], "plane"), "lane").do("pass").scores == [0, 5]

    def test_nor_do_six_that_win_nothing(self):
        table = spell(scene("long-win", "P1", ["l1 n1 t1", "a1 e1"], "planets"), "lanet")
        assert table.do("pass").do("pass").scores == [0, 0]

    def test_the_five_are_not_doubled(self):
        table = spell(scene("long-win", "P1", ["l1 n1 t1 double-winner", "a1 e1"], "planet"), "lane")
        assert table.do("add", "t", ("double-winner",)).do("pass").scores == [17, 0]


class TestNoPlurals:
    def after_cat(self, hand):
        return spell(scene("no-plurals", "C2", [f"a1 {hand}", "t1"], "cat cats catch", "z5"), "at")

    def test_an_s_may_not_be_added_to_a_word_so_its_holder_is_stuck(self):
        assert self.after_cat("s1").kinds() == {"draw"}

    def test_nor_may_a_wild_be_that_s(self):
        assert self.after_cat("wild").letters("add") == {"c"}

    def test_an_s_may_go_on_with_a_text_that_is_no_word_yet(self):
        assert scene("no-plurals", "B3", ["u1", "s1"], "bus").do("add", "u").letters("add") == {"s"}

    def test_an_s_may_cover(self):
        table = spell(scene("no-plurals", "B3", ["u1 s1", "t1"], "bus but"), "ut")
        assert table.letters("cover") == {"s"}


class TestCostlyCover:
    def after_ca(self, deck):
        return scene("costly-cover", "C2", ["a1 z5", "o1 x5"], "cat cow", deck).do("add", "a")

    def test_a_cover_draws_the_top_card_and_ends_the_turn(self):
        table = self.after_ca("w3 k4").do("cover", "o")
        assert (table.seat, table.rounds[0]["moves"][-1]["fired"]) == (1, ["costly-cover"])
        assert table.do("draw").do("pass").hand == ["w", "x"]

    def test_an_add_draws_nothing(self):
        assert self.after_ca("w3").hand_sizes == [1, 2]

    def test_with_no_deck_left_a_cover_is_free(self):
        assert self.after_ca("").do("cover", "o").hand_sizes == [1, 1]


class TestUnderdog:
    @pytest.mark.parametrize(("target", "scores"), [(2, [0, 6, 0]), (3, [0, 4, -2])])
    def test_the_last_player_scores_double(self, target, scores):
        table = scene("underdog", "C2", ["minus", "a1 t1", "z5"], "cat").do("minus", target=target)
        table.do("add", "a").do("draw").do("pass").do("pass").do("add", "t").do("pass")
        assert table.do("pass").scores == scores

    def test_nobody_is_last_while_the_scores_are_level(self):
        assert spell(scene("underdog", "C2", ["a1", "t1"], "cat"), "at").do("pass").scores == [0, 4]
