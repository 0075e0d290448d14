"""Refuses a game whose `hidden` leaves a secret out, and writes the line that it needs."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from simulator.games.own.copying import Snapshot
from simulator.games.own.hidden.slots import Layout
from simulator.games.own.hidden.values import parts_of
from simulator.games.own.hidden.watching import SecretWatcher, SetUp
from simulator.games.own.mistakes import Mistake
from simulator.games.own.state import acting, legal_moves
from simulator.sheets.text import listed

# Names only shape the advice, which the designer reads.
_FACE_DOWN = re.compile("pile|deck|stock|librar|bag|draw$")
_FACE_UP = re.compile("discard|market|table|played|trump|trick|face_?up|display|row$|community|upcard")


def watch_declared(hidden: Mapping[str, str], players: int, set_up: SetUp) -> SecretWatcher:
    watch = SecretWatcher(Layout(hidden, players), set_up)
    found = {slot.path for slot in watch.slots.values()}
    for path, who in hidden.items():
        if who != "everyone" and path not in found and watch.samples and not _values(watch.opening, path):
            longer = [each for each in watch.samples[0][1].visible if each.endswith(f".{path}")]
            cure = f'Write "{longer[0]}".' if longer else "Set it in __init__, or correct the name."
            raise Mistake(f"hidden names `{path}`, but the game has no such attribute. {cure}")
    reasons: dict[str, str] = {}
    advised = dict(hidden)
    with suppress(Mistake):
        latest = watch
        while latest.reasons.keys() - advised.keys():  # each secret shows which others take its cards
            reasons |= latest.reasons
            advised |= {path: _guess(latest, path) for path in latest.reasons}
            latest = SecretWatcher(Layout(advised, players), set_up)
    if reasons:
        paths = {why: [f"`{path}`" for path in reasons if reasons[path] == why] for why in reasons.values()}
        told = " ".join(why.format(listed(names)) for why, names in paths.items())
        raise Mistake(
            f"bots would see what may be a secret, since `hidden` does not name it. {told}\n"
            "Put this line in the class's body, and correct any guess that is wrong:\n"
            f"    hidden = {json.dumps(advised, ensure_ascii=False)}\n"
            'Write "everyone" for what lies face up, "nobody" for what lies face down, and "owner" where '
            "each player sees their own."
        )
    return watch


def _values(value: Any, path: str) -> list[Any]:
    if not path:
        return [value]
    name, _, rest = path.partition(".")
    if name in (parts := parts_of(value)) or hasattr(value, name):
        return _values(parts[name] if name in parts else getattr(value, name), rest)
    many = hasattr(value, "__len__")
    return [each for part in parts.values() for each in _values(part, path)] if many else []


def _guess(watch: SecretWatcher, path: str) -> str:
    game, twin = watch.pairs[path]
    name, values, players = path.rpartition(".")[2].lower(), _values(game, path), watch.layout.players
    if _FACE_UP.search(name):
        return "everyone"
    sized = hasattr(values[0], "__len__") and not isinstance(values[0], str) if values else False
    each = players > 1 and players == (len(values[0]) if sized and not values[1:] else len(values))
    with suppress(Exception):  # what decides the legal moves must be in sight
        mixed, seat = Snapshot(game).copy(), acting(game)[0]
        setattr(mixed, top := path.partition(".")[0], getattr(twin, top))
        if not each and "." not in path and legal_moves(mixed, seat) != legal_moves(game, seat):
            return "everyone"
    return "owner" if each and not _FACE_DOWN.search(name) else "nobody"
