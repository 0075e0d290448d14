"""Reading a deck for Spelled Out, and checking it against the rules."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from simulator.errors import BadInput, unknown
from simulator.games.spelled_out.options import DEFAULT_TRAITS
from simulator.options import Rules, hand_sizes
from simulator.sources import Source
from simulator.wordplay.cards.columns import trait_name
from simulator.wordplay.cards.deck import Deck
from simulator.wordplay.cards.reading import read_picture_deck

MAX_MATCHING_VALUES = 1024


def read_deck(source: Source | None) -> Deck:
    if source is not None:
        return read_picture_deck(source)
    deck = read_picture_deck(Source.read(Path(__file__).with_name("deck.csv")))
    return replace(deck, name="the stand-in deck", stand_in=True)


def deal_sizes(rules: Rules, deck: Deck) -> tuple[int, ...]:
    return hand_sizes(rules, len(deck.cards))


def matching_values(rules: Rules, deck: Deck) -> list[tuple[str, str]]:
    """Each (trait, value) that enough cards share to earn the matching bonus."""
    traits = _matching_traits(rules, deck)
    shared = Counter(
        (trait, card.traits[trait]) for card in deck.cards for trait in traits if trait in card.traits
    )
    return [value for value, cards in shared.items() if cards >= rules["matching-cards"]]


def _matching_traits(rules: Rules, deck: Deck) -> list[str]:
    names = [trait_name(name) for name in rules["matching-traits"].split("+")]
    for name in names:
        if name not in deck.traits and rules["matching-traits"] != DEFAULT_TRAITS:
            if not deck.traits:
                raise BadInput(
                    f"matching-traits names '{name}', but {deck.name} has no trait columns. Add one."
                )
            raise unknown("trait", name, deck.traits)
    return [name for name in dict.fromkeys(names) if name in deck.traits]


def prepare(rules: Rules, deck: Deck) -> tuple[Deck, list[str]]:
    warnings = []
    if max(deal_sizes(rules, deck)) < rules["min-word-length"]:
        warnings.append("No hand is large enough to lay a word. Raise deal-size or lower min-word-length.")
    if rules["picture-bonus"] and not any(card.letter in card.picture for card in deck.cards):
        warnings.append(
            f"The picture bonus can never fire: no card of {deck.name} pictures a word with its letter."
        )
    values = matching_values(rules, deck)
    if rules["matching-bonus"] and not values:
        warnings.append(
            f"The matching bonus can never fire: no {rules['matching-cards']} cards of {deck.name} "
            f"share a value of {rules['matching-traits'].replace('+', ' or ')}."
        )
    if rules["matching-bonus"] and len(values) > MAX_MATCHING_VALUES:
        raise BadInput(
            f"The cards can match in {len(values)} ways, and the limit is {MAX_MATCHING_VALUES}. "
            "Name fewer traits in matching-traits."
        )
    return deck, warnings
