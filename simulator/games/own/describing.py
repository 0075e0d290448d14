"""What a player sees: as values, and as text."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from simulator.games.own.hidden.slots import Layout, Slot
from simulator.games.own.hidden.values import Route, attributes, frozen, parts_of
from simulator.games.own.mistakes import Mistake
from simulator.games.own.rulebook import Rulebook

_LONGEST = 400  # characters for one attribute
_REDEALS, _DEEPEST = 12, 8


class EngineParts(Protocol):
    """What describing needs of an engine."""

    book: Rulebook
    layout: Layout


@dataclass(frozen=True)
class Unseen:
    count: int | None = None  # of a pile

    def __str__(self) -> str:
        return "unseen" if self.count is None else f"{self.count} unseen"


def describe(engine: EngineParts, game: Any, player: int, between: str = "; ") -> str:
    """The game's own `describe`, or else its visible attributes."""
    if engine.book.offers("describe"):
        return str(game.describe(player))
    texts = {name: text_of(value) for name, value in observe(engine, game, player).items()}
    return between.join(
        f"{name}: {text[:_LONGEST]}{'…' if text[_LONGEST:] else ''}" for name, text in texts.items()
    )


def observe(engine: EngineParts, game: Any, player: int) -> dict[str, Any]:
    """The attributes, with `Unseen` for each secret. An object that holds one is given as a dictionary."""
    unseen: list[Slot] = []
    with suppress(Mistake):  # `redeal` may know better than `hidden`
        unseen = [slot for slot in engine.layout.slots(game) if not slot.seen_by(player)]
    masks: dict[Any, Unseen] = {}  # by route, and a pile by its id too, since it may go by two names
    for slot in unseen:
        masks[slot.route] = Unseen(len(slot.value) if slot.pile else None)
        if slot.pile and not isinstance(slot.value, tuple):
            masks[id(slot.value)] = masks[slot.route]
    others = []
    if engine.book.offers("redeal"):  # it alone knows what is secret: whatever it changes
        imagine, rng = engine.book.imaginer(game, player), Random(0)
        others = [imagine(rng) for _ in range(_REDEALS)]

    def masked(value: Any, route: Route, twins: list[Any]) -> Any:
        if mask := masks.get(route) or masks.get(id(value)):
            return mask
        twins = [twin for twin in twins if frozen(twin) != frozen(value)]
        if value is game or route[_DEEPEST:] or not (masks or twins):
            return ... if value is game else value
        parts, theirs = parts_of(value), list(map(parts_of, twins))
        named = isinstance(value, Mapping) or not hasattr(value, "__len__")
        each = len(parts) == engine.layout.players and not route[1:]
        piles = any(isinstance(part, list | dict) for part in parts.values())
        if twins and not (
            parts and all(list(other) == list(parts) for other in theirs) and (named or each or piles)
        ):
            return Unseen(len(value) if isinstance(value, list | set) else None)
        shown = {
            key: masked(part, (*route, key), [other[key] for other in theirs]) for key, part in parts.items()
        }
        if all(shown[key] is part for key, part in parts.items()) and not twins:
            return value
        return {k: part for k, part in shown.items() if part is not ...} if named else list(shown.values())

    return {
        name: masked(value, (name,), [getattr(other, name, None) for other in others])
        for name, value in attributes(game).items()
        if name not in ("player", "winners") and not name.startswith("_") and not _is_rules(value)
    }


def look_alike(engine: EngineParts, game: Any, others: Iterable[Any], player: int) -> bool:
    """Whether one of the others has all that the player knows of this game."""

    def fits(known: Any, value: Any) -> bool:
        if isinstance(known, list | dict):
            mine, parts = parts_of(known), parts_of(value)
            same = len(mine) == len(parts) or not hasattr(value, "__len__")
            return same and all(key in parts and fits(part, parts[key]) for key, part in mine.items())
        return isinstance(known, Unseen) or frozen(known) == frozen(value)

    known = observe(engine, game, player)
    return any(fits(known, other) for other in others)


def _is_rules(value: Any) -> bool:
    return isinstance(value, dict) and "move-limit" in value


def text_of(value: Any, depth: int = 0) -> str:
    """The same in every process: sets are sorted, and no object is shown by its address."""
    if depth > _DEEPEST or callable(value):
        return "…"
    if isinstance(value, Mapping):
        pairs = (f"{text_of(key, depth + 1)}: {text_of(part, depth + 1)}" for key, part in value.items())
        return "{" + ", ".join(pairs) + "}"
    if type(value) in (list, tuple, set, frozenset):
        parts = [text_of(part, depth + 1) for part in value]
        return f"[{', '.join(sorted(parts) if isinstance(value, set | frozenset) else parts)}]"
    text = str(value)
    return text_of(attributes(value), depth + 1) if " at 0x" in text else text
