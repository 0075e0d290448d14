"""Finds the places that `hidden` names in a game, and all that lies outside them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from simulator.games.own.hidden.values import ATOMS, PILES, Route, attributes, frozen, get, items_of, parts_of
from simulator.games.own.mistakes import REDEAL, Mistake, brief

_LONGEST_CARD = 3  # a card that is written as a list, such as a domino


class Slot(NamedTuple):
    """One hidden pile, or one hidden value."""

    route: Route
    path: str  # as `hidden` names it
    seat: int | None  # whose it is
    private: bool  # that seat sees it
    pile: bool
    value: Any

    def seen_by(self, seat: int) -> bool:
        return self.private and self.seat == seat

    @property
    def cards(self) -> list[Any]:
        return items_of(self.value) if self.pile else [self.value]


def sight_of(hidden: Mapping[str, str], path: str) -> str:
    while path and path not in hidden:
        path = path.rpartition(".")[0]
    return hidden.get(path, "everyone")


class Layout:
    """Of the games of one set-up. A shape that can be read in two ways is always read as it first was."""

    def __init__(self, hidden: Mapping[str, str], players: int) -> None:
        self.hidden, self.players = hidden, players
        self._secrets = sorted((who, path) for path, who in hidden.items() if who != "everyone")
        self._named = {path[:at] for path in hidden for at, letter in enumerate(path) if letter == "."}
        self._branches = set(self._named)  # paths whose attributes are told apart
        self._seated: set[str] = set()  # attributes with an object for each player
        self._shapes: dict[tuple[str, Any], bool] = {}

    def declares(self, path: str) -> bool:
        return any(f"{path}.".startswith(f"{each}.") for each in self.hidden)

    def slots(self, game: Any) -> list[Slot]:
        met = {id(game): game}  # a pile may go by two names, and an object may know its game
        return [
            slot
            for who, path in self._secrets
            for slot in self._follow(
                game, path.split("."), Slot((), path, None, who == "owner", False, None), met
            )
        ]

    def _follow(self, value: Any, names: list[str], at: Slot, met: dict[int, Any]) -> Iterator[Slot]:
        if names and isinstance(value, Mapping) and names[0] in value:
            yield from self._follow(value[names[0]], names[1:], _down(at, names[0]), met)
        elif names and not isinstance(value, (*PILES, Mapping)) and type(value) is not tuple:
            if hasattr(value, names[0]):
                yield from self._follow(getattr(value, names[0]), names[1:], _down(at, names[0]), met)
        elif names or (at.private and at.seat is None):
            parts = parts_of(value)
            seats = self._seats(value, parts) if at.seat is None else None
            if not (names or seats or value is None or (hasattr(value, "__len__") and not len(value))):
                raise Mistake(
                    f'hidden gives `{at.path}` to its "owner", but it is {brief.repr(value)}. Make it a list '
                    f'with an entry for each player, or write "{at.path}": "nobody".'
                )
            for key, part in parts.items():
                yield from self._follow(part, names, _down(at, key, seats), met)
        else:
            yield from self._split(value, at.path, at, met)

    def _split(self, value: Any, path: str, at: Slot, met: dict[int, Any]) -> Iterator[Slot]:
        """A list of piles, or an object that holds a pile, is several slots."""
        if type(value) in ATOMS:
            yield at._replace(value=value)
            return
        if callable(value) and path == at.path:
            raise Mistake(f"`{path}` is a function, so its secret cannot be imagined. {REDEAL}")
        if id(value) in met or callable(value):
            return
        if not isinstance(value, tuple | frozenset):
            met[id(value)] = value
        if isinstance(value, (*PILES, frozenset)) or type(value) is tuple:
            first = next(iter(value), None)
            if not (_holds_piles(first) and self._shape(path, len(at.route), self._are_piles, value)):
                pile = type(value) is not tuple or self._shape(path, "tuple", _is_pile, value)
                yield at._replace(pile=pile, value=value)
                return
        elif path not in self._branches and not any(map(_holds_piles, parts_of(value).values())):
            yield at._replace(value=value)
            return
        parts = parts_of(value)
        seats = self._seats(value, parts) if at.seat is None else None
        for key, part in parts.items():
            inner = f"{path}.{key}" if isinstance(key, str) else path
            if inner == path or inner not in self.hidden:
                yield from self._split(part, inner, _down(at, key, seats), met)

    def _shape(self, path: str, about: Any, test: Any, value: Any) -> bool:
        if (path, about) not in self._shapes:
            self._shapes[path, about] = test(value)
        return self._shapes[path, about]

    def _are_piles(self, lists: Any) -> bool:
        """Not cards that are written as short lists, or that hold a list of their own."""
        sizes = {len(each) if isinstance(each, PILES) else 1 for each in lists}
        mixed = any(len(set(map(type, each))) > 1 for each in lists if isinstance(each, list))
        short = len(sizes) == 1 and 0 < max(sizes) <= _LONGEST_CARD
        return not short or (len(lists) == self.players and not mixed)

    def _seats(self, value: Any, parts: dict[Any, Any]) -> dict[Any, int] | None:
        """Whose each part is, if there is one for each player."""
        if isinstance(value, Mapping) and all(type(key) is int and 0 <= key < self.players for key in parts):
            return {key: key for key in parts}
        if len(parts) == self.players and hasattr(value, "__len__"):
            return {key: seat for seat, key in enumerate(parts)}
        return None

    def open_up(self, game: Any) -> None:
        """From an opening, picks the objects whose attributes are told apart: not those that are cards."""

        def look(value: Any, path: str) -> None:
            records = [value] if self._is_record(value) else list(parts_of(value).values())
            seated = len(records) == self.players and not isinstance(value, tuple) and records[0] is not value
            if not (records and all(map(self._is_record, records)) and (seated or records[0] is value)):
                return
            fields = parts_of(records[0])
            if isinstance(records[0], Mapping) and set(map(type, fields.values())) == {int}:
                return  # it may count cards
            whole = (seated and _some_alike(records)) or any(map(_holds_piles, fields.values()))
            if whole and id(records[0]) not in met:
                met.update(map(id, records))
                self._branches.add(path)
                if seated and "." not in path:
                    self._seated.add(path)
                for name, part in fields.items():
                    look(part, f"{path}.{name}")

        met = {id(game)}
        for name, value in sorted(attributes(game).items(), key=lambda each: self._is_record(each[1])):
            if name not in self.hidden:
                look(value, name)

    def _is_record(self, value: Any) -> bool:
        parts = parts_of(value)
        by_player = isinstance(value, Mapping) and len(parts) == self.players and _one_kind(parts.values())
        return bool(parts) and not by_player and all(type(k) is str and k.isidentifier() for k in parts)

    def visible(self, game: Any, slots: list[Slot]) -> dict[str, Any]:
        """What everybody sees, frozen, by path."""
        holders = [
            get(game, slot.route[:end]) for slot in slots for end in range(len(slot.route) + slot.pile)
        ]
        holders += [part for name in self._seated for part in parts_of(getattr(game, name, ())).values()]
        skip = {id(game), *(id(each) for each in holders if not isinstance(each, tuple))}
        found: dict[str, list[Any]] = defaultdict(list)

        def walk(value: Any, path: str) -> None:
            wanted = path in self._named or path in self._seated  # and not by another name
            parts = parts_of(value) if path in self._branches and (wanted or id(value) not in skip) else {}
            if not parts and sight_of(self.hidden, path) == "everyone":
                found[path].append(frozen(value, skip))
            named = parts and (self._is_record(value) or any(f"{path}.{key}" in self.hidden for key in parts))
            for key, part in parts.items():
                walk(part, f"{path}.{key}" if named else path)

        for name, value in attributes(game).items():
            walk(value, name)
        return {path: values[0] if len(values) == 1 else tuple(values) for path, values in found.items()}


def _down(at: Slot, key: Any, seats: dict[Any, int] | None = None) -> Slot:
    return Slot((*at.route, key), at.path, seats[key] if seats else at.seat, at.private, False, None)


def _holds_piles(value: Any) -> bool:
    if type(value) in ATOMS or isinstance(value, PILES):
        return isinstance(value, PILES)
    return any(isinstance(part, PILES) for part in parts_of(value).values())


def _is_pile(cards: tuple[Any, ...]) -> bool:
    """A tuple may be a hand, or one card such as (7, "hearts")."""
    return _one_kind(cards) and not (len(cards) == 2 and type(cards[0]) in ATOMS)


def _one_kind(values: Any) -> bool:
    return len(set(map(type, values))) < 2


def _some_alike(records: list[Any]) -> bool:
    """Players begin with something in common, as cards need not."""
    fields = [parts_of(record) for record in records]
    return any(len({frozen(each.get(name)) for each in fields}) == 1 for name in fields[0])
