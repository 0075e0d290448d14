from fairdeal import BadInput, Column, Option


class Tricks:
    """Follow suit, take tricks, and score the cards in them.

    Everybody is dealt a hand. The leader plays any card, and the others follow its `suit` if they can. The
    highest `rank` among cards marked `trump` takes the trick or, with none, the highest of the suit that was
    led. Cards with no suit are a suit of their own. The taker scores the `points` of every card in the trick,
    which may be below zero, and leads next. Each player leads one deal, and then the most points win.
    """

    deck = "tricks.csv"
    columns = {
        "suit": Column(""),
        "rank": Column(0, (0, 999)),
        "points": Column(0, (-999, 999)),
        "trump": Column(False),
    }
    hidden = {"stock": "nobody", "hands": "owner"}
    options = {
        "players": Option(3, (2, 5)),
        "hand": Option(6, (1, 20), "Cards dealt to each player."),
        "trick-points": Option(0, (-20, 20), "Points for a trick, beside those of its cards."),
        "follow-suit": Option(True, meaning="Players must follow suit if they can."),
        "ties": Option("first", ["first", "last"], "Which of two equal cards takes the trick?", "reading"),
    }
    targets = ["shared-win-rate<=10%", "somebody-takes-nothing<=5%"]

    def __init__(self, rules, rng):
        self.cards = {card["name"]: card for card in rules["deck"]}
        self.hand, self.trick_points = rules["hand"], rules["trick-points"]
        self.follow_suit, self.ties, seats = rules["follow-suit"], rules["ties"], range(rules["players"])
        self.stock, self.trick, self.discards = [card["name"] for card in rules["deck"]], [], []
        if len(self.stock) < self.hand * len(seats):
            raise BadInput(
                f"There are too few cards: the sheet has {len(self.stock)}, and {len(seats)} players need "
                f"{self.hand * len(seats)}. Raise some counts, or lower the option hand."
            )
        self.scores, self.tricks_taken = [0 for _ in seats], [0 for _ in seats]
        self.deals, self.winners = 0, None
        self.deal(rng)

    def deal(self, rng):
        self.stock, self.discards = self.stock + self.discards, []
        rng.shuffle(self.stock)
        self.hands = [[self.stock.pop() for _ in range(self.hand)] for _ in self.scores]
        self.player, self.deals = self.deals, self.deals + 1
        self._taker = self.best = None

    def moves(self):
        hand = sorted(set(self.hands[self.player]))
        if self.trick and self.follow_suit:
            hand = [name for name in hand if self.follows(name)] or hand
        return [("play", name) for name in hand]

    def follows(self, name):
        return self.cards[name]["suit"] == self.cards[self.trick[0]]["suit"]

    def strength(self, name):
        card = self.cards[name]
        return card["trump"], card["trump"] or self.follows(name), card["rank"]

    def play(self, move, rng):
        name = move[1]
        self.hands[self.player].remove(name)
        self.trick.append(name)
        mine, best = self.strength(name), self.strength(self.best or name)
        if self.best is None or mine > best or (mine == best and self.ties == "last"):
            self._taker, self.best = self.player, name
        self.player = (self.player + 1) % len(self.hands)
        if len(self.trick) < len(self.hands):
            return
        self.scores[self._taker] += self.trick_points + sum(self.cards[name]["points"] for name in self.trick)
        self.tricks_taken[self._taker] += 1
        self.discards += self.trick
        self.player, self.trick, self._taker, self.best = self._taker, [], None, None
        if not self.hands[0] and self.deals < len(self.hands):
            self.deal(rng)
        elif not self.hands[0]:
            self.winners = [seat for seat, score in enumerate(self.scores) if score == max(self.scores)]

    def measure(self):
        return {"somebody-takes-nothing": 0 in self.tricks_taken}
