class Guild:
    """Buy one card a turn for your own deck. It ends when the castles are gone; the most points win."""

    deck = "guild.csv"
    options = {"players": 2, "rounds": 40}

    def __init__(self, rules, rng):
        self.cards = {
            c["name"]: (c["cost"], c["coins"], c["draws"], c["actions"], c["points"]) for c in rules["deck"]
        }
        self.supply = {c["name"]: c["pile"] for c in rules["deck"]}
        seats = range(rules["players"])
        self.piles, self.hands = [[] for _ in seats], [[] for _ in seats]
        self.discards = [["Penny"] * 7 + ["Cottage"] * 3 for _ in seats]
        self.owned = [list(cards) for cards in self.discards]
        self.scores, self.turns, self.last_turn = [3 for _ in seats], 0, rules["rounds"] * len(seats)
        self.player, self.winners = 0, None
        for seat in seats:
            self.draw(seat, 5, rng)
        self.begin(rng)

    def draw(self, seat, count, rng):
        for _ in range(count):
            if not self.piles[seat]:
                self.piles[seat], self.discards[seat] = self.discards[seat], []
                rng.shuffle(self.piles[seat])
            if self.piles[seat]:
                self.hands[seat].append(self.piles[seat].pop())

    def begin(self, rng):
        hand, actions, self.played = self.hands[self.player], 1, []
        while actions and (ready := [name for name in hand if self.cards[name][2]]):
            name = max(ready, key=lambda name: (self.cards[name][3], name))
            hand.remove(name)
            self.played.append(name)
            actions += self.cards[name][3] - 1
            self.draw(self.player, self.cards[name][2], rng)
        self.coins = sum(self.cards[name][1] for name in hand + self.played)

    def moves(self):
        return [("buy", n) for n, card in self.cards.items() if card[0] <= self.coins and self.supply[n]] + [
            ("pass",)
        ]

    def play(self, move, rng):
        seat = self.player
        if move[0] == "buy":
            self.supply[move[1]] -= 1
            self.discards[seat].append(move[1])
            self.owned[seat].append(move[1])
            self.scores[seat] += self.cards[move[1]][4]
        self.discards[seat] += self.hands[seat] + self.played
        self.hands[seat], self.played = [], []
        self.draw(seat, 5, rng)
        self.turns += 1
        if not self.supply["Castle"] or self.turns == self.last_turn:
            self.winners = [k for k, score in enumerate(self.scores) if score == max(self.scores)]
        else:
            self.player = (seat + 1) % len(self.scores)
            self.begin(rng)

    def redeal(self, player, rng):
        for seat in range(len(self.scores)):
            held = 0 if seat == player else len(self.hands[seat])
            unseen = sorted(self.piles[seat] + self.hands[seat][:held])
            rng.shuffle(unseen)
            self.hands[seat][:held], self.piles[seat] = unseen[:held], unseen[held:]

    def measure(self):
        return {"castles-gone": not self.supply["Castle"]}
