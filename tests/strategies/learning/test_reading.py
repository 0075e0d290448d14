"""A learner reads a game however it is written, and only what the player may see."""

import math
from collections import defaultdict, deque
from dataclasses import dataclass
from enum import Enum
from random import Random

import numpy as np
import pytest

from simulator.games.game import Dealing
from strategies.learning.policy import Agent, Policy
from strategies.learning.schema import schema_of
from strategies.learning.training import Course, learn
from strategies.learning.values import frozen
from tests.command import save
from tests.own_games import ROOT, engine_of


class Suit(Enum):
    SUN, MOON, STAR = range(3)


@dataclass
class Card:
    suit: Suit
    worn: bool = False


class Slotted:
    __slots__ = ("cards",)

    def __init__(self, cards):
        self.cards = cards


# Each keeps a number from 0 to 2 as an author might.
KEEPING = {
    "number": lambda n: n,
    "fraction": lambda n: 0.1 + n / 7,
    "text": lambda n: "abc"[n],
    "enum": Suit,
    "dataclass": lambda n: Card(Suit(n)),
    "objects in an object": lambda n: Slotted([Card(Suit.SUN, True), Card(Suit(n))]),
    "sheet's rows": lambda n: [{"name": "abc"[n], "cost": 2}],
    "dictionary by enum": lambda n: {Suit(n): 1},
    "set": lambda n: {"x", "abc"[n]},
    "top of a long pile": lambda n: deque([0, 1, 2] * 4 + [n]),
    "grid": lambda n: [["X" if (row, column) == (n, 1) else "." for column in range(3)] for row in range(3)],
    "array": lambda n: np.eye(3)[n].reshape(3, 1),
    "sometimes None": lambda n: [None, Card(Suit.SUN), Card(Suit.MOON)][n],
}


def share_won(engine, policy, games=60):
    choosers, won = [Agent(engine, policy).choose] * engine.players, 0
    for number in range(games):
        (play := engine.deal(Dealing(), number)).run(choosers)
        won += play.game.winners == [0]
    return won / games


@pytest.mark.parametrize("way", KEEPING)
def test_it_learns_to_name_what_is_kept(way):
    class Name:
        options, hidden = {"players": 1}, {"kept": "everyone"}

        def __init__(self, rules, rng):
            self.kept, self.player, self.winners = KEEPING[way](rng.randrange(3)), 0, None

        def moves(self):
            return [0, 1, 2]

        def play(self, move, rng):
            same = frozen(self.kept) == frozen(KEEPING[way](move))
            self.winners = (
                [0] if same and (not isinstance(self.kept, dict) or Suit(move) in self.kept) else []
            )

        def redeal(self, player, rng):
            pass

    engine = engine_of(Name)
    assert share_won(engine, learn(engine, Course(0, 1500))) > 0.9


def names_read(engine, seat=0):
    return {field.name for field in schema_of(engine).fields if seat not in field.blind}


def test_of_guild_it_reads_no_order_of_a_pile_and_no_other_hand():
    read = names_read(engine_of(f"{ROOT}/tests/games/guild.py"))
    assert {".hands[+0] bag", ".piles[+0] bag", ".piles[+1] size", ".owned[+0] bag", ".coins value"} <= read
    assert not [
        name
        for name in read
        if name.startswith((".hands[+1] bag", ".piles[+1] bag", ".piles[+0].", ".cards"))
    ]


@pytest.mark.parametrize(
    ("start", "gain", "known"),
    [
        ("[[1, 2, 3, 4], [1, 2, 3, 4]]", "move", True),
        ("[(cards := rng.sample(range(8), 8))[:4], cards[4:]]", "move", False),
        ("[[1, 2, 3, 4], [1, 2, 3, 4]]", "rng.randrange(9)", False),
    ],
)
def test_what_ones_own_face_down_pile_holds_is_read_only_if_it_was_seen_to_go_in(scratch, start, gain, known):
    save(
        "own.py",
        f"""
class Own:
    hidden = {{"piles": "nobody"}}
    def __init__(self, rules, rng):
        self.piles, self.player, self.winners = {start}, 0, None
    def moves(self):
        return [1, 2]
    def play(self, move, rng):
        self.piles[self.player].append({gain})
        rng.shuffle(self.piles[self.player])
        self.player = 1 - self.player
        if len(self.piles[1]) == 8:
            self.winners = [int(self.piles[1][0] > self.piles[0][0])]
""",
    )
    read = {name for name in names_read(engine_of("own.py")) if "piles" in name and "size" not in name}
    assert read == ({".piles[+0] bag"} if known else set())


class Stones:
    def __init__(self, rules, rng):
        self.stones, self.free, self.player, self.winners = [[], []], set(range(64)), 0, None

    def moves(self):
        return sorted(self.free)

    def play(self, move, rng):
        self.free.remove(move)
        self.stones[self.player].append(move)
        self.player, self.winners = 1 - self.player, None if self.free else [self.player]


def test_a_rivals_deck_is_known_by_its_size_but_their_few_cards_or_many_places_one_by_one():
    assert ".stones[+1] bag" in names_read(engine_of(Stones))
    long = names_read(engine_of(f"{ROOT}/tests/games/guild.py"))
    assert ".owned[+1] size" in long and ".owned[+1] bag" not in long
    assert ".kept[+1] bag" in names_read(engine_of(f"{ROOT}/fairdeal/starters/draft.py"))


def test_a_supply_is_learnt_by_name_and_a_deck_of_hundreds_of_kinds_is_still_read(scratch):
    sheet = (ROOT / "tests/games/guild.csv").read_text("utf-8")
    save("guild.csv", sheet + "".join(f"Card {n},1,1,0,0,0,5\n" for n in range(250)))
    save("guild.py", (ROOT / "tests/games/guild.py").read_text("utf-8"))
    fields = {field.name: field for field in schema_of(engine_of("guild.py")).fields}
    assert ".owned[+0] bag" in fields
    assert not {field.form for field in fields.values()} & {"pointed", "counted"}
    assert ("Card 7", 5) in fields[".supply items"].common


class Code:
    """Only the first player knows the code."""

    def __init__(self, rules, rng):
        self.code, self.player, self.winners = rng.randrange(3), 0, None

    def moves(self):
        return [0, 1, 2]

    def play(self, move, rng):
        self.winners, self.player = [move == self.code] * self.player or None, 1

    def redeal(self, player, rng):
        self.code = rng.randrange(3) if player else self.code


def test_a_secret_of_one_seat_is_read_by_that_seat_alone():
    engine = engine_of(Code)
    assert names_read(engine, 0) - names_read(engine, 1) == {".code value", ".code compared"}


class Vault:
    """Its secret is set only behind a door that random play never opens."""

    options = {"players": 1}
    low_wins = False

    def __init__(self, rules, rng):
        self.secret, self.scores, self.player, self.winners = None, [0], 0, None

    def moves(self):
        return [0, 1, 2, 3]

    def play(self, move, rng):
        if self.secret is not None or move:
            self.winners = [0] * (move == self.secret)
        elif self.scores[0] < 6:
            self.scores[0] += 1
        else:
            self.secret = rng.randrange(4)

    def redeal(self, player, rng):
        self.secret = None if self.secret is None else rng.randrange(4)


def test_a_secret_that_only_good_play_reaches_is_not_read_either():
    engine = engine_of(Vault)
    assert ".secret value" in names_read(engine)
    policy = learn(engine, Course(0, 8000))
    assert ".secret value" not in {field.name for field in policy.schema.fields}
    assert 0.1 < share_won(engine, policy, 200) < 0.4


class Rival:
    def __init__(self, name, hand):
        self.name, self.hand = name, hand

    def __repr__(self):
        return self.name


class Awkward:
    """A rival in a move, a dictionary that fills itself, an infinity, NumPy's numbers, and a deque."""

    hidden = {"seats.hand": "owner"}

    def __init__(self, rules, rng):
        self.seats = [Rival(name, [rng.choice(["Ace", "King"])]) for name in ("North", "South")]
        self.claims, self.lowest, self.player, self.winners = defaultdict(list), math.inf, 0, None

    def moves(self):
        free = [("claim", np.int64(place)) for place in (1, 2, 3) if place not in self.claims]
        return deque([*free, ("attack", self.seats[1 - self.player])])

    def play(self, move, rng):
        if move[0] == "attack":
            self.winners = [self.player]
        else:
            self.claims[int(move[1])].append(self.player)
            self.lowest, self.player = min(self.lowest, move[1]), 1 - self.player


def test_reading_a_game_neither_changes_it_nor_opens_what_a_move_holds():
    engine = engine_of(Awkward)
    policy, game = learn(engine, Course(0, 300)), engine.set_up(0, Random(0))
    assert not [
        name for name in policy.inputs if name.startswith("move") and ("Ace" in name or "King" in name)
    ]
    Agent(engine, policy).judge(game, 0, game.moves())
    assert not game.claims and any("South" in name for name in policy.inputs)


def test_a_policy_is_plain_arrays_that_play_as_it_did():
    engine = engine_of(f"{ROOT}/tests/games/dudo.py")
    policy = learn(engine, Course(0, 300))
    again, game = Policy.of(policy.arrays), engine.set_up(0, Random(0))
    assert all(array.dtype != object for array in policy.arrays.values())
    assert Agent(engine, again).judge(game, 0, game.moves()) == Agent(engine, policy).judge(
        game, 0, game.moves()
    )
