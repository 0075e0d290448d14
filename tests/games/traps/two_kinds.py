class TwoKinds:
    """Every treasure wins, and the piles never mix. Right: the first player wins 100%."""

    hidden = {"treasures": "nobody", "events": "nobody"}

    def __init__(self, rules, rng):
        self.treasures, self.events = [10, 11, 12], [1, 2, 3] * 10
        rng.shuffle(self.treasures)
        rng.shuffle(self.events)
        self.player, self.winners = 0, None

    def moves(self):
        return ["treasure", "coin toss"]

    def play(self, move, rng):
        won = self.treasures.pop() > 5 if move == "treasure" else rng.random() < 0.5
        self.winners = [0 if won else 1]
