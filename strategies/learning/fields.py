"""One thing that a learner reads in a game, such as "the cards in the next player's discards"."""

import keyword
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from operator import attrgetter
from typing import Any

from strategies.learning.values import frozen

# ("attr", name), ("key", index or key), ("seat", seats after the mover's), or ("flat", 0) for an array.
Step = tuple[str, str | int]

# Form -> its values, from what the path leads to. The last two have one value for each move.
_FORMS = {
    "value": "({key}({at}),)",
    "size": "(len({at}),)",
    "lead": "({at}[{seat}] - max([*{at}[:{seat}], *{at}[{seat} + 1:]]),)",
    "bag": "{each}",
    "set": "sorted({each}, key=repr)",
    "order": "enumerate({each})",
    "items": "{at}.items()",
    "frozen-items": "[(frozen(key), frozen(value)) for key, value in {at}.items()]",
    "tensor": "game.tensor({seat})",
    "pointed": "[None if at is None else {key}({at}[at]) for at in map({pointer}, moves)]",
    "feature": "[each.get({feature!r}, 0) for each in features]",
}
OF_MOVES = ("pointed", "feature")


@dataclass(frozen=True)
class Field:
    path: tuple[Step, ...]
    form: str  # one of _FORMS
    key: tuple[str, ...] = ()  # what makes an item a plain value: ("frozen",), ("row",) or ("attrs", *names)
    # Of "pointed": the verb of the moves that point, the place of the index in them, and the first index.
    # Of "feature": its name.
    about: tuple[Any, ...] = ()
    blind: tuple[int, ...] = field(default=(), compare=False)  # the seats from which it is a secret
    usual: str = field(default="", compare=False)  # the repr of its value, if it was only seen to have one
    marks: bool = field(default=False, compare=False)  # its few values may each stand for a player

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
        names |= {"frozen": frozen, key or "_": self._keying()}
        names[pointer] = _Pointer(*self.about).__getitem__ if self.form == "pointed" else None
        return _FORMS[self.form].format(
            at=at,
            key=key,
            each=f"map({key}, {at})" if key else at,
            seat=seat,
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
        return (lambda row: tuple(row.values())) if self.key == ("row",) else frozen


# A field is missing from a position where a list is too short, an attribute is None, and so on.
ABSENT = (AttributeError, LookupError, TypeError, ValueError)


def parts_of(move: Any) -> tuple[Any, ...]:
    plain = frozen(move)
    return plain if isinstance(plain, tuple) else (plain,)


def verb_of(parts: tuple[Any, ...]) -> str:
    """What kind of move it is: its first word, and how many parts it has."""
    return f"{parts[0] if len(parts) > 1 and isinstance(parts[0], str) else ''}/{len(parts)}"


class _Pointer(dict[Any, Any]):
    """Move -> the index or key that it names, or None."""

    def __init__(self, verb: str, place: int, first: int) -> None:
        self._verb, self._place, self._first = verb, place, first

    def __missing__(self, move: Any) -> Any:
        parts = parts_of(move)
        at = parts[self._place] if verb_of(parts) == self._verb else None
        if isinstance(at, int):
            at -= self._first
        elif self._first or isinstance(at, float):
            at = None
        if len(self) < 10_000:
            self[move] = at
        return at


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
