"""Tweaks that cannot be played together, and tweaks that can have no effect."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb

from simulator.errors import BadInput
from simulator.games.spelled_out.house import MATCHING, PICTURE
from simulator.games.spelled_out.options import STOCK_OPTIONS, extra_cards
from simulator.house_rules.rule import HouseRule
from simulator.options import Rules
from simulator.wordplay.cards.deck import LetterDeck
from simulator.wordplay.words.vowels import is_vowel

_MOST_DEALS = 1000  # that a mulligan may take, on average


def check_seating(rules: Rules) -> None:
    players, teams, starter = rules["players"], rules["teams"], rules["starter"]
    if starter != "random" and starter > players:
        raise BadInput(
            f"starter cannot be seat {starter} with {players} players. Name a seat from 1 to {players}."
        )
    if teams and (players % teams or players == teams):
        counts = " or ".join(map(str, range(2 * teams, 9, teams)))
        raise BadInput(
            f"{players} players cannot make {teams} equal teams of two or more. "
            f"With teams={teams}, seat {counts} players."
        )


def check_mulligan(rules: Rules, deck: LetterDeck, deal: Sequence[int]) -> None:
    wanted = rules["mulligan-vowels"]
    if wanted and _chance_of_a_good_deal(rules, deck, deal) * _MOST_DEALS < 1:
        raise BadInput(
            f"mulligan-vowels={wanted} cannot be played: fewer than one deal in {_MOST_DEALS:,} "
            f"of {deck.name} gives every hand that many vowels. Ask for fewer vowels, or deal more cards."
        )


def _chance_of_a_good_deal(rules: Rules, deck: LetterDeck, deal: Sequence[int]) -> Fraction:
    """With the starter that makes it least, since extra cards follow the starter."""
    cards, vowels = len(deck.cards), sum(is_vowel(card.letter) for card in deck.cards)
    players, extra = len(deal), extra_cards(rules)
    sizes = {
        tuple(sorted(size + extra[(seat - first) % players] for seat, size in enumerate(deal)))
        for first in _starters(rules)
    }
    good = min(_good_deals(hands, cards, vowels, rules["mulligan-vowels"]) for hands in sizes)
    return Fraction(good, comb(cards, vowels))


def _starters(rules: Rules) -> set[int]:
    if rules["starter"] == "random":
        return set(range(rules["players"]))
    return {(rules["starter"] - 1 + later) % rules["players"] for later in range(rules["rounds"])}


def _good_deals(hands: Sequence[int], cards: int, vowels: int, wanted: int) -> int:
    """Of the ways that the vowels can lie in the deck, those that give every hand enough."""
    ways = [1] + [0] * vowels  # by the number of vowels in the hands so far
    for size in hands:
        in_hand = {held: comb(size, held) for held in range(wanted, size + 1)}
        ways = [
            sum(ways[total - held] * count for held, count in in_hand.items() if held <= total)
            for total in range(vowels + 1)
        ]
    return sum(count * comb(cards - sum(hands), vowels - dealt) for dealt, count in enumerate(ways))


def idle_tweaks(rules: Rules, deck: LetterDeck, deal: Sequence[int]) -> Iterator[str]:
    for name in STOCK_OPTIONS:
        if rules[name]:
            yield from _short_stock(name, rules, deck, deal)
    if rules["rounds"] > 1 and rules["stalemate"] == "fewest-cards":
        yield "stalemate=fewest-cards has no effect on a match, which is scored that way. Leave it out."
    if rules["mulligan-vowels"] and _chance_of_a_good_deal(rules, deck, deal) == 1:
        yield "mulligan-vowels has no effect, since every hand must have that many vowels anyway. Raise it."


def idle_house_rule(rule: HouseRule, rules: Rules, deck: LetterDeck, deal: Sequence[int]) -> Iterator[str]:
    if rule.then.keys() & {"draw", "next-draws"}:
        yield from _short_stock(f"House rule '{rule.name}'", rules, deck, deal)
    if "bonus" in rule.when:
        played = PICTURE * rules["picture-bonus"] | MATCHING * rules["matching-bonus"]
        asked = rule.when["bonus"].accepts
        assert isinstance(asked, tuple)
        if not any(int(bonuses) | played == played for bonuses in asked):
            name = "picture-bonus" if PICTURE in asked else "matching-bonus"
            yield f"House rule '{rule.name}' can never fire: its bonus is not being played. Add --set {name}."


def _short_stock(subject: str, rules: Rules, deck: LetterDeck, deal: Sequence[int]) -> Iterator[str]:
    stock = len(deck.cards) - sum(deal) - sum(extra_cards(rules))
    if stock < len(deal):
        left = f"only {stock} card{'' if stock == 1 else 's'}" if stock else "no cards"
        fewer = max(min(deal) * 2 // 3, 1)
        yield (
            f"{subject} draws from the stock, but the deal leaves {left} there, so it can have "
            f"{'little' if stock else 'no'} effect. Deal fewer cards, as with --deal-size {fewer}."
        )
