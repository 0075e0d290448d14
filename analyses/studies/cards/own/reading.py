"""Knows a sheet's cards in a game and in its moves, however the author wrote them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from typing import Any

from simulator.games.own.engine import Engine
from strategies.learning.values import SEQUENCES, attributes_of

Route = tuple[str | int | None, ...]  # attributes and keys, with None for a player's seat
Piles = dict[tuple[Route, int | None], list[int | None]]  # by route and owner: the kind in each place

# How a card is known where it does not carry its name: by a number that is its name, by its place among
# the sheet's cards or kinds, or by some of its cells.
NAMELESS = ("", "numbers", "cards", "kinds", "cells")
_GROUPS, _DEEPEST = (*SEQUENCES, set, frozenset), 4


class Reader:
    """A kind is a place in `kinds`."""

    def __init__(self, engine: Engine, nameless: str) -> None:
        self._engine, cards = engine, engine.deck.cards
        self.kinds = list(rows := {card.name: card.fields for card in cards})
        self._cells = [list(row.values()) for row in rows.values()]
        self._by_cells = nameless == "cells"
        exact = {name: at for at, name in enumerate(self.kinds)}
        self._names = {_loose(name): at for name, at in exact.items() if len(name) > 2} | exact
        self.numbers = {
            "numbers": {int(name): at for name, at in exact.items() if re.fullmatch(r"-?\d+", name)},
            "cards": {card.id: exact[card.name] for card in cards},
            "kinds": dict(enumerate(exact.values())),
        }.get(nameless, {})
        words = sorted((name for name in self._names if not name.isdecimal()), key=len, reverse=True)
        either = "|".join(re.escape(word).replace(r"\ ", "[ _-]") for word in words)
        self._words = re.compile(rf"(?<![^\W_])(?:{either}|\d+|[^\W_]+)(?![^\W_])", re.IGNORECASE)
        self.parts = lru_cache(maxsize=10_000)(self._parts)

    def kind_of(self, thing: Any, depth: int = 2) -> int | None:
        if isinstance(thing, Enum):
            return self.kind_of(thing.value if isinstance(thing.value, str) else thing.name)
        if isinstance(thing, str):
            return self._names.get(thing if thing in self._names else _loose(thing))
        if isinstance(thing, int):
            return None if isinstance(thing, bool) else self.numbers.get(thing)
        fields = _fields(thing)
        if "name" in fields and (kind := self.kind_of(str(fields["name"]))) is not None:
            return kind
        parts = list(fields.values())
        if not (depth and parts) or any(isinstance(part, list) for part in parts):  # a player, or a board
            return None
        if self._by_cells and not isinstance(thing, list):
            fits = [at for at, cells in enumerate(self._cells) if _within(parts, cells)]
            return fits[0] if len(fits) == 1 < len(parts) else None
        kinds = [self.kind_of(part, depth - 1) for part in parts]
        if isinstance(thing, _GROUPS) and kinds.count(None) == sum(part is None for part in parts):
            return None  # a pile
        return next((kind for kind in kinds if kind is not None), None)

    def _parts(self, move: Any) -> tuple[str, tuple[int, ...], tuple[int, ...]]:
        """A move's first word, the kinds that it names, and else its whole numbers."""
        if self._by_cells and (kind := self.kind_of(move)) is not None:
            return "", (kind,), ()
        words, kinds, numbers = [], [], []  # type: ignore[var-annotated]
        for part in self._spelt_out(move):
            if kinds and part in self._cells[kinds[0]][1:]:  # the move is the card's whole row
                continue
            if type(part) is int:
                numbers.append(part)
            elif (kind := self.kind_of(part)) is not None:
                kinds.append(kind)
            elif isinstance(part, str | Enum):
                words.append(str(part))
        return "".join(words[:1]), tuple(kinds), () if kinds else tuple(numbers)

    def _spelt_out(self, move: Any, depth: int = 2) -> Iterator[Any]:
        if isinstance(move, str) and (move.isdecimal() or self.kind_of(move) is None):
            yield from (int(word) if word.isdecimal() else word for word in self._words.findall(move))
        elif depth and (fields := _fields(move)) and (depth > 1 or self.kind_of(move) is None):
            for part in fields.values():
                yield from self._spelt_out(part, depth - 1)
        else:
            yield move

    def pile(self, game: Any, route: Route, seat: int) -> list[int | None]:
        try:
            for step in route:
                keyed = isinstance(game, Mapping) or not isinstance(step, str)
                game = game[seat if step is None else step] if keyed else getattr(game, str(step))
        except (AttributeError, LookupError, TypeError):
            return []
        return self._cards_in(game) or [self.kind_of(game)]

    def _cards_in(self, thing: Any) -> list[int | None]:
        """Nothing unless it is a pile, which may be a count for each name."""
        if isinstance(thing, Mapping):
            counts = [(self.kind_of(key), count) for key, count in thing.items() if type(count) is int]
            kinds = [kind for kind, count in counts for _ in range(min(count, 100))]
        else:
            kinds = list(map(self.kind_of, thing)) if isinstance(thing, _GROUPS) else []
        return kinds if any(kind is not None for kind in kinds) else []

    def piles(self, game: Any) -> Piles:
        found: Piles = {}
        players, met = self._engine.players, {id(game)}

        def walk(thing: Any, route: Route, seat: int | None) -> None:
            parts = _fields(thing)
            seated = seat is None and list(parts) == list(range(players))
            names = ".".join(step for step in route if isinstance(step, str))
            one_each = seated and self._engine.book.sight(names) == "owner"
            if (cards := self._cards_in(thing)) and not one_each:
                if not (seated and type(parts[0]) is int):  # the scores, say
                    found[route, seat] = cards
            elif route[-1] is None and (kind := self.kind_of(thing)) is not None:
                found[route, seat] = [kind]
            elif parts and len(route) < _DEEPEST and id(thing) not in met and len(parts) < 50:
                met.add(id(thing))
                for key, part in parts.items():
                    if isinstance(key, str | int):
                        walk(part, (*route, None if seated else key), int(key) if seated else seat)

        for name, value in attributes_of(game).items():
            walk(value, (name,), None)
        return found


reader_of: Callable[[Any, str], Reader] = lru_cache(maxsize=64)(Reader)


def _loose(name: str) -> str:
    return re.sub("[_-]", " ", name.lower())


def _fields(thing: Any) -> Mapping[Any, Any]:
    if isinstance(thing, _GROUPS):
        return dict(enumerate(thing))
    if thing is None or isinstance(thing, str | int | float | Enum):
        return {}
    return thing if isinstance(thing, Mapping) else attributes_of(thing)


def _within(parts: Sequence[Any], cells: Sequence[Any]) -> bool:
    """Whether they are some of the cells, in the sheet's order."""
    rest = iter(cells)
    return all(isinstance(part, str | int | float) and part in rest for part in parts)
