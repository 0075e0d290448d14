"""A learner knows a move by what it names: a card, a pile or a square."""

from dataclasses import dataclass

import numpy as np
import pytest

from strategies.learning.fields import comparison, parts_of
from strategies.learning.training import Course, learn
from strategies.learning.values import label_of
from tests.command import save
from tests.own_games import engine_of
from tests.strategies.learning.test_reading import Suit, share_won


class Highest:
    """A move is a place in the hand, and there are too many hands to meet one twice."""

    options, hidden = {"players": 1}, {"hand": "everyone"}

    def __init__(self, rules, rng):
        self.hand, self.player, self.winners = (
            [(rank, rng.choice("SHDC")) for rank in rng.sample(range(40), 6)],
            0,
            None,
        )

    def moves(self):
        return [("play", place) for place in range(len(self.hand))]

    def play(self, move, rng):
        self.winners = [0] * (self.hand[move[1]] == max(self.hand))


def test_a_move_is_known_by_the_card_that_it_points_to():
    engine = engine_of(Highest)
    assert share_won(engine, learn(engine, Course(0, 2500))) > 0.7  # chance wins a sixth


@dataclass(frozen=True)
class Play:
    place: int


@dataclass(frozen=True)
class Name:
    suit: Suit


@pytest.mark.parametrize("verb", [Play, lambda place: (Suit.STAR, place)])
def test_a_kind_of_move_may_be_a_class_or_an_enum(verb):
    class Mixed(Highest):
        def moves(self):
            return [*map(verb, range(6)), Name(Suit.SUN), (Suit.SUN, "moon")]

        def play(self, move, rng):
            self.winners = [0] * (move == verb(self.hand.index(max(self.hand))))

    engine = engine_of(Mixed)
    assert share_won(engine, learn(engine, Course(0, 2500))) > 0.7


def test_a_card_within_a_move_is_still_known_by_its_suit():
    assert label_of(parts_of(("lead", Name(Suit.MOON)))[1]) == Suit.MOON


@pytest.mark.parametrize("pile", [int, lambda top: [0, top]])
def test_a_card_is_weighed_against_the_pile_that_it_goes_on(pile):
    class Nearest:
        options, hidden = {"players": 1}, {"hand": "everyone", "piles": "everyone"}

        def __init__(self, rules, rng):
            self.hand, self.piles = rng.sample(range(200), 2), list(map(pile, rng.sample(range(200), 3)))
            self.player, self.winners = 0, None

        def moves(self):
            return [(card, at) for card in self.hand for at in range(3)]

        def play(self, move, rng):
            gaps = {(card, at): abs(card - np.ravel(self.piles[at])[-1]) for card, at in self.moves()}
            self.winners = [0] * int(gaps[move] == min(gaps.values()))

    engine = engine_of(Nearest)
    assert share_won(engine, learn(engine, Course(0, 2000))) > 0.7  # chance wins a sixth


@pytest.mark.parametrize(
    ("board", "square"),
    [(list, lambda y, x: (y, x)), (np.array, lambda y, x: ("dig", (y, x))), (list, lambda y, x: (x, y))],
)
def test_a_square_is_known_by_what_lies_beside_it(board, square):
    class Beside:
        options, hidden = {"players": 1}, {"board": "everyone"}

        def __init__(self, rules, rng):
            marks = {(rng.randrange(7), rng.randrange(6)): mark for mark in (2, 2, 2, 7)}
            self.board = board([[marks.get((y, x), 0) for x in range(7)] for y in range(7)])
            self.player, self.winners = 0, None

        def moves(self):
            return [square(y, x) for y in range(7) for x in range(7) if not self.board[y][x]]

        def play(self, move, rng):
            ((y, x),) = np.argwhere(np.array(self.board) == 7).tolist()
            self.winners = [0] * (move == square(y, x + 1))

    engine = engine_of(Beside)
    assert share_won(engine, learn(engine, Course(0, 1500))) > 0.8  # chance wins one in 45


@pytest.mark.parametrize(
    ("card", "other", "found"),
    [
        ("QH", "10H", (True, 2)),
        ("2♠", "A♥", (False, -12)),
        ("R7", "R5", (True, 2)),
        ("Ox", "Ox", (True, None)),
    ],
)
def test_playing_cards_in_text_have_a_suit_and_a_rank(card, other, found):
    assert comparison((card,), other) == found


def test_a_card_is_known_by_its_columns_among_a_thousand_moves(scratch):
    save("big.csv", "name,power\n" + "".join(f"card{n},{n * 37 % 101}\n" for n in range(1000)))
    save(
        "big.py",
        """
class Big:
    deck, options, hidden = "big.csv", {"players": 1}, {"offer": "everyone"}
    def __init__(self, rules, rng):
        self.offer = {card["name"]: card["power"] for card in rng.sample(rules["deck"], 4)}
        self.player, self.winners = 0, None
    def moves(self):
        return [("take", name) for name in self.offer]
    def play(self, move, rng):
        self.winners = [0] * (self.offer[move[1]] == max(self.offer.values()))
""",
    )
    engine = engine_of("big.py")
    assert share_won(engine, learn(engine, Course(0, 1000))) > 0.6
