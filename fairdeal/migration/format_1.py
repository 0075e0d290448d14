"""Folders of format 1, which kept no built-in bots, words or deck, and hashed the `repr` of their set-ups.

format-1.zip holds what Fairdeal 0.1 played with. Nothing here may change.
"""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from simulator.errors import Unreproducible
from simulator.games.spelled_out.deck import substitute_traits
from simulator.runs.job import Job
from simulator.sources import Source
from simulator.wordplay.cards.deck import Deck
from strategies.bot import Bot
from strategies.match import Match
from strategies.plugins import code_digest

_FEATURES = {
    "spelled-out": "cards-shed hard-letters spare-copies vowel-gap growth discards gifts extra-turn own-zone "
    "opening opening-length rebuild pass",
    "alphabeetles": "points prize stakes claims safe-claim replies easy-finish next-finish finishers answers "
    "concedes concedes-leader minus-points minus-leader keep-letter keep-useful-letter keep-double-card "
    "keep-double-winner keep-wild keep-swap keep-minus last-chance opening long-opening whim",
}


@cache
def built_ins() -> Source:
    return Source.read(Path(__file__).with_name("format-1.zip"))


def deck_digest(deck: Deck) -> str:
    return _hashed(_cards(deck))


def match_digest(match: Job) -> str:
    assert isinstance(match, Match)
    setup, game = match.setup, match.setup.game
    if setup.rules.get("matching-bonus") and substitute_traits(setup.rules, setup.deck):
        raise Unreproducible(
            f"This version also matches cards on the other traits of {setup.deck.name}, "
            "and games of two readings must not be mixed."
        )
    newer = set(game.newer_options) - setup.namesakes.keys()
    rules = [
        (name, value)
        for name, value in sorted(setup.stated_rules.items())
        if name not in newer or value != game.options[name].default
    ]
    tests = [
        [(name, getattr(test.accepts, "digest", test.accepts)) for name, test in rule.when.items()]
        for rule in setup.house_rules
    ]
    played = (
        (game.name, game.rules_version, rules, _cards(setup.deck)),
        ([words.digest for words in setup.vocabularies], tests, [rule.then for rule in setup.house_rules]),
    )
    bots = [_bot(game.name, bot) for bot in match.bots]
    code = [code_digest(bot) for bot in match.bots if bot.method == "python"]
    dealing = _Repr("Dealing", match.dealing, "seed reseed track_cards")
    return _hashed((_hashed(played), 1, bots, code, dealing))


class _Repr:
    """Prints as a dataclass did when it had just these fields."""

    def __init__(self, kind: str, thing: object, fields: str, /, **instead: Any) -> None:
        values = {name: instead[name] if name in instead else getattr(thing, name) for name in fields.split()}
        self._text = f"{kind}({', '.join(f'{name}={value!r}' for name, value in values.items())})"

    def __repr__(self) -> str:
        return self._text


def _cards(deck: Deck) -> tuple[_Repr, ...]:
    return tuple(_Repr("Card", card, "id letter kind points picture traits") for card in deck.cards)


def _bot(game_name: str, bot: Bot) -> _Repr:
    features = [] if bot.method == "python" else _FEATURES[game_name].split()
    weights = dict.fromkeys(features, 0.0) | {
        name: weight for name, weight in bot.weights.items() if weight or name in features
    }
    fields = "name description method weights attention longest_word playouts vocabulary source target"
    return _Repr("Bot", bot, fields, name="", description="", source=None, weights=weights)


def _hashed(thing: object) -> str:
    return hashlib.sha256(repr(thing).encode()).hexdigest()
