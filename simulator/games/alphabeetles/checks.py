"""Tweaks that are allowed, but can have no effect with these rules and cards."""

from collections import Counter
from collections.abc import Iterator

from simulator.games.alphabeetles.options import OPTIONS
from simulator.options import Rules
from simulator.wordplay.cards.deck import LetterDeck


def idle_tweaks(rules: Rules, deck: LetterDeck, deal: tuple[int, ...]) -> Iterator[str]:
    changed = {name for name, option in OPTIONS.items() if rules[name] != option.default}
    kinds = Counter(card.kind for card in deck.cards)
    if {"target-score", "rounds"} <= changed:
        yield "rounds has no effect, since target-score decides when the game ends. Leave out one of the two."
    if rules["next-starter"] == "loser" and rules["rounds"] == 1 and not rules["target-score"]:
        yield "next-starter=loser has no effect in a game of one round. Raise rounds."
    if not kinds["minus"]:
        for name in sorted(changed & {"minus-cap", "minus-steals"}):
            yield f"{name} has no effect, since there are no minus cards. Add --set minus-cards=2."
        if rules["follow-up-bonus"] and not (kinds["double-winner"] and rules["finishing-move"]):
            yield (
                "follow-up-bonus has no effect, since there is no minus card and no finishing move can be "
                "made. Add --set minus-cards=2."
            )
    elif rules["minus-cap"] and rules["minus-cap"] >= (pot := _largest_pot(deck, kinds["wild"])):
        yield f"minus-cap has no effect, since no pot can be worth more than {pot} points. Lower it."
    if rules["refill"] and min(deal) > 1:
        for name in sorted(changed & {"one-card-rule", "forget-chance"}):
            yield (
                f"{name} has no effect with refill, which leaves a player on one card only when there is no "
                "card to draw. Leave out one of the two."
            )


def _largest_pot(deck: LetterDeck, wilds: int) -> int:
    letters = [card.points for card in deck.cards if card.kind == "lowercase"]
    capital = max(card.points for card in deck.cards if card.kind == "uppercase")
    return capital + sum(letters) + wilds * max(letters)
