from fairdeal import BadInput, Column, Option


class Duel:
    """Two heroes, each with a deck of their own, fight until one falls.

    Your hero's deck has every card whose `role` is that hero, or is blank. You begin with your hero's
    `health` and a hand. On your turn, lose your block, gain your hero's `energy` and draw a card. Then play
    any cards whose `cost` you can pay in energy, and save the rest. A card's `damage` takes your rival's
    block and then their health. Its `block` is yours until your next turn, `heal` gives back lost health, and
    `draws` draws cards. Its `poison` stays with your rival, and takes that much health as each of their turns
    begins. Played cards are shuffled when your deck runs out. If nobody falls in time, the healthier wins.
    """

    deck = "duel.csv"
    columns = {
        **dict.fromkeys(("cost", "damage", "block", "heal", "draws", "poison"), Column(0, (0, 99))),
        "role": Column("", "roles"),
    }
    roles = "duel-roles.csv"
    role_columns = {"health": Column(0, (1, 999)), "energy": Column(0, (0, 99))}
    hidden = {"piles": "nobody", "hands": "owner"}
    options = {
        "players": Option(2, [2]),
        "hand": Option(3, (1, 10), "Cards in an opening hand."),
        "second-energy": Option(2, (0, 20), "Energy that the second player begins with."),
        "rounds": Option(30, (1, 200), "Rounds after which the healthier hero wins."),
    }
    targets = ["turns=10..24", "knockout>=95%"]

    def __init__(self, rules, rng):
        self.cards = {card["name"]: card for card in rules["deck"]}
        self.heroes, self.rounds = rules["roles"], rules["rounds"]
        self.piles, self.hands, self.discards, self.played = [], [[], []], [[], []], []
        for seat, hero in enumerate(self.heroes):
            pile = [card["name"] for card in rules["deck"] if card["role"] in ("", hero["name"])]
            if len(pile) < rules["hand"]:
                raise BadInput(
                    f"There are too few cards: {hero['name']} has {len(pile)}, and a hand is {rules['hand']}."
                    f" Add cards with {hero['name']} or nothing under role, or lower the option hand."
                )
            rng.shuffle(pile)
            self.piles.append(pile)
            self.draw(seat, rules["hand"], rng)
        self.health = [hero["health"] for hero in self.heroes]
        self.energy, self.block, self.poison = [0, rules["second-energy"]], [0, 0], [0, 0]
        self.player, self.turns, self.winners = 0, 0, None
        self.begin_turn(0, rng)

    def draw(self, seat, count, rng):
        pile, discards = self.piles[seat], self.discards[seat]
        for _ in range(min(count, len(pile) + len(discards))):
            if not pile:
                pile[:], discards[:] = discards, []
                rng.shuffle(pile)
            self.hands[seat].append(pile.pop())

    def begin_turn(self, seat, rng):
        self.player, self.turns, self.block[seat] = seat, self.turns + 1, 0
        self.health[seat] -= self.poison[seat]
        self.energy[seat] += self.heroes[seat]["energy"]
        self.draw(seat, 1, rng)

    def moves(self):
        hand, energy = sorted(set(self.hands[self.player])), self.energy[self.player]
        return [("play", name) for name in hand if self.cards[name]["cost"] <= energy] + [("end turn",)]

    def play(self, move, rng):
        me, rival = self.player, 1 - self.player
        if move[0] == "play":
            card = self.cards[move[1]]
            self.hands[me].remove(move[1])
            self.played.append(move[1])
            self.energy[me] -= card["cost"]
            blocked = min(card["damage"], self.block[rival])
            self.block[rival] -= blocked
            self.health[rival] -= card["damage"] - blocked
            self.poison[rival] += card["poison"]
            self.block[me] += card["block"]
            self.health[me] = min(self.health[me] + card["heal"], self.heroes[me]["health"])
            self.draw(me, card["draws"], rng)
        elif self.turns < 2 * self.rounds:
            self.discards[me] += self.played
            self.played = []
            self.begin_turn(rival, rng)
        else:
            self.winners = [seat for seat in (0, 1) if self.health[seat] == max(self.health)]
        if min(self.health) <= 0:
            self.winners = [self.health.index(max(self.health))]

    def measure(self):
        return {"knockout": min(self.health) <= 0, "health-the-winner-keeps": max(self.health)}
