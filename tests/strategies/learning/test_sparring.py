"""A learner meets rivals who play otherwise."""

import numpy as np
import pytest

from strategies.learning import schedule
from strategies.learning.schedule import Schedule
from strategies.learning.sparring import Partner
from strategies.learning.training import Course, learn
from tests.own_games import PIG, ROOT, engine_of
from tests.strategies.learning.test_reading_moves import Highest


def seated(partner):
    partner.sit_down(4, [2, 3])
    return partner.net.copy()


def test_a_partner_differs_only_in_its_moves_and_follows_what_is_learnt():
    learner = np.ones((6, 3), np.float32)
    partner = Partner(learner, np.random.default_rng(0))
    assert (seated(partner)[:2] == 1).all() and len(set(partner.net[2:4, -1])) == 2 and (learner == 1).all()
    learner[0] = 7
    assert (seated(partner)[0] == 7).all()


@pytest.mark.parametrize(("values", "stays"), [([1, 0], 3), ([1, 0, 0], 4), ([0, 1], 0), ([0.5, 0.5], 0)])
def test_a_partner_that_wins_stays_on(values, stays):
    partner = Partner(np.ones((6, 3), np.float32), np.random.default_rng(0))
    first, games = seated(partner), 0
    partner.note(values, 0)
    while (seated(partner) == first).all():
        partner.note([0, 1], 0)
        games += 1
    assert games == stays


def test_only_rivals_spar_and_not_where_the_right_play_is_a_mix():
    games = (PIG, f"{ROOT}/tests/games/raid.py", f"{ROOT}/tests/games/dudo.py", Highest)
    assert [Schedule(engine_of(game), 10).sparring > 0 for game in games] == [True, False, False, False]


def test_it_meets_a_plan_that_it_would_never_follow(monkeypatch):
    class Gambit:
        """The first player wins by keeping still. Only ten rash moves in a row give the second a turn."""

        met = 0

        def __init__(self, rules, rng):
            self.rash, self.player, self.winners = 0, 0, None

        def moves(self):
            return ["still", "rash"]

        def play(self, move, rng):
            if self.player or move == "still":
                type(self).met += self.player
                self.winners = [self.player]
            self.rash += 1
            self.player = int(self.rash == 10)

    engine = engine_of(Gambit)

    def times_met():
        engine.book.game_class.met = 0
        learn(engine, Course(0, 5000))
        return engine.book.game_class.met

    sparred = times_met()
    monkeypatch.setattr(schedule, "_SPARRING", 0)
    assert sparred > 3 * max(times_met(), 1)


def test_a_gentle_course_stays_nearer_to_where_it_began():
    engine = engine_of(PIG)
    start = learn(engine, Course(0, 3000))
    bold, gentle = (learn(engine, Course(1, 3000, start, gentle=each)).net for each in (False, True))
    moved = [np.abs(net[: len(start.net)] - start.net).mean() for net in (bold, gentle)]
    assert 0 < moved[1] < 0.7 * moved[0]
