import pickle

import numpy as np
import pytest

from analyses.evaluation.measure import measure_chunks
from fairdeal import BadInput, Option
from tests.own_games import HARBOUR, LIGHTHOUSE, NO_THANKS, PIG, match_of


def same(one, other):
    return one.keys() == other.keys() and all(np.array_equal(one[name], other[name]) for name in one)


def joined(parts):
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


@pytest.mark.parametrize("game", [HARBOUR, LIGHTHOUSE])
def test_chunks_stepping_and_another_process_change_nothing(game):
    match = match_of(game, ["random", "casual"])
    whole = match.play(0, 4)
    assert same(whole, joined([match.play(2, 4), pickle.loads(pickle.dumps(match)).play(0, 2)][::-1]))
    assert [len(match.transcript(number)["moves"]) for number in range(4)] == whole["moves"].tolist()
    play = match.deal(3)
    for entry in match.transcript(3)["moves"]:
        assert entry["seat"] == play.seat + 1
        play.apply(next(move for move in play.moves() if play.printed(move) == entry["move"]))
    assert same(play.row(), {name: column for name, column in match.play(3, 4).items() if name != "learner"})


def test_a_players_rolls_owe_nothing_to_the_other_seat_or_to_thinking():
    def rolls(bots):
        match, found = match_of(PIG, bots, set={"goal": 1000, "move-limit": 60}), []
        play, steps = match.deal(5, record=True), match.steps(5)
        while not play.over:
            seat, pot = play.seat, play.game.pot
            steps[seat](play)
            if seat == 0 and play.made[-1] == "roll":
                found.append(max(play.game.pot - pot, 1))
        return found[:10]

    assert len(rolls("random")) == 10
    assert rolls("random") == rolls(["casual", "random"]) == rolls(["random", "casual"])


def test_the_move_limit_ends_a_game_with_no_winner():
    match = match_of(PIG, set={"move-limit": 5})
    told = match.transcript(0)
    assert (len(told["moves"]), told["ending"], told["winners"]) == (5, "turn-limit", [])


class Countdown:
    options = {
        "Start": 3,
        "share": Option(0.5, (0, 1)),
        "suit": Option("Hearts", ["Hearts", "Spades"], "Which suit?", "reading"),
        "motto": "Go",
    }

    def __init__(self, rules, rng):
        self.rules, self.left, self.turns = rules, rules["Start"], 7
        self.player, self.winners = 1, None

    def moves(self):
        return [1]

    def play(self, move, rng):
        self.left -= move
        self.lucky = rng.random() < 0.5
        self.winners = None if self.left else [0, 1]

    def measure(self):
        return {"third": 1 / 3, "lucky": self.lucky, "if-lucky": 2.5 if self.lucky else None}


def test_options_reach_the_class_as_it_spells_them():
    changes = {"start": "-4", "share": "0.25", "suit": "spades", "motto": "Carpe Diem"}
    rules = match_of(Countdown, set=changes | {"move-limit": 3}).deal(0).game.rules
    expected = {"Start": -4, "share": 0.25, "suit": "Spades", "motto": "Carpe Diem"}
    assert rules == expected | {"players": 2, "move-limit": 3}
    assert match_of(Countdown).setup.game.options["suit"].readings == ("Spades",)
    for wrong in ({"share": 2}, {"start": 1.5}, {"suit": "clubs"}, {"players": 9}):
        with pytest.raises(BadInput, match="cannot be"):
            match_of(Countdown, set=wrong)


def test_measures_keep_their_fractions_and_skip_games_where_they_do_not_apply():
    match = match_of(Countdown)
    found = measure_chunks([{"only": match.play(0, 300)}], {"only": match.setup.metrics()}).estimates("only")
    values = {name: found[name].value for name in ("third", "if-lucky", "turns", "shared-win-rate")}
    assert values == {"third": 1 / 3, "if-lucky": 2.5, "turns": 7, "shared-win-rate": 1}
    assert 0.4 < found["lucky"].value < 0.6 and match.setup.metrics()["lucky"].unit == "share"
    assert match.transcript(0)["first"] == 2


def test_a_game_where_the_lowest_score_wins_is_known_as_one():
    match = match_of(NO_THANKS)
    rows = match.play(0, 50)
    ranked = np.sort(rows["scores"], axis=1)
    assert match.setup.metrics()["margin"].terms(rows)[0].tolist() == (ranked[:, 1] - ranked[:, 0]).tolist()


def test_without_describe_a_player_is_shown_no_hidden_card():
    play = match_of(LIGHTHOUSE).deal(0)
    assert f"quarry: 12 unseen; hands: [{play.game.hands[0]}, 3 unseen]" in play.describe()
