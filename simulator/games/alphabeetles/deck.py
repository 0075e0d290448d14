"""The deck as these rules play it."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from simulator.errors import BadInput
from simulator.games.alphabeetles.checks import idle_tweaks
from simulator.games.alphabeetles.options import AS_IN_DECK, BONUS_KINDS
from simulator.limits import MAX_CARDS, MAX_FACES
from simulator.options import Rules, hand_sizes
from simulator.sources import Source
from simulator.wordplay.cards.deck import LetterCard, LetterDeck
from simulator.wordplay.cards.reading import read_points_deck


def read_deck(source: Source | None) -> LetterDeck:
    if source is not None:
        return read_points_deck(source)
    stand_in = read_points_deck(
        Source("deck.csv", Path(__file__).with_name("deck.csv").read_bytes(), "utf-8")
    )
    return replace(stand_in, name="the stand-in deck", stand_in=True)


def face_of(card: LetterCard) -> str:
    """A letter, or the kind of a bonus card."""
    return card.letter or card.kind


def capital_letters(deck: LetterDeck) -> list[str]:
    return sorted({card.letter for card in deck.cards if card.kind == "uppercase"})


def deal_sizes(rules: Rules, deck: LetterDeck) -> tuple[int, ...]:
    return hand_sizes(rules, sum(card.kind != "uppercase" for card in deck.cards))


def prepare(rules: Rules, deck: LetterDeck) -> tuple[LetterDeck, list[str]]:
    cards = list(deck.cards)
    for kind in BONUS_KINDS:
        if rules[f"{kind}-cards"] != AS_IN_DECK:
            cards = _with_count(cards, kind, rules[f"{kind}-cards"])
    deck = replace(deck, cards=tuple(replace(card, id=place) for place, card in enumerate(cards)))
    _check(deck)
    return deck, list(idle_tweaks(rules, deck, deal_sizes(rules, deck)))


def _with_count(cards: list[LetterCard], kind: str, count: int) -> list[LetterCard]:
    """The new cards stand where the first old one stood, or else at the end."""
    at = next((place for place, card in enumerate(cards) if card.kind == kind), len(cards))
    return cards[:at] + [LetterCard(0, "", kind)] * count + [card for card in cards[at:] if card.kind != kind]


def _check(deck: LetterDeck) -> None:
    kinds = Counter(card.kind for card in deck.cards)
    for kind, use in (("uppercase", "start a word"), ("lowercase", "go on with a word")):
        if not kinds[kind]:
            raise BadInput(f"The deck {deck.name} has no {kind} cards, so nothing can {use}. Add some.")
    if len(deck.cards) > MAX_CARDS:
        raise BadInput(
            f"With its bonus cards the deck has {len(deck.cards):,} cards. Keep it to {MAX_CARDS:,}."
        )
    if len(deck.faces) > MAX_FACES:
        raise BadInput(f"The deck has {len(deck.faces)} different letters. Keep it to {MAX_FACES}.")
