from fairdeal import Option


class Harbour:
    """Each sails one ship into the harbour. The largest crew takes every ship's coins, and leads next."""

    deck = "harbour.csv"
    hidden = {"stock": "nobody", "hands": "owner"}
    options = {
        "players": Option(3, (2, 5)),
        "hand": Option(5, (1, 5), "Ships dealt to each player."),
        "restock": Option(False, meaning="Everyone draws a ship after each haul, while the stock lasts."),
        "ties": Option("first", ["first", "last"], "Which of two equal crews takes the haul?", "reading"),
    }

    def __init__(self, rules, rng):
        self.restock, self.ties = rules["restock"], rules["ties"]
        self.stock = [(card["name"], card["crew"], card["coins"]) for card in rules["deck"]]
        rng.shuffle(self.stock)
        self.hands = [[self.stock.pop() for _ in range(rules["hand"])] for _ in range(rules["players"])]
        self.scores, self.harbour, self.hauls = [0] * rules["players"], [], []
        self.player, self.leader, self.to_beat, self.winners = 0, 0, 0, None

    def moves(self):
        return sorted({name for name, _, _ in self.hands[self.player]})

    def ship(self, name):
        return next(ship for ship in self.hands[self.player] if ship[0] == name)

    def leads(self, crew):
        return crew > self.to_beat or (crew == self.to_beat and self.ties == "last")

    def play(self, move, rng):
        ship = self.ship(move)
        self.hands[self.player].remove(ship)
        self.harbour.append(ship)
        if self.leads(ship[1]):
            self.leader, self.to_beat = self.player, ship[1]
        self.player = (self.player + 1) % len(self.hands)
        if len(self.harbour) < len(self.hands):
            return
        self.hauls.append(sum(coins for _, _, coins in self.harbour))
        self.scores[self.leader] += self.hauls[-1]
        self.player, self.harbour, self.to_beat = self.leader, [], 0
        if self.restock and len(self.stock) >= len(self.hands):
            for hand in self.hands:
                hand.append(self.stock.pop())
        if not self.hands[0]:
            self.winners = [seat for seat, score in enumerate(self.scores) if score == max(self.scores)]

    def features(self, move):
        _, crew, coins = self.ship(move)
        leads, last = self.leads(crew), len(self.harbour) == len(self.hands) - 1
        haul = coins + sum(coins for _, _, coins in self.harbour)
        return {
            "crew": crew,
            "coins-given": 0 if leads else coins,
            "haul-if-unbeaten": haul if leads else 0,
            "sure-haul": haul if leads and last else 0,
            "opening-crew": 0 if self.harbour else crew,
        }

    def measure(self):
        return {"biggest-haul": max(self.hauls), "someone-gets-nothing": 0 in self.scores}

    def describe(self, player):
        def ships(cards):
            return ", ".join(f"{name} ({crew} crew, {coins} coins)" for name, crew, coins in cards) or "empty"

        return f"Harbour: {ships(self.harbour)}\nHand: {ships(self.hands[player])}\nCoins: {self.scores}"
