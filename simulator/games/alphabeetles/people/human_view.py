"""AlphaBeetles for people: its cards, the moves that a card can make, and what everybody saw."""

import unicodedata
from dataclasses import replace

from simulator.errors import BadInput
from simulator.games import alphabeetles
from simulator.games.alphabeetles.deck import face_of
from simulator.games.alphabeetles.options import BONUS_KINDS
from simulator.games.alphabeetles.people import story
from simulator.games.alphabeetles.people.story import Entry
from simulator.games.alphabeetles.stepped.play import Play
from simulator.games.alphabeetles.views import Move, View
from simulator.games.game import Setup
from simulator.games.scene import Confided, Offer, Scene, ShownCard, ShownSeat
from simulator.sheets.text import counted, some
from simulator.wordplay.cards.deck import LetterCard
from simulator.wordplay.words.vocabularies import DEFAULT_VOCABULARY, vocabulary

_UNPLAYABLE = {
    "double-card": "A double-card goes underneath a letter, and no letter of yours fits.",
    "double-winner": "A double-winner goes underneath a letter, and none of yours fits. It can be played "
    "alone only as a finishing move, to take a claim.",
    "wild": "No letter fits here, so a wild has nothing to stand for.",
    "swap": "A swap needs another card of yours to give, and a hand or the deck to take from.",
    "minus": "A minus cannot be played just now.",
}
_TASKS = {"follow-up": "Play the card that you just got, or pass", "take": "Pick the card that you take"}
_POINTED_WORDS = 4
_SHOUT = "Shout, if this leaves me with one card"
_MOST_LAID = 3  # a letter on both doubles


class Host:
    """A `simulator.games.scene.Host`."""

    rules = alphabeetles.__doc__ or ""
    prompt = "Choose a card, or type it"
    spells = False

    def __init__(self, setup: Setup, play: Play) -> None:
        self._setup, self._play, self._cards = setup, play, setup.deck.cards
        self._worth = {card.letter: card.points for card in self._cards if card.kind == "lowercase"}
        self._round = self._told = 0  # how far the news has got
        self._shouted = False  # with the move that is yet to be told
        self._text = [replace(shown(self._cards[self._rounds()[0]["capital"]]), id=None)]

    def scene(self, seat: int | None = None) -> Scene:
        view, over = self._play.view(), self._play.over
        places = []
        for number, (size, score) in enumerate(zip(view.hand_sizes, view.scores, strict=True), 1):
            claim = ["holds the claim"] if number == view.claim and not over else []
            places.append(ShownSeat((counted(size, "card"), _points(score), *claim)))
        hand = sorted(view.hand, key=lambda card: (not card.letter, face_of(card)))
        held = tuple(replace(shown(card), fresh=card == view.fresh) for card in hand)
        call = _SHOUT if view.rules["one-card-rule"] and len(hand) <= _MOST_LAID + 1 else ""
        return Scene(
            tuple(places), _facts(view), tuple(self._text), held, "", _TASKS.get(view.phase, ""), call
        )

    def call_out(self, called: bool) -> None:
        self._play.shouts = self._shouted = called

    def offers(self) -> list[Offer]:
        self._play.pass_up()
        view = self._play.view()
        return [
            _offer(rank, move, view)
            for rank, move in enumerate(self._play.moves())
            if move.kind in ("draw", "pass", "take")
        ]

    def find(self, typed: str) -> list[Offer]:
        """A face, or the whole text that its card would make."""
        face, view = unicodedata.normalize("NFC", typed.strip().lower()), self._play.view()
        if face not in (*self._setup.deck.faces, *BONUS_KINDS):
            face = face.removeprefix(view.text) or face
        wild = not any(face_of(card) == face for card in view.hand)
        found = [
            _offer(rank, move, view)
            for rank, move in enumerate(self._play.moves())
            if face in (move.face, *move.under) or face == move.word or (wild and face == move.letter)
        ]
        if not found:
            raise BadInput(self._objection(face, view))
        return found

    def pointer(self) -> str:
        texts = tuple({str(move.word) for move in self._play.moves() if move.letter})
        known = self._setup.vocabularies[self._play.seat].known
        words = [
            word.upper()
            for word in vocabulary(DEFAULT_VOCABULARY).words
            if word.startswith(texts) and word in known and len(word) >= self._setup.rules["min-word-length"]
        ]
        shortest = sorted(words, key=len)[:_POINTED_WORDS]
        return f"Your cards lead towards {some(shortest)}." if shortest else ""

    def news(self) -> list[str]:
        rounds, lines = self._rounds(), []
        while True:
            played = rounds[self._round]
            for entry in played["moves"][self._told :]:
                lines.append(self._tell(entry))
                self._told += 1
            if played.get("ending"):
                lines.append(story.outcome(self._round + 1, played, _points))
            if self._round == len(rounds) - 1:
                self._shouted = False
                return lines
            self._round, self._told = self._round + 1, 0
            self._text = [replace(shown(self._cards[rounds[self._round]["capital"]]), id=None)]
            lines.append(f"Round {self._round + 1} begins, from the capital {self._text[0].text}.")

    def deed(self) -> str:
        entries = self._rounds()[self._round]["moves"][self._told :]
        return self._deed(entries[0]) if entries else "plays a swap card"

    def _rounds(self) -> list[Entry]:
        return self._play.transcript()["rounds"]

    def _deed(self, entry: Entry) -> str:
        kind = entry["kind"]
        if kind == "swap":
            return f"swaps a card with {story.target_name(entry['target'])}"
        if kind == "minus":
            return f"plays a minus card on {story.target_name(entry['target'])}"
        if kind not in ("add", "cover"):
            return {"draw": "draws a card", "pass": "passes", "finish": "plays a double-winner alone"}[kind]
        text = [card.text.upper() for card in self._text]
        made = "".join(text if kind == "add" else text[:-1]) + entry["letter"].upper()
        return f"{story.laying(self._cards, entry, text[-1])}, making {made}"

    def _tell(self, entry: Entry) -> str:
        seat, deed = entry["seat"], self._deed(entry)
        if entry["kind"] == "swap":
            return self._swap(entry)
        if entry["kind"] == "minus":
            taken = _points(int(self._play.states[0]["latest"]["lost"]))
            deed += f", {'stealing' if self._setup.rules['minus-steals'] else 'taking away'} {taken}"
        line = f"Seat {seat} {deed}{', and claims the word' if entry.get('claims') else ''}."
        if letter := entry.get("letter"):
            kept = self._text if entry["kind"] == "add" else self._text[:-1]
            note = "wild" if self._cards[entry["card"]].kind == "wild" else ""
            under = tuple(self._cards[card].kind for card in entry["under"])
            laid = ShownCard(None, letter, note, str(self._worth.get(letter, 0)), traits=under, fresh=True)
            self._text = [*(replace(card, fresh=False) for card in kept), laid]
        if entry.get("refilled"):
            line += f" They draw {counted(entry['refilled'], 'card')} to refill."
        line += story.fired_rules(entry)
        if entry.get("forgot"):
            return f"{line} They forget to shout, and draw."
        last_card = "card" in entry and self._play.view().hand_sizes[seat - 1] == 1
        shouts = self._shouted and last_card and self._setup.rules["one-card-rule"]
        return f"{line} They shout: one card left!" if shouts else line

    def _swap(self, entry: Entry) -> str:
        """Only the two whose hands it changed know the cards."""
        line = f"Seat {entry['seat']} {self._deed(entry)}"
        got, given = (_name(face_of(self._cards[entry[key]])) for key in ("got", "give"))
        seats = [seat - 1 for seat in (entry["seat"], entry["target"]) if seat != "deck"]
        return Confided(f"{line}.", dict.fromkeys(seats, f"{line}, taking {got} and giving {given}."))

    def _objection(self, face: str, view: View) -> str:
        if not face:
            return "Choose a card of your hand, or type its letter."
        if view.phase == "take":
            return "Finish the swap first: pick one of the cards offered."
        if not any(face_of(card) == face for card in view.hand):
            return f"You hold no {_name(face)} card. A turn plays one card of your hand."
        if view.fresh and face != face_of(view.fresh):
            return (
                f"Now you may play only the card that you just got ({_name(face_of(view.fresh))}), or pass."
            )
        if face in _UNPLAYABLE:
            return _UNPLAYABLE[face]
        texts = [view.text + face]
        if len(view.spelling) > 1 and view.spelling[-1] != face:
            texts.append("".join(view.spelling[:-1]) + face)
        least = view.rules["min-word-length"]
        words = [word for word in self._setup.vocabularies[view.seat - 1].words if len(word) >= least]
        fitting = [text for text in texts if any(word.startswith(text) for word in words)]
        if not fitting:
            starts = " or ".join(text.upper() for text in texts)
            return f"No word of {least} letters or more in the word list begins with {starts}."
        if texts[0] not in fitting and view.sealed:
            return f"No word begins with {texts[0].upper()}, and nobody may cover after a finishing move."
        if self._setup.house_rules:
            return f"A house rule forbids {fitting[0].upper()}."
        return f"The words that begin with {fitting[0].upper()} cannot be played with this deck."


def _facts(view: View) -> tuple[str, ...]:
    target = view.rules.get("target-score")
    facts = [
        f"Round {view.round}, playing to {target}"
        if target
        else f"Round {view.round} of {view.rules['rounds']}",
        f"Pot: {_points(view.pot)}" + (f", and {view.doubled} from double-cards" if view.doubled else ""),
        f"Deck: {counted(view.deck_size, 'card')}",
    ]
    if view.double_winners:
        facts.append(f"{counted(view.double_winners, 'double-winner')} played")
    return tuple(facts)


def shown(card: LetterCard) -> ShownCard:
    face = story.card_face(card)
    if not card.letter:
        return ShownCard(card.id, face.text, face.note, types=card.kind)
    return ShownCard(card.id, face.text, corner=face.note, types=card.letter)


def _offer(rank: int, move: Move, view: View) -> Offer:
    if move.letter:
        group = "Add to the word" if move.kind == "add" else f"Cover the {view.spelling[-1].upper()}"
        wild = " with the wild" if move.face == "wild" else ""
        doubtful = move.kind == "cover" or bool(wild or move.under)
        return Offer(rank, str(move.word).upper() + story.on_doubles(move.under), group + wild, doubtful)
    if move.kind == "swap":
        group = f"Swap with {story.target_name(move.target)}, giving"
        return Offer(rank, _name(str(move.give)), group, doubtful=True)
    if move.kind == "take":
        return Offer(rank, _name(str(move.face)), "Take in the swap")
    if move.kind == "minus":
        return Offer(rank, f"Seat {move.target}", "Play the minus on", doubtful=True)
    return Offer(
        rank, {"draw": "Draw a card", "pass": "Pass", "finish": "Play it alone, and claim"}[move.kind]
    )


def _name(face: str) -> str:
    return face if face in BONUS_KINDS else face.upper()


def _points(points: int) -> str:
    return story.in_points(points).replace("-", "−")
