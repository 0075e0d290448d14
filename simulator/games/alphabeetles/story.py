"""A transcript, told for people."""

from collections.abc import Iterable
from typing import Any

from simulator.games.game import Setup, Transcript
from simulator.games.wording import listed
from simulator.story import Face, Spread, Step, Story
from simulator.wordplay.cards.deck import Card

Entry = dict[str, Any]

_SIGNS = {"double-card": "×2", "double-winner": "×2!", "wild": "?", "swap": "±", "minus": "−"}
_NAMES = {kind: f"a {kind}" for kind in _SIGNS} | {"swap": "a swap card", "minus": "a minus card"}


def narrate(setup: Setup, transcript: Transcript) -> Story:
    teller, rounds = _Teller(setup), transcript["rounds"]
    for number, told in enumerate(rounds, 1):
        teller.tell_round(number, told)
    opening = f"Seat {rounds[0]['first']} begins, from the capital {teller.name(rounds[0]['capital'])}."
    words = tuple(told["word"].upper() for told in rounds if told.get("winner"))
    deal, steps = teller.deal(rounds[0]), tuple(teller.steps)
    return Story(transcript["number"], opening, deal, steps, _ending(setup, transcript), words)


def _ending(setup: Setup, transcript: Transcript) -> str:
    winners, scores = transcript["winners"], transcript["scores"]
    if not winners:
        return f"The game is not over. Scores so far: {', '.join(map(str, scores))}."
    who = f"Seat {winners[0]} wins" if len(winners) == 1 else f"Seats {listed(winners)} share the win"
    target, why = setup.rules["target-score"], ""
    if max(scores) >= target > 0:
        why = f"The target of {_points(target)} is reached. "
    elif target:
        why = (
            f"After {len(transcript['rounds'])} rounds, nobody has reached the target of {_points(target)}. "
        )
    return f"{why}{who} with {_points(max(scores))}. Final scores: {', '.join(map(str, scores))}."


def _points(points: int) -> str:
    return f"{points} point{'' if abs(points) == 1 else 's'}"


def _face(card: Card, fresh: bool = False) -> Face:
    if not card.letter:
        return Face(_SIGNS[card.kind], card.kind, fresh)
    return Face(card.letter.upper() if card.kind == "uppercase" else card.letter, str(card.points), fresh)


class _Teller:
    """Follows the text and the pot from entry to entry."""

    def __init__(self, setup: Setup) -> None:
        self._cards = setup.deck.cards
        self._worth = {card.letter: card.points for card in self._cards if card.kind == "lowercase"}
        self._draws = {rule.name: rule.then.get("draw", 0) for rule in setup.house_rules}
        self._steals = setup.rules["minus-steals"]
        self._turn = 1
        self.steps: list[Step] = []

    def name(self, card: int) -> str:
        return self._cards[card].letter.upper() or _NAMES[self._cards[card].kind]

    def deal(self, told: Entry) -> tuple[Spread, ...]:
        def spread(label: str, cards: Iterable[int]) -> Spread:
            return Spread(label, tuple(_face(self._cards[card]) for card in cards))

        hands = (spread(f"Seat {seat}", hand) for seat, hand in enumerate(told["hands"], 1))
        return (spread("Capital", [told["capital"]]), *hands, spread("Deck, top first", told["deck"]))

    def tell_round(self, number: int, told: Entry) -> None:
        capital = self._cards[told["capital"]]
        self._text, self._pot, self._deck = [_face(capital)], capital.points, list(told["deck"])
        if number > 1:
            begins = f"Round {number}: seat {told['first']} begins, from the capital {self.name(capital.id)}."
            self.steps.append(Step(0, begins, self.deal(told)))
        lead_in = ""
        for entry in told["moves"]:
            if entry["kind"] in ("draw", "swap"):
                lead_in = self._draw() if entry["kind"] == "draw" else self._swap(entry)
            else:
                self._tell_turn(entry, lead_in)
                lead_in = ""
        if lead_in:
            self.steps.append(Step(self._turn, f"Seat {told['moves'][-1]['seat']} {lead_in}."))
        if told.get("ending"):
            self.steps.append(Step(0, self._outcome(number, told)))

    def _tell_turn(self, entry: Entry, lead_in: str) -> None:
        spreads: tuple[Spread, ...] = ()
        if entry["kind"] in ("add", "cover"):
            deed = self._lay(entry)
            spreads = (Spread(f"Word (pot {self._pot})", tuple(self._text)),)
        elif entry["kind"] == "minus":
            self._deck.append(entry["card"])
            deed = f"plays a minus card on seat {entry['target']}, with {_points(self._pot)} in the pot"
            if "lost" in entry:
                deed += f", {'stealing' if self._steals else 'taking away'} {_points(entry['lost'])}"
        else:
            deed = "plays a double-winner alone" if entry["kind"] == "finish" else "passes"
        deed += ", and claims the word" if entry.get("claims") else ""
        text = f"Seat {entry['seat']} {f'{lead_in}, then ' if lead_in else ''}{deed}.{_fired(entry)}"
        for _ in range(min(sum(self._draws[name] for name in entry.get("fired", ())), len(self._deck))):
            text += f" Seat {entry['seat']} {self._draw()}."
        if entry.get("refilled"):
            drawn = [self.name(self._deck.pop(0)) for _ in range(entry["refilled"])]
            text += f" To refill the hand, seat {entry['seat']} draws {listed(drawn)}."
        if entry.get("forgot"):
            text += f" Down to one card, seat {entry['seat']} forgets to shout and {self._draw()}."
        self.steps.append(Step(self._turn, text, spreads))
        self._turn += 1

    def _draw(self) -> str:
        return f"draws {self.name(self._deck.pop(0))}"

    def _swap(self, entry: Entry) -> str:
        if entry["target"] == "deck":
            self._deck[self._deck.index(entry["got"])] = entry["give"]
        self._deck.append(entry["card"])
        other = "the deck" if entry["target"] == "deck" else f"seat {entry['target']}"
        return f"swaps {self.name(entry['give'])} for {self.name(entry['got'])} from {other}"

    def _lay(self, entry: Entry) -> str:
        letter, wild = entry["letter"], self._cards[entry["card"]].kind == "wild"
        laid = f"a wild as {letter.upper()}" if wild else letter.upper()
        deed = (
            f"adds {laid}"
            if entry["kind"] == "add"
            else f"covers {self._text.pop().text.upper()} with {laid}"
        )
        points = self._worth.get(letter, 0)
        self._pot += points
        earlier = [Face(face.text, face.note) for face in self._text]
        self._text = [*earlier, Face(letter, f"wild {points}" if wild else str(points), fresh=True)]
        under = f" on {listed(map(self.name, entry['under']))}" if entry["under"] else ""
        return f"{deed}{under}: {''.join(face.text for face in self._text).upper()}"

    def _outcome(self, number: int, told: Entry) -> str:
        word = told["word"].upper()
        if told["ending"] == "word":
            collects = _points(told["points"])
            wins = f"Seat {told['winner']} wins round {number} with {word}, for {collects}."
            return wins + _fired(told) + _others_collect(told)
        why = "everyone has passed" if told["ending"] == "dead" else "it has reached the turn limit"
        return f"Nobody wins round {number}, which stops at {word}: {why}."


def _fired(told: Entry) -> str:
    return "".join(f" House rule {name} fires." for name in told.get("fired", ()))


def _others_collect(told: Entry) -> str:
    shares = [
        f"seat {seat} collects {_points(points)}"
        for seat, points in enumerate(told.get("collected", ()), 1)
        if points and seat != told["winner"]
    ]
    return f" For their own letters, {listed(shares)}." if shares else ""
