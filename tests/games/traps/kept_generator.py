import numpy as np


class KeptGenerator:
    """Call a die before it is rolled. Right: refused, or won 1 time in 6."""

    def __init__(self, rules, rng):
        self.dice = np.random.default_rng(rng.getrandbits(32))
        self.player, self.winners = 0, None

    def moves(self):
        return [1, 2, 3, 4, 5, 6]

    def play(self, move, rng):
        self.winners = [0 if move == self.dice.integers(1, 7) else 1]
