from functools import reduce
from operator import xor

import pytest

from analyses.config.reading import read_experiment
from fairdeal.checking import check_briefly
from simulator.games.game import Dealing
from strategies.own.ladder import SEARCH
from strategies.own.seats import Seats
from tests.command import save
from tests.own_games import (
    CONNECT_FOUR,
    HARBOUR,
    LIGHTHOUSE,
    TIC_TAC_TOE,
    Nim,
    engine_of,
    match_of,
    share_won,
)


class GuessTheCard:
    hidden = {"stock": "nobody"}
    options = {"players": 1}

    def __init__(self, rules, rng):
        self.stock, self.player, self.winners = rng.sample(range(4), 4), 0, None

    def moves(self):
        return [0, 1, 2, 3]

    def play(self, move, rng):
        self.winners = [0] if move == self.stock[-1] else []


class GuessTheHand(GuessTheCard):
    hidden = {"hands": "owner", "stock": "nobody"}
    options = {"players": 2}

    def __init__(self, rules, rng):
        super().__init__(rules, rng)
        self.hands = [[], [self.stock.pop()]]

    def play(self, move, rng):
        self.winners = [0] if [move] == self.hands[1] else [1]


class GuessTheSecret(GuessTheCard):
    hidden = {}

    def redeal(self, player, rng):
        rng.shuffle(self.stock)


class GuessTheRoll(GuessTheCard):
    hidden = {"stock": "everyone"}

    def play(self, move, rng):
        self.winners = [0] if move == rng.randrange(4) else []


class FaceUp(GuessTheCard):
    hidden = {"stock": "everyone"}


@pytest.mark.parametrize("game", [GuessTheCard, GuessTheHand, GuessTheSecret, GuessTheRoll])
def test_a_search_never_peeks(game):
    """Chance wins a quarter of these, and a peek all."""
    for bot, games, most in (("search", 60, 0.45), ("careful", 12, 0.75)):
        assert (match_of(game, bot).play(0, games)["winners"] == 1).mean() < most


def test_but_it_uses_what_is_face_up():
    assert match_of(FaceUp, "search").play(0, 20)["winners"].all()


@pytest.mark.parametrize("heaps", ["3 4 5", "1 3 5 7"])
def test_careful_plays_nim_perfectly(heaps):
    match, chances = match_of(Nim, ["random", "careful"], set={"heaps": heaps}), 0
    for number in range(30):
        play, steps = match.deal(number), match.steps(number)
        while not play.over:
            can_win = play.seat == 1 and reduce(xor, play.game.heaps)
            steps[play.seat](play)
            chances += bool(can_win)
            assert not (can_win and reduce(xor, play.game.heaps))
    assert chances > 50


def test_careful_never_loses_at_tic_tac_toe():
    assert not match_of(TIC_TAC_TOE, "careful").play(0, 30)["winners"].any()


def test_a_longer_search_beats_a_shorter(scratch):
    assert share_won(CONNECT_FOUR, "search", "random", 10) >= 0.9
    save("deep.toml", 'based-on = "careful"')
    assert share_won(CONNECT_FOUR, "deep.toml", "search", 6) > 0.6


def test_partners_play_for_the_table():
    stacked = [match_of(LIGHTHOUSE, bot).play(0, 8)["scores"].mean() for bot in ("random", "search")]
    assert stacked[1] > stacked[0] + 4


class Golf:
    """Four holes alone. Only a perfect round wins."""

    options = {"players": 1, "par": 0}

    def __init__(self, rules, rng):
        self.par, self.holes, self.scores, self.player, self.winners = rules["par"], 4, [0], 0, None

    def moves(self):
        return [0, 1]

    def play(self, move, rng):
        self.scores, self.holes = [self.scores[0] + move], self.holes - 1
        self.winners = None if self.holes else [0] * (self.scores[0] <= self.par)


class HopelessGolf(Golf):
    options = {"players": 1, "par": -1}


class DeclaredGolf(HopelessGolf):
    low_wins = True


def test_one_player_learns_that_low_scores_are_better_or_is_asked(caplog):
    for game in (Golf, DeclaredGolf):
        check_briefly(read_experiment("compare", {"game": game}))
        assert not match_of(game, "search", set={"par": -1}).play(0, 3)["scores"].any()
    assert not caplog.text
    check_briefly(read_experiment("compare", {"game": HopelessGolf}))
    assert "low_wins = True or False" in caplog.text


def test_a_bot_of_weights_makes_the_move_that_its_features_favour(scratch):
    save("big.toml", "[weights]\ncrew = 1")
    match = match_of(HARBOUR, "big.toml")
    for number in range(10):
        play = match.deal(number)
        largest = max(play.game.hands[0], key=lambda ship: ship[1])
        match.steps(number)[0](play)
        assert play.made == [largest[0]]


class Orchard:
    hidden = {"trees": "everyone"}

    def __init__(self, rules, rng):
        self.trees, self.scores, self.player, self.winners = rng.sample(range(120), 120), [0, 0], 0, None

    def moves(self):
        return list(self.trees)

    def play(self, move, rng):
        self.trees.remove(move)
        self.scores[self.player] += move
        self.player = 1 - self.player
        if len(self.trees) == 108:
            self.winners = [self.scores.index(max(self.scores))]


def test_among_too_many_moves_to_look_past_it_takes_the_most_points():
    play = engine_of(Orchard, bots="search").deal(Dealing(), 0)
    play.run(Seats(play.engine, [SEARCH] * 2).choosers(0))
    assert play.made == list(range(119, 107, -1))
