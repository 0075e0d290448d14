"""Sound games in the many ways that people write Python. None may be refused, and a search must play each."""

import pytest

from tests.command import save, simulate
from tests.own_games import match_of

HEAD = """
from collections import Counter, defaultdict, namedtuple
from dataclasses import dataclass, field
from enum import Enum
from functools import cache, cached_property

import numpy as np
"""
GAMES = {
    "cards as objects": """
        class Suit(Enum):
            RED, BLUE = 1, 2

        @dataclass(frozen=True)
        class Card:
            suit: Suit
            rank: int

        class Seat:
            def __init__(self, game):
                self.game, self.won = game, []

        class Game:
            hidden = {"hands": "owner"}

            def __init__(self, rules, rng):
                cards = [Card(suit, rank) for suit in Suit for rank in range(3)]
                rng.shuffle(cards)
                self.hands, self.seats = [cards[:3], cards[3:]], [Seat(self), Seat(self)]
                self.player, self.winners, self.scores = rng.randrange(2), None, None

            def moves(self):
                return tuple(self.hands[self.player])

            def play(self, move, rng):
                self.hands[self.player].remove(move)
                self.seats[self.player].won.append(move.rank * len(self.hands[self.player]))
                self.player = 1 - self.player
                if not any(self.hands):
                    self.scores = [sum(seat.won) for seat in self.seats]
                    self.winners = [k for k in range(2) if self.scores[k] == max(self.scores)]
    """,
    "numpy and slots": """
        Move = namedtuple("Move", "row column")

        @cache
        def cells(size):
            return [Move(row, column) for row in range(size) for column in range(size)]

        class Game:
            __slots__ = ("board", "player", "winners", "turns", "__weakref__")

            def __init__(self, rules, rng):
                self.board, self.player, self.winners, self.turns = np.zeros((2, 2), int), 0, None, 0

            def moves(self):
                return [cell for cell in cells(2) if not self.board[cell]]

            def play(self, move, rng):
                self.board[move], self.turns = self.player + 1, self.turns + 1
                self.player = np.int64(1 - self.player)
                if self.board.all():
                    self.winners = [self.board[0, 0] - 1]

            def measure(self):
                return {"mean": self.board.mean(), "corner": self.board[1, 1] == 1}
    """,
    "the deck's own dictionaries": """
        class Game:
            deck, hidden, options = "cards.csv", {"deck": "nobody"}, {"players": 3, "bonus": 0.5}

            def __init__(self, rules, rng):
                self.rules, self.deck, self.taken = rules, rules["deck"], defaultdict(lambda: 0)
                rng.shuffle(self.deck)
                self.player, self.seen = 0, Counter()

            @cached_property
            def seats(self):
                return range(self.rules["players"])

            @property
            def scores(self):
                return [self.taken.get(seat, 0) for seat in self.seats]

            @property
            def winners(self):
                return None if self.deck else [self.scores.index(max(self.scores))]

            def moves(self):
                return range(1, min(2, len(self.deck)) + 1)

            def play(self, move, rng):
                for _ in range(move):
                    card = self.deck.pop()
                    card["used"] = True
                    self.taken[self.player] += card["points"] + self.rules["bonus"] * rng.gauss(0, 1)
                self.player = (self.player + 1) % len(self.seats)
    """,
}


@pytest.mark.parametrize("idiom", GAMES)
def test_a_sound_game_passes_and_is_played(idiom, scratch):
    save("cards.csv", "Name,Points,Count\nApple,1,4\nWasp,-2,3\n")
    save("game.py", HEAD + save("body", GAMES[idiom]).read_text())
    outcome = simulate("--game game.py --games 4 --jobs 1 --no-styles --no-report --transcripts games.jsonl")
    assert outcome.status == 0 and "Warning" not in outcome.err, outcome.err
    match = match_of("game.py", "careful")
    assert match.play(0, 1)["winners"][0] and " at 0x" not in str(match.transcript(0))
