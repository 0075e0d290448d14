"""The sensible bots, and the styles, play for each tweak."""

from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from simulator.games.game import Dealing
from simulator.metrics import WHOLE_WIN, seat_wins
from strategies import spelled_out
from strategies.registry import find_bot
from strategies.spelled_out.seats import Seats
from tests.scenes import SpelledOut
from tests.support import make, seated, word_list

GAME = "spelled-out"
STYLES = sorted(file.stem for file in Path(spelled_out.__path__[0], "styles").glob("*.toml"))
every_bot = pytest.mark.parametrize("bot", ["casual", "careful", *STYLES])
bots_that_agent_effects = pytest.mark.parametrize("bot", ["casual", "careful", "late-opener", "word-grower"])

# The longer words cannot be made. They are there so that A, B, E and T are easy letters.
WORDS = " ".join(["bat bet beat qua", *map("".join, product("abet", repeat=5))])


def choice(game, bot):
    """The entry of the move that the bot makes in this scene."""
    bot = replace(find_bot(GAME, bot), attention=0)
    Seats(game.engine, [bot] * game.setup.players).step(game.play)
    return game.last


def rule(then, **when):
    return {"ours": {"when": when, "then": then}}


@every_bot
def test_a_blank_is_kept_for_a_hard_letter(bot):
    easy = SpelledOut(["b a t ? x x", "e e q u"], WORDS)
    assert 3 not in choice(easy, bot)["cards"]
    hard = SpelledOut(["b a t ? q x x", "e e u"], WORDS)
    assert choice(hard, bot)["word"] == "qua"


@every_bot
def test_the_worst_cards_are_traded_and_never_a_blank(bot):
    game = SpelledOut(["q a ? z e", "b t"], WORDS, stock="b t b", pass_trades=2, min_word_length=6)
    assert sorted(choice(game, bot)["traded"]) == [0, 3]


@bots_that_agent_effects
@pytest.mark.parametrize(
    ("then", "sought"), [({"draw": 2}, False), ({"next-draws": 2}, True), ({"skip-next": True}, True)]
)
@pytest.mark.parametrize("letter", "bc")
def test_an_effect_is_sought_or_shunned(bot, then, sought, letter):
    game = SpelledOut(["b c a t x", "z"], "bat cat", stock="z z", house=rule(then, **{"lays-letter": letter}))
    assert (choice(game, bot)["word"][0] == letter) == sought


@pytest.mark.parametrize("bot", ["greedy", "casual", "planner"])
def test_a_last_card_that_would_be_replaced_is_no_way_out(bot):
    house = rule({"draw": 1}, **{"word-in": "theme.txt"})
    for luck in range(4):
        game = SpelledOut(["c a t", "z"], "cat act", stock="z", house=house, theme=word_list("cat"))
        game.play.states["luck"] = luck
        assert choice(game, bot)["word"] == "act"


@bots_that_agent_effects
@pytest.mark.parametrize(
    "house", [None, rule({"give": 1}, move="edit", zone="opponent")], ids=["plain", "gifts"]
)
def test_a_teammate_who_is_nearly_out_is_left_alone(bot, house):
    """Seat 1 can make the same edit of its teammate's word, or of an opponent's."""
    zones = set()
    for teams in (0, 2):
        for luck in range(6):
            game = SpelledOut(["b x x x", "c a t z", "c a t z", "z"], "cat bat", teams=teams, house=house)
            game.do("pass").do("lay", "cat").do("lay", "cat").do("pass")
            game.play.states["luck"] = luck
            zones.add((teams, choice(game, bot)["zone"]))
    assert zones == {(0, 2), (0, 3), (2, 2)}


def test_playing_for_a_match_beats_playing_each_round_alone():
    setup = make(rounds=3)
    seats = Seats(setup.game.engine(setup), [find_bot(GAME, "casual")] * 4)
    seats.agents[5:] = seats.agents[1:4]  # only seat 1 is ever in haste
    assert np.mean(seat_wins(seats.play(Dealing(), 0, 600), 0)) / WHOLE_WIN > 0.3


def test_haste_does_not_lock_a_match_up():
    rows = seated(make(rounds=4), ["casual"] * 4).play(0, 400)
    assert rows["round-endings"][:, 0].mean() > 0.995 * 4
    assert rows["passes"].sum() < 0.06 * rows["turns"].sum()


def test_the_planner_helps_its_team_in_a_match_with_a_stock():
    setup = make(words="age6", teams=2, rounds=2, deal_size=7, pass_trades=1, blanks=2, equal_turns=True)
    planner = replace(find_bot(GAME, "planner"), playouts=48)
    assert np.mean(seated(setup, [planner, "careful"] * 2).play(0, 150)["winners"] & 1) > 0.62
