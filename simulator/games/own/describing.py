"""What a player sees, as text."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from simulator.games.own.rulebook import Rulebook

_LONGEST = 400  # characters for one attribute
_REDEALS = 12


def describe(book: Rulebook, game: Any, player: int, between: str = "; ") -> str:
    """The game's own `describe`, or else its visible attributes."""
    if book.offers("describe"):
        return str(game.describe(player))
    return between.join(f"{name}: {text}" for name, text in _known(book, game, player).items())


def look_alike(book: Rulebook, game: Any, others: Iterable[Any], player: int) -> bool:
    """Whether one of the others has all that the player knows of this game."""
    known = _known(book, game, player).items()
    return any(known <= _visible(book, other, player).items() for other in others)


def _known(book: Rulebook, game: Any, player: int) -> dict[str, str]:
    shown = _visible(book, game, player)
    if book.offers("redeal"):  # it alone knows what is secret: whatever it changes
        imagine, rng = book.imaginer(game, player), Random(0)
        for other in (_visible(book, imagine(rng), player) for _ in range(_REDEALS)):
            shown = {name: text for name, text in shown.items() if other.get(name) == text}
    return shown


def attributes(thing: Any) -> dict[str, Any]:
    slots = [name for base in type(thing).__mro__ for name in getattr(base, "__slots__", ())]
    return {
        **{name: getattr(thing, name) for name in slots if hasattr(thing, name) and name[:2] != "__"},
        **getattr(thing, "__dict__", {}),
    }


def _visible(book: Rulebook, game: Any, player: int) -> dict[str, str]:
    shown: dict[str, str] = {}
    for name, value in attributes(game).items():
        if name in ("player", "winners") or name.startswith("_") or _is_rules(value):
            continue
        if book.hidden.get(name) == "nobody":
            text = f"{len(value)} unseen"
        elif book.hidden.get(name) == "owner":
            hands = (
                text_of(hand) if seat == player else f"{len(hand)} unseen" for seat, hand in enumerate(value)
            )
            text = f"[{', '.join(hands)}]"
        elif book.offers("redeal") and type(value) is list and {type(part) for part in value} == {list}:
            # One by one, since the player may know their own hand and no other.
            shown |= {f"{name}[{at}]": text_of(part)[:_LONGEST] for at, part in enumerate(value)}
            continue
        else:
            text = text_of(value)
        shown[name] = text if len(text) <= _LONGEST else text[:_LONGEST] + "…"
    return shown


def _is_rules(value: Any) -> bool:
    return isinstance(value, dict) and "move-limit" in value


def text_of(value: Any, depth: int = 0) -> str:
    """The same in every process: sets are sorted, and no object is shown by its address."""
    if depth > 8 or callable(value):
        return "…"
    if isinstance(value, Mapping):
        pairs = (f"{text_of(key, depth + 1)}: {text_of(part, depth + 1)}" for key, part in value.items())
        return "{" + ", ".join(pairs) + "}"
    if type(value) in (list, tuple, set, frozenset):
        parts = [text_of(part, depth + 1) for part in value]
        return f"[{', '.join(sorted(parts) if isinstance(value, set | frozenset) else parts)}]"
    text = str(value)
    return text_of(attributes(value), depth + 1) if " at 0x" in text else text
