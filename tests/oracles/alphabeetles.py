"""A round of AlphaBeetles, slowly and plainly. Seats count from 1 and cards are ids, as in a transcript."""

from functools import lru_cache
from itertools import chain
from math import prod
from typing import NamedTuple

from tests.oracles.common import House, deal_sizes, require, standing

DOUBLES = ("double-card", "double-winner")


class Move(NamedTuple):
    kind: str
    face: str | None = None  # the card played or taken: its letter, or its bonus kind
    letter: str | None = None
    under: tuple = ()
    give: str | None = None
    target: int | str | None = None


class Table:
    """What no move changes. A card is a dict with `kind`, `letter` and `points`."""

    def __init__(self, cards, vocabularies, rules, house_rules=None, word_files=None):
        self.cards, self.rules = cards, rules
        self.limited = set()  # the seats that may overlook an add, and play as if stuck
        self.house = House(house_rules or {}, word_files, ["add", "cover"])
        self.seats = range(1, rules["players"] + 1)
        self.capitals = [number for number, card in enumerate(cards) if card["kind"] == "uppercase"]
        self.pack = [number for number, card in enumerate(cards) if card["kind"] != "uppercase"]
        self.points = {card["letter"]: card["points"] for card in cards if card["kind"] == "lowercase"}
        self.valid = set().union(*vocabularies)
        # A wild can also stand for a card of several letters.
        self.letters = sorted(set("".join(self.valid)) | {card["letter"] for card in cards if card["letter"]})
        self.longest_rest = {
            seat: _longest_rests(frozenset(words)) for seat, words in enumerate(vocabularies, 1)
        }

    def face(self, card):
        return self.cards[card]["letter"] or self.cards[card]["kind"]

    def complete(self, text):
        return len(text) >= self.rules["min-word-length"] and "".join(text) in self.valid

    def fits(self, seat, text):
        """Players do not count cards, so the rest of a word may take a card for each letter."""
        rest = self.longest_rest[seat].get("".join(text))
        return rest is not None and len(text) + rest >= self.rules["min-word-length"]


@lru_cache(maxsize=16)
def _longest_rests(words):
    """For each beginning of a word, the most letters that can follow it."""
    longest_last = sorted(words, key=len)
    return {word[:cut]: len(word) - cut for word in longest_last for cut in range(1, len(word) + 1)}


class Round:
    """`scores` is the game's list, and is changed in place."""

    def __init__(self, table, scores, capital, hands, deck, first):
        self.table, self.rules, self.scores = table, table.rules, scores
        self.hands = {seat: list(hand) for seat, hand in enumerate(hands, 1)}
        self.deck, self.played = list(deck), []
        self.text, self.pot = [table.face(capital)], table.cards[capital]["points"]
        self.capital_points, self.letters_laid = self.pot, []  # (seat, points, on a double-card)
        self.double_winners, self.passed_up, self.collected = 0, False, None
        self.claim, self.claimed_by_minus, self.finished = None, False, False
        self.seat, self.turns, self.passes = first, 0, 0
        self.began_with, self.new_card = len(self.hand), None
        self.ending, self.winner, self.points, self.fired_on_win = None, None, 0, []

    @property
    def hand(self):
        return self.hands[self.seat]

    @property
    def doubled_points(self):
        return sum(points for _, points, doubled in self.letters_laid if doubled)

    def own_points(self, seat):
        return sum(points * (1 + doubled) for owner, points, doubled in self.letters_laid if owner == seat)

    def faces(self, cards):
        return sorted({self.table.face(card) for card in cards})

    def pile(self, target):
        return self.deck if target == "deck" else self.hands[target]

    def stuck(self):
        lowercase = [face for face in self.faces(self.hand) if face != "wild"]
        return self.passed_up or not any(self._letters("add", face) for face in lowercase)

    def legal_moves(self):
        if self.new_card is not None:
            new = [self.table.face(self.new_card)]
            bonuses = self._lone_bonuses(new) if self.rules["follow-up-bonus"] else []
            return [*self._letter_moves(new), *bonuses, Move("pass")]
        held = self.faces(self.hand)
        opponents = [seat for seat in self.hands if seat != self.seat]
        moves = self._letter_moves(held)
        if self.stuck():
            may_draw = self.deck and (self.rules["draw-to-challenge"] or self.claim is None)
            moves.append(Move("draw" if may_draw else "pass"))
        if "swap" in held:
            others = list(self.hand)
            others.remove(self.copies("swap")[0])
            targets = [target for target in (*opponents, "deck") if self.pile(target)]
            moves += [
                Move("swap", "swap", give=give, target=at) for give in self.faces(others) for at in targets
            ]
        return moves + self._lone_bonuses(held)

    def _lone_bonuses(self, faces):
        moves = []
        if "minus" in faces:
            moves += [Move("minus", "minus", target=seat) for seat in self.hands if seat != self.seat]
        if "double-winner" in faces and self._may_finish():
            moves.append(Move("finish", "double-winner"))
        return moves

    def takes(self, target):
        """The second decision of a swap, or nothing if the card is taken at random."""
        picked = {"blind": False, "deck-open": target == "deck", "open": True}[self.rules["swap-sight"]]
        return [Move("take", face) for face in self.faces(self.pile(target))] if picked else []

    def copies(self, face, target=None):
        return [card for card in self.pile(target or self.seat) if self.table.face(card) == face]

    def text_after(self, kind, letter):
        return [*(self.text if kind == "add" else self.text[:-1]), letter]

    def _letter_moves(self, faces):
        regardless = self.new_card is not None and self.rules["follow-up-cover"] == "always"
        may_cover = len(self.text) > 1 and not self.finished and (regardless or self.stuck())
        unders = [()]
        for double in DOUBLES:
            if self.copies(double):
                unders += [(*under, double) for under in unders]
        return [
            Move(kind, face, letter, under)
            for kind in (("add", "cover") if may_cover else ("add",))
            for face in faces
            for letter in self._letters(kind, face)
            for under in unders
        ]

    def _letters(self, kind, face):
        """The letters as which a card may be added, or may cover."""
        letters = self.table.letters if face == "wild" else [face] if face in self.table.points else []
        house = self.table.house
        return [
            letter
            for letter in letters
            if self.table.fits(self.seat, self.text_after(kind, letter))
            and (kind == "add" or letter != self.text[-1])
            and not (house.bans and house.forbids(self._facts(kind, letter)))
        ]

    def _may_finish(self):
        return self.rules["finishing-move"] and self.claim is not None and not self.finished and self.stuck()

    def _facts(self, kind, letter=None):
        text = self.text if kind == "win" else self.text_after(kind, letter)
        return {
            "move": [kind],
            "word-length": len(text),
            "hand-size": len(self.hand),
            "lays-letter": [letter],
            "word-in": "".join(text),
            "just-adds": [letter] if kind == "add" and self.table.complete(self.text) else [],
            "standing": standing(self.scores, self.seat, "last", "first"),
        }

    def apply(self, entry):
        """Makes the move of a transcript's entry, and returns the house rules that it fires."""
        kind, following_up = entry["kind"], self.new_card is not None
        self.passes = self.passes + 1 if kind == "pass" and not following_up else 0
        self.new_card = None
        if kind in ("add", "cover"):
            return self._lay(kind, entry["card"], entry["letter"], entry["under"])
        if kind == "draw":
            self.new_card = self.deck[0]
            self._draw(1)
        elif kind == "swap":
            self._swap(entry["card"], entry["give"], self.pile(entry["target"]), entry["got"])
        elif kind == "minus":
            self._minus(entry["card"], entry["target"])
        elif kind == "finish":
            self.played.append(self._take_from_hand(entry["card"]))
            self.double_winners += 1
            self.claim, self.claimed_by_minus, self.finished = self.seat, False, True
        return []

    def _lay(self, kind, card, letter, under):
        house = self.table.house
        fired = house.fired(self._facts(kind, letter))
        self.played += [self._take_from_hand(each) for each in (card, *under)]
        self.text = self.text_after(kind, letter)
        points = self.table.points.get(letter, 0)
        self.pot += points
        self.letters_laid = [*self.letters_laid, (self.seat, points, "double-card" in self.faces(under))]
        self.double_winners += "double-winner" in self.faces(under)
        self.claim = self.seat if self.table.complete(self.text) else None
        self.claimed_by_minus = self.finished = False
        self._score(self.seat, sum(house.amounts(fired, "score")))
        self._draw(sum(house.amounts(fired, "draw")))
        return fired

    def _swap(self, card, give, pile, got):
        require(got in pile, f"card {got} is not there to be taken")
        self._take_from_hand(card)
        pile[pile.index(got)] = self._take_from_hand(give)
        self.hand.append(got)
        self.deck.append(card)
        self.new_card = got

    def _minus(self, card, target):
        if self._may_finish():
            self.claim, self.claimed_by_minus, self.finished = self.seat, True, True
        before = self.scores[target - 1]
        self._score(target, -min(self.pot, self.rules["minus-cap"] or self.pot))
        self.lost = before - self.scores[target - 1]
        if self.rules["minus-steals"]:
            self._score(self.seat, self.lost)
        self.deck.append(self._take_from_hand(card))

    def _take_from_hand(self, card):
        require(card in self.hand, f"card {card} is not in the hand")
        self.hand.remove(card)
        return card

    def _draw(self, count):
        self.hand.extend(self.deck[:count])
        del self.deck[:count]

    def _score(self, seat, points):
        total = self.scores[seat - 1] + points
        self.scores[seat - 1] = total if self.rules["negative-scores"] else max(total, 0)

    def refill(self):
        """As a turn ends, before the one card rule. Returns how many cards were drawn."""
        held = len(self.hand)
        if self.rules["refill"]:
            self._draw(max(deal_sizes(self.rules, len(self.table.pack))[self.seat - 1] - held, 0))
        return len(self.hand) - held

    def penalty_chance(self):
        """The chance that the turn now ending draws the one-card penalty."""
        exposed = self.rules["one-card-rule"] and self.began_with > 1 and len(self.hand) == 1 and self.deck
        return self.rules["forget-chance"] if exposed else 0

    def end_turn(self, forgot):
        self._draw(int(forgot))
        self.turns += 1
        self.seat = self.seat % len(self.hands) + 1
        self.began_with = len(self.hand)
        if self.seat == self.claim:
            self._win()
        elif self.passes == len(self.hands):
            self.ending = "dead"
        elif self.turns == self.rules["turn-limit"]:
            self.ending = "turn-limit"

    def winnings(self, fired):
        house = self.table.house
        doublings = self.double_winners if self.rules["doubles-stack"] else min(self.double_winners, 1)
        collects = not self.claimed_by_minus or self.rules["minus-finish-collects"]
        points = self.pot + self.doubled_points
        if self.rules["scoring"] == "own-cards":
            points = self.capital_points + self.own_points(self.seat)
        points = points * 2**doublings if collects else 0
        return points * prod(house.amounts(fired, "multiply")) + sum(house.amounts(fired, "score"))

    def _win(self):
        self.fired_on_win = self.table.house.fired(self._facts("win"))
        self.points = self.winnings(self.fired_on_win)
        self.ending, self.winner = "word", self.seat
        self._score(self.seat, self.points)
        if self.rules["scoring"] == "own-cards":
            self.collected = [
                self.points if seat == self.seat else self.own_points(seat) for seat in self.hands
            ]
            for seat in set(self.hands) - {self.seat}:
                self._score(seat, self.own_points(seat))

    def all_cards(self):
        return sorted(chain(self.deck, self.played, *self.hands.values()))
