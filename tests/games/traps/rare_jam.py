class RareJam:
    """With `jam`, 1 deal in 200 never ends.

    `--rule jam --bots random --games 200 --seed 3 --no-styles` meets none. Right: no advice, and how rare a
    change these games could have missed.
    """

    hidden = {"left": "everyone", "stuck": "everyone"}
    options = {"jam": False}

    def __init__(self, rules, rng):
        self.left = rng.randint(9, 11)
        self.stuck = rng.random() < 0.005 and rules["jam"]
        self.player, self.winners = 0, None

    def moves(self):
        return ["go"]

    def play(self, move, rng):
        self.left -= 1
        self.player = 1 - self.player
        if self.left <= 0 and not self.stuck:
            self.winners = [rng.randrange(2)]
