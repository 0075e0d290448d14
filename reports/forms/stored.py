"""A Document as JSON, so that a run's report can be set out again without the code that played it.

Saved reports open for ever. So a tag never changes, a new field has a default, and a part that is
dropped or reshaped leaves a function in `_RETIRED`.
"""

import dataclasses
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from analyses.statistics.estimate import Estimate
from reports import document
from reports.charts import curves, heat_map, lengths, points, rows
from reports.document import Document
from reports.replays import Replay
from reports.text import Cell
from simulator import story

PARTS: dict[str, type] = {
    "Document": Document,
    "Answer": document.Answer,
    "Section": document.Section,
    "Heading": document.Heading,
    "Paragraph": document.Paragraph,
    "Bullets": document.Bullets,
    "Command": document.Command,
    "Table": document.Table,
    "Folded": document.Folded,
    "Cell": Cell,
    "Bars": rows.Bars,
    "Dots": rows.Dots,
    "Curves": curves.Curves,
    "HeatMap": heat_map.HeatMap,
    "Points": points.Points,
    "Lengths": lengths.Lengths,
    "Replay": Replay,
    "Story": story.Story,
    "Step": story.Step,
    "Spread": story.Spread,
    "Face": story.Face,
}
# By tag: takes the saved fields, and gives a part of today.
_RETIRED: dict[str, Callable[..., Any]] = {"Story": lambda words=(), **fields: story.Story(**fields)}
_TAGS = {kind: tag for tag, kind in PARTS.items()}


def to_json(report: Document) -> bytes:
    """Without its tables, which are saved as CSV."""
    return json.dumps(_encoded(dataclasses.replace(report, tables={})), default=float).encode()


def from_json(data: bytes) -> Document | None:
    """None if it is damaged."""
    try:
        report = json.loads(data, object_hook=_decoded)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return None
    return report if isinstance(report, Document) else None


def _encoded(thing: Any) -> Any:
    if isinstance(thing, str):
        return thing
    if isinstance(thing, Estimate):
        return {"interval": [float(end) for end in (thing.value, thing.low, thing.high)]}
    if dataclasses.is_dataclass(thing):
        fields = [(field.name, getattr(thing, field.name)) for field in dataclasses.fields(thing)]
        return {"part": _TAGS[type(thing)], "fields": _encoded(fields)}
    if isinstance(thing, Mapping):
        return {"items": _encoded(thing.items())}
    if hasattr(thing, "tolist"):  # NumPy's
        return thing.tolist()
    return list(map(_encoded, thing)) if isinstance(thing, Iterable) else thing


def _decoded(stored: dict[str, Any]) -> Any:
    if "interval" in stored:
        return Estimate(*map(float, stored["interval"]))
    if "items" in stored:
        return dict(_frozen(stored["items"]))
    tag = stored["part"]
    if isinstance(tag, list):  # format 2 wrote the module before it
        tag = tag[1]
    return (_RETIRED.get(tag) or PARTS[tag])(**dict(_frozen(stored["fields"])))


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
