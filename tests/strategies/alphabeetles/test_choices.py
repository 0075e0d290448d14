"""What the weighing bots do in positions where the right move is plain."""

from dataclasses import replace

import pytest

from strategies.kits import kit_of
from strategies.registry import find_bot
from tests.scenes import AlphaBeetles
from tests.support import example_house_rules, make, points_deck, seated, word_list

GAME = "alphabeetles"
IDLE = "z5 z5"
DECK = "z5 z5 z5 z5"


def bot(name, weights=None, **habits):
    found = find_bot(GAME, name)
    return replace(found, weights={**found.weights, "whim": 0, **(weights or {})}, **habits)


def choice(scene, player):
    """The transcript's entry for the move that `player` makes."""
    kit_of(GAME).seat(scene.engine, [player] * scene.setup.players).step(scene.play)
    return scene.rounds[-1]["moves"][-1]


def after_ca(mine, theirs, words, deck=DECK, **rules):
    """Seat 1 has made C-a, and seat 2 is to move. More rounds are to come, so a card kept has a use."""
    return AlphaBeetles("C2", [f"a1 {theirs}", mine], words, deck, rounds=3, **rules).do("add", "a")


@pytest.fixture(params=["casual", "careful", "planner"])
def sensible(request):
    return bot(request.param)


@pytest.fixture(params=["casual", "careful"])
def weighing(request):
    """For positions where the planner sees further, such as that a word can wait for a larger pot."""
    return bot(request.param)


class TestPlayingToWin:
    def test_it_completes_a_word(self, weighing):
        assert choice(after_ca("t1 m1", IDLE, "cat camp"), weighing)["letter"] == "t"

    @pytest.mark.parametrize(("longer", "safe"), [("cats", "r"), ("cars", "t")])
    def test_it_prefers_a_word_that_is_hard_to_extend(self, sensible, longer, safe):
        assert choice(after_ca("t1 r1", "s1 s1", f"cat car {longer}"), sensible)["letter"] == safe

    @pytest.mark.parametrize(("words", "safe"), [("cat coats", "o"), ("cot cards", "a")])
    def test_it_hands_over_no_easy_finish(self, sensible, words, safe):
        scene = AlphaBeetles("C2", ["a1 o1", "t1 t1"], words, DECK, rounds=3)
        assert choice(scene, sensible)["letter"] == safe

    def test_it_keeps_a_wild_until_it_wins_a_word(self, sensible):
        early = AlphaBeetles("C2", ["a1 wild", "t1 z5"], "catch", DECK, rounds=3)
        assert choice(early, sensible)["card"] == 0
        late = after_ca("wild m1", IDLE, "cab camp", f"b9 {DECK}")
        assert choice(late, sensible)["letter"] == "b"

    def test_it_doubles_a_round_that_it_will_win_and_no_other(self, weighing):
        def doubles(theirs):
            hands = [f"a1 {theirs}", "t30 double-winner"]
            scene = AlphaBeetles("C9", hands, "cat cats", DECK, rounds=3).do("add", "a")
            return bool(choice(scene, weighing)["under"])

        assert (doubles(IDLE), doubles("s1 s1 s1 s1")) == (True, False)

    @pytest.mark.parametrize("leader", [2, 3])
    def test_it_aims_a_minus_at_the_leader(self, weighing, leader):
        scene = AlphaBeetles("C90", ["minus minus", IDLE, IDLE], "cat", rounds=3)
        scene.do("minus", target=5 - leader).do("draw").do("pass").do("pass")
        assert choice(scene, weighing)["target"] == leader

    def test_it_swaps_for_the_letter_that_wins(self, weighing):
        scene = after_ca("swap x5", IDLE, "cat", "z5 t40 z5 z5 z5 z5")
        seats = kit_of(GAME).seat(scene.engine, [weighing] * 2)
        while scene.seat == 2:
            seats.step(scene.play)
        assert scene.play.view().claim == 2


class TestHabits:
    def test_a_word_beyond_its_longest_is_overlooked(self):
        def letter(longest):
            scene = AlphaBeetles("C2", ["a1 o1", IDLE], "cat council", DECK)
            return choice(
                scene, bot("careful", {"long-opening": 100}, limits={}).with_limit("longest-word", longest)
            )["letter"]

        assert (letter(0), letter(4)) == ("o", "a")

    def test_it_still_adds_a_letter_when_it_must(self):
        scene = AlphaBeetles("C2", ["o1 h2", IDLE], "council chimney", DECK)
        assert choice(scene, bot("careful", limits={"longest-word": 3}))["kind"] == "add"

    @pytest.mark.parametrize(("attention", "letters"), [(0, "b"), (2, "br"), (1, "brt")])
    def test_it_takes_the_best_of_the_letters_that_it_attends_to(self, attention, letters):
        rules = {"players": 2, "deal_size": "3/1", "min_word_length": 2, "rounds": 1}
        setup = make(GAME, deck=points_deck("C1 b9 r5 t1 z5"), words=word_list("cb cr ct"), **rules)
        match = seated(setup, bot("careful", attention=attention))
        rounds = [match.transcript(number)["rounds"][0] for number in range(200)]
        laid = {each["moves"][0]["letter"] for each in rounds if each["hands"][0] == [1, 2, 3]}
        assert laid == set(letters)

    @pytest.mark.parametrize(("sign", "letter"), [(1, "o"), (-1, "a")])
    def test_the_tip_decides_the_opening(self, sign, letter):
        (tip,) = kit_of(GAME).tips
        scene = AlphaBeetles("C2", ["a1 o1 wild swap", "t1 t1"], "cat council chrysanthemum", DECK)
        assert (
            choice(scene, bot("careful", {tip.feature: sign * tip.weight, **tip.besides}))["letter"] == letter
        )

    def test_the_planner_remembers_what_a_stuck_opponent_could_not_hold(self):
        """More cards spoil CAT than CAN, but seat 2 drew when an S would have fitted."""

        def letter(name):
            deck = "z5 " + "s1 " * 12 + "e1 " * 3
            hands = ["a1 t3 n3", "z5 " * 8]
            scene = AlphaBeetles("C2", hands, "cat cats can cane cast", deck, draw_to_challenge=False)
            return choice(scene.do("add", "a").do("draw").do("pass"), bot(name))["letter"]

        assert (letter("careful"), letter("planner")) == ("n", "t")


class TestHouseRules:
    def choices(self, player, house, mine, theirs, words):
        """The letter laid with the rule off, and on."""
        scenes = [after_ca(mine, theirs, words, house={"rule": house}, rule=on) for on in (False, True)]
        return [choice(scene, player).get("letter") for scene in scenes]

    def test_it_lays_a_letter_that_scores(self, sensible):
        house = {"when": {"lays-letter": "t"}, "then": {"score": 20}}
        assert self.choices(sensible, house, "t1 b5", IDLE, "cat cab") == ["b", "t"]

    @pytest.mark.parametrize("effect", [{"score": 20}, {"multiply": 5}])
    def test_it_heads_for_a_win_that_pays_more(self, sensible, effect):
        house = {"when": {"move": "win", "word-in": "theme"}, "then": effect}
        scenes = [
            after_ca("t1 b5", IDLE, "cat cab", house={"rule": house}, theme=word_list("cat"), rule=on)
            for on in (False, True)
        ]
        assert [choice(scene, sensible)["letter"] for scene in scenes] == ["b", "t"]

    def test_it_knows_that_a_ban_makes_a_word_safe(self, sensible):
        house = example_house_rules(GAME)["no-plurals"]
        assert self.choices(sensible, house, "t3 b1", "s1 s1", "cat cats cab") == ["b", "t"]

    def test_it_counts_the_cards_that_a_rule_makes_it_draw(self):
        house = {"when": {"lays-letter": "b"}, "then": {"draw": 3}}
        hates_cards = bot("careful", {"keep-letter": -5})
        assert self.choices(hates_cards, house, "t1 b5", IDLE, "cat cab") == ["b", "t"]
