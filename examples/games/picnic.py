from fairdeal import Option

MENU = {"sandwich": 14, "cake": 12, "berry": 14, "lemonade": 8, "cheese": 10}


class Picnic:
    """All keep one card at once, and pass the rest to the left. The best basket wins.

    A cheese is worth 2, two sandwiches 5, and three cakes 10. Berries are worth 1, 3, 6, 10 and so on.
    Whoever has the most lemonade gets 6.
    """

    hidden = {"hands": "owner"}
    options = {
        "players": Option(3, (2, 5)),
        "hand": Option(7, (3, 10), "Cards dealt to each player."),
        "cakes": Option(10, (5, 15), "Points for three cakes."),
    }

    def __init__(self, rules, rng):
        cards = [name for name, count in MENU.items() for _ in range(count)]
        rng.shuffle(cards)
        self.cakes, seats = rules["cakes"], range(rules["players"])
        self.hands = [[cards.pop() for _ in range(rules["hand"])] for _ in seats]
        self.baskets, self.scores = [[] for _ in seats], [0 for _ in seats]
        self.player, self.winners = list(seats), None

    def moves(self, player):
        return sorted(set(self.hands[player]))

    def play(self, moves, rng):
        for player, card in moves.items():
            self.hands[player].remove(card)
            self.baskets[player].append(card)
        self.hands = self.hands[-1:] + self.hands[:-1]
        self.scores = [self.points(basket) for basket in self.baskets]
        if not self.hands[0]:
            self.winners = [seat for seat, score in enumerate(self.scores) if score == max(self.scores)]

    def points(self, basket):
        count, most = basket.count, max(other.count("lemonade") for other in self.baskets)
        return (
            2 * count("cheese")
            + 5 * (count("sandwich") // 2)
            + self.cakes * (count("cake") // 3)
            + count("berry") * (count("berry") + 1) // 2
            + (6 if count("lemonade") == most > 0 else 0)
        )

    def measure(self):
        return {"winner-has-cakes": any(self.baskets[seat].count("cake") >= 3 for seat in self.winners)}
