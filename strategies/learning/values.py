"""Anything that an author keeps in a game, as plain values that can be a dictionary's keys."""

import re
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from random import Random
from types import ModuleType
from typing import Any

import numpy as np

SEQUENCES = (list, tuple, deque, bytearray, range)
_ATOMS = (str, int, float, type(None), Enum, np.generic, bytes)
_DEEPEST = 3
_PLAYING_CARD = re.compile(r"(\d\d?|[TJQKA])([A-Z♠♥♦♣shdc])|([A-Z♠♥♦♣])(\d\d?|[TJQKA])")


def is_plain(value: Any) -> bool:
    """Whether it is a key as it stands: it cannot change, and equal ones are alike in every process."""
    return isinstance(value, _ATOMS) or (isinstance(value, tuple) and all(map(is_plain, value)))


def is_constant(value: Any) -> bool:
    """Whether it is plain but for frozen dataclasses, and so may be remembered as a key."""
    if isinstance(value, tuple):
        return all(map(is_constant, value))
    settings = getattr(value, "__dataclass_params__", None)
    if settings and settings.frozen and settings.eq:
        return all(map(is_constant, attributes_of(value).values()))
    return isinstance(value, _ATOMS)


def normal(value: Any) -> Any:
    """One form for equal plain values, such as 1, 1.0 and True, since any of them may be met first."""
    if isinstance(value, tuple):
        return tuple(map(normal, value))
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    return value.value if isinstance(value, Enum) and isinstance(value, str) else value


def as_offered(move: Any) -> Any:
    """A move as a plain value. `Buy(slot=2)` is read as `("Buy", 2)` would be."""
    if is_dataclass(type(move)) and is_constant(move):
        return (type(move).__name__, *map(_as_part, attributes_of(move).values()))
    return _as_part(move)


def _as_part(part: Any) -> Any:
    """A live object may hold secrets, so it is read as it prints."""
    if isinstance(part, tuple):
        return tuple(map(_as_part, part))
    if isinstance(part, frozenset):
        return tuple(sorted(map(_as_part, part), key=repr))
    return normal(frozen(part)) if is_constant(part) else re.sub(r" at 0x\w+", "", str(part))


def atoms_of(value: Any) -> list[Any]:
    """Of a plain value. A playing card such as "QH" or "R7" is its suit and its rank."""
    if isinstance(value, str) and (card := _PLAYING_CARD.fullmatch(value)):
        rank, suit = card[1] or card[4], card[2] or card[3]
        return [suit, int(rank) if rank.isdecimal() else 10 + "TJQKA".index(rank)]
    return [atom for part in value for atom in atoms_of(part)] if isinstance(value, tuple) else [value]


def label_of(value: Any) -> Any:
    """What a plain value has in common with its like: a card's name or suit, or else all of it."""
    return next((atom for atom in atoms_of(value) if isinstance(atom, str | Enum)), value)


def attributes_of(thing: Any) -> dict[str, Any]:
    """Its data, without functions and generators."""
    found = dict(getattr(thing, "__dict__", ()))
    for kind in type(thing).__mro__:
        for name in getattr(kind, "__slots__", ()):
            with suppress(AttributeError):
                found[name] = getattr(thing, name)
    return {
        name: value
        for name, value in found.items()
        if name.isidentifier()
        and not name.startswith("__")
        and not (callable(value) or isinstance(value, Random | np.random.Generator | ModuleType))
    }


def frozen(value: Any, depth: int = _DEEPEST) -> Any:
    """A plain value that stands for it. It stops at `depth`, since a card may lead back to its owner."""
    if is_plain(value):
        return value
    if not depth:
        return None
    if isinstance(value, np.ndarray):
        return tuple(value.ravel().tolist())
    if isinstance(value, set | frozenset):
        return tuple(sorted((frozen(each, depth - 1) for each in value), key=repr))
    if isinstance(value, Mapping):
        value = [each for pair in sorted(value.items(), key=lambda pair: repr(pair[0])) for each in pair]
    elif not isinstance(value, SEQUENCES):
        value = [*attributes_of(value).values(), getattr(value, "__name__", type(value).__name__)]
    return tuple(frozen(each, depth - 1) for each in value)
