"""One thing that a learner reads in a game, such as "the cards in the next player's discards"."""

import keyword
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field
from enum import Enum
from functools import partial
from operator import attrgetter, itemgetter
from typing import Any

import numpy as np

from strategies.learning.values import as_offered, atoms_of, frozen, is_constant, label_of, normal

# ("attr", name), ("key", index or key), ("seat", seats after the mover's), or ("flat", 0) for an array.
Step = tuple[str, str | int]

# Form -> its values, from what the path leads to. Those from "pointed" on have one value for each move.
_FORMS = {
    "value": "({key}({at}),)",
    "size": "(len({at}),)",
    "lead": "({at}[{seat}] - {best},)",
    "bag": "{each}",
    "set": "sorted({each}, key=repr)",
    "order": "enumerate({each})",
    "items": "sorted({at}.items(){less}, key=repr)",
    "frozen-items": "sorted([(frozen(key), frozen(value)) for key, value in {at}.items()], key=repr)",
    "tensor": "game.tensor({seat})",
    "pointed": "[None if at is None else {key}({at}[at]) for at in map({pointer}, moves)]",
    "counted": "zip(named := list(map({pointer}, moves)), map({labels}.count, named))",
    "compared": "zip(map(parts, moves), [{key}({at})] * len(moves))",
    "onto": "onto({key}, {at}, map({pointer}, moves))",
    "cell": "cells({key}, {at}, map({pointer}, moves))",
    "feature": "[each.get({feature!r}, 0) for each in features]",
}
OF_MOVES = ("pointed", "counted", "compared", "onto", "cell", "feature")


@dataclass(frozen=True)
class Field:
    path: tuple[Step, ...]
    form: str  # one of _FORMS
    key: tuple[
        str, ...
    ] = ()  # what makes an item a plain value: "frozen", "same", or names after "row" or "attrs"
    # Of "pointed": the verb of the moves that point, the place of the index in them, and the first index.
    # Of "onto": the same. Of "counted": the first two of those. Of "feature": its name.
    # Of "cell": the verb, the places of the row and the column among the move's atoms, and a step from there.
    about: tuple[Any, ...] = ()
    blind: tuple[int, ...] = field(default=(), compare=False)  # the seats from which it is a secret
    usual: str = field(default="", compare=False)  # the repr of its value, if it was only seen to have one
    marks: bool = field(default=False, compare=False)  # its few values may each stand for a player
    common: tuple[Any, ...] = field(default=(), compare=False)  # of "items": those that go without saying

    @property
    def name(self) -> str:
        steps = "".join(f"[+{at}]" if how == "seat" else f".{at}" for how, at in self.path)
        return " ".join([steps, self.form, *map(str, self.about)])

    def source(self, seat: int, players: int, names: dict[str, Any]) -> str:
        """An expression in `game`, `moves` and `features`. What else it needs is put in `names`.

        A field may come from a stranger's folder, so only its names and reprs are written out.
        """
        at = "game"
        for how, step in self.path:
            if how == "attr":
                plain = str(step).isidentifier() and not keyword.iskeyword(str(step))
                at = f"{at}.{step}" if plain else f"getattr({at}, {step!r})"
            elif how == "flat":
                at += ".ravel().tolist()"
            else:
                at += f"[{(seat + int(step)) % players if how == 'seat' else step!r}]"
        key, pointer = f"key{len(names)}" if self.key else "", f"pointer{len(names)}"
        names |= {"frozen": frozen, "onto": _onto, "cells": _cells, key or "_": self._keying()}
        if self.form in _POINTERS:
            names[pointer] = _Remembered(partial(_POINTERS[self.form], *self.about)).__getitem__
        if self.form == "counted":
            names["label"] = _Remembered(label_of).__getitem__
        elif self.form == "compared":
            names["parts"] = _Remembered(parts_of).__getitem__
        less = ""
        if self.common:
            common = f"common{len(names)}"
            names[common], less = frozenset(self.common), f" - {common}"
        each = f"map({key}, {at})" if key else at
        others = [f"{at}[{other}]" for other in range(players) if other != seat]
        return _FORMS[self.form].format(
            at=at,
            key=key,
            each=each,
            less=less,
            labels=f"list(map(label, {each}))" if self.key else at,
            seat=seat,
            best=f"max({', '.join(others)})" if others[1:] else "".join(others),
            pointer=pointer,
            feature=self.about[0] if self.about else "",
        )

    def reader(self, seat: int, players: int) -> Callable[..., list[Any] | None]:
        """(game, moves, features) -> its values, in order where that counts; None if it is absent."""
        names: dict[str, Any] = {}
        read = eval(f"lambda game, moves, features: list({self.source(seat, players, names)})", names)

        def values(*position: Any) -> list[Any] | None:
            try:
                return sorted(read(*position), key=repr) if self.form == "bag" else read(*position)
            except ABSENT:
                return None

        return values

    def _keying(self) -> Callable[[Any], Any]:
        if self.key[:1] == ("attrs",):
            return attrgetter(*self.key[1:])
        if self.key[:1] == ("row",):
            return itemgetter(*self.key[1:])
        return (lambda item: item) if self.key == ("same",) else frozen


# A field is missing from a position where a list is too short, an attribute is None, and so on.
ABSENT = (AttributeError, LookupError, TypeError, ValueError)


def parts_of(move: Any) -> tuple[Any, ...]:
    plain = as_offered(move)
    return plain if isinstance(plain, tuple) else (plain,)


def verb_of(parts: tuple[Any, ...]) -> str:
    """What kind of move it is: its first word, and how many parts it has."""
    return f"{parts[0] if len(parts) > 1 and isinstance(parts[0], str | Enum) else ''}/{len(parts)}"


def comparison(move: Any, other: Any) -> tuple[bool | None, float | None]:
    """Whether they share a suit, and how much higher the move's last number is, where they have such."""
    own, theirs = atoms_of(move), atoms_of(normal(frozen(other)))
    numbers = [
        [atom for atom in atoms if type(atom) in (int, float) and abs(atom) < 1e18][-1:]
        for atoms in (own, theirs)
    ]
    suits = [atom for atom in theirs if isinstance(atom, str | Enum)][:1]
    return suits[0] in own if suits else None, numbers[0][0] - numbers[1][0] if all(numbers) else None


def _index(verb: str, place: int, first: int, move: Any) -> Any:
    """The index or key that a move names, or None."""
    parts = parts_of(move)
    at = parts[place] if verb_of(parts) == verb else None
    return at - first if isinstance(at, int) else None if first or isinstance(at, float) else at


def _laid(verb: str, place: int, first: int, move: Any) -> tuple[Any, tuple[Any, ...]]:
    """The index of a pile, and the rest of the move: what it lays there."""
    parts = parts_of(move)
    return _index(verb, place, first, move), parts[:place] + parts[place + 1 :]


def _onto(key: Callable[[Any], Any], piles: Any, laid: Iterable[tuple[Any, Any]]) -> list[Any]:
    """What each move lays, beside the top of its pile."""

    def top(pile: Any) -> Any:
        return key(pile) if not isinstance(pile, list | deque) else frozen(pile[-1]) if pile else None

    return [(card, None if at is None else top(piles[at])) for at, card in laid]


def _cell(verb: str, row: int, column: int, down: int, right: int, move: Any) -> tuple[Any, int, int] | None:
    """The move's words, such as a direction, and the square that lies a step from the one that it names."""
    atoms = atoms_of(parts := parts_of(move))
    if verb_of(parts) != verb or not all(at < len(atoms) and type(atoms[at]) is int for at in (row, column)):
        return None
    return tuple(atom for atom in atoms if type(atom) is not int), atoms[row] + down, atoms[column] + right


def _cells(key: Callable[[Any], Any], grid: Any, squares: Iterable[Any]) -> list[Any]:
    rows = grid.tolist() if isinstance(grid, np.ndarray) else grid
    height, width = len(rows), len(rows[0])
    return [
        at and (at[0], key(rows[at[1]][at[2]]) if 0 <= at[1] < height and 0 <= at[2] < width else "edge")
        for at in squares
    ]


def _label(verb: str, place: int, move: Any) -> Any:
    parts = parts_of(move)
    return label_of(parts[place]) if verb_of(parts) == verb else None


# Form -> what a move names, given the field's `about`.
_POINTERS: dict[str, Callable[..., Any]] = {
    "pointed": _index,
    "onto": _laid,
    "cell": _cell,
    "counted": _label,
}


class _Remembered(dict[Any, Any]):
    def __init__(self, work_out: Callable[[Any], Any]) -> None:
        self._work_out = work_out

    def __missing__(self, value: Any) -> Any:
        found = self._work_out(value)
        if len(self) < 10_000 and is_constant(value):
            self[value] = found
        return found


@dataclass(frozen=True)
class Schema:
    """All that a learner reads in one set-up."""

    fields: tuple[Field, ...]
    ranges: Mapping[str, tuple[float, float]]  # of each number in them, as random games showed it
    tokens: float = 0.0  # in a decision, on average; 0 if nobody ever had a choice
    positions: int = 0  # about how many a player can tell apart, if they are few; else 0

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def of(cls, stored: Mapping[str, Any]) -> "Schema":
        fields = tuple(
            Field(**{name: _tuples(value) for name, value in each.items()}) for each in stored["fields"]
        )
        ranges = {name: (low, high) for name, (low, high) in stored["ranges"].items()}
        return cls(fields, ranges, stored["tokens"], stored["positions"])


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
