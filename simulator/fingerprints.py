"""A hash of plain data that is the same in every process."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import Any


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(_plain(parts), sort_keys=True).encode()).hexdigest()


def _plain(thing: Any) -> Any:
    if isinstance(thing, str | int | float):  # nearly everything is, and the tests below are slow
        return thing
    if isinstance(thing, Mapping):
        return {name: _plain(value) for name, value in thing.items()}
    if isinstance(thing, tuple | list):
        return list(map(_plain, thing))
    if not is_dataclass(thing):
        return thing
    if digest := getattr(thing, "digest", None):
        return digest
    kind: type = type(thing)
    return {
        name: _plain(value) for name, default in _defaults(kind) if (value := getattr(thing, name)) != default
    }


@cache
def _defaults(kind: type) -> list[tuple[str, object]]:
    return [
        (field.name, field.default if field.default_factory is MISSING else field.default_factory())
        for field in fields(kind)
        if field.init  # the others follow from these
    ]
