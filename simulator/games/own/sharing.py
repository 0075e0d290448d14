"""What all the games of one class have in common, and so must leave alone."""

import inspect
from collections import deque
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

_DATA = (list, dict, set, bytearray, int, float, deque)


def functions_of(game_class: type) -> list[FunctionType]:
    """Its methods, and those of the functions and classes that were written beside it."""
    found: dict[FunctionType, None] = {}
    homes = {base.__module__ for base in game_class.__mro__} - {"builtins"}
    waiting: list[Any] = list(game_class.__mro__)
    seen = set()
    while waiting:
        thing = waiting.pop()
        thing = getattr(thing, "fget", None) or getattr(thing, "__wrapped__", thing)
        if id(thing) in seen or getattr(thing, "__module__", None) not in homes:
            continue
        seen.add(id(thing))
        if isinstance(thing, type):
            waiting += vars(thing).values()
        elif inspect.isfunction(thing):
            found[thing] = None
            waiting += _globals_used(thing).values()
    return list(found)


def codes_of(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_of(constant)


def shared_by(game_class: type) -> dict[str, Any]:
    """The data in the class's body, in the globals that it uses and in default arguments, by name."""
    shared: dict[str, Any] = {}
    for function in functions_of(game_class):
        shared |= _globals_used(function)
        for name, parameter in inspect.signature(function).parameters.items():
            shared[f"the default of {name} in {function.__name__}()"] = parameter.default
    for base in game_class.__mro__[:-1]:
        shared |= {f"{base.__name__}.{name}": value for name, value in vars(base).items() if name[:2] != "__"}
    return {name: value for name, value in shared.items() if isinstance(value, _DATA)}


def imprint(value: Any) -> Any:
    return {repr(key): repr(each) for key, each in value.items()} if isinstance(value, dict) else repr(value)


def tampered(before: Any, after: Any) -> bool:
    """Of two imprints. A dictionary that only grows is a cache, and does no harm unless games differ."""
    if isinstance(before, dict) and isinstance(after, dict):
        return not before.items() <= after.items()
    return before != after


def _globals_used(function: FunctionType) -> dict[str, Any]:
    names = {name for code in codes_of(function.__code__) for name in code.co_names}
    return {name: value for name, value in function.__globals__.items() if name in names and name[:2] != "__"}
