"""Games in which no card, role or move is better than another."""


class Bought:
    deck = "alike.csv"

    def __init__(self, rules, rng):
        self.fame = {row["name"]: row["fame"] for row in rules["deck"]}
        self.owned, self.player, self.winners = [[], []], 0, None

    def moves(self):
        return [("buy", name) for name in self.fame]

    def play(self, move, rng):
        self.owned[self.player].append(move[1])
        self.player = 1 - self.player
        if self.owned[1]:
            self.winners = [rng.randrange(2)]


class Dealt:
    deck = "alike.csv"
    hidden = {"hands": "everyone"}

    def __init__(self, rules, rng):
        cards = rng.sample([row["name"] for row in rules["deck"]], 6)
        self.hands, self.player, self.winners = [cards[:3], cards[3:]], 0, None

    def moves(self):
        return ["show"]

    def play(self, move, rng):
        self.winners = [rng.randrange(2)]


class Roles:
    roles = ("Red", "Green", "Blue", "Gold")

    def __init__(self, rules, rng):
        self.sides, self.player, self.winners = rules["roles"], 0, None

    def moves(self):
        return ["roll"]

    def play(self, move, rng):
        self.winners = [rng.randrange(2)]
