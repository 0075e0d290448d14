"""Reads and writes a designer's state, whatever it is made of."""

import copy
from collections import Counter, deque
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from types import CellType, FunctionType, ModuleType
from typing import Any

import numpy as np

Route = tuple[Any, ...]  # the attributes, keys and indexes that lead from a game to a value

ATOMS = frozenset((int, str, bool, float, bytes, type(None)))
PILES = (list, deque, set, Counter, np.ndarray)  # those that can be changed in place
_PLAIN = ATOMS - {float}
_SEQUENCES = (list, tuple, deque, np.ndarray)
_MOST_COPIES = 60


def attributes(thing: Any) -> dict[str, Any]:
    slotted = {name: getattr(thing, name) for name in _slots(type(thing)) if hasattr(thing, name)}  # type: ignore[arg-type]
    return {**slotted, **getattr(thing, "__dict__", {})}


@lru_cache(maxsize=256)
def _slots(kind: type) -> list[str]:
    return [name for base in kind.__mro__ for name in getattr(base, "__slots__", ()) if name[:2] != "__"]


def parts_of(value: Any) -> dict[Any, Any]:
    """By key, index or attribute. Text, numbers, sets and functions have none."""
    if type(value) in (list, tuple):
        return dict(enumerate(value))
    if type(value) in ATOMS or isinstance(value, Enum | ModuleType | np.generic) or callable(value):
        return {}
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "_asdict"):
        return value._asdict()
    return dict(enumerate(value)) if isinstance(value, _SEQUENCES) else attributes(value)


def items_of(pile: Any) -> list[Any]:
    if isinstance(pile, set | frozenset | Counter):
        cards = pile.elements() if isinstance(pile, Counter) else pile
        return sorted(cards, key=lambda card: repr(frozen(card)))
    return pile.tolist() if isinstance(pile, np.ndarray) else list(pile)


def _indexed(holder: Any, step: Any) -> bool:
    return not isinstance(step, str) or isinstance(holder, Mapping)


def get(value: Any, route: Route) -> Any:
    for step in route:
        value = value[step] if _indexed(value, step) else getattr(value, step)
    return value


def put(game: Any, route: Route, value: Any) -> None:
    """What cannot be changed, such as a tuple, is made anew."""
    holder, step = get(game, route[:-1]), route[-1]
    if isinstance(holder, tuple):
        parts = (parts_of(holder) | {step: value}).values()
        put(game, route[:-1], getattr(holder, "_make", tuple)(parts))
    elif _indexed(holder, step):
        holder[step] = value
    elif getattr(getattr(holder, "__dataclass_params__", None), "frozen", False) and route[:-1]:
        object.__setattr__(holder := copy.copy(holder), step, value)
        put(game, route[:-1], holder)
    else:
        setattr(holder, step, value)


def refill(game: Any, route: Route, cards: list[Any], is_pile: bool) -> None:
    """In place, since the game may know a pile by two names."""
    pile = get(game, route)
    if not is_pile:
        put(game, route, cards[0])
    elif isinstance(pile, list | np.ndarray):
        pile[:] = cards
    elif isinstance(pile, deque | set | Counter):
        pile.clear()
        pile.extend(cards) if isinstance(pile, deque) else pile.update(cards)
    else:
        put(game, route, type(pile)(cards))


def frozen(value: Any, skip: Collection[int] = ()) -> Any:
    """As nested tuples, which are equal only if the values look alike. `skip` has the ids to leave out."""
    kind = type(value)
    if kind in ATOMS:
        return value if value == value else "nan"
    if id(value) in skip:
        return ...
    if kind is tuple or kind is list:
        if ATOMS.issuperset(map(type, value)):
            return tuple(value)
        return tuple([part if type(part) in _PLAIN else frozen(part, skip) for part in value])
    if isinstance(value, Enum):
        return value
    if isinstance(value, np.generic | np.ndarray):
        return frozen(value.tolist())
    if isinstance(value, (*_SEQUENCES, set, frozenset)):
        return frozen(items_of(value), skip)
    if isinstance(value, Mapping):
        keys = sorted(value, key=lambda key: key if type(key) is str else repr(frozen(key, skip)))
        if all(type(count) is int and 0 <= count <= _MOST_COPIES for count in value.values()):
            return frozen([key for key in keys for _ in range(value[key])], skip)  # it may count cards
        parts: list[Any] = [(key, value[key]) for key in keys]
    elif isinstance(value, FunctionType):
        parts = [value.__defaults__, value.__kwdefaults__, *(value.__closure__ or ())]
    elif isinstance(value, type | ModuleType):
        return value.__name__
    elif hasattr(kind, "moves") and hasattr(value, "winners"):  # a card that knows its game
        return ...
    elif not (parts := list(attributes(value).values())):
        with suppress(TypeError, ValueError):  # an iterator or a method tells pickle what it holds
            parts = [value.cell_contents] if kind is CellType else [kind, value.__reduce_ex__(2)[1:3]]
    return frozen(parts, {*skip, id(value)})


def atoms_of(value: Any) -> Iterator[Any]:
    """Of a frozen value."""
    if type(value) is tuple:
        for part in value:
            yield from atoms_of(part)
    else:
        yield value


def differences(one: Any, other: Any) -> list[Any]:
    """The atoms that only one of two frozen values has, or else those that changed places."""
    first, second = list(atoms_of(one)), list(atoms_of(other))
    left = Counter(first)
    left.subtract(second)
    return [*(+left).elements(), *(-left).elements()] or [
        atom for atom, twin in zip(first, second, strict=True) if atom != twin
    ]
