"""A Document as JSON, so that a run's report can be made again without running the code that played it."""

import dataclasses
import json
import re
from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any

from analyses.statistics.estimate import Estimate
from reports.document import Document

# The only modules whose dataclasses a stored report may name. They hold plain data.
_PARTS = re.compile(r"reports(\.[a-z]\w*)+|simulator\.story")


def to_json(document: Document) -> bytes:
    """Without its tables, which are saved as CSV."""
    return json.dumps(_plain(dataclasses.replace(document, tables={})), default=float).encode()


def from_json(data: bytes) -> Document | None:
    """None if it is damaged, or is from a version whose reports had other parts."""
    try:
        document = json.loads(data, object_hook=_built)
    except (ValueError, TypeError, LookupError, AttributeError, ImportError, RecursionError):
        return None
    return document if isinstance(document, Document) else None


def _plain(thing: Any) -> Any:
    if dataclasses.is_dataclass(thing) and _PARTS.fullmatch(module := type(thing).__module__):
        fields = [(field.name, getattr(thing, field.name)) for field in dataclasses.fields(thing)]
        return {"part": [module, type(thing).__name__], "fields": _plain(fields)}
    if isinstance(thing, Estimate):
        return {"interval": [float(end) for end in (thing.value, thing.low, thing.high)]}
    if isinstance(thing, Mapping):
        return {"items": _plain(thing.items())}
    if hasattr(thing, "tolist"):  # NumPy's
        return thing.tolist()
    return list(map(_plain, thing)) if isinstance(thing, Iterable) and not isinstance(thing, str) else thing


def _built(stored: dict[str, Any]) -> Any:
    if "interval" in stored:
        return Estimate(*map(float, stored["interval"]))
    if "items" in stored:
        return dict(_frozen(stored["items"]))
    module, name = stored["part"]
    kind = getattr(import_module(module), name) if _PARTS.fullmatch(module) else None
    if not (isinstance(kind, type) and dataclasses.is_dataclass(kind) and _PARTS.fullmatch(kind.__module__)):
        raise TypeError(name)
    return kind(**dict(_frozen(stored["fields"])))


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
