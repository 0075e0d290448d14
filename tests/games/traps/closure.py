class Closure:
    """Race to 9. A copy's lambda still reads the original. Right: refused, or `careful` first wins 0%."""

    def __init__(self, rules, rng):
        self.total, self.player, self.winners = 0, 0, None
        self.done = lambda: self.total >= 9

    def moves(self):
        return [1, 2]

    def play(self, move, rng):
        self.total += move
        if self.done():
            self.winners = [self.player]
        self.player = 1 - self.player
