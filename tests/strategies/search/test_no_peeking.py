"""Over generated games: positions that a player cannot tell apart give the same view and the same choice."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from simulator.games.own.hidden.values import attributes, frozen
from strategies.kits import kit_of
from tests.command import save
from tests.own_games import match_of

GAME = """
from collections import deque

DECK = {deck}


class Seat:
    def __init__(self, hand):
        self.hand, self.points = hand, 0


class Game:
    options = {{"players": {players}}}
    hidden = {{"piles": "nobody", "{hands}": "owner", "dice": "owner", "laid": "owner"}}

    def __init__(self, rules, rng):
        seats = range(rules["players"])
        self.piles = [{pile}(rng.sample(DECK, len(DECK) - {dropped})) for _ in range({piles})]
        hands = [[self.pile(seat).pop(), self.pile(seat).pop()] for seat in seats]
        self.{holder} = {held}
        self.dice, self.laid = [rng.randint(1, 3) for _ in seats], [None for _ in seats]
        self.shown, self.scores, self.rounds, self.winners = [], [0 for _ in seats], 0, None
        self.player = list(seats) if {at_once} else 0

    def pile(self, seat):
        return self.piles[seat % len(self.piles)]

    def hand(self, seat):
        return self.{hand}

    def moves(self, player):
        return [(card, call) for card in sorted(set(self.hand(player))) for call in ("odd", "even")]

    def features(self, move):
        return {{"die": self.dice[self.player] * (move[1] == "odd"), "card": DECK.index(move[0])}}

    def play(self, moves, rng):
        for seat, (card, call) in (moves if {at_once} else {{self.player: moves}}).items():
            self.hand(seat).remove(card)
            self.hand(seat).append(self.pile(seat).pop())
            self.shown.append(card)
            self.laid[seat] = call
        if not {at_once}:
            self.player = (self.player + 1) % len(self.dice)
        if None not in self.laid:
            for seat, call in enumerate(self.laid):
                held = DECK.index(min(self.hand(seat - 1 if seat else 1))) + self.dice[seat - 1]
                self.scores[seat] += (held % 2 == (call == "odd")) + (call != self.laid[seat - 1]) * seat
            self.laid, self.rounds = [None for _ in self.dice], self.rounds + 1
            self.dice = [rng.randint(1, 3) for _ in self.dice] if {rerolled} else self.dice
        if self.rounds == 2:
            self.winners = [seat for seat, score in enumerate(self.scores) if score == max(self.scores)]
"""
DECKS = [
    "[0, 1, 2, 3] * 4",
    "[f'{r}{s}' for r in 'A23K' for s in 'CDHS']",
    "[(s, r) for s in 'ab' for r in range(8)]",
]
HANDS = [
    {"hands": "hands", "holder": "hands", "held": "hands", "hand": "hands[seat]"},
    {"hands": "hands", "holder": "hands", "held": "dict(enumerate(hands))", "hand": "hands[seat]"},
    {"hands": "seats.hand", "holder": "seats", "held": "list(map(Seat, hands))", "hand": "seats[seat].hand"},
]


def generated(seed):
    rng = Random(seed)
    players, deck = rng.choice([2, 3]), rng.choice(DECKS)
    traits = {
        "piles": (1, players)[seed % 2],
        "at_once": bool(seed // 2 % 2),
        "dropped": rng.choice([0, 3]),
        "pile": rng.choice(["list", "deque"]),
        "rerolled": rng.random() < 0.5,
    }
    return GAME.format(players=players, deck=deck, **traits, **HANDS[seed % 3]), eval(deck)


def change_the_unseen(game, seat, deck, rng):
    """Written apart from the code under test, with the game's rules in mind."""
    seats = range(len(game.dice))
    for at, pile in enumerate(game.piles):
        owners = [k for k in seats if k % len(game.piles) == at]
        gone = [card for turn, card in enumerate(game.shown) if turn % len(seats) in owners]
        unseen = list((Counter(deck) - Counter(gone + game.hand(seat) * (seat in owners))).elements())
        rng.shuffle(unseen)
        for place in [pile, *(game.hand(k) for k in owners if k != seat)]:
            cards = [unseen.pop() for _ in place]
            place.clear()
            place.extend(cards)
    for other in set(seats) - {seat}:
        game.dice[other] = rng.randint(1, 3)
        game.laid[other] = game.laid[other] and rng.choice(["odd", "even"])


def position(match, moves, deck=None):
    """With a deck, all that the next to choose cannot see is changed: the pending choices too."""
    play = match.deal(moves, record=True)
    seat = moves % match.setup.players
    settled = moves - seat if play.acting else moves
    for made in range(settled):
        play.apply(Random(made).choice(play.moves()))
    if deck:
        change_the_unseen(play.game, seat, deck, Random(moves))
    for _ in range(moves - settled):
        play.apply(play.moves()[-1 if deck else 0])
    return play


@pytest.mark.parametrize("seed", range(4))
def test_what_a_player_cannot_see_changes_neither_their_view_nor_their_choice(seed, scratch):
    text, deck = generated(seed)
    save("game.py", text)
    save("keen.toml", "[weights]\ndie = 1\ncard = 0.4\nwhim = 1\n")
    table = match_of("game.py")
    ready = kit_of(table.setup.game_name).ready
    # Learning takes seconds, so the bots that learn meet one of the games.
    bots = [*(name for name, bot in ready.items() if seed == 1 or not bot.training), "random", "keen.toml"]
    for moves in range(2 * table.setup.players):
        real, twin = position(table, moves), position(table, moves, deck)
        assert frozen(attributes(real.game)) != frozen(attributes(twin.game))
        assert frozen(attributes(real.view())) == frozen(attributes(twin.view()))
        assert real.describe() == twin.describe()
    for name in bots:
        match = match_of("game.py", name)
        match = replace(match, bots=tuple(replace(bot, playouts=bot.playouts // 50) for bot in match.bots))
        for moves in range(1, 2 * match.setup.players, 2):
            real, twin = position(match, moves), position(match, moves, deck)
            for play in real, twin:
                match.steps(0)[play.seat](play)
            assert real.transcript()["moves"][-1] == twin.transcript()["moves"][-1], name
