from collections import Counter

from fairdeal import BadInput, Column, Option


class Draft:
    """All keep one card at once, and pass the rest on. The best collection wins.

    Everybody is dealt a hand, keeps one card face up and passes the rest to the left, until none is left.
    Each round has new hands, and kept cards stay. A card scores its `points`, and its `growth` for each copy
    that you kept before it. Every full set of `set size` copies scores `set points`. Whoever has the most
    copies scores its `majority`, which a tie shares, rounding down. Each copy that you can match with a copy
    of its `pair` scores its `bonus`. The most points win.
    """

    deck = "draft.csv"
    columns = {
        **dict.fromkeys(("points", "growth", "set points", "majority", "bonus"), Column(0, (-99, 99))),
        "set size": Column(1, (0, 99)),
        "pair": Column("", "deck"),
    }
    hidden = {"stock": "nobody", "hands": "owner"}
    options = {
        "players": Option(3, (2, 5)),
        "hand": Option(6, (2, 15), "Cards dealt to each player in a round."),
        "rounds": Option(2, (1, 5), "Times that hands are dealt."),
    }
    targets = ["shared-win-rate<=20%", "kinds-the-winner-keeps>=4"]

    def __init__(self, rules, rng):
        self.cards = {card["name"]: card for card in rules["deck"]}
        self.stock = [card["name"] for card in rules["deck"]]
        self.hand, self.rounds_left, seats = rules["hand"], rules["rounds"], range(rules["players"])
        if len(self.stock) < (needed := self.hand * self.rounds_left * len(seats)):
            raise BadInput(
                f"There are too few cards: the sheet has {len(self.stock)}, and {len(seats)} players need "
                f"{needed}. Raise some counts, or lower the option hand or rounds."
            )
        rng.shuffle(self.stock)
        self.kept, self.scores = [[] for _ in seats], [0 for _ in seats]
        self.player, self.winners = list(seats), None
        self.deal()

    def deal(self):
        self.hands = [[self.stock.pop() for _ in range(self.hand)] for _ in self.kept]
        self.rounds_left -= 1

    def moves(self, player):
        return [("keep", name) for name in sorted(set(self.hands[player]))]

    def play(self, moves, rng):
        for player, (_, name) in moves.items():
            self.hands[player].remove(name)
            self.kept[player].append(name)
        self.hands = self.hands[-1:] + self.hands[:-1]
        self.scores = [sum(self.points(name, kept) for name in Counter(kept)) for kept in self.kept]
        if not self.hands[0] and self.rounds_left:
            self.deal()
        elif not self.hands[0]:
            self.winners = [seat for seat, score in enumerate(self.scores) if score == max(self.scores)]

    def points(self, name, kept):
        """What all of one player's copies of a card score."""
        card, copies = self.cards[name], kept.count(name)
        points = card["points"] * copies + card["growth"] * copies * (copies - 1) // 2
        points += card["set points"] * (copies // max(card["set size"], 1))
        if card["pair"]:
            pairs = copies // 2 if card["pair"] == name else min(copies, kept.count(card["pair"]))
            points += card["bonus"] * pairs
        if card["majority"] and copies == max(counts := [other.count(name) for other in self.kept]):
            points += card["majority"] // counts.count(copies)
        return points

    def measure(self):
        return {"kinds-the-winner-keeps": len(set(self.kept[self.winners[0]]))}
