"""A transcript, told for people. The host borrows its phrases."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from simulator.games.game import Setup, Transcript
from simulator.sheets.text import listed
from simulator.story import Face, Spread, Step, Story
from simulator.wordplay.cards.deck import LetterCard

Entry = dict[str, Any]

_SIGNS = {"double-card": "×2", "double-winner": "×2!", "wild": "?", "swap": "±", "minus": "−"}
_NAMES = {kind: f"a {kind}" for kind in _SIGNS} | {"swap": "a swap card", "minus": "a minus card"}


def narrate(setup: Setup, transcript: Transcript) -> Story:
    teller, rounds = _Teller(setup), transcript["rounds"]
    for number, told in enumerate(rounds, 1):
        teller.tell_round(number, told)
    opening = f"Seat {rounds[0]['first']} begins, from the capital {teller.name(rounds[0]['capital'])}."
    deal, steps = teller.deal(rounds[0]), tuple(teller.steps)
    return Story(transcript["number"], opening, deal, steps, _ending(setup, transcript))


def words_made(transcript: Transcript) -> list[str]:
    return [told["word"].upper() for told in transcript["rounds"] if told.get("winner")]


def _ending(setup: Setup, transcript: Transcript) -> str:
    winners, scores, rounds = transcript["winners"], transcript["scores"], len(transcript["rounds"])
    if not winners:
        return f"The game is not over. Scores so far: {', '.join(map(str, scores))}."
    who = f"Seat {winners[0]} wins" if len(winners) == 1 else f"Seats {listed(winners)} share the win"
    target, why = setup.rules["target-score"], ""
    if max(scores) >= target > 0:
        why = f"The target of {in_points(target)} is reached. "
    elif target:
        why = f"After {rounds} rounds, nobody has reached the target of {in_points(target)}. "
    return f"{why}{who} with {in_points(max(scores))}. Final scores: {', '.join(map(str, scores))}."


def in_points(points: int) -> str:
    return f"{points} point{'' if abs(points) == 1 else 's'}"


def card_face(card: LetterCard) -> Face:
    if not card.letter:
        return Face(_SIGNS[card.kind], card.kind)
    return Face(card.letter.upper() if card.kind == "uppercase" else card.letter, str(card.points))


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
            return Spread(label, tuple(card_face(self._cards[card]) for card in cards))

        hands = (spread(f"Seat {seat}", hand) for seat, hand in enumerate(told["hands"], 1))
        return (spread("Capital", [told["capital"]]), *hands, spread("Deck, top first", told["deck"]))

    def tell_round(self, number: int, told: Entry) -> None:
        capital = self._cards[told["capital"]]
        self._text, self._pot, self._deck = [card_face(capital)], capital.points, list(told["deck"])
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
            self.steps.append(Step(0, outcome(number, told, in_points) + _others_collect(told)))

    def _tell_turn(self, entry: Entry, lead_in: str) -> None:
        spreads: tuple[Spread, ...] = ()
        if entry["kind"] in ("add", "cover"):
            deed = self._lay(entry)
            spreads = (Spread(f"Word (pot {self._pot})", tuple(self._text)),)
        elif entry["kind"] == "minus":
            self._deck.append(entry["card"])
            deed = f"plays a minus card on seat {entry['target']}, with {in_points(self._pot)} in the pot"
            if "lost" in entry:
                deed += f", {'stealing' if self._steals else 'taking away'} {in_points(entry['lost'])}"
        else:
            deed = "plays a double-winner alone" if entry["kind"] == "finish" else "passes"
        deed += ", and claims the word" if entry.get("claims") else ""
        text = f"Seat {entry['seat']} {f'{lead_in}, then ' if lead_in else ''}{deed}.{fired_rules(entry)}"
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
        other = target_name(entry["target"])
        return f"swaps {self.name(entry['give'])} for {self.name(entry['got'])} from {other}"

    def _lay(self, entry: Entry) -> str:
        letter, wild = entry["letter"], self._cards[entry["card"]].kind == "wild"
        deed, points = laying(self._cards, entry, self._text[-1].text), self._worth.get(letter, 0)
        self._pot += points
        kept = self._text if entry["kind"] == "add" else self._text[:-1]
        earlier = [Face(face.text, face.note) for face in kept]
        self._text = [*earlier, Face(letter, f"wild {points}" if wild else str(points), fresh=True)]
        return f"{deed}: {''.join(face.text for face in self._text).upper()}"


def laying(cards: Sequence[LetterCard], entry: Entry, last_letter: str) -> str:
    """An add or a cover, without the text that it makes."""
    letter = entry["letter"].upper()
    laid = f"a wild as {letter}" if cards[entry["card"]].kind == "wild" else letter
    deed = f"adds {laid}" if entry["kind"] == "add" else f"covers {last_letter.upper()} with {laid}"
    return deed + on_doubles([cards[card].kind for card in entry["under"]])


def on_doubles(kinds: Sequence[str]) -> str:
    return f" on {listed(_NAMES[kind] for kind in kinds)}" if kinds else ""


def target_name(seat: int | str | None) -> str:
    return "the deck" if seat == "deck" else f"seat {seat}"


def outcome(number: int, told: Entry, points: Callable[[int], str]) -> str:
    """Of a round that has ended."""
    word = told["word"].upper()
    if told["ending"] == "word":
        wins = f"Seat {told['winner']} wins round {number} with {word}, for {points(told['points'])}."
        return wins + fired_rules(told)
    why = "everyone has passed" if told["ending"] == "dead" else "it has reached the turn limit"
    return f"Nobody wins round {number}, which stops at {word}: {why}."


def fired_rules(told: Entry) -> str:
    return "".join(f" House rule {name} fires." for name in told.get("fired", ()))


def _others_collect(told: Entry) -> str:
    shares = [
        f"seat {seat} collects {in_points(points)}"
        for seat, points in enumerate(told.get("collected", ()), 1)
        if points and seat != told["winner"]
    ]
    return f" For their own letters, {listed(shares)}." if shares else ""
