"""The rulebook of AlphaBeetles, a sentence at a time, and then each reading of what it leaves open."""

from collections import Counter

import pytest

from tests.scenes import AlphaBeetles
from tests.support import make, seated

GAME = "alphabeetles"
IDLE = "z5 z5"  # a hand that is always stuck
DOUBLE_CARD, DOUBLE_WINNER = ("double-card",), ("double-winner",)


def cat(first="", second="", words="", **rules):
    """Seat 1 has added an A to the C, and seat 2 is to move, holding a T. CAT is worth 4."""
    return AlphaBeetles("C2", [f"a1 {first}", f"t1 {second}"], f"cat {words}", **rules).do("add", "a")


def boo(first, second=IDLE, **rules):
    """Seat 2 has just made B-o-o, worth 5, and seat 1 is to move."""
    scene = AlphaBeetles("B3", [f"o1 {first}", f"o1 {second}"], "boo book books bow", **rules)
    return scene.do("add", "o").do("add", "o")


def games(count=1, **rules):
    match = seated(make(GAME, words="age6", **rules), "random")
    return match.setup.deck.cards, [match.transcript(number) for number in range(count)]


class TestSetUp:
    def test_each_round_begins_with_any_one_of_the_capitals(self):
        cards, transcripts = games(60)
        capitals = {each["capital"] for transcript in transcripts for each in transcript["rounds"]}
        assert capitals == {card.id for card in cards if card.kind == "uppercase"}

    def test_seven_cards_each_come_from_the_lowercase_and_bonus_cards(self):
        cards, (transcript,) = games()
        deal = transcript["rounds"][0]
        assert [len(hand) for hand in deal["hands"]] == [7, 7, 7, 7]
        assert set(deal["deck"]).union(*deal["hands"]) == {
            card.id for card in cards if card.kind != "uppercase"
        }

    def test_the_youngest_begins(self):
        _, transcripts = games(5)
        assert {each["moves"][0]["seat"] for transcript in transcripts for each in transcript["rounds"]} == {
            1
        }

    def test_the_number_of_each_bonus_card_can_be_changed(self):
        cards = make(GAME, wild_cards=0, swap_cards=7).deck.cards
        kinds = Counter(card.kind for card in cards)
        assert (kinds["wild"], kinds["swap"], kinds["minus"]) == (0, 7, 2)
        assert [card.id for card in cards] == list(range(len(cards)))


class TestSpelling:
    def test_a_letter_must_lead_towards_a_word(self):
        assert AlphaBeetles("C2", ["a1 o1 z5", IDLE], "cat cow zoo").letters("add") == {"a", "o"}

    def test_it_must_be_a_word_that_the_player_knows(self):
        assert AlphaBeetles("C2", ["a1 o1", IDLE], ["cow", "cat"]).letters("add") == {"o"}

    def test_nobody_is_told_which_word_a_player_means(self):
        meanings = [["cat", "cat"], ["cab", "cat"]]
        seen = [AlphaBeetles("C2", ["a1 b3", "t1"], words).do("add", "a").play.view() for words in meanings]
        assert seen[0] == seen[1]

    def test_the_word_may_turn_into_another(self):
        assert cat(second="r1", words="car").words("add") == {"cat", "car"}

    def test_a_turn_lays_one_letter(self):
        scene = AlphaBeetles("C2", ["a1 t1", IDLE, IDLE], "cat").do("add", "a")
        assert (scene.seat, scene.hand_sizes) == (2, [1, 2, 2])

    def test_a_player_who_can_add_may_not_cover_draw_or_pass(self):
        assert cat(second="o1", words="cow", deck="z5").kinds() == {"add"}


class TestBeingStuck:
    def stuck(self, deck="", **rules):
        return AlphaBeetles("C2", ["a1 w3", "o1 a1 z5"], "cat cow ox", deck, **rules).do("add", "a")

    def test_a_stuck_player_may_cover_with_a_different_letter_or_draw(self):
        scene = self.stuck("z5")
        assert (scene.kinds(), scene.letters("cover")) == ({"cover", "draw"}, {"o"})

    def test_a_covered_letter_still_counts(self):
        assert self.stuck().do("cover", "o").do("add", "w").do("pass").outcome == ("word", "cow", 1, 7)

    def test_the_capital_is_never_covered(self):
        assert AlphaBeetles("C2", ["b3", IDLE], "bat cat").kinds() == {"pass"}

    def test_the_top_card_is_drawn_and_may_be_added_at_once(self):
        scene = self.stuck("t1 z5").do("draw")
        assert (scene.seat, scene.kinds(), scene.letters("add")) == (2, {"add", "pass"}, {"t"})

    def test_the_drawn_card_may_cover_but_no_other_card_may(self):
        scene = AlphaBeetles("C2", ["a1", "u1"], "cat cow cup", "o1").do("add", "a").do("draw")
        assert scene.letters("cover") == {"o"}

    def test_a_drawn_card_that_does_not_fit_ends_the_turn(self):
        scene = self.stuck("z5 t1").do("draw")
        assert scene.kinds() == {"pass"}
        assert (scene.do("pass").seat, scene.hand_sizes) == (1, [1, 4])

    def test_a_player_passes_only_when_there_is_nothing_to_draw(self):
        assert self.stuck().kinds() == {"cover", "pass"}


class TestDoubles:
    def test_they_go_under_a_letter_one_of_each_at_most(self):
        scene = cat(second="double-card double-card double-winner")
        assert sorted(sorted(move.under) for move in scene.moves()) == [
            [],
            ["double-card"],
            ["double-card", "double-winner"],
            ["double-winner"],
        ]

    def test_double_for_the_winner_pays_whoever_wins(self):
        scene = AlphaBeetles("C2", ["a1 double-winner", "t1"], "cat").do("add", "a", DOUBLE_WINNER)
        assert scene.do("add", "t").do("pass").scores == [0, 8]

    @pytest.mark.parametrize(("stack", "points"), [(False, 8), (True, 16)])
    def test_whether_two_of_them_double_twice(self, stack, points):
        scene = AlphaBeetles("C2", ["a1 double-winner", "t1 double-winner"], "cat", doubles_stack=stack)
        scene.do("add", "a", DOUBLE_WINNER).do("add", "t", DOUBLE_WINNER)
        assert scene.do("pass").scores == [0, points]

    def test_double_card_points_doubles_the_letter_on_it(self):
        scene = AlphaBeetles("C2", ["a1", "b3 double-card"], "cab").do("add", "a").do("add", "b", DOUBLE_CARD)
        assert scene.do("pass").scores == [0, 9]

    def test_a_doubled_letter_counts_twice_even_when_covered(self):
        scene = AlphaBeetles("C2", ["u4 double-card t1", "a1"], "cup cat").do("add", "u", DOUBLE_CARD)
        assert scene.do("cover", "a").do("add", "t").do("pass").scores == [12, 0]


class TestWild:
    def test_it_stands_for_any_letter_that_fits(self):
        assert cat(second="wild", words="cab car").letters("add", face="wild") == {"b", "r", "t"}

    @pytest.mark.parametrize(("letter", "points"), [("b", 6), ("r", 3)])
    def test_it_is_worth_that_letters_card_or_nothing_if_there_is_none(self, letter, points):
        assert cat("b3", "wild", "cab car").do("add", letter).do("pass").scores == [0, points]

    def test_it_never_has_to_be_used(self):
        assert AlphaBeetles("C2", ["wild", IDLE], "cat", "z5").kinds() == {"add", "draw"}


class TestSwap:
    def swapper(self, **rules):
        return AlphaBeetles("C2", ["swap z5 x5", "a1", "q5 o1"], "cat cow", "k4 a1 a1", **rules)

    def test_any_other_card_goes_to_an_opponent_or_the_deck(self):
        offers = {(move.give, move.target) for move in self.swapper().moves("swap")}
        assert offers == {(give, target) for give in "xz" for target in (2, 3, "deck")}

    def test_the_two_cards_change_places(self):
        scene = self.swapper().do("swap", give="z", target=2)
        assert scene.hand == ["a", "x"]
        assert scene.do("pass").hand == ["z"]

    def test_the_player_chooses_from_the_deck(self):
        scene = self.swapper().do("swap", give="z", target="deck")
        assert {move.face for move in scene.moves("take")} == {"k", "a"}
        assert scene.do("take", face="a").rounds[0]["moves"][0]["got"] == 7  # the upper of the two

    def test_the_new_card_may_be_played_in_the_same_turn(self):
        scene = self.swapper().do("swap", give="z", target=2)
        assert (scene.seat, scene.kinds(), scene.words("add")) == (1, {"add", "pass"}, {"ca"})

    def test_the_swap_card_goes_to_the_bottom_of_the_deck(self):
        scene = AlphaBeetles("C2", ["swap z5", "x5"], "cat", "k4").do("swap", give="z", target=2).do("pass")
        assert scene.do("draw").hand == ["k", "z"]
        assert scene.do("pass").do("draw").hand == ["swap", "x"]

    @pytest.mark.parametrize(
        ("sight", "target", "picks"), [("blind", "deck", False), ("deck-open", 3, False), ("open", 3, True)]
    )
    def test_whether_the_card_is_picked_or_taken_unseen(self, sight, target, picks):
        assert ("take" in self.swapper(swap_sight=sight).do("swap", give="z", target=target).kinds()) == picks


class TestMinus:
    def played(self, **rules):
        scene = AlphaBeetles("C2", ["a1 double-card", "minus t1", IDLE], "cat", **rules)
        return scene.do("add", "a", DOUBLE_CARD).do("minus", target=3)

    def test_an_opponent_loses_the_undoubled_pot_and_nobody_gains_it(self):
        assert self.played().scores == [0, 0, -3]

    def test_scores_can_be_stopped_at_nothing(self):
        assert self.played(negative_scores=False).scores == [0, 0, 0]

    def test_it_is_the_whole_turn(self):
        scene = self.played()
        assert (scene.seat, scene.hand_sizes) == (3, [0, 1, 2])

    def test_it_goes_to_the_bottom_of_the_deck(self):
        scene = self.played(deck="k4")
        assert scene.do("draw").hand == ["k", "z", "z"]
        assert scene.do("pass").do("draw").hand == ["minus"]


class TestFinishingMove:
    def test_boo_is_finished_by_double_for_the_winner(self):
        scene = boo("double-winner").do("finish").do("pass")
        assert (scene.outcome, scene.scores) == (("word", "boo", 1, 10), [10, 0])

    def test_boo_is_finished_by_minus(self):
        scene = boo("minus", draw_to_challenge=False).do("minus").do("pass")
        assert (scene.outcome, scene.scores) == (("word", "boo", 1, 0), [0, -5])

    def test_boo_is_continued_over_double_for_the_winner(self):
        scene = boo("double-winner", "k4").do("finish").do("add", "k").do("pass")
        assert (scene.outcome, scene.scores) == (("word", "book", 2, 18), [0, 18])

    def test_boo_is_continued_after_minus(self):
        scene = boo("minus", "k4", draw_to_challenge=False).do("minus").do("add", "k").do("pass")
        assert (scene.outcome, scene.scores) == (("word", "book", 2, 9), [0, 4])

    def test_a_winner_by_minus_can_be_let_collect(self):
        scene = boo("minus", draw_to_challenge=False, minus_finish_collects=True)
        assert scene.do("minus").do("pass").scores == [5, -5]

    def test_only_a_stuck_player_finishes(self):
        assert "finish" not in boo("double-winner k4").kinds()
        assert boo("minus k4").do("minus").outcome == ("word", "boo", 2, 5)

    def test_only_a_complete_word_is_finished(self):
        assert AlphaBeetles("B3", ["o1", "double-winner"], "boo").do("add", "o").kinds() == {"pass"}

    def test_nobody_covers_or_finishes_again_until_a_letter_is_added(self):
        assert boo("double-winner", "w3 double-winner").do("finish").kinds() == {"pass"}
        assert "finish" in boo("double-winner double-winner", "k4").do("finish").do("add", "k").kinds()

    def test_a_minus_in_that_time_only_subtracts(self):
        scene = boo("double-winner", "minus").do("finish").do("minus")
        assert (scene.outcome, scene.scores) == (("word", "boo", 1, 10), [5, 0])

    def test_it_can_be_turned_off(self):
        scene = boo("double-winner minus", finishing_move=False)
        assert scene.kinds() == {"minus", "pass"}
        assert scene.do("minus").outcome == ("word", "boo", 2, 5)


class TestOneCardRule:
    @pytest.mark.parametrize(
        ("rest", "rules", "held"),
        [
            ("z5", {"forget_chance": 1}, 2),
            ("z5", {"forget_chance": 0}, 1),
            ("z5", {"forget_chance": 1, "one_card_rule": False}, 1),
            ("z5 z5", {"forget_chance": 1}, 2),
            ("", {"forget_chance": 1}, 0),
        ],
    )
    def test_a_player_who_forgets_to_shout_draws(self, rest, rules, held):
        assert cat(rest, deck="k4", **rules).hand_sizes[0] == held

    def test_it_is_for_reaching_one_card_and_not_for_staying_there(self):
        scene = AlphaBeetles("C2", ["z5", IDLE], "cat", "a1 k4", forget_chance=1)
        assert scene.do("draw").do("add", "a").hand_sizes[0] == 1


class TestWinning:
    def test_whoever_completes_a_word_that_nobody_changes_collects_its_points(self):
        scene = cat().do("add", "t")
        assert not scene.play.over
        assert (scene.do("pass").outcome, scene.scores) == (("word", "cat", 2, 4), [0, 4])

    def test_adding_to_the_word_takes_it(self):
        assert boo("k4").do("add", "k").do("pass").outcome == ("word", "book", 1, 9)

    def test_altering_the_word_takes_it(self):
        assert boo("w3").do("cover", "w").do("pass").outcome == ("word", "bow", 1, 8)

    def test_a_letter_that_leaves_no_word_clears_the_claim(self):
        scene = cat("c2", words="catch").do("add", "t").do("add", "c")
        assert scene.do("pass").do("pass").outcome == ("dead", "catc", None, 0)

    def test_a_word_that_only_an_opponent_knows_is_still_complete(self):
        scene = AlphaBeetles("C2", ["a1", "t1"], ["cat", "catch"]).do("add", "a").do("add", "t")
        assert scene.do("pass").outcome == ("word", "cat", 2, 4)

    @pytest.mark.parametrize(("shortest", "claim"), [(3, None), (2, 1)])
    def test_how_short_a_word_may_be(self, shortest, claim):
        scene = AlphaBeetles("A1", ["t1", IDLE], "at ate", min_word_length=shortest)
        assert scene.do("add", "t").play.view().claim == claim

    @pytest.mark.parametrize(("allowed", "kinds"), [(True, {"draw"}), (False, {"pass"})])
    def test_whether_players_may_draw_against_a_complete_word(self, allowed, kinds):
        assert boo("z5", deck="k4", draw_to_challenge=allowed).kinds() == kinds

    def test_the_turn_limit_ends_a_round_unless_it_is_won_on_that_turn(self):
        assert cat(turn_limit=2).do("add", "t").outcome == ("turn-limit", "cat", None, 0)
        assert cat(turn_limit=3).do("add", "t").do("pass").outcome == ("word", "cat", 2, 4)

    def test_played_cards_are_shuffled_back_for_the_next_round(self):
        second = cat("z5", "x5", rounds=2).do("add", "t").do("pass").rounds[1]
        assert (second["hands"], sorted(second["deck"])) == ([[1], [3]], [0, 2])

    @pytest.mark.parametrize(("hands", "sizes"), [("keep", [3, 0]), ("top-up", [3, 2]), ("redeal", [2, 2])])
    def test_what_becomes_of_the_hands(self, hands, sizes):
        assert (
            cat("z5 z5 z5", rounds=2, deal_size=2, hands=hands).do("add", "t").do("pass").hand_sizes == sizes
        )

    @pytest.mark.parametrize(("starter", "seat"), [("youngest", 1), ("rotate", 2), ("winner", 3)])
    def test_who_begins_the_next_round(self, starter, seat):
        scene = AlphaBeetles("C2", ["a1", IDLE, "t1"], "cat", rounds=2, next_starter=starter)
        assert scene.do("add", "a").do("pass").do("add", "t").do("pass").do("pass").seat == seat

    def test_the_most_points_after_the_last_round_win(self):
        _, transcripts = games(20, rounds=3)
        for transcript in transcripts:
            scores = transcript["scores"]
            assert len(transcript["rounds"]) == 3
            assert transcript["winners"] == [seat for seat in (1, 2, 3, 4) if scores[seat - 1] == max(scores)]


class TestCardsOfSeveralLetters:
    def test_one_card_adds_all_its_letters(self):
        scene = AlphaBeetles("M2", ["o1", "th4"], "moth").do("add", "o").do("add", "th")
        assert scene.do("pass").outcome == ("word", "moth", 2, 7)

    def test_lengths_count_cards(self):
        assert AlphaBeetles("TH4", ["e1 i1", IDLE], "the this").letters("add") == {"i"}

    def test_a_cover_hides_the_whole_card(self):
        scene = AlphaBeetles("S1", ["qu5", "t1"], "squid star").do("add", "qu")
        assert scene.words("cover") == {"st"}

    def test_any_alphabet_is_played(self):
        scene = AlphaBeetles("К2", ["о1", "wild"], "кот год").do("add", "о").do("add", "т")
        assert scene.do("pass").outcome == ("word", "кот", 2, 3)
