"""Quick copies of a game in progress. A search makes thousands of each position, so it is pickled once."""

import io
import pickle
from contextlib import suppress
from enum import Enum
from random import Random
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from simulator.games.own.mistakes import Mistake

_ATOMS = frozenset((int, str, bool, float, bytes, type(None)))
_PICKLED = _ATOMS | {list, dict, set}
_GENERATORS = (Random, np.random.Generator, np.random.RandomState, np.random.BitGenerator)
_HOMES: dict[int, FunctionType] = {}  # for each module's globals, a function that has them


class Snapshot:
    """Copies share what cannot change: classes, which a notebook's game could not import, and most cards."""

    def __init__(self, game: Any) -> None:
        file = io.BytesIO()
        freezer = _Freezer(file)
        try:
            freezer.dump(game)
        except (TypeError, pickle.PicklingError) as error:
            raise Mistake(
                f"The game cannot be copied ({error}), and bots think on copies. "
                "Keep plain things in it: numbers, text, lists, dictionaries and your own classes."
            ) from None
        self._data, self._shared = file.getvalue(), freezer.shared

    def copy(self) -> Any:
        thawer = _Thawer(io.BytesIO(self._data))
        thawer.persistent_load = self._shared.__getitem__  # type: ignore[method-assign]
        return thawer.load()

    @property
    def key(self) -> Any:
        """Equal for two snapshots only if their games are."""
        return self._data, tuple(self._shared)


def after(copy: Any, move: Any, rng: Random) -> Any:
    copy.play(move, rng)
    return copy


class _Thawer(pickle.Unpickler):
    """The base class takes no attributes in every Python."""


class _Freezer(pickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.shared: list[Any] = []

    def persistent_id(self, thing: Any) -> int | None:
        if type(thing) in _PICKLED:
            return None
        if isinstance(thing, _GENERATORS):
            raise Mistake(
                "The game keeps a random generator, so a copy of it would know the coming rolls. "
                "Use the rng that play(self, move, rng) is given, and do not store it."
            )
        if not _constant(thing):
            return None
        self.shared.append(thing)
        return len(self.shared) - 1

    def reducer_override(self, thing: Any) -> Any:
        """A copy's lambdas and inner functions work on the copy."""
        if type(thing) is FunctionType:
            home = _HOMES.setdefault(id(thing.__globals__), FunctionType(after.__code__, thing.__globals__))
            state = {
                "__defaults__": thing.__defaults__,
                "__kwdefaults__": thing.__kwdefaults__,
                **vars(thing),
            }
            return _function, (home, thing.__code__, thing.__closure__), (None, state)
        if type(thing) is CellType:
            with suppress(ValueError):  # it is still empty
                return CellType, (), (None, {"cell_contents": thing.cell_contents})
            return CellType, ()
        return NotImplemented


def _function(home: FunctionType, code: CodeType, closure: tuple[CellType, ...] | None) -> FunctionType:
    return FunctionType(code, home.__globals__, closure=closure)


def _constant(thing: Any) -> bool:
    if type(thing) in _ATOMS:
        return True
    if isinstance(thing, tuple | frozenset):
        return all(map(_constant, thing))
    if isinstance(thing, FunctionType):
        holds = thing.__closure__ or not _constant(
            (thing.__defaults__, *(thing.__kwdefaults__ or {}).values())
        )
        return not (holds and "<locals>" in thing.__qualname__)
    if isinstance(thing, type | CodeType | ModuleType | Enum) or type(thing) is object:
        return True
    if isinstance(thing, BuiltinFunctionType):  # len, but not a list's own pop
        return isinstance(thing.__self__, ModuleType)
    settings = getattr(thing, "__dataclass_params__", None)
    return bool(settings and settings.frozen and settings.eq) and all(
        _constant(getattr(thing, name)) for name in thing.__dataclass_fields__
    )
