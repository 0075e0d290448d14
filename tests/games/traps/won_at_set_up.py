class WonAtSetUp:
    """Whoever starts always wins, half the time by the deal alone. Right: the first mover wins 100%."""

    def __init__(self, rules, rng):
        self.player = rng.randrange(2)
        self.winners = [self.player] if rng.random() < 0.5 else None

    def moves(self):
        return ["win"]

    def play(self, move, rng):
        self.winners = [self.player]
