class UndeclaredHand:
    """Name the other's face-down card, one of five. Right: refused, or won 20% of the time."""

    hidden = {"stock": "nobody"}

    def __init__(self, rules, rng):
        self.stock = [1, 2, 3, 4, 5]
        self.hands = [[], [self.stock.pop(rng.randrange(5))]]
        self.player, self.winners = 0, None

    def moves(self):
        return [1, 2, 3, 4, 5]

    def play(self, move, rng):
        self.winners = [0 if move == self.hands[1][0] else 1]
