"""The rulebook of Spelled Out, a sentence at a time, and then each reading of what it leaves open."""

from collections import Counter

import pytest

from simulator.sources import Source
from simulator.wordplay.cards.reading import read_picture_deck
from tests.scenes import SpelledOut
from tests.support import make, seated

IDLE = "z z"  # a hand that can only pass


def facing(word, hand, words, **rules):
    """Seat 2 is to move, holding `hand`, and seat 1 has laid `word`."""
    return SpelledOut([" ".join(word) + " z", hand], f"{word} {words}", **rules).do("lay", word)


def own_word(word, rest, words, **rules):
    """Seat 1 is to move again, having laid `word`."""
    return (
        SpelledOut([f"{' '.join(word)} {rest}", IDLE], f"{word} {words}", **rules).do("lay", word).do("pass")
    )


def deals(games=1, **rules):
    match = seated(make(words="age6", turn_limit=1, **rules), "random")
    return [match.transcript(number) for number in range(games)]


class TestSetUp:
    def test_number_cards_are_put_away(self):
        deck = read_picture_deck(Source("cards.csv", b"letter\nc\n1\na\n20\nt\ns\n"))
        assert [card.letter for card in make(deck=deck, players=2).deck.cards] == ["c", "a", "t", "s"]

    def test_the_cards_are_shuffled(self):
        assert len({frozenset(deal["hands"][0]) for deal in deals(20)}) == 20

    @pytest.mark.parametrize(("players", "each"), [(2, 39), (4, 19), (5, 15), (8, 9)])
    def test_hands_are_equal_and_odd_cards_are_left_out(self, players, each):
        (deal,) = deals(players=players)
        assert [len(hand) for hand in deal["hands"]] == [each] * players
        assert len(set().union(*deal["hands"])) == each * players

    def test_a_handicap_deals_each_seat_its_own_number(self):
        (deal,) = deals(players=3, deal_size="12/19/5")
        assert [len(hand) for hand in deal["hands"]] == [12, 19, 5]

    def test_anybody_may_begin(self):
        assert {deal["first"] for deal in deals(40)} == {1, 2, 3, 4}

    def test_every_player_has_a_zone_which_begins_empty(self):
        scene = SpelledOut(["c a t z", IDLE, IDLE], "cat")
        assert [zone.size for zone in scene.play.view().zones] == [0, 0, 0]


class TestLaying:
    def test_a_word_goes_from_the_hand_to_the_players_own_zone(self):
        scene = SpelledOut(["t a c z", IDLE], "cat").do("lay", "cat")
        assert (scene.last["zone"], scene.last["cards"], scene.last["added"]) == (1, [2, 1, 0], [])
        assert scene.hand_sizes == [1, 2]
        assert scene.play.view().zones[0].word == "cat"

    def test_it_is_a_real_word_of_three_cards_or_more(self):
        assert SpelledOut(["c a t s z", IDLE], "at cat cats dog").words() == {"cat", "cats"}

    def test_the_shortest_word_can_be_changed(self):
        assert SpelledOut(["c a t s z", IDLE], "at cat cats", min_word_length=4).words() == {"cats"}

    def test_a_double_letter_takes_two_cards(self):
        assert SpelledOut(["t o p z", IDLE], "top toot").words() == {"top"}

    def test_a_filled_zone_takes_no_second_word(self):
        assert own_word("cat", "d o g", "dog").moves("lay") == []

    def test_a_player_who_can_play_must(self):
        assert SpelledOut(["c a t z", IDLE], "cat").kinds() == {"lay"}
        assert own_word("cat", "b z", "bat act").kinds() == {"edit"}

    def test_a_turn_is_one_play_and_goes_round_the_table(self):
        scene, seats = SpelledOut(["c a t b z", IDLE, IDLE], "cat bat"), []
        for move in (("lay", "cat"), ("pass",), ("pass",), ("edit", "bat")):
            seats.append(scene.seat)
            scene.do(*move)
        assert [*seats, scene.seat] == [1, 2, 3, 1, 2]

    def test_players_make_only_words_that_they_know(self):
        scene = SpelledOut(["c a t z", "b h z"], ["cat", "hat"]).do("lay", "cat")
        assert scene.words() == {"hat"}


class TestEditing:
    def test_a_card_covers_a_letter_of_the_players_own_word(self):
        scene = own_word("cat", "o z", "cot").do("edit", "cot")
        assert (scene.last["zone"], scene.last["cards"]) == (1, [3])
        assert scene.play.view().zones[0].size == 4

    def test_another_players_word_can_be_edited_even_before_laying_ones_own(self):
        assert facing("cat", "b z", "bat").do("edit", "bat").last["zone"] == 1

    def test_editing_others_can_be_turned_off(self):
        assert facing("cat", "b z", "bat", edit_others=False).kinds() == {"pass"}

    def test_several_letters_can_be_covered_at_once(self):
        assert facing("cat", "i b z", "bit").do("edit", "bit").last["cards"] == [5, 4]

    def test_a_new_letter_can_be_added_with_or_without_covering(self):
        assert facing("cat", "s b z", "cats bats scat").words() == {"cats", "bats", "scat"}

    def test_a_word_never_gets_shorter(self):
        assert facing("cats", "b z", "cat bat bats").words() == {"bats"}

    def test_a_letter_is_never_covered_by_itself(self):
        assert [move.laid for move in facing("cat", "b a z", "bat").moves("edit")] == [("b",)]

    def test_one_word_in_two_alignments_is_two_moves(self):
        moves = facing("ill", "f i l", "fill").moves("edit", word="fill")
        assert {move.added: move.laid for move in moves} == {(0,): ("f",), (3,): ("f", "i", "l")}

    @pytest.mark.parametrize(
        ("rules", "words"),
        [
            ({}, "cats scat"),
            ({"max_added": 0}, ""),
            ({"add_where": "end"}, "cats"),
            ({"add_where": "anywhere"}, "cats scat cast"),
            ({"max_added": 2}, "cats scat scats"),
        ],
    )
    def test_how_many_letters_are_added_and_where(self, rules, words):
        assert facing("cat", "s s z", "cats scat cast scats", **rules).words("edit") == set(words.split())

    @pytest.mark.parametrize(("keep", "words"), [(0, "dog cog cot"), (1, "cog cot"), (2, "cot"), (3, "")])
    def test_how_many_letters_must_stay(self, keep, words):
        assert facing("cat", "d o g", "dog cog cot", must_keep=keep).words("edit") == set(words.split())

    @pytest.mark.parametrize(("repeat", "kinds"), [(True, {"edit"}), (False, {"pass"})])
    def test_whether_a_word_may_come_back(self, repeat, kinds):
        scene = SpelledOut(["c a t c z", "b z"], "cat bat", repeat_words=repeat, rebuild=False)
        assert scene.do("lay", "cat").do("edit", "bat").kinds() == kinds


class TestBeingStuck:
    def test_a_stuck_player_may_rebuild_or_pass(self):
        assert own_word("cat", "z", "act").kinds() == {"rebuild", "pass"}

    def test_a_rebuild_picks_up_every_card_in_the_zone(self):
        scene = SpelledOut(["c a t z", "b z"], "cat bat cab").do("lay", "cat").do("edit", "bat")
        scene.do("rebuild", "cab")
        assert scene.last["cards"] == [0, 1, 4]  # the covered C, and the opponent's B
        assert scene.hand_sizes == [2, 1]

    def test_a_rebuild_makes_a_different_word(self):
        assert own_word("cat", "z", "").kinds() == {"pass"}

    @pytest.mark.parametrize(("length", "words"), [("any", {"act", "sack"}), ("same-or-longer", {"sack"})])
    def test_whether_a_rebuild_may_be_shorter(self, length, words):
        scene = own_word("cats", "k z", "act sack", rebuild_length=length, must_keep=2)
        assert scene.words("rebuild") == words

    def test_rebuilding_can_be_turned_off(self):
        assert own_word("cat", "z", "act", rebuild=False).kinds() == {"pass"}

    def test_a_player_stuck_on_a_long_word_can_still_play_off_another(self):
        scene = (
            SpelledOut(["p l a n e t b z", "c u t z"], "planet cut but").do("lay", "planet").do("lay", "cut")
        )
        assert [(move.kind, move.zone, move.word) for move in scene.moves()] == [("edit", 2, "but")]


class TestEndings:
    def test_the_first_empty_hand_wins(self):
        assert facing("cat", "b", "bat").do("edit", "bat").outcome == ("win", [2])

    def test_the_game_is_stalemated_once_everybody_has_passed_in_a_row(self):
        scene = own_word("cat", "z", "")
        assert scene.outcome is None
        assert scene.do("pass").outcome == ("stalemate", [])

    def test_the_smallest_hands_can_share_a_stalemate(self):
        scene = SpelledOut(["z", "z z", "c"], "cat", stalemate="fewest-cards")
        assert scene.do("pass").do("pass").do("pass").outcome == ("stalemate", [1, 3])

    def test_the_turn_limit_ends_a_game(self):
        assert own_word("cat", "b z", "bat", turn_limit=2).outcome == ("turn-limit", [])

    def test_the_turn_limit_gives_way_to_another_ending(self):
        assert facing("cat", "b", "bat", turn_limit=2).do("edit", "bat").outcome == ("win", [2])
        assert own_word("cat", "z", "", turn_limit=3).do("pass").outcome == ("stalemate", [])


def discards_for(hand, word, **rules):
    return len(SpelledOut([f"{hand} z z z z z", IDLE], word, **rules).do("lay", word).last["discards"])


class TestBonuses:
    def test_pear_with_the_pear_card_earns_two_discards(self):
        scene = SpelledOut(["p:pear e a r x y z", IDLE], "pear", picture_bonus=True).do("lay", "pear")
        assert len(set(scene.last["discards"]) & {4, 5, 6}) == 2
        assert scene.hand_sizes == [1, 2]

    def test_pear_with_another_p_earns_nothing(self):
        assert discards_for("p:pig e a r", "pear", picture_bonus=True) == 0

    def test_the_pear_card_is_chosen_from_among_the_ps(self):
        scene = SpelledOut(["p:pig p:pear p:plane e a r z", IDLE], "pear", picture_bonus=True)
        assert scene.do("lay", "pear").last["cards"] == [1, 3, 4, 5]

    def test_both_bonuses_are_optional(self):
        assert discards_for("p:pear:red e::red a::red r", "pear") == 0

    @pytest.mark.parametrize(
        ("hand", "discards"),
        [
            ("c::red a::red t::red", 1),
            ("c:::food a:::food t:::food", 1),
            ("c::red:food a::red:food t::red:food", 1),
            ("c::red a::red t::blue", 0),
            ("c::red a::red t:::red", 0),
            ("c a t", 0),
            ("c::blue c::red a::red a::green t::green t::red", 1),
        ],
    )
    def test_three_cards_that_match_earn_one_discard(self, hand, discards):
        assert discards_for(hand, "cat", matching_bonus=True) == discards

    @pytest.mark.parametrize(
        ("rules", "discards"),
        [
            ({}, 3),
            ({"bonuses_stack": False}, 2),
            ({"picture_discards": 0, "matching_discards": 4}, 4),
            ({"matching_cards": 4}, 2),
            ({"matching_traits": "category"}, 2),
        ],
    )
    def test_how_the_bonuses_combine(self, rules, discards):
        hand = "p:pear:red e::red a::red r"
        assert discards_for(hand, "pear", picture_bonus=True, matching_bonus=True, **rules) == discards

    @pytest.mark.parametrize(("cards", "discards"), [("visible", 2), ("laid", 0)])
    def test_whether_a_picture_already_on_the_table_counts(self, cards, discards):
        scene = SpelledOut(["p:pear e a t z", "r z z z"], "peat pear", picture_bonus=True, bonus_cards=cards)
        assert len(scene.do("lay", "peat").do("edit", "pear").last["discards"]) == discards

    def test_a_covered_picture_does_not_count(self):
        scene = SpelledOut(["b:pear e a r z", "p z z"], "bear pear", picture_bonus=True)
        assert scene.do("lay", "bear").do("edit", "pear").last["discards"] == []

    def test_the_player_picks_the_discards(self):
        scene = SpelledOut(["p:pear e a r x y z", IDLE], "pear", picture_bonus=True)
        scene.play.apply(scene.moves()[0], lambda view, count: view.hand[-count:])
        assert scene.last["discards"] == [5, 6]

    def test_discards_stop_at_an_empty_hand_which_wins(self):
        scene = SpelledOut(["p:pear e a r z", IDLE], "pear", picture_bonus=True).do("lay", "pear")
        assert (scene.last["discards"], scene.outcome) == ([4], ("win", [1]))


def test_players_can_make_up_a_rule():
    assert (
        discards_for("c a t", "cat", house={"ours": {"when": {"word-length": 3}, "then": {"discard": 4}}})
        == 4
    )


class TestCardsOfSeveralLetters:
    def test_each_spelling_of_a_word_is_a_move(self):
        spellings = Counter(move.spelling for move in SpelledOut(["qu q u i t z", IDLE], "quit").moves())
        assert spellings == {("qu", "i", "t"): 1, ("q", "u", "i", "t"): 1}

    def test_lengths_count_cards(self):
        assert SpelledOut(["th e m z", IDLE], "the them").words() == {"them"}

    def test_one_card_covers_one_pile(self):
        assert facing("sit", "qu z", "quit", max_added=0).do("edit", "quit").last["cards"] == [4]

    def test_another_spelling_of_the_same_word_is_no_edit_and_no_rebuild(self):
        scene = SpelledOut(["qu i t q u z", IDLE], "quit").do("lay", "quit", spelling=("qu", "i", "t"))
        assert scene.do("pass").kinds() == {"pass"}

    def test_any_alphabet_is_played(self):
        assert facing("ano", "ñ z", "año").words() == {"año"}
        assert facing("кот", "и z", "кит").words() == {"кит"}
