"""Honest games that keep their secrets in many ways. None has a `redeal`."""

from collections import Counter, deque, namedtuple
from dataclasses import dataclass, field
from enum import Enum

import numpy as np


def best(scores):
    return [seat for seat, score in enumerate(scores) if score == max(scores)]


class Suit(Enum):
    HEARTS, CLUBS, SPADES = 1, 2, 3


@dataclass(frozen=True)
class Card:
    suit: Suit
    rank: int


class Tricks:
    """Two rounds, each from a new deck whose rest is put away."""

    options = {"players": 3}
    hidden = {"hands": "owner", "trump": "everyone"}

    def __init__(self, rules, rng):
        self.scores, self.rounds, self.winners = [0] * rules["players"], 2, None
        self.deal(rng)

    def deal(self, rng):
        cards = [Card(suit, rank) for suit in Suit for rank in range(8)]
        rng.shuffle(cards)
        self.hands = [[cards.pop() for _ in range(3)] for _ in self.scores]
        self.trump, self.trick, self.gone, self.player = cards.pop(), [], [], 0

    def moves(self):
        hand = self.hands[self.player]
        return [card for card in hand if self.trick and card.suit == self.trick[0][1].suit] or hand[:]

    def play(self, move, rng):
        self.hands[self.player].remove(move)
        self.trick.append((self.player, move))
        self.player = (self.player + 1) % len(self.hands)
        if len(self.trick) == len(self.hands):
            led, trump = self.trick[0][1].suit, self.trump.suit
            self.player = max(self.trick, key=lambda e: (e[1].suit == trump, e[1].suit == led, e[1].rank))[0]
            self.scores[self.player] += 1
            self.gone, self.trick = self.gone + [card for _, card in self.trick], []
        if not any(self.hands):
            self.rounds -= 1
            self.winners = None if self.rounds else best(self.scores)
            self.deal(rng)


@dataclass
class Seat:
    game: object
    hand: list = field(default_factory=list)
    coins: int = 0


class Objects:
    """A deque, player objects, equal small numbers as cards, and moves by a card's place in the hand."""

    hidden = {"stock": "nobody", "seats.hand": "owner"}

    def __init__(self, rules, rng):
        self.stock = deque([0, 1, 2, 3] * 4)
        rng.shuffle(self.stock)
        self.seats = [Seat(self, [self.stock.popleft() for _ in range(3)]) for _ in range(2)]
        self.discards, self.player, self.winners = [], 0, None
        self.current = self.seats[0]

    def moves(self):
        return list(range(len(self.current.hand)))

    def play(self, move, rng):
        card = self.current.hand.pop(move)
        self.current.coins += card * (card not in self.discards[-1:])
        self.discards.append(card)
        self.current.hand.append(self.stock.popleft())
        self.player = 1 - self.player
        self.current = self.seats[self.player]
        if len(self.stock) < 3:
            self.winners = best([seat.coins for seat in self.seats])


class Market:
    """Hands by name, cards as dictionaries, and a discard pile that becomes the stock."""

    hidden = {"stock": "nobody", "hands": "owner", "market": "everyone"}

    def __init__(self, rules, rng):
        self.stock = [{"name": f"{good}{n}", "worth": n} for good in ("tea", "silk") for n in range(1, 7)]
        rng.shuffle(self.stock)
        self.hands = {name: [self.stock.pop(), self.stock.pop()] for name in ("east", "west")}
        self.market, self.sold = [self.stock.pop() for _ in range(3)], []
        self.scores, self.turns, self.player, self.winners = [0, 0], 0, 0, None

    def moves(self):
        hand = self.hands[("east", "west")[self.player]]
        buying = [("take", card["name"]) for card in self.market] + [("draw", "")]
        return [("sell", card["name"]) for card in hand] + (buying if len(hand) < 3 else [])

    def play(self, move, rng):
        hand = self.hands[("east", "west")[self.player]]
        if move[0] == "draw":
            hand.append(self.stock.pop())
        else:
            source, target = (hand, self.sold) if move[0] == "sell" else (self.market, hand)
            card = next(card for card in source if card["name"] == move[1])
            source.remove(card)
            target.append(card)
            self.scores[self.player] += card["worth"] * (move[0] == "sell")
        if len(self.market) < 3:
            self.market.append(self.stock.pop())
        if not self.stock:
            self.stock, self.sold = self.sold, []
            rng.shuffle(self.stock)
        self.turns, self.player = self.turns + 1, 1 - self.player
        self.winners = best(self.scores) if self.turns == 14 else None


class Arrays:
    """NumPy piles, shuffled by a generator that is not kept."""

    hidden = {"stock": "nobody", "hands": "owner"}

    def __init__(self, rules, rng):
        cards = np.random.default_rng(rng.getrandbits(32)).permutation(12)
        self.hands, self.stock = cards[:4].reshape(2, 2).copy(), cards[4:]
        self.scores, self.top, self.player, self.winners = [0, 0], 0, 0, None

    def moves(self):
        return self.hands[self.player].tolist()

    def play(self, move, rng):
        hand = self.hands[self.player]
        hand[hand == move], self.stock = self.stock[0], self.stock[1:]
        self.scores[self.player] += move > self.top
        self.top, self.player = move, 1 - self.player
        self.winners = None if len(self.stock) > 2 else best(self.scores)


class TwoDecks:
    """Sets of tuple cards as hands, which hold both kinds."""

    hidden = {"tools": "nobody", "spells": "nobody", "hands": "owner"}

    def __init__(self, rules, rng):
        self.tools, self.spells = ([(kind, n) for n in rng.sample(range(8), 8)] for kind in ("tool", "spell"))
        self.hands = [{self.tools.pop(), self.spells.pop()} for _ in range(2)]
        self.scores, self.turns, self.player, self.winners = [0, 0], 0, 0, None

    def moves(self):
        return [(card, pile) for card in sorted(self.hands[self.player]) for pile in ("tools", "spells")]

    def play(self, move, rng):
        self.hands[self.player].remove(move[0])
        self.hands[self.player].add(getattr(self, move[1]).pop())
        self.scores[self.player] += move[0][1]
        self.turns, self.player = self.turns + 1, 1 - self.player
        self.winners = best(self.scores) if self.turns == 6 else None


class OwnAndShared:
    """Both have a pile of the same cards, and may draw from a shared stock of them too."""

    hidden = {"piles": "nobody", "stock": "nobody", "hands": "owner"}

    def __init__(self, rules, rng):
        self.piles, self.stock = [rng.sample(range(6), 6) for _ in range(2)], rng.sample(range(6), 6)
        self.hands = [[pile.pop()] for pile in self.piles]
        self.scores, self.turns, self.player, self.winners = [0, 0], 0, 0, None

    def moves(self):
        return [(self.hands[self.player][0], pile) for pile in ("own", "shared")]

    def play(self, move, rng):
        self.hands[self.player].remove(move[0])
        self.hands[self.player].append((self.piles[self.player] if move[1] == "own" else self.stock).pop())
        self.scores[self.player] += move[0]
        self.turns, self.player = self.turns + 1, 1 - self.player
        self.winners = best(self.scores) if self.turns == 6 else None


class Traitor:
    """Hidden roles, and a vote at once."""

    options = {"players": 4}
    hidden = {"sides": "owner", "traitor": "nobody"}

    def __init__(self, rules, rng):
        self.traitor = rng.randrange(rules["players"])
        self.sides = tuple("traitor" if k == self.traitor else "loyal" for k in range(rules["players"]))
        self.player, self.winners = list(range(rules["players"])), None

    def moves(self, player):
        return [seat for seat in range(len(self.sides)) if seat != player]

    def play(self, moves, rng):
        caught = Counter(moves.values())[self.traitor] > 1
        self.winners = [k for k, side in enumerate(self.sides) if (side == "loyal") == caught]


class Cups:
    """Dice that are rolled again under cups, and a bid that is laid in turn."""

    hidden = {"dice": "owner", "bids": "owner"}

    def __init__(self, rules, rng):
        self.dice, self.bids = [[rng.randint(1, 6) for _ in range(3)] for _ in range(2)], [None, None]
        self.player, self.winners = 0, None

    def moves(self):
        return [4, 8, 12, 16, 20]

    def play(self, move, rng):
        self.bids[self.player], self.player = move, 1 - self.player
        if self.player == 0:
            off = [abs(bid - sum(map(sum, self.dice))) for bid in self.bids]
            loser = int(off[1] >= off[0])
            self.dice[loser].pop()
            self.dice = [[rng.randint(1, 6) for _ in cup] for cup in self.dice]
            self.bids, self.winners = [None, None], None if self.dice[loser] else [1 - loser]


Hand = namedtuple("Hand", "cards laid")


class FaceDown:
    """Records and tuples that cannot be changed, a burnt card, and a card laid face down."""

    hidden = {"stock": "nobody", "seats": "owner"}

    def __init__(self, rules, rng):
        cards = rng.sample("ABCDEFGHIJ", 10)
        self.seats, self.stock = [Hand(cards[k : k + 3], None) for k in (0, 3)], tuple(cards[7:])
        self.scores, self.player, self.winners = [0, 0], 0, None

    def moves(self):
        return sorted(self.seats[self.player].cards)

    def play(self, move, rng):
        self.seats[self.player] = Hand([card for card in self.moves() if card != move], move)
        self.player = 1 - self.player
        if self.player == 0:
            self.scores[self.seats[1].laid > self.seats[0].laid] += 1
            drawn, self.stock = self.stock[:2], self.stock[2:]
            self.seats = [Hand([*seat.cards, *drawn[k : k + 1]], None) for k, seat in enumerate(self.seats)]
            self.winners = best(self.scores) if sum(self.scores) == 3 else None


class Bags:
    """Each player's cards are counts."""

    hidden = {"bags": "nobody", "hands": "owner"}

    def __init__(self, rules, rng):
        self.bags = [Counter(copper=5, estate=3, gold=2, curse=2) for _ in range(2)]
        self.hands, self.scores, self.player, self.winners = [Counter(), Counter()], [0, 0], 0, None
        for seat in (0, 1, 0, 1, 0, 1):
            self.draw(seat, rng)

    def draw(self, seat, rng):
        drawn = Counter([rng.choice(sorted(self.bags[seat].elements()))])
        self.bags[seat] -= drawn
        self.hands[seat] += drawn

    def moves(self):
        return sorted(self.hands[self.player])

    def play(self, move, rng):
        self.hands[self.player] -= Counter([move])
        self.scores[self.player] += len(move)
        self.draw(self.player, rng)
        self.player = 1 - self.player
        self.winners = None if self.bags[1] else best(self.scores)
