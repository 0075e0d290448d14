"""Reading a deck for Spelled Out, and checking it against the rules."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from simulator.errors import BadInput, unknown
from simulator.games.spelled_out.checks import check_mulligan, check_seating, idle_tweaks
from simulator.games.spelled_out.options import AS_IN_DECK, DEFAULT_TRAITS, extra_cards
from simulator.limits import MAX_CARDS, MAX_FACES
from simulator.options import Rules, hand_sizes
from simulator.sheets.text import some
from simulator.sources import Source
from simulator.wordplay.cards.columns import option_name
from simulator.wordplay.cards.deck import BLANK, BLANK_FACE, LetterCard, LetterDeck
from simulator.wordplay.cards.reading import read_picture_deck

MAX_MATCHING_VALUES = 1024


def read_deck(source: Source | None) -> LetterDeck:
    if source is not None:
        return read_picture_deck(source)
    deck = read_picture_deck(Source("deck.csv", Path(__file__).with_name("deck.csv").read_bytes(), "utf-8"))
    return replace(deck, name="the stand-in deck", stand_in=True)


def deal_sizes(rules: Rules, deck: LetterDeck) -> tuple[int, ...]:
    """By seat, without the extra cards, which go by the turn order."""
    extra = sum(extra_cards(rules))
    if extra and rules["deal-size"] == "all":
        rules = {**rules, "deal-size": max((len(deck.cards) - extra) // rules["players"], 1)}
    try:
        sizes = hand_sizes(rules, len(deck.cards))
    except BadInput as refusal:
        raise BadInput(_too_few(rules, deck) or str(refusal)) from None
    if sum(sizes) + extra > len(deck.cards):
        raise BadInput(
            _too_few(rules, deck)
            or f"deal-size {rules['deal-size']} and extra-cards {rules['extra-cards']} need "
            f"{sum(sizes) + extra} cards, but the deck has {len(deck.cards)}. "
            "Deal fewer cards, or use a larger deck."
        )
    return sizes


def _too_few(rules: Rules, deck: LetterDeck) -> str:
    """Empty unless no deal-size would help."""
    cards, players, shortest = len(deck.cards), rules["players"], rules["min-word-length"]
    if cards >= players * shortest:
        return ""
    return (
        f"There are too few cards in {deck.name}: {cards} cannot give {players} players the {shortest} each "
        "that a word needs. Add cards, or seat fewer players."
    )


def _with_blanks(deck: LetterDeck, count: int) -> LetterDeck:
    """The deck's first blanks stay where they are, and added ones come last."""
    blanks = [card for card in deck.cards if card.kind == BLANK]
    cards = [card for card in deck.cards if card not in blanks[count:]]
    cards += [LetterCard(0, BLANK_FACE, BLANK)] * (count - len(blanks))
    return replace(deck, cards=tuple(replace(card, id=place) for place, card in enumerate(cards)))


def _check_size(deck: LetterDeck) -> None:
    if len(deck.cards) > MAX_CARDS:
        raise BadInput(f"With its blanks the deck has {len(deck.cards):,} cards. Keep it to {MAX_CARDS:,}.")
    if len({card.letter for card in deck.cards}) > MAX_FACES:
        raise BadInput(
            f"A deck can have {MAX_FACES} different faces, the blank among them, and {deck.name} has "
            "that many letters. Take a letter out, or play with blanks=0."
        )


def matching_values(rules: Rules, deck: LetterDeck) -> list[tuple[str, str]]:
    """Each (trait, value) that enough cards share to earn the matching bonus."""
    traits = _matching_traits(rules, deck)
    shared = Counter(
        (trait, card.traits[trait]) for card in deck.cards for trait in traits if trait in card.traits
    )
    return [value for value, cards in shared.items() if cards >= rules["matching-cards"]]


def _matching_traits(rules: Rules, deck: LetterDeck) -> list[str]:
    if substitute_traits(rules, deck):
        return list(deck.traits)
    known = {option_name(trait): trait for trait in deck.traits}
    names = [option_name(name) for name in rules["matching-traits"].split("+")]
    for name in names:
        if name not in known and rules["matching-traits"] != DEFAULT_TRAITS:
            if not known:
                raise BadInput(
                    f"matching-traits names '{name}', but {deck.name} has no trait columns. Add one."
                )
            raise unknown("trait", name, known)
    return [known[name] for name in dict.fromkeys(names) if name in known]


def substitute_traits(rules: Rules, deck: LetterDeck) -> list[str]:
    """The deck's own traits, if they take the place of a default one that it lacks."""
    usual = DEFAULT_TRAITS.split("+")
    lacking = rules["matching-traits"] == DEFAULT_TRAITS and not set(usual) <= set(deck.traits)
    return [trait for trait in deck.traits if trait not in usual] if lacking else []


def prepare(rules: Rules, deck: LetterDeck) -> tuple[LetterDeck, list[str]]:
    if rules["blanks"] != AS_IN_DECK:
        deck = _with_blanks(deck, rules["blanks"])
    _check_size(deck)
    check_seating(rules)
    deal = deal_sizes(rules, deck)
    check_mulligan(rules, deck, deal)
    warnings = list(idle_tweaks(rules, deck, deal))
    if max(deal) + max(extra_cards(rules)) < rules["min-word-length"]:
        small = "No hand is large enough to lay a word. Raise deal-size or lower min-word-length."
        warnings.append(_too_few(rules, deck) or small)
    if rules["picture-bonus"] and not any(card.letter in card.picture for card in deck.cards):
        warnings.append(
            f"The picture bonus can never fire: no card of {deck.name} pictures a word with its letter."
        )
    values = matching_values(rules, deck)
    traits = [option_name(trait) for trait in _matching_traits(rules, deck)] or DEFAULT_TRAITS.split("+")
    if rules["matching-bonus"] and substitute_traits(rules, deck):
        lacking = " or ".join(name for name in DEFAULT_TRAITS.split("+") if name not in deck.traits)
        note = (
            f"{deck.name} has no column called {lacking}, so the matching bonus uses "
            f"{some(traits, most=20)}. To choose among them, write --set matching-traits={traits[0]}."
        )
        deck = replace(deck, notes=(*deck.notes, note))
    if rules["matching-bonus"] and not values:
        warnings.append(
            f"The matching bonus can never fire: no {rules['matching-cards']} cards of {deck.name} "
            f"share a value of {' or '.join(traits)}."
        )
    if rules["matching-bonus"] and len(values) > MAX_MATCHING_VALUES:
        raise BadInput(
            f"The cards can match in {len(values)} ways, and the limit is {MAX_MATCHING_VALUES}. "
            "Name fewer traits in matching-traits."
        )
    return deck, warnings
