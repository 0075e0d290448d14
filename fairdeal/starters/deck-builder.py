from collections import Counter

from fairdeal import BadInput, Column, Option

EFFECTS = ("draws", "actions", "buys", "attack", "trash")


class DeckBuilder:
    """Buy cards for your own deck, and end with the most points.

    Everybody takes `start` copies of each card, and the rest of its `count` is for sale. On your turn, lay
    out a hand from your deck, with one action and one buy. A card with `draws`, `actions`, `buys`, `attack`
    or `trash` takes an action: those that give the most actions go first, and then the dearest. Your rivals'
    next hands are smaller by the strongest `attack`. A card gives its `coins`, and its `bonus` too if its
    `pair` is laid out. You may trash unplayed cards for good, losing their coins, and then buy cards at their
    `cost`. All go to your discards, which are shuffled when your deck runs out. The round is the last once
    the card with the most `points` is sold out, or three piles are. The most points in a deck win.
    """

    deck = "deck-builder.csv"
    columns = {
        **dict.fromkeys(("start", "cost", "coins", *EFFECTS, "bonus"), Column(0, (0, 99))),
        "points": Column(0, (-99, 99)),
        "pair": Column("", "deck"),
    }
    hidden = {
        "piles": "nobody",
        **dict.fromkeys(("table", "played", "discards", "coins", "buys", "trashes", "attacked"), "everyone"),
    }
    options = {
        "players": Option(2, (2, 4)),
        "hand": Option(5, (1, 10), "Cards laid out at the start of a turn."),
        "empty-piles": Option(3, (1, 20), "Piles that end the game by selling out."),
        "rounds": Option(40, (1, 200), "Rounds after which the game ends anyway."),
    }
    targets = ["turns=24..60", "sold-out>=95%"]

    def __init__(self, rules, rng):
        self.cards = {card["name"]: card for card in rules["deck"]}
        self.hand, self.empty_piles, self.rounds = rules["hand"], rules["empty-piles"], rules["rounds"]
        seats, self.market = range(rules["players"]), {}
        for name, count in Counter(card["name"] for card in rules["deck"]).items():
            dealt = self.cards[name]["start"] * len(seats)
            if count < dealt:
                raise BadInput(
                    f"There are too few cards: {name} has a count of {count}, and {len(seats)} players "
                    f"start with {dealt} in all. Raise its count, or lower its start."
                )
            if count > dealt:
                self.market[name] = count - dealt
        start = [name for name, card in self.cards.items() for _ in range(card["start"])]
        if not start:
            raise BadInput("Nobody starts with a card. Give some rows a number under start, and a count.")
        if not self.market:
            raise BadInput("There are too few cards: none is left for sale. Add rows, or raise a count.")
        self._goal = max(self.market, key=lambda name: (self.cards[name]["points"], self.cards[name]["cost"]))
        self._action_cards = {name for name, card in self.cards.items() if any(map(card.get, EFFECTS))}
        self.piles = [rng.sample(start, len(start)) for _ in seats]
        self.owned, self.discards = [start.copy() for _ in seats], [[] for _ in seats]
        self.scores = [sum(self.cards[name]["points"] for name in start) for _ in seats]
        self.attacked = [0 for _ in seats]
        self.player, self.turns, self.winners = 0, 0, None
        self.begin_turn(rng)

    def draw(self, count, rng):
        pile, discards = self.piles[self.player], self.discards[self.player]
        for _ in range(min(count, len(pile) + len(discards))):
            if not pile:
                pile[:], discards[:] = discards, []
                rng.shuffle(pile)
            self.table.append(pile.pop())

    def begin_turn(self, rng):
        self.table, self.played, self.buys, self.trashes, actions = [], [], 1, 0, 1
        self.draw(self.hand - self.attacked[self.player], rng)
        while actions and (ready := [self.cards[name] for name in self.table if name in self._action_cards]):
            card = max(ready, key=lambda card: (card["actions"], card["cost"], card["name"]))
            self.table.remove(card["name"])
            self.played.append(card["name"])
            actions += card["actions"] - 1
            self.buys += card["buys"]
            self.trashes += card["trash"]
            self.attacked = [max(attack, card["attack"]) for attack in self.attacked]
            self.draw(card["draws"], rng)
        self.attacked[self.player] = 0
        self.count_coins()

    def count_coins(self):
        laid, self.coins = self.played + self.table, 0
        for name in self.played + [name for name in self.table if name not in self._action_cards]:
            card = self.cards[name]
            self.coins += card["coins"]
            if card["pair"] and laid.count(card["pair"]) > (card["pair"] == name):
                self.coins += card["bonus"]

    def moves(self):
        buys = [("buy", n) for n, left in self.market.items() if left and self.cards[n]["cost"] <= self.coins]
        trashes = [("trash", name) for name in sorted(set(self.table))] if self.trashes else []
        return [*buys, *trashes, ("end turn",)]

    def play(self, move, rng):
        seat, name = self.player, move[-1]
        if move[0] == "trash":
            self.table.remove(name)
            self.owned[seat].remove(name)
            self.scores[seat] -= self.cards[name]["points"]
            self.trashes -= 1
            self.count_coins()
        elif move[0] == "buy":
            self.market[name] -= 1
            self.discards[seat].append(name)
            self.owned[seat].append(name)
            self.scores[seat] += self.cards[name]["points"]
            self.coins, self.buys, self.trashes = self.coins - self.cards[name]["cost"], self.buys - 1, 0
        if move[0] == "end turn" or not self.buys:
            self.discards[seat] += self.played + self.table
            self.table, self.played = [], []
            self.player, self.turns = (seat + 1) % len(self.scores), self.turns + 1
            if self.player == 0 and (self.sold_out() or self.turns == self.rounds * len(self.scores)):
                self.winners = [seat for seat, score in enumerate(self.scores) if score == max(self.scores)]
            else:
                self.begin_turn(rng)

    def sold_out(self):
        return not self.market[self._goal] or list(self.market.values()).count(0) >= self.empty_piles

    def measure(self):
        return {"sold-out": self.sold_out(), "cards-in-winning-deck": len(self.owned[self.winners[0]])}
