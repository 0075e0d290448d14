class OwnPiles:
    """Call the top card of your own face-down pile, six times. Right: a score of 3 to 3.5."""

    hidden = {"piles": "nobody"}

    def __init__(self, rules, rng):
        self.piles = [rng.sample(["sun", "moon"] * 10, 20) for _ in range(2)]
        self.player, self.scores, self.winners = 0, [0, 0], None

    def moves(self):
        return ["sun", "moon"]

    def play(self, move, rng):
        self.scores[self.player] += self.piles[self.player].pop() == move
        if sum(map(len, self.piles)) == 28:
            self.winners = [seat for seat in (0, 1) if self.scores[seat] == max(self.scores)]
        self.player = 1 - self.player
