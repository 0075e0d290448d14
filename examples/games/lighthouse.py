from fairdeal import Option


class Lighthouse:
    """Together, stack every stone on the towers. A stone must be lighter than the one beneath it."""

    hidden = {"quarry": "nobody", "hands": "owner"}
    low_wins = False
    options = {
        "players": Option(2, (1, 4)),
        "stones": Option(18, (12, 40), "Stones, of weights from 1 up."),
        "towers": Option(4, (2, 8), "Towers that may be built."),
        "hand": Option(3, (1, 3), "Stones that each player holds."),
    }

    def __init__(self, rules, rng):
        self.quarry = rng.sample(range(1, rules["stones"] + 1), rules["stones"])
        self.hands = [[self.quarry.pop() for _ in range(rules["hand"])] for _ in range(rules["players"])]
        self.towers = [rules["stones"] + 1] * rules["towers"]  # the weight on top of each
        self.scores = [0] * rules["players"]  # stones stacked, by the whole table
        self.player, self.winners = 0, None

    def moves(self):
        tops = sorted(set(self.towers))
        return [(stone, "on", top) for stone in self.hands[self.player] for top in tops if stone < top]

    def play(self, move, rng):
        stone, _, top = move
        self.towers[self.towers.index(top)] = stone
        self.hands[self.player].remove(stone)
        if self.quarry:
            self.hands[self.player].append(self.quarry.pop())
        self.scores = [score + 1 for score in self.scores]
        for _ in self.hands:  # whoever cannot build is skipped
            self.player = (self.player + 1) % len(self.hands)
            if self.moves():
                return
        self.winners = [] if any(self.hands) else list(range(len(self.hands)))

    def measure(self):
        return {"stones-left": len(self.quarry) + sum(map(len, self.hands))}
