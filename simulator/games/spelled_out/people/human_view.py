"""Spelled Out for people: its cards and zones, the moves that a word can mean, and what everybody saw."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from simulator.errors import BadInput
from simulator.games import spelled_out
from simulator.games.game import Setup
from simulator.games.scene import Offer, Scene, ShownCard, ShownSeat
from simulator.games.spelled_out.people.objections import objections
from simulator.games.spelled_out.people.story import Entry, action, reasons_for
from simulator.games.spelled_out.stepped.play import Play
from simulator.games.spelled_out.views import Move, View
from simulator.sheets.text import counted, some
from simulator.wordplay.cards.deck import BLANK_FACE, LetterCard
from simulator.wordplay.words.vocabularies import DEFAULT_VOCABULARY, vocabulary

_POINTED_WORDS = 3


class Host:
    """A `simulator.games.scene.Host`."""

    rules = (spelled_out.__doc__ or "").partition(" docs/")[0]
    prompt = "Type a word, or choose cards"
    spells = True

    def __init__(self, setup: Setup, play: Play) -> None:
        self._setup, self._play = setup, play
        self._round = self._told = 0  # how far the news has got
        self._words: dict[int, str] = {}  # in each zone, at that point
        self._piles: dict[int, list[int]] = {}  # every card in each zone
        self._laid: dict[int, list[int]] = {}  # by each seat's latest move

    def scene(self, seat: int | None = None) -> Scene:
        view = self._play.view()
        fresh = {card for cards in self._laid.values() for card in cards}
        places = tuple(
            ShownSeat(
                tuple(_seat_facts(view, seat, self._covered(view, seat))),
                tuple(
                    replace(shown(card, letter), id=None, fresh=card.id in fresh)
                    for card, letter in zip(zone.cards, zone.spelling, strict=True)
                ),
            )
            for seat, zone in enumerate(view.zones)
        )
        hand = tuple(map(shown, sorted(view.hand, key=lambda card: card.letter)))
        return Scene(places, () if self._play.over else tuple(_facts(view)), hand=hand)

    def call_out(self, called: bool) -> None:
        pass

    def offers(self) -> list[Offer]:
        self._play.pass_up()
        return [Offer(rank, "Pass") for rank in self._play.moves().ranks_like(Move("pass"))]

    def find(self, typed: str) -> list[Offer]:
        word = unicodedata.normalize("NFC", "".join(typed.lower().split()))
        if not word:
            raise BadInput("Type the word that you want to make, or choose its cards in order.")
        moves, view = self._play.moves(), self._play.view()
        ranks = sorted(moves.ranks_like(Move("edit", word)), key=lambda rank: moves[rank].kind == "rebuild")
        if not ranks:
            raise BadInput("\n".join(objections(self._setup, view, word, self._covered(view, view.seat - 1))))
        return [
            Offer(rank, _label(moves[rank], view), f"To make {word.upper()}", moves[rank].kind == "rebuild")
            for rank in ranks
        ]

    def pointer(self) -> str:
        """A bot that knows every word seldom suggests one that a person would."""
        everyday = vocabulary(DEFAULT_VOCABULARY).known
        moves = [move for move in self._play.moves() if move.word in everyday and move.kind != "rebuild"]
        moves.sort(key=lambda move: -len(move.laid))
        words = list(dict.fromkeys(str(move.word).upper() for move in moves))[:_POINTED_WORDS]
        return f"In everyday words, you can make {some(words)}." if words else ""

    def news(self) -> list[str]:
        transcript = self._play.transcript()
        rounds, lines = transcript.get("rounds", [transcript]), []
        while True:
            for entry in rounds[self._round]["moves"][self._told :]:
                lines.append(self._tell(entry))
                self._told += 1
            if self._round == len(rounds) - 1:
                return lines
            winners = [str(seat) for seat in rounds[self._round]["winners"]]
            noun = "seats" if len(winners) > 1 else "seat"
            outcome = f"goes to {noun} {some(winners)}" if winners else "has no winner"
            self._round, self._told, self._words, self._piles, self._laid = self._round + 1, 0, {}, {}, {}
            lines.append(f"Round {self._round} {outcome}, and the cards are dealt again.")

    def deed(self) -> str:
        transcript = self._play.transcript()
        return self._deed(transcript.get("rounds", [transcript])[self._round]["moves"][self._told])

    def _covered(self, view: View, seat: int) -> list[str]:
        """Everybody saw them laid, and a rebuild picks them up."""
        showing = {card.id for card in view.zones[seat].cards}
        cards = self._setup.deck.cards
        return sorted(cards[card].letter for card in self._piles.get(seat + 1, ()) if card not in showing)

    def _deed(self, entry: Entry) -> str:
        return action(entry, self._words.get(entry.get("zone", 0), ""))

    def _tell(self, entry: Entry) -> str:
        clauses = [self._deed(entry), *_face_down(entry)]
        self._laid[entry["seat"]] = entry.get("cards", [])
        if "word" in entry:
            zone = entry["zone"]
            under = self._piles[zone] if entry["kind"] == "edit" else []
            self._words[zone], self._piles[zone] = entry["word"], [*under, *entry["cards"]]
        reasons = reasons_for(entry)
        return f"Seat {entry['seat']} {some(clauses)}{f' ({some(reasons)})' if reasons else ''}."


def _face_down(entry: Entry) -> Iterator[str]:
    """Everybody sees how many cards these were, and not which."""
    verbs = {
        "discards": "discards",
        "given": f"hands seat {entry.get('to')}",
        "traded": "trades in",
        "drew": "draws",
        "next-drew": "makes the next player draw",
    }
    return (f"{verb} {counted(len(entry[key]), 'card')}" for key, verb in verbs.items() if entry.get(key))


def _facts(view: View) -> Iterator[str]:
    if view.rules["rounds"] > 1:
        yield f"Round {view.round} of {view.rules['rounds']}"
    yield f"Turn {view.turn}"
    if view.stock_size:
        yield f"Stock: {counted(view.stock_size, 'card')}"


def _seat_facts(view: View, seat: int, covered: list[str]) -> Iterator[str]:
    if teams := view.rules["teams"]:
        yield f"team {seat % teams + 1}"
    if view.rules["rounds"] > 1:
        yield f"score {view.scores[seat]}"
    yield counted(view.hand_sizes[seat], "card")
    if covered:
        yield f"covered: {' '.join(covered).upper()}"


def shown(card: LetterCard, stands_for: str = "") -> ShownCard:
    if card.letter == BLANK_FACE:
        return ShownCard(card.id, stands_for.upper() or BLANK_FACE, "blank", types=stands_for)
    others = tuple(value for trait, value in card.traits.items() if trait != "color")
    letter, colour = card.letter.upper(), card.traits.get("color", "")
    return ShownCard(card.id, letter, card.picture, colour=colour, traits=others, types=card.letter)


def _label(move: Move, view: View) -> str:
    if move.kind == "lay":
        return "Lay it in your zone"
    assert move.zone
    old = view.zones[move.zone - 1].word.upper()
    if move.kind == "rebuild":
        return f"Pick up your {old}, and rebuild"
    whose = "your" if move.zone == view.seat else f"seat {move.zone}'s"
    return f"Lay {' '.join(move.laid).upper()} on {whose} {old}"
