"""A report is written for any game, and then put in this one's own terms."""

import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from functools import partial
from typing import Any

from reports.replays import Replay
from reports.sections.changes import option_name, switch_name
from reports.wording import ORDINALS, capital
from simulator.games.game import Setup

_PLACE = f"({'|'.join(ORDINALS)})"
# Where nobody moves first there are seats, and no turn order.
_SEATS = {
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


def in_own_terms(thing: Any, setup: Setup) -> Any:
    """An Answer or a Document, with a designer's capitals, and with seats if the game has no turn order."""
    phrases = dict(_SEATS) if setup.sight.nobody_first else {}
    for name, option in setup.game.options.items():
        for form in (option_name, switch_name) if option.spelling else ():
            before = r"(?:(?<=setting )|(?<=varying )|(?<=with )|^)" if form is option_name else ""
            phrases[rf"{before}{re.escape(form(name))}\b"] = form(option.spelling)
    return _reworded(thing, phrases) if phrases else thing


def _reworded(thing: Any, phrases: Mapping[str, str]) -> Any:
    if isinstance(thing, str):
        for phrase, wording in phrases.items():
            thing = re.sub(phrase, partial(_filled, wording), thing, flags=re.IGNORECASE)
        return thing.strip()
    if isinstance(thing, Mapping):
        return {_reworded(key, phrases): _reworded(value, phrases) for key, value in thing.items()}
    if isinstance(thing, list | tuple):
        return type(thing)(_reworded(each, phrases) for each in thing)
    if is_dataclass(thing) and not isinstance(thing, type | Replay):
        said = [each.name for each in fields(thing) if each.name not in _UNSAID]
        return replace(thing, **{name: _reworded(getattr(thing, name), phrases) for name in said})
    return thing


def _filled(wording: str, found: re.Match[str]) -> str:
    text = wording.format(*(ORDINALS.index(place.lower()) + 1 for place in found.groups() if place))
    return capital(text) if found[0][0].isupper() else text
