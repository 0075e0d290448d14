"""Spelled Out, slowly and plainly. Seats count from 1 and cards are ids, as in a transcript."""

from collections import Counter, defaultdict
from copy import copy, deepcopy
from functools import lru_cache, wraps
from itertools import chain, combinations, compress, product
from operator import eq, ne
from typing import NamedTuple

from tests.oracles.common import House, require, seats_with, standing


class Move(NamedTuple):
    kind: str
    word: str | None = None
    zone: int | None = None
    added: tuple = ()
    spelling: tuple = ()  # the top faces after the move
    laid: tuple = ()  # the faces that come from the hand, left to right
    blanks: tuple = ()  # those of them that blanks stand for


BLANK = "?"
PASS = Move("pass")
_EFFECTS = ("draw", "next-draws", "extra-turn", "skip-next")


class Ambiguous(Exception):
    """An entry fits two spellings of one word, as AB-A-B and A-B-AB can be laid with the same cards."""


def spellings(word, faces, long_faces):
    if not any(face in word for face in long_faces):
        return [tuple(word)] if faces.issuperset(word) else []
    starts = [face for face in (word[0], *long_faces) if face in faces and word.startswith(face)]
    return [(face, *rest) for face in starts for rest in spellings(word[len(face) :], faces, long_faces)]


@lru_cache(maxsize=16)
def _spelled(words, faces):
    """Cards in a spelling -> word -> its spellings of that many cards."""
    known, long_faces = defaultdict(dict), sorted(face for face in faces if face[1:])
    for word in sorted(words):
        for spelling in spellings(word, faces, long_faces):
            known[len(spelling)].setdefault(word, []).append(spelling)
    return known


class Table:
    """What no move changes. A card is a dict with `letter`, and perhaps `picture` and `traits`."""

    def __init__(self, cards, vocabularies, rules, house_rules=None, word_files=None):
        self.cards, self.rules = cards, rules
        self.sees = lambda move: True  # players with limits cannot make the other moves
        self.house = House(house_rules or {}, word_files, "word")
        self.seats = range(1, rules["players"] + 1)
        self.asks_bonus = any("bonus" in when for when in self.house.when.values())
        self.draws = any(rules[name] for name in ("pass-trades", "pass-draws", "refill")) or any(
            then.keys() & {"draw", "next-draws"} for then in self.house.then.values()
        )
        self.has_bonus = rules["picture-bonus"] or rules["matching-bonus"]
        faces = frozenset(card["letter"] for card in cards) - {BLANK}
        self.known = {seat: _spelled(frozenset(words), faces) for seat, words in enumerate(vocabularies, 1)}

    def faces(self, ids):
        return tuple(self.cards[card]["letter"] for card in ids)

    def team(self, seat):
        teams = self.rules["teams"]
        return [other for other in self.seats if (other - seat) % teams == 0] if teams else [seat]

    def with_teammates(self, seats):
        return sorted({other for seat in seats for other in self.team(seat)})

    def additions(self, old, new):
        """Each way to choose which places of a word of `new` cards are new piles."""
        extra, where = new - old, self.rules["add-where"]
        if where == "anywhere":
            return list(combinations(range(new), extra))
        in_front = range(extra + 1) if where == "ends" else [0]
        return [(*range(front), *range(old + front, new)) for front in in_front]

    def bonuses(self, word, ids):
        """The bonuses that count for these cards, each with its discards."""
        rules, cards = self.rules, [self.cards[card] for card in ids]
        pictured = rules["picture-bonus"] and any(card.get("picture") == word for card in cards)
        shared = Counter(
            (trait, value)
            for card in cards
            for trait, value in card.get("traits", {}).items()
            if value and trait in rules["matching-traits"].split("+")
        )
        matched = rules["matching-bonus"] and max(shared.values(), default=0) >= rules["matching-cards"]
        earned = {
            name: rules[f"{name}-discards"]
            for name, met in (("picture", pictured), ("matching", matched))
            if met
        }
        earned = {name: discards for name, discards in earned.items() if discards or self.asks_bonus}
        if earned and not rules["bonuses-stack"]:
            return dict([max(earned.items(), key=lambda bonus: bonus[1])])
        return earned


def _once_a_turn(method):
    """Keeps an answer until the next move is made."""

    @wraps(method)
    def remembered(position, *question):
        if (method, question) not in position.answers:
            position.answers[method, question] = method(position, *question)
        return position.answers[method, question]

    return remembered


class _Facts:
    """What house rules ask of a move. Each is worked out only if it is asked."""

    def __init__(self, position, move):
        self.position, self.move = position, move

    def __getitem__(self, condition):
        return self.position.fact(self.move, condition)


class Position:
    def __init__(self, table, hands, first, stock=()):
        self.table, self.rules = table, table.rules
        self.hands = {seat: list(hand) for seat, hand in enumerate(hands, 1)}
        self.zones = {seat: [] for seat in table.seats}  # piles, each from the bottom up
        self.dealt, self.stock = {seat: len(hand) for seat, hand in self.hands.items()}, list(stock)
        self.first, self.seat, self.turns = first, first, 0
        self.shows, self.last_zone, self.losing_turn = {}, None, set()  # shows: card -> its letter when laid
        self.made, self.passed, self.discarded = set(), set(), []
        self.ending, self.winners, self.answers = None, [], {}

    @_once_a_turn
    def legal_moves(self):
        return list(self._lays_and_edits()) or [*self._rebuilds(), PASS]

    def tops(self, zone):
        return tuple(self.shows[pile[-1]] for pile in self.zones[zone])

    def reach(self, kind):
        """The cards that a move of this kind can lay."""
        picked_up = self.zones[self.seat] if kind == "rebuild" else []
        return list(chain(self.hands[self.seat], *picked_up))

    def _lays_and_edits(self, only=None):
        if not self.zones[self.seat]:
            yield from self._new_words("lay", self.rules["min-word-length"], only)
        for zone, piles in self.zones.items():
            if piles and (zone == self.seat or self.rules["edit-others"]):
                yield from self._edits(zone, only)

    def _rebuilds(self):
        old = self.tops(self.seat)
        if old and self.rules["rebuild"]:
            shortest = self.rules["min-word-length"] if self.rules["rebuild-length"] == "any" else len(old)
            yield from (move for move in self._new_words("rebuild", shortest) if move.word != "".join(old))

    def _words(self, length, faces, only):
        """The player's words that use no other faces. Checking one move needs `only` its own word."""
        known, at_hand = self.table.known[self.seat][length], set(faces)
        spelled = known.get(only, ()) if only else chain.from_iterable(known.values())
        if blanks := faces.count(BLANK):
            fitting = [spelling for spelling in spelled if len(set(spelling) - at_hand) <= blanks]
        else:
            fitting = filter(at_hand.issuperset, spelled)
        return [("".join(spelling), spelling) for spelling in fitting]

    def _new_words(self, kind, shortest, only=None):
        held = self.table.faces(self.reach(kind))
        for length in range(shortest, len(held) + 1):
            for word, spelling in self._words(length, held, only):
                if len(blanks := _lacking(spelling, held)) <= held.count(BLANK):
                    yield from self._if_allowed(Move(kind, word, self.seat, (), spelling, spelling, blanks))

    def _edits(self, zone, only):
        old, held = self.tops(zone), self.table.faces(self.hands[self.seat])
        for length in range(len(old), len(old) + self.rules["max-added"] + 1):
            words = self._words(length, old + held, only)
            for added in self.table.additions(len(old), length):
                beneath = _with_gaps(old, added, None)
                for word, spelling in words:
                    if sum(map(eq, spelling, beneath)) < self.rules["must-keep"] or word == "".join(old):
                        continue
                    laid = tuple(compress(spelling, map(ne, spelling, beneath)))
                    if len(blanks := _lacking(laid, held)) <= held.count(BLANK):
                        yield from self._if_allowed(Move("edit", word, zone, added, spelling, laid, blanks))

    def _if_allowed(self, move):
        house = self.table.house
        repeated = move.word in self.made and not self.rules["repeat-words"]
        if self.table.sees(move) and not repeated and not (house.bans and house.forbids(_Facts(self, move))):
            yield move

    def fact(self, move, condition):
        match condition:
            case "move":
                forced = move == PASS and self.legal_moves() == [PASS]
                return {move.kind, "forced-pass" if forced else "pass" if move == PASS else "word"}
            case "bonus":
                bonuses = self.bonuses(move, self.best_way_to_lay(move))
                return {*bonuses, "any" if bonuses else "none"}
            case "same-zone":
                return ["true" if move != PASS and move.zone == self.last_zone else "false"]
            case "just-adds":
                at_the_end = move.kind == "edit" and move.added == (len(move.spelling) - 1,)
                return move.laid if at_the_end and len(move.laid) == 1 else ()
            case "zone":
                return () if move == PASS else ["own" if move.zone == self.seat else "opponent"]
            case "standing":
                return standing(self._hand_sizes(), self.seat, "fewest-cards", "most-cards")
        return {
            "word-length": len(move.spelling),
            "hand-size": len(self.hands[self.seat]),
            "lays-letter": move.laid,
            "word-in": move.word,
            "cards-laid": len(move.laid),
        }[condition]

    @_once_a_turn
    def fired(self, move):
        house = self.table.house
        return house.fired(_Facts(self, move)) if house.when else []

    def faces_laid(self, move):
        """What is printed on the cards laid. A blank goes only where the hand has run out."""
        faces, blanks = [], list(move.blanks)
        for face in reversed(move.laid):
            faces.insert(0, BLANK if face in blanks else face)
            if face in blanks:
                blanks.remove(face)
        return tuple(faces)

    def ways_to_lay(self, move):
        """Every set of cards that can make the move, each from left to right."""
        reach, letter = self.reach(move.kind), lambda card: self.table.cards[card]["letter"]
        needed = Counter(self.faces_laid(move))
        choices = [combinations([card for card in reach if letter(card) == f], n) for f, n in needed.items()]
        for chosen in product(*choices):
            copies = dict(zip(needed, map(iter, chosen), strict=True))
            yield [next(copies[face]) for face in self.faces_laid(move)]

    def counted(self, move, cards):
        """The cards that count towards a bonus."""
        visible = [pile[-1] for pile in self._piles_after(move, cards)]
        return visible if self.rules["bonus-cards"] == "visible" else cards

    def bonuses(self, move, cards):
        return (
            {}
            if move == PASS or not self.table.has_bonus
            else self.table.bonuses(move.word, self.counted(move, cards))
        )

    def earned(self, move, cards):
        """The discards, and then what breaks a tie when a house rule asks about bonuses."""
        bonuses, asked = self.bonuses(move, cards), self.table.asks_bonus
        return sum(bonuses.values()), asked and "picture" in bonuses, asked and "matching" in bonuses

    @_once_a_turn
    def best_ways_to_lay(self, move):
        ways = [(self.earned(move, cards), cards) for cards in self.ways_to_lay(move)]
        most = max(earned for earned, _ in ways)
        return [cards for earned, cards in ways if earned == most]

    def best_way_to_lay(self, move):
        if self.table.has_bonus:
            return self.best_ways_to_lay(move)[0]
        copies = defaultdict(list)
        for card in self.reach(move.kind):
            copies[self.table.cards[card]["letter"]].append(card)
        return [copies[face].pop() for face in self.faces_laid(move)]

    def discards_and_gifts(self, move, cards):
        """How many cards the player discards, and then gives, after laying `cards`."""
        house, fired = self.table.house, self.fired(move)
        left = len(self.reach(move.kind)) - len(cards)
        discards = min(self.earned(move, cards)[0] + sum(house.amounts(fired, "discard")), left)
        gifts = sum(house.amounts(fired, "give")) if self.hands[self.receiver(move)] else 0
        return discards, min(gifts, left - discards)

    def trades(self, move):
        if move != PASS:
            return 0
        return min(
            self.rules["pass-trades"],
            len(self.hands[self.seat]) - sum(self.discards_and_gifts(move, [])),
            len(self.stock),
        )

    def house_draws(self, move, effect="draw"):
        return min(sum(self.table.house.amounts(self.fired(move), effect)), len(self.stock))

    @_once_a_turn
    def hand_after(self, move):
        """The size of the player's hand after the move and its house rules."""
        cards = self.best_way_to_lay(move)
        return (
            len(self.reach(move.kind))
            - len(cards)
            - sum(self.discards_and_gifts(move, cards))
            + self.house_draws(move)
        )

    def goes_out(self, move):
        if self.hand_after(move):
            return False
        trial, cards = copy(self), self.best_way_to_lay(move)
        for name in ("hands", "zones", "stock", "shows", "made", "discarded", "losing_turn"):
            setattr(trial, name, deepcopy(getattr(self, name)))
        trial.apply(move, cards, [card for card in self.reach(move.kind) if card not in cards], [])
        return not trial.hands[self.seat]

    def receiver(self, move):
        return self._after(self.seat) if move.zone in (None, self.seat) else move.zone

    def apply(self, move, cards, discards, given, traded=()):
        """Returns the cards that the player drew, and those that the next player drew."""
        fired = self.fired(move)
        effects = {name: sum(self.table.house.amounts(fired, name)) for name in _EFFECTS}
        hand, held = self.reach(move.kind), len(self.hands[self.seat])
        for card in (*cards, *discards, *given, *traded):
            require(card in hand, f"card {card} is not in the hand")
            hand.remove(card)
        if move != PASS:
            self.zones[move.zone], self.last_zone = self._piles_after(move, cards), move.zone
            self.shows |= dict(zip(cards, move.laid, strict=True))
            self.made.add(move.word)
        self.hands[self.seat] = hand
        self.hands[self.receiver(move)] += given
        self.discarded += discards
        drew, next_drew = self._draws(move, traded, effects)
        moved_a_card = cards or discards or given or drew or next_drew
        self.passed = set() if moved_a_card else self.passed | {self.seat}
        self.turns += 1
        if effects["skip-next"]:
            self.losing_turn.add(self._after(self.seat))
        again = effects["extra-turn"] and (not self._out() or 0 < len(hand) < held)
        self._look_for_ending(lap_over=not again and self._pass_the_turn())
        self.answers = {}
        return drew, next_drew

    def _draws(self, move, traded, effects):
        def draw(seat, count):
            cards = self.stock[: max(count, 0)]
            del self.stock[: len(cards)]
            self.hands[seat] += cards
            return cards

        drew, following = draw(self.seat, len(traded)), self._after(self.seat)
        self.stock += traded
        drew += draw(self.seat, self.rules["pass-draws"] * (move == PASS) + effects["draw"])
        next_drew = draw(following, effects["next-draws"]) if self.hands[following] else []
        if self.rules["refill"]:
            drew += draw(self.seat, self.dealt[self.seat] - len(self.hands[self.seat]))
        return drew, next_drew

    def _pass_the_turn(self):
        """Tells whether it came round to the starter."""
        reached = [self._after(self.seat)]
        while reached[-1] in self.losing_turn:
            self.losing_turn.remove(reached[-1])
            reached.append(self._after(reached[-1]))
        self.seat = reached[-1]
        return self.first in reached

    def _piles_after(self, move, cards):
        if move.kind != "edit":
            return [[card] for card in cards]
        piles, tops = _with_gaps(self.zones[move.zone], move.added, []), self.tops(move.zone)
        changed = [
            new != top for new, top in zip(move.spelling, _with_gaps(tops, move.added, None), strict=True)
        ]
        laid = iter(cards)
        return [[*pile, next(laid)] if covers else pile for pile, covers in zip(piles, changed, strict=True)]

    def _out(self):
        return [seat for seat, hand in self.hands.items() if not hand]

    def _look_for_ending(self, lap_over):
        if self._out():
            if lap_over or not self.rules["equal-turns"]:
                self.ending, self.winners = "win", self.table.with_teammates(self._out())
        elif len(self.passed) == len(self.hands) or self.turns == self.rules["turn-limit"]:
            self.ending = "stalemate" if len(self.passed) == len(self.hands) else "turn-limit"
            if self.rules["stalemate"] == "fewest-cards":
                self.winners = self.table.with_teammates(seats_with(min, self._hand_sizes()))

    def _hand_sizes(self):
        return [len(hand) for hand in self.hands.values()]

    def _after(self, seat):
        return seat % len(self.hands) + 1

    def all_cards(self):
        return sorted(chain(self.discarded, self.stock, *self.hands.values(), *chain(*self.zones.values())))

    def move_of(self, entry):
        """The legal move that an entry of a transcript stands for."""
        word, laid = entry.get("word"), self.table.faces(entry.get("cards", ()))
        told = entry["kind"], word, entry.get("zone"), tuple(entry.get("added", ())), laid
        moves = self._lays_and_edits(word) if entry["kind"] in ("lay", "edit") else self.legal_moves()
        found = [
            move
            for move in moves
            if (move.kind, move.word, move.zone, move.added, self.faces_laid(move)) == told
        ]
        require(found, f"{entry} is not legal")
        if found[1:]:
            raise Ambiguous(entry)
        return found[0]


def _lacking(faces, held):
    """Those that are left over once each card held has been used, from the left."""
    held, lacking = list(held), []
    for face in faces:
        if face in held:
            held.remove(face)
        else:
            lacking.append(face)
    return tuple(lacking)


def _with_gaps(row, added, gap):
    row = list(row)
    for place in added:
        row.insert(place, gap)
    return row
