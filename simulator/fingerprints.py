"""A hash of plain data that a later version reproduces, though it has added fields with defaults."""

import dataclasses
import hashlib
import json
from collections.abc import Mapping
from typing import Any


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(_plain(parts), sort_keys=True).encode()).hexdigest()


def _plain(thing: Any) -> Any:
    if isinstance(thing, Mapping):
        return {name: _plain(value) for name, value in thing.items()}
    if isinstance(thing, tuple | list):
        return list(map(_plain, thing))
    if not dataclasses.is_dataclass(thing):
        return thing
    if digest := getattr(thing, "digest", None):
        return digest
    return {
        field.name: _plain(value)
        for field in dataclasses.fields(thing)
        if (value := getattr(thing, field.name)) != _default(field)
    }


def _default(field: dataclasses.Field) -> object:
    return field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
