"""Known results, through the same rows and metrics as any study's."""

import numpy as np
import pytest

from analyses.evaluation.measure import measure_chunks
from simulator.games.own.chance import Stream
from tests.own_games import CONNECT_FOUR, PIG, TIC_TAC_TOE, KuhnPoker, match_of


def agrees(rows, match, **expected):
    found = measure_chunks([{"only": rows}], {"only": match.setup.metrics()})
    for name, value in expected.items():
        estimate = found.estimate("only", name.replace("_", "-"), alpha=0.001)
        assert estimate.low <= value <= estimate.high, (name, estimate)


def played_by(match, policy, games, most=None):
    """Quicker than a Python bot, which gets a copy of the game at each decision."""
    for number in range(games):
        play = match.deal(number)
        play.run([lambda play, moves: policy(play.game)] * match.setup.players, most)
        yield play


def rows_of(match, policy, games):
    return match.deal(0).engine.rows(played_by(match, policy, games))


def hold_at_20(pig):
    return "hold" if pig.pot >= 20 else "roll"


def test_tic_tac_toe_at_random():
    match = match_of(TIC_TAC_TOE)
    expected = {"win_rate_seat_1": 737 / 1260, "win_rate_seat_2": 121 / 420, "stalemate_rate": 8 / 63}
    agrees(match.play(0, 30_000), match, **expected)


def test_connect_four_at_random():
    match = match_of(CONNECT_FOUR)
    agrees(match.play(0, 6000), match, win_rate_order_1=0.553)


def test_pig_holding_at_20():
    match = match_of(PIG)
    agrees(rows_of(match, hold_at_20, 10_000), match, win_rate_order_1=0.53470)


def test_pig_played_perfectly():
    wins, rolls = np.ones((100, 100, 107)), np.zeros((100, 100, 100), bool)  # by my score, theirs and the pot
    for total in range(198, -1, -1):
        mine = np.arange(max(total - 99, 0), min(total, 99) + 1)
        theirs, pots = total - mine, np.arange(100)
        banked = mine[:, None] + pots
        hold = np.where(banked < 100, 1 - wins[theirs[:, None], np.minimum(banked, 99), 0], 1)
        hold[:, 0], own = 0, wins[mine, theirs]
        for _ in range(150):
            roll = (1 - own[::-1, :1] + sum(own[:, die : die + 100] for die in range(2, 7))) / 6
            own[:, :100] = np.maximum(roll, hold)
        wins[mine, theirs], rolls[mine, theirs] = own, roll > hold
    assert wins[0, 0, 0] == pytest.approx(0.53059, abs=2e-5)

    def perfectly(pig):
        return "roll" if rolls[pig.scores[pig.player], pig.scores[1 - pig.player], pig.pot] else "hold"

    match = match_of(PIG)
    agrees(rows_of(match, perfectly, 5000), match, win_rate_order_1=0.53059)


def test_one_turn_of_pig():
    match, banked = match_of(PIG), []
    for number in range(10_000):
        play = match.deal(number)
        while play.seat == 0:
            play.run([lambda play, moves: hold_at_20(play.game)] * 2, 1)
        banked.append(play.game.scores[0])
    assert np.mean(banked) == pytest.approx(8.1418, abs=3.3 * np.std(banked) / 100)


class Equilibrium:
    BETS = {"": (0, 0, 0), "p": (1 / 3, 0, 1), "b": (0, 1 / 3, 1), "pb": (0, 1 / 3, 1)}

    def choose(self, view, moves, rng):
        return "b" if rng.random() < self.BETS[view.history][view.hands[view.player][0]] else "p"


def test_kuhn_poker_in_equilibrium():
    match, bot, rng = match_of(KuhnPoker), Equilibrium(), Stream(1)
    agrees(rows_of(match, lambda game: bot.choose(game, None, rng), 20_000), match, score_seat_1=-1 / 18)


def test_a_python_bot_sees_its_own_card_and_a_fresh_deal_of_the_others():
    match, others_alike = match_of(KuhnPoker, Equilibrium), 0
    for number in range(200):
        play = match.deal(number)
        view = play.view()
        assert view is not play.game and view.hands[0] == play.game.hands[0]
        others_alike += view.hands[1] == play.game.hands[1]
    assert 75 < others_alike < 125
    assert set(match.play(0, 50)["scores"][:, 0]) <= {-2, -1, 1, 2}


def test_the_quick_dice_and_shuffles_are_fair():
    rng, draws = Stream(7), 12_000
    for outcomes, draw in (
        (6, lambda: rng.randint(1, 6)),
        (3, lambda: rng.choice("abc")),
        (6, lambda: tuple(rng.sample(range(3), 2))),
        (6, lambda: (rng.shuffle(cards := [1, 2, 3]), *cards)),
    ):
        found = [draw() for _ in range(draws)]
        assert [found.count(each) for each in set(found)] == pytest.approx(
            [draws / outcomes] * outcomes, rel=0.08
        )
