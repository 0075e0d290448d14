"""Frozen dataclasses that are filled in when they are first read, since a bot reads few that it is given."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

Frozen = TypeVar("Frozen")


def promiser_of(frozen: type[Frozen]) -> Callable[[Callable[[Any], Frozen], Any], Frozen]:
    """For a dataclass with slots, a function of `build` and `facts` that stands for `build(facts)`.

    What it returns keeps the two in its first slot, and turns into a plain instance at any touch.
    """
    slots = [getattr(frozen, field.name) for field in fields(frozen)]  # type: ignore[arg-type]
    stash, new = slots[0].__set__, object.__new__

    def keep_promise(promise: Any, name: str) -> Any:
        build, facts = slots[0].__get__(promise)
        built = build(facts)
        for slot in slots:
            slot.__set__(promise, slot.__get__(built))
        object.__setattr__(promise, "__class__", frozen)
        return getattr(promise, name)

    promised = type(frozen.__name__, (frozen,), {"__slots__": (), "__getattribute__": keep_promise})

    def make(build: Callable[[Any], Frozen], facts: Any) -> Frozen:
        promise: Frozen = new(promised)
        stash(promise, (build, facts))
        return promise

    return make
