"""The tweaks beyond the rulebook and the readings of a follow-up, played out card by card."""

import pytest

from tests.scenes import AlphaBeetles
from tests.support import make, seated

GAME = "alphabeetles"


def told(scene):
    story = scene.setup.game.narrate(scene.setup, scene.play.transcript())
    return " ".join([*(step.text for step in story.steps), story.ending])


def cat(first="", second="", deck="", **rules):
    """C (2), then a (1) by seat 1 and t (4) by seat 2, who claims. Seat 1 is to move."""
    scene = AlphaBeetles("C2", [f"a1 {first}", f"t4 {second}"], "cat cats cab", deck, **rules)
    return scene.do("add", "a").do("add", "t")


class TestTargetScore:
    @pytest.mark.parametrize(("target", "rounds", "over"), [(7, 5, True), (8, 1, False)])
    def test_it_replaces_rounds(self, target, rounds, over):
        scene = cat(target_score=target, rounds=rounds).do("pass")
        assert (scene.scores, scene.play.over) == ([0, 7], over)
        assert ("The target of 7 points is reached" in told(scene)) == over

    def test_a_game_that_never_reaches_it_ends_after_a_hundred_rounds_and_is_a_worry(self):
        setup = make(GAME, words="age6", target_score=1000, turn_limit=6)
        rows, metrics = seated(setup).play(0, 3), setup.metrics()
        assert metrics["rounds-played"].terms(rows)[0].tolist() == [100] * 3
        assert metrics["target-missed-rate"].terms(rows)[0].all()

    def test_figures_for_a_round_count_the_rounds_that_were_played(self):
        match = seated(make(GAME, words="age6", target_score=30))
        rows, metrics = match.play(0, 8), match.setup.metrics()
        rounds = [len(match.transcript(number)["rounds"]) for number in range(8)]
        assert len(set(rounds)) > 1
        assert metrics["round-points"].terms(rows)[1].tolist() == rounds
        assert metrics["hand-after-round-3"].terms(rows)[1].tolist() == [4 * (each >= 3) for each in rounds]


class TestOwnCards:
    def test_each_collects_their_letters_and_only_the_winner_is_doubled(self):
        hands = ["a1 double-card double-winner", "t4"]
        scene = AlphaBeetles("C2", hands, "cat", scoring="own-cards")
        scene.do("add", "a", ("double-card", "double-winner")).do("add", "t").do("pass")
        assert (scene.scores, scene.rounds[0]["points"]) == ([2, 12], 12)
        assert "for 12 points. For their own letters, seat 1 collects 2 points." in told(scene)

    def test_only_the_winner_forfeits_for_winning_by_a_minus(self):
        scene = cat("minus", scoring="own-cards").do("minus", target=2)
        assert scene.do("draw").do("pass").scores == [0, 4 - 7]

    def test_nobody_collects_in_a_round_that_nobody_wins(self):
        scene = AlphaBeetles("C2", ["a1", "z5"], "cat", scoring="own-cards")
        assert scene.do("add", "a").do("pass").do("pass").scores == [0, 0]


class TestMinus:
    @pytest.mark.parametrize(
        ("rules", "scores", "words"),
        [
            ({"minus_cap": 3}, [0, -3], "taking away 3 points"),
            ({"minus_cap": 8}, [0, -7], "taking away 7 points"),
            ({"minus_steals": True}, [7, -7], "stealing 7 points"),
            ({"minus_steals": True, "minus_cap": 3}, [3, -3], "stealing 3 points"),
            ({"minus_steals": True, "negative_scores": False}, [0, 0], "stealing 0 points"),
        ],
    )
    def test_what_it_takes_and_who_gains(self, rules, scores, words):
        scene = cat("minus", **rules).do("minus", target=2)
        assert scene.scores == scores
        assert words in told(scene)


class TestRefill:
    def test_it_comes_before_the_one_card_rule(self):
        scene = AlphaBeetles(
            "C2", ["a1 z5", "t4 z5"], "cat", "x5 x5", refill=True, deal_size=2, forget_chance=1
        )
        assert scene.do("add", "a").hand_sizes == [2, 2]
        assert told(scene).count("draws") == 1
        assert "To refill the hand, seat 1 draws X." in told(scene)

    def test_a_pass_refills_even_where_nobody_may_draw(self):
        hands, rules = ["a1", "t4", "z5"], {"refill": True, "draw_to_challenge": False, "deal_size": "1/1/3"}
        scene = AlphaBeetles("C2", hands, "cat", "z5 z5 z5 z5 z5", **rules).do("add", "a").do("add", "t")
        assert scene.do("pass").hand_sizes == [1, 1, 3]


def test_the_lowest_score_starts_the_next_round_and_the_lowest_seat_in_a_tie():
    def second_starter(target):
        scene = AlphaBeetles("C2", ["minus", "z5", "z5"], "cat", rounds=2, next_starter="loser", turn_limit=1)
        return (scene.do("minus", target=target) if target else scene.do("pass")).rounds[1]["first"]

    assert [second_starter(target) for target in (None, 2, 3)] == [1, 2, 3]


class TestFollowUp:
    @pytest.mark.parametrize(("drawn", "kind"), [("minus", "minus"), ("double-winner", "finish")])
    def test_a_bonus_card_just_drawn_may_take_the_claim(self, drawn, kind):
        assert cat(deck=drawn).do("draw").kinds() == {"pass"}
        assert cat(deck=drawn, follow_up_bonus=True).do("draw").do(kind).play.view().claim == 1

    def test_but_not_one_that_was_held_before(self):
        assert cat("minus double-winner", deck="z5", follow_up_bonus=True).do("draw").kinds() == {"pass"}

    @pytest.mark.parametrize(("reading", "kinds"), [("stuck", {"pass"}), ("always", {"cover", "pass"})])
    def test_a_new_card_covers_while_the_player_could_add(self, reading, kinds):
        scene = cat("swap s1 z5", deck="b3", follow_up_cover=reading, swap_sight="blind")
        assert scene.do("swap", give="z", target="deck").kinds() == kinds


def test_a_person_may_pass_up_an_add_and_play_as_if_stuck():
    scene = cat("s1 b3 double-winner", deck="z5 z5")
    assert scene.kinds() == {"add"}
    scene.play.pass_up()
    assert scene.kinds() == {"add", "cover", "draw", "finish"}
    assert scene.do("cover", "b").play.view().text == "cab"


@pytest.mark.parametrize(
    ("rules", "idle"),
    [
        ({"target_score": 50, "rounds": 3}, "rounds"),
        ({"next_starter": "loser", "rounds": 1}, "next-starter=loser"),
        ({"minus_cap": 5, "minus_cards": 0}, "minus-cap"),
        ({"minus_steals": True, "minus_cards": 0}, "minus-steals"),
        ({"minus_cap": 200}, "minus-cap"),
        ({"follow_up_bonus": True, "minus_cards": 0, "finishing_move": False}, "follow-up-bonus"),
        ({"refill": True, "forget_chance": 0.5}, "forget-chance"),
    ],
)
def test_a_tweak_that_can_have_no_effect_gets_a_warning(rules, idle):
    def warnings(**rules):
        return [warning for warning in make(GAME, **rules).warnings if "has no effect" in warning]

    (warning,) = warnings(**rules)
    assert warning.startswith(f"{idle} has no effect")
    assert not warnings(target_score=50, minus_cap=5, minus_steals=True, follow_up_bonus=True, refill=True)
