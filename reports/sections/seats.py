"""A game in which nobody moves first has seats, and no turn order. Its reports are reworded as a whole."""

import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from reports.replays import Replay
from reports.wording import ORDINALS, capital

_PLACE = f"({'|'.join(ORDINALS)})"
_PHRASES = {
    r"A place in the turn order is when they move.*": "",
    r"place in the turn order|place(?= minus| and the worst|'s)": "seat",
    r"(?:the )?turn order is": "the seats are",
    r"turn-order gap": "seat gap",
    r"a fairer turn order": "fairer seats",
    r"(?:the )?turn order": "the seats",
    rf"(?:whoever |^)moves {_PLACE}|the {_PLACE} (?:mover|player)|^{_PLACE} (?:mover|player)": "seat {}",
    r"moving first": "sitting in seat 1",
    r"to move first": "to sit in seat 1",
    r"mover(?= \d)": "seat",
}
_UNSAID = ("name", "tables", "command", "hints", "mark", "unit")


def by_seat(thing: Any) -> Any:
    """An Answer, a Document or any part of one."""
    if isinstance(thing, str):
        return _reworded(thing)
    if isinstance(thing, Mapping):
        return {by_seat(key): by_seat(value) for key, value in thing.items()}
    if isinstance(thing, list | tuple):
        return type(thing)(map(by_seat, thing))
    if is_dataclass(thing) and not isinstance(thing, type | Replay):
        said = [each.name for each in fields(thing) if each.name not in _UNSAID]
        return replace(thing, **{name: by_seat(getattr(thing, name)) for name in said})
    return thing


def _reworded(text: str) -> str:
    def swap(found: re.Match[str]) -> str:
        new = wording.format(*(ORDINALS.index(place.lower()) + 1 for place in found.groups() if place))
        return capital(new) if found[0][0].isupper() else new

    for phrase, wording in _PHRASES.items():  # noqa: B007
        text = re.sub(phrase, swap, text, flags=re.IGNORECASE)
    return text.strip()
