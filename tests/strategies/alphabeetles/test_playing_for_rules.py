"""The bots play for the rule under test, and those with a person's limits or patience show them."""

import pytest

from strategies.kits import kit_of
from strategies.registry import find_bot
from tests.scenes import AlphaBeetles
from tests.strategies.alphabeetles.test_choices import DECK, GAME, IDLE, after_ca, bot, choice
from tests.support import make, seated

PERSONAS = ["six-year-old", "eight-year-old", "ten-year-old", "parent", "expert"]


def share_of_wins(setup, player, lengths):
    rows = seated(setup, player).play(0, 1500)
    return rows["word-lengths"][:, lengths].sum() / rows["won-rounds"].sum()


@pytest.mark.parametrize("player", ["casual", "careful", "eight-year-old"])
def test_a_penalty_makes_short_wins_rarer(player):
    house = {"short": {"when": {"move": "win", "word-length": "<=4"}, "then": {"score": -50}}}
    without, penalised = (share_of_wins(make(GAME, house=each), player, slice(5)) for each in (None, house))
    assert penalised < 0.8 * without


@pytest.mark.parametrize("player", ["casual", "careful"])
def test_a_prize_makes_long_wins_commoner(player):
    house = {"long": {"when": {"move": "win", "word-length": ">=7"}, "then": {"multiply": 4}}}
    without, prized = (
        share_of_wins(make(GAME, house=each), player, slice(7, None)) for each in (None, house)
    )
    assert prized > 1.1 * without


@pytest.mark.parametrize("player", ["casual", "careful"])
class TestTweaks:
    def test_it_spends_a_double_to_reach_the_target(self, player):
        def doubles(target):
            scene = after_ca("t1 double-winner", IDLE, "cat", target_score=target)
            return bool(choice(scene, bot(player))["under"])

        assert (doubles(100), doubles(8)) == (False, True)

    def test_it_lays_its_dearer_letter_when_it_collects_its_own(self, player):
        def letter(scoring):
            scene = AlphaBeetles("C2", ["a1 o9", IDLE], "castle cobweb", DECK, rounds=3, scoring=scoring)
            return choice(scene, bot(player))["letter"]

        assert (letter("pot"), letter("own-cards")) == ("a", "o")

    def test_it_keeps_a_minus_that_would_take_little(self, player):
        def kind(cap):
            scene = AlphaBeetles("C90", ["minus a1", IDLE], "castle", DECK, rounds=3, minus_cap=cap)
            return choice(scene, bot(player))["kind"]

        assert (kind(0), kind(2)) == ("minus", "add")

    def test_it_plays_a_minus_sooner_when_it_steals(self, player):
        def kind(steals):
            scene = AlphaBeetles("C8", ["minus a1", IDLE], "castle", DECK, rounds=3, minus_steals=steals)
            return choice(scene, bot(player, {"keep-minus": 5}))["kind"]

        assert (kind(False), kind(True)) == ("add", "minus")

    def test_it_spends_cards_more_freely_when_they_are_replaced(self, player):
        def kind(refill):
            scene = after_ca("o1", IDLE, "castle co", refill=refill, min_word_length=2)
            return choice(scene, bot(player, {"keep-letter": 30}))["kind"]

        assert (kind(False), kind(True)) == ("draw", "cover")

    def test_it_swaps_for_a_double_winner_that_it_may_finish_with(self, player):
        def claim(allowed):
            hands, deck = ["a1 swap z5", "t40 z5"], "z5 double-winner z5 z5 z5 z5"
            scene = AlphaBeetles("C2", hands, "cat", deck, rounds=3, follow_up_bonus=allowed)
            return turn_of(scene.do("add", "a").do("add", "t"), bot(player))[-1].get("claims", False)

        assert (claim(False), claim(True)) == (False, True)

    def test_it_swaps_for_a_cover_that_it_may_make(self, player):
        def kinds(reading):
            hands, deck = ["a1 swap c1 z5", "t1 z5"], "z5 b40 z5 z5 z5 z5"
            scene = AlphaBeetles("C2", hands, "cat catches cab", deck, rounds=3, follow_up_cover=reading)
            return [entry["kind"] for entry in turn_of(scene.do("add", "a").do("add", "t"), bot(player))]

        assert (kinds("stuck"), kinds("always")) == (["add"], ["swap", "cover"])


def turn_of(scene, player):
    """The entries of the turn that `player` takes."""
    seat, before = scene.seat, len(scene.rounds[0]["moves"])
    while scene.seat == seat and len(scene.rounds) == 1:
        kit_of(GAME).seat(scene.engine, [player] * 2).step(scene.play)
    return scene.rounds[0]["moves"][before:]


class TestStalls:
    def stall_rate(self, player):
        setup = make(GAME, words=find_bot(GAME, player).limits.get("vocabulary", "age10"))
        return setup.metrics()["stall-rate"].terms(seated(setup, player).play(0, 1500))[0].mean()

    def test_casual_hoards_its_wilds_and_stalls(self):
        assert self.stall_rate("casual") > 0.25

    @pytest.mark.parametrize("persona", PERSONAS)
    def test_the_personas_seldom_do(self, persona):
        assert self.stall_rate(persona) < 0.07


class TestLimits:
    def test_an_add_that_is_overlooked_leaves_the_player_stuck(self):
        kinds = [
            choice(after_ca("t1", IDLE, "cat"), bot("careful", limits={"overlooks": each}))["kind"]
            for each in (0, 1)
        ]
        assert kinds == ["add", "draw"]

    def test_it_draws_rather_than_head_for_a_word_beyond_its_limit(self):
        def kind(words):
            return choice(after_ca("s1", IDLE, words), bot("careful", limits={"word-limit": 4}))["kind"]

        assert (kind("cat castle"), kind("cat cast")) == ("draw", "add")

    def test_but_goes_on_when_only_longer_words_are_left(self):
        assert (
            choice(after_ca("s1", IDLE, "castle"), bot("careful", limits={"word-limit": 4}))["kind"] == "add"
        )
