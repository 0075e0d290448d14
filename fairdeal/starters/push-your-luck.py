from fairdeal import BadInput, Column, Option


class PushYourLuck:
    """Turn up cards for as long as you dare, and be first to the goal.

    Your turn begins with one card face up, which is safe. Turn up more, one at a time: if their `danger` adds
    up to more than your limit, you are bust and score nothing. Or stop, and keep one of them. You then score
    the `points` of them all, the `bonus` of each whose `pair` is face up too, and the `prize` of the one that
    you keep. Its `guard` raises your limit in your next turn, after which it is discarded. The discards are
    shuffled when the stock runs out. The round is the last once somebody reaches the goal, and the most
    points win.
    """

    deck = "push-your-luck.csv"
    columns = {
        **dict.fromkeys(("points", "danger", "prize", "guard", "bonus"), Column(0, (-99, 99))),
        "pair": Column("", "deck"),
    }
    hidden = {"stock": "nobody", "table": "everyone", "discards": "everyone"}
    options = {
        "players": Option(3, (2, 6)),
        "goal": Option(50, (1, 999), "Points that end the game."),
        "limit": Option(4, (0, 99), "The most danger that is safe."),
        "rounds": Option(30, (1, 200), "Rounds after which the game ends anyway."),
    }
    targets = ["turns-that-go-bust=0.05..0.3", "goal-reached>=95%"]

    def __init__(self, rules, rng):
        self.cards = {card["name"]: card for card in rules["deck"]}
        self.goal, self.limit, self.rounds = rules["goal"], rules["limit"], rules["rounds"]
        self.stock, seats = [card["name"] for card in rules["deck"]], range(rules["players"])
        if len(self.stock) < len(seats) + 2:
            raise BadInput(
                f"There are too few cards: the sheet has {len(self.stock)}, and {len(seats)} players need "
                f"{len(seats) + 2}. Add rows, or raise some counts."
            )
        rng.shuffle(self.stock)
        self.table, self.discards, self.kept = [], [], [[] for _ in seats]
        self.scores, self.busts = [0 for _ in seats], 0
        self.player, self.turns, self.winners = 0, 0, None
        self.turn_up(rng)

    def turn_up(self, rng):
        if not self.stock:
            self.stock, self.discards = self.discards, []
            rng.shuffle(self.stock)
        self.table.append(self.stock.pop())

    def total(self, column, names):
        return sum(self.cards[name][column] for name in names)

    def moves(self):
        stops = [("stop and keep", name) for name in sorted(set(self.table))]
        return [("turn up",), *stops] if self.stock or self.discards else stops

    def play(self, move, rng):
        seat, keep = self.player, list(move[1:])
        if keep:
            pairs = [(name, self.cards[name]["pair"]) for name in self.table]
            paired = [name for name, pair in pairs if self.table.count(pair) > (pair == name)]
            self.scores[seat] += self.total("points", self.table) + self.total("bonus", paired)
            self.scores[seat] += self.total("prize", keep)
            self.table.remove(move[1])
        else:
            self.turn_up(rng)
            if self.total("danger", self.table) <= self.limit + self.total("guard", self.kept[seat]):
                return
            self.busts += 1
        self.discards += self.table + self.kept[seat]
        self.table, self.kept[seat] = [], keep
        self.player, self.turns = (seat + 1) % len(self.scores), self.turns + 1
        last_round = max(self.scores) >= self.goal or self.turns == self.rounds * len(self.scores)
        if self.player == 0 and last_round:
            self.winners = [seat for seat, score in enumerate(self.scores) if score == max(self.scores)]
        else:
            self.turn_up(rng)

    def measure(self):
        return {"goal-reached": max(self.scores) >= self.goal, "turns-that-go-bust": self.busts / self.turns}
