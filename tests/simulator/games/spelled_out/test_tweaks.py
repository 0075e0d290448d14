"""The tweaks beyond the rulebook, a sentence at a time."""

from collections import Counter

import numpy as np
import pytest

from simulator.errors import BadInput
from simulator.games.game import Dealing
from tests.oracles.bridge import Pair
from tests.scenes import SpelledOut
from tests.support import make, picture_deck, same_rows, seated, word_list


def on_word(then, **when):
    return {"ours": {"when": when, "then": then}}


def deal(number=0, **rules):
    setup = make(words="age6", **rules)
    return setup.game.engine(setup).deal(Dealing(), number, record=True).transcript()


def told(game):
    return game.setup.game.narrate(game.setup, game.play.transcript())


class TestTheDeal:
    def test_naming_the_starter_keeps_the_hands(self):
        for number in range(4):
            assert deal(number, starter=3) == deal(number) | {"first": 3}

    def test_extra_cards_follow_the_turn_order_on_top_of_the_same_hands(self):
        plain, extra = deal(starter=4, deal_size=7), deal(starter=4, deal_size=7, extra_cards="2/1")
        assert [len(hand) for hand in extra["hands"]] == [8, 7, 7, 9]
        assert all(
            set(fewer) <= set(more) for fewer, more in zip(plain["hands"], extra["hands"], strict=True)
        )

    def test_all_shares_out_what_the_extra_cards_leave(self):
        assert [len(hand) for hand in deal(starter=1, extra_cards=3)["hands"]] == [21, 18, 18, 18]

    def test_a_mulligan_gives_every_hand_its_vowels_and_leaves_a_good_deal_alone(self):
        cards, redone = make().deck.cards, 0

        def fewest(game):
            return min(sum(cards[card].letter in "aeiou" for card in hand) for hand in game["hands"])

        for number in range(12):
            plain, again = deal(number, deal_size=7), deal(number, deal_size=7, mulligan_vowels=1)
            assert fewest(again) >= 1 and (again == plain) == (fewest(plain) >= 1)
            redone += again != plain
        assert 0 < redone < 12

    @pytest.mark.parametrize(("others", "playable"), [(42, True), (44, False)])
    def test_a_mulligan_is_refused_below_one_deal_in_a_thousand(self, others, playable):
        """Two hands of one card both get one of two vowels once in 946 deals of 44 cards, and 1,035 of 46."""
        rules = {"deck": picture_deck("a e" + " t" * others), "players": 2, "deal_size": 1}
        if playable:
            assert deal(mulligan_vowels=1, **rules)["hands"] in ([[0], [1]], [[1], [0]])
        else:
            with pytest.raises(BadInput, match="fewer than one deal in 1,000"):
                make(mulligan_vowels=1, **rules)


class TestBlanks:
    @pytest.mark.parametrize(("count", "faces"), [("deck", "?a?t"), (0, "at"), (1, "?at"), (3, "?a?t?")])
    def test_the_option_replaces_the_decks_count_and_added_ones_come_last(self, count, faces):
        cards = make(deck=picture_deck("? a ? t"), players=2, blanks=count).deck.cards
        assert [(card.id, card.letter) for card in cards] == list(enumerate(faces))

    def test_one_stands_for_a_letter_of_the_deck_that_the_hand_has_run_out_of(self):
        game = SpelledOut(["t o ? x", "c a"], "cot tot too cat dot")
        assert {move.word: move.blanks for move in game.moves()} == {
            "cot": ("c",),
            "tot": ("t",),
            "too": ("o",),
        }
        assert game.do("lay", "tot").last["cards"] == [0, 1, 2]
        assert told(game).steps[0].text == "Seat 1 lays TOT with a blank for T. 1 card left."

    def test_it_stays_its_letter_until_a_rebuild_picks_it_up(self):
        game = SpelledOut(["? a t x", "b c z z"], ["cat tab", "cat bat"]).do("lay", "cat")
        assert game.play.view().zones[0].spelling == ("c", "a", "t") and game.words("edit") == {"bat"}
        assert game.do("edit", "bat").words("rebuild") == {"cat", "tab"}
        assert game.do("rebuild", "tab").last["cards"] == [2, 1, 4]

    def test_it_has_no_trait(self):
        game = SpelledOut(["t::red o::red ? x x", "o::red t::red"], "too", matching_bonus=True)
        assert game.do("lay", "too").last["discards"] == []


class TestTheStock:
    def test_a_trade_draws_first_and_then_goes_under_in_the_order_picked(self):
        game = SpelledOut(["q x z", "j k v"], "cat", stock="c a t", pass_trades=2)
        game.play.apply(
            game.moves()[0], lambda view, count: view.hand[::-1][:count] * (view.picking == "trade")
        )
        assert (game.last["traded"], game.last["drew"]) == ([2, 1], [6, 7])
        assert game.do("pass").last["drew"] == [8, 2] and game.outcome is None
        assert told(game).steps[0].text == "Seat 1 passes, trades in Z and X and draws C and A. 3 cards left."

    def test_a_pass_counts_towards_a_stalemate_only_once_it_draws_nothing(self):
        game = SpelledOut(["q", "z"], "cat", stock="x x x", pass_draws=2).do("pass").do("pass").do("pass")
        assert game.hand_sizes == [3, 2] and game.outcome is None
        assert game.do("pass").outcome == ("stalemate", [])

    @pytest.mark.parametrize(("stock", "held", "outcome"), [("x x x x", 3, None), ("", 0, ("win", [1]))])
    def test_a_hand_is_empty_only_if_it_still_is_after_a_refill(self, stock, held, outcome):
        game = SpelledOut(["c a t", "z"], "cat", stock=stock, refill=True).do("lay", "cat")
        assert (game.hand_sizes[0], game.outcome) == (held, outcome)

    def test_the_mover_draws_before_the_next_player(self):
        house = on_word({"draw": 2, "next-draws": 2})
        game = SpelledOut(["c a t", "z"], "cat", stock="x x x", house=house).do("lay", "cat")
        assert (game.last["drew"], game.last["next-drew"], game.outcome) == ([4, 5], [6], None)

    def test_redealing_what_is_hidden_shuffles_the_stock_too_and_loses_no_card(self):
        drawn = Counter()
        for seed in range(40):
            game = SpelledOut(["q", "z"], "cat", stock="x j", pass_draws=2)
            game.play.redraw_hidden(seed)
            first = game.do("pass").last["drew"]
            assert sorted([*first, game.play.view().hand[0].id]) == [1, 2, 3]
            drawn[first[0]] += 1
        assert set(drawn) == {1, 2, 3}


class TestEqualTurns:
    def test_the_lap_is_finished_whatever_the_turn_limit_and_all_who_are_out_win(self):
        game = SpelledOut(["c a t", "z z", "b"], "cat bat", equal_turns=True, turn_limit=1)
        assert game.do("lay", "cat").do("pass").outcome is None
        assert game.do("edit", "bat").outcome == ("win", [1, 3])
        assert told(game).ending == "Seats 1 and 3 go out and share the win, on turn 3."

    def test_nobody_who_is_out_is_given_cards(self):
        house = on_word({"give": 1, "next-draws": 1}, move="edit")
        game = SpelledOut(["c a t", "b z"], "cat bat", stock="x", equal_turns=True, house=house)
        assert game.do("lay", "cat").do("edit", "bat").outcome == ("win", [1]) and game.hand_sizes == [0, 1]

    def test_every_word_of_a_long_last_lap_is_remembered(self):
        rules = {"equal_turns": True, "turn_limit": 1, "repeat_words": False}
        house = on_word({"extra-turn": True}, move="edit")
        game = SpelledOut(["c a t", "b f h m b f"], "cat bat fat hat mat", house=house, **rules)
        game.do("lay", "cat").do("edit", "bat").do("edit", "fat").do("edit", "hat").do("edit", "mat")
        assert game.seat == 2 and game.kinds() == {"pass"}
        assert game.play.states[0]["board"]["made"]["size"] >= 5

    def test_extra_turns_cannot_keep_the_last_lap_going_for_ever(self):
        game = SpelledOut(
            ["c a t", "z"], "cat", equal_turns=True, house=on_word({"extra-turn": True}, move="pass")
        )
        assert game.do("lay", "cat").do("pass").outcome == ("win", [1])


class TestHouseRules:
    def test_a_lost_turn_is_neither_a_turn_nor_a_pass(self):
        game = SpelledOut(["c a t x", "z", "q"], "cat", house=on_word({"skip-next": True}), rebuild=False)
        assert game.do("lay", "cat").seat == 3 and game.play.view().turn == 2
        assert game.do("pass").do("pass").outcome is None
        assert game.do("pass").outcome == ("stalemate", [])

    def test_a_bonus_with_no_discards_can_pay_something_else(self):
        rules = {"picture_bonus": True, "picture_discards": 0, "house": on_word({"give": 1}, bonus="picture")}
        game = SpelledOut(["c c c:cat c a t", "z"], "cat", **rules).do("lay", "cat")
        assert (game.last["cards"][0], game.last["discards"], game.hand_sizes) == (2, [], [2, 2])

    def test_the_zone_of_the_latest_word_can_be_closed_and_a_pass_does_not_open_it(self):
        house = on_word({"forbid": True}, **{"same-zone": True})
        game = SpelledOut(["c a t x", "z", "b d o g x", "b l"], "cat bat dog log", house=house)
        assert game.do("lay", "cat").do("pass").words("edit") == set()
        assert game.do("lay", "dog").words("edit") == {"bat"}


class TestTeamsAndMatches:
    def test_a_winners_whole_team_wins(self):
        game = SpelledOut(["c a t", "z", "q q", "z"], "cat", teams=2).do("lay", "cat")
        assert (
            game.outcome == ("win", [1, 3])
            and told(game).ending == "Seat 1 goes out, on turn 1. Team 1 wins."
        )

    def test_each_teams_win_rate_is_measured(self):
        setup = make(words=["age6", "adult", "age6"] * 2, players=6, teams=3, deal_size=8)
        rows, metrics = seated(setup).play(0, 200), setup.metrics()
        rates = [np.mean(np.divide(*metrics[f"win-rate-team-{team}"].terms(rows))) for team in (1, 2, 3)]
        assert rates == [np.mean(rows["winners"] == 0b1001 << team) for team in range(3)]
        assert rates[1] == max(rates)

    def test_a_match_is_fresh_deals_of_which_the_first_is_the_game_alone(self):
        pair = Pair("spelled-out", words="age6", rounds=3, deal_size=5, extra_cards=1, teams=2, turn_limit=12)
        pair.check("random", range(3))
        match, alone = (
            seated(pair.setup, "random"),
            make(words="age6", deal_size=5, extra_cards=1, teams=2, turn_limit=12),
        )
        rounds = match.transcript(0)["rounds"]
        assert rounds[0] == seated(alone, "random").transcript(0)
        assert len({str(told["hands"]) for told in rounds}) == 3
        story = match.story(0)
        assert [step.text[:8] for step in story.steps if not step.turn] == [
            "Round 1 ",
            "Round 2.",
            "Round 2 ",
            "Round 3.",
            "Round 3 ",
        ]
        assert "with the lowest total" in story.ending


def test_games_stepped_from_python_are_those_played_in_bulk():
    rules = {"rounds": 2, "deal_size": 6, "blanks": 2, "pass_trades": 1, "refill": True, "equal_turns": True}
    match = seated(make(words="age6", **rules), ["casual", "greedy", "random", "careful"], track_cards=True)
    for number in range(3):
        play, steps = match.deal(number), match.steps(number)
        while not play.over:
            steps[play.seat](play)
        assert same_rows(play.row(), match.play(number, number + 1))


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ({"starter": 5}, "Name a seat from 1 to 4"),
        ({"teams": 3}, "seat 6 players"),
        ({"teams": 4}, "seat 8 players"),
        ({"teams": 1}, "0, or a whole number from 2 to 4"),
        ({"extra_cards": 3, "deal_size": 19}, "need 79 cards"),
        ({"extra_cards": "0/0/1", "players": 2}, "more places than the 2 players"),
        ({"extra_cards": "1/11"}, "extra-cards cannot be"),
        ({"mulligan_vowels": 8, "deal_size": 7}, "Ask for fewer vowels"),
        ({"blanks": 1, "deck": picture_deck("a " * 1000)}, "1,001 cards"),
    ],
)
def test_a_mix_that_cannot_be_played_is_refused(rules, said):
    with pytest.raises(BadInput, match=said):
        make(**rules)


@pytest.mark.parametrize(
    ("rules", "cure", "said"),
    [
        (
            {"refill": True},
            {"deal_size": 12},
            "refill draws from the stock, but the deal leaves only 2 cards",
        ),
        ({"pass_trades": 1, "players": 3}, {"deal_size": 17}, "can have no effect"),
        ({"house": on_word({"next-draws": 1})}, {"deal_size": 12}, "House rule 'ours' draws from the stock"),
        ({"house": on_word({"give": 1}, bonus="matching")}, {"matching_bonus": True}, "--set matching-bonus"),
        ({"house": on_word({"give": 1}, bonus="any")}, {"picture_bonus": True}, "can never fire"),
        ({"stalemate": "fewest-cards", "rounds": 2}, {"rounds": 1}, "has no effect on a match"),
        (
            {
                "deck": picture_deck("a e a e a t"),
                "words": word_list("ate tea"),
                "players": 2,
                "mulligan_vowels": 2,
            },
            {"deck": picture_deck("a e a e t t")},
            "mulligan-vowels has no effect",
        ),
    ],
)
def test_a_mix_that_can_have_no_effect_gets_a_warning(rules, cure, said):
    assert said in " ".join(make(**rules).warnings) and not make(**rules | cure).warnings
