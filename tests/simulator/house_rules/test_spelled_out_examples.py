"""Each example house rule of Spelled Out, played out card by card."""

import pytest

from tests.scenes import SpelledOut
from tests.support import example_rule

IDLE = "j j"  # a hand that can only pass


def scene(rule, hands, words, **rules):
    return SpelledOut(hands, words, house=example_rule("spelled-out", rule), **rules)


def discards(table):
    return len(table.last.get("discards", ()))


class TestLongWord:
    @pytest.mark.parametrize(("word", "earned"), [("plane", 0), ("planet", 1), ("planets", 1)])
    def test_six_letters_or_more_earn_a_discard(self, word, earned):
        table = scene("long-word", ["p l a n e t s z z", IDLE], word).do("lay", word)
        assert (discards(table), table.last.get("fired", [])) == (earned, ["long-word"] * earned)

    def test_an_edit_that_makes_the_sixth_letter_earns_it(self):
        table = scene("long-word", ["p l a n e z", "t z z"], "plane planet").do("lay", "plane")
        assert table.do("edit", "planet").hand_sizes == [1, 1]

    def test_it_comes_on_top_of_a_printed_bonus_and_can_win(self):
        hands = ["p:planet l a n e t z z z", IDLE]
        table = scene("long-word", hands, "planet", picture_bonus=True, bonuses_stack=False)
        assert table.do("lay", "planet").outcome == ("win", [1])


class TestHardLetter:
    @pytest.mark.parametrize(("word", "seat"), [("quit", 1), ("box", 1), ("zoo", 1), ("boo", 2)])
    def test_q_x_or_z_earns_another_turn(self, word, seat):
        assert scene("hard-letter", ["q u i t b o o x z", IDLE], word).do("lay", word).seat == seat

    def test_one_that_is_already_on_the_table_earns_nothing(self):
        table = scene("hard-letter", ["b o x f j", IDLE], "box fox").do("lay", "box")
        assert table.do("edit", "fox").seat == 2

    def test_two_of_them_earn_one_turn(self):
        assert scene("hard-letter", ["q u i z j", IDLE], "quiz").do("lay", "quiz").do("pass").seat == 2


class TestPartingGift:
    def edited(self, hand):
        table = scene("parting-gift", ["c a t j", hand, IDLE], "cat bat").do("lay", "cat")
        return table.do("edit", "bat")

    def test_the_zones_owner_gets_a_card_of_the_editors(self):
        table = self.edited("b z z")
        assert table.hand_sizes == [2, 1, 2]
        assert (table.last["to"], table.last["given"]) in ((1, [5]), (1, [6]))
        assert sorted(card.letter for card in table.do("pass").play.view().hand) == ["j", "z"]

    def test_giving_away_the_last_card_wins(self):
        assert self.edited("b z").outcome == ("win", [2])

    def test_editing_ones_own_word_gives_nothing(self):
        table = scene("parting-gift", ["c a t b z z", IDLE], "cat bat").do("lay", "cat").do("pass")
        assert table.do("edit", "bat").hand_sizes == [2, 2]


class TestThemeWord:
    @pytest.mark.parametrize(("word", "earned"), [("cat", 2), ("act", 0)])
    def test_a_listed_word_earns_two_discards(self, word, earned):
        assert discards(scene("theme-word", ["c a t z z z", IDLE], "cat act").do("lay", word)) == earned

    def test_the_list_teaches_nobody_a_word(self):
        assert scene("theme-word", ["c a t z", IDLE], "act").words() == {"act"}


class TestNoPlurals:
    def facing_cat(self, hand, words):
        return scene("no-plurals", ["c a t j", hand], f"cat {words}").do("lay", "cat")

    def test_an_s_may_go_anywhere_but_alone_at_the_end(self):
        assert self.facing_cat("s b z", "cats bats scat sat").words() == {"bats", "scat", "sat"}

    def test_a_player_left_with_no_move_passes(self):
        assert self.facing_cat("s z", "cats").kinds() == {"pass"}

    def test_or_rebuilds_even_as_that_word(self):
        table = scene("no-plurals", ["c a t s z", IDLE], "cat cats").do("lay", "cat").do("pass")
        assert (table.kinds(), table.words("rebuild")) == ({"rebuild", "pass"}, {"cats"})


class TestMercy:
    def test_a_player_who_must_pass_discards(self):
        table = scene("mercy", ["z z z", IDLE], "cat").do("pass")
        assert (table.hand_sizes, table.last["fired"]) == ([2, 2], ["mercy"])

    def test_a_player_who_could_have_rebuilt_does_not(self):
        table = scene("mercy", ["c a t z z", "j j j"], "cat act").do("lay", "cat").do("pass")
        assert table.do("pass").hand_sizes == [2, 2]

    def test_such_passes_make_no_stalemate_and_can_win(self):
        table = scene("mercy", ["z z z", IDLE], "cat").do("pass").do("pass")
        assert table.outcome is None
        assert table.do("pass").do("pass").outcome == ("win", [2])


class TestCatchUp:
    @pytest.mark.parametrize(("rival", "earned"), [("j j j j", 1), ("j j j j j", 0), ("j j j j j j", 0)])
    def test_the_one_largest_hand_before_the_move_earns_a_discard(self, rival, earned):
        assert discards(scene("catch-up", ["c a t z z", IDLE, rival], "cat").do("lay", "cat")) == earned

    def test_a_pass_earns_nothing(self):
        assert scene("catch-up", ["z z z", IDLE], "cat").do("pass").hand_sizes == [3, 2]
