"""What a position says of each move: the card that it points to, how many are like it, what it beats."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from strategies.learning.boards import Grid, cell_fields
from strategies.learning.fields import Field, Step, comparison, parts_of, verb_of
from strategies.learning.positions import MOST_MOVES, Position, reader_of
from strategies.learning.values import SEQUENCES, atoms_of

SHORT = 8  # items in a list whose order counts, whatever its length
_MOST_SLOTS, _MOST_COUNTED, _MOST_COMPARED = 32, 2, 4
_NEARLY = 0.7  # of the best fit. A list that fits worse only happens to be long enough
_LONGEST_COUNTED = 30  # in a longer pile one more copy changes little, and counting takes longest


class MoveFields:
    """The walk over a game fills its collections."""

    def __init__(self, positions: list[Position], players: int, keep: Callable[[Field], bool]) -> None:
        self._positions, self._players, self._keep = positions, players, keep
        self.supply: set[str] = set()  # the cards of a market that is the same in every game
        self.pointable: list[tuple[tuple[Step, ...], tuple[str, ...]]] = []
        self.grids: list[Grid] = []
        self.piles: list[tuple[tuple[Step, ...], tuple[str, ...], int]] = []  # with their greatest length

    def choose(self, found: Sequence[Field]) -> None:
        """`found` are the fields of the position."""
        named: dict[tuple[str, int], list[tuple[Position, list[Any]]]] = defaultdict(list)
        for position in self._positions:
            here = defaultdict(list)
            for parts in map(parts_of, position.real[1]):
                for place, part in enumerate(parts):
                    here[verb_of(parts), place].append(part)
            for slot, indexes in here.items():
                named[slot].append((position, indexes))
        for slot, uses in list(named.items()):  # each is learnt by name, sooner and at half the cost
            if all(self.supply.issuperset(indexes) for _, indexes in uses):
                del named[slot]
        pointed, onto = 0, []
        for verb in list(dict.fromkeys(verb for verb, _ in named))[:_MOST_SLOTS]:
            if cells := cell_fields(verb, self.grids, self._positions, self._players):
                pointed += sum(map(self._keep, cells))
                named = {slot: uses for slot, uses in named.items() if slot[0] != verb}
        for slot, uses in list(named.items())[:_MOST_SLOTS]:
            fits = [
                (fit, Field(path, "pointed", key, (*slot, first)))
                for path, key in self.pointable
                for first in (0, 1)
                if (fit := self._fit(path, first, uses)) > 0.25
            ]
            fits.sort(key=lambda each: -each[0])
            for fit, field in fits[:2]:
                if fit > _NEARLY * fits[0][0] and self._keep(field):
                    onto.append(replace(field, form="onto", key=field.key or ("same",)))
            pointed += bool(fits)
        self._keep_most_telling(onto, lambda value: comparison(*value)[1], _MOST_COUNTED)
        if fmean(each.moves for each in self._positions) > 4 * MOST_MOVES:  # each would cost as much again
            return
        counted = [
            Field(path, "counted", key, slot)
            for slot in list(named)[:SHORT]
            for path, key, most in self.piles
            if most <= _LONGEST_COUNTED
        ]
        self._keep_most_telling(counted, lambda value: value[1], _MOST_COUNTED)
        if not pointed:
            self._keep_most_telling(self._comparable(found), _side, _MOST_COMPARED)

    def _comparable(self, fields: Sequence[Field]) -> list[Field]:
        """Such as the trump, the card that was led, or the bid to beat."""
        found = [(field.path, field.key) for field in fields if field.form == "value" and not field.usual]
        found += [
            ((*path, ("key", at)), key) for path, key, most in self.piles if most <= SHORT for at in (0, -1)
        ]
        return [
            Field(path, "compared", key) for path, key in found if not any(how == "seat" for how, _ in path)
        ]

    def _keep_most_telling(self, fields: list[Field], told: Callable[[Any], Any], most: int) -> None:
        """Those that most often tell one legal move from another."""
        some, shares = self._positions[:: len(self._positions) // 100 + 1], {}
        for field in fields[:100]:
            seen = (reader_of(field, each.seat, self._players)(*each.real) or () for each in some)
            shares[field] = fmean(min(len(set(map(told, values))), 4) - 1 if values else 0 for values in seen)
        for field in sorted(shares, key=shares.__getitem__, reverse=True):
            if most and shares[field] > 0.15:
                most -= self._keep(field)

    def _fit(self, path: tuple[Step, ...], first: int, uses: list[tuple[Position, list[Any]]]) -> float:
        """0 unless the indexes always lie in that list; else how often they reach both its ends."""
        ends = 0
        for position, indexes in uses:
            found = reader_of(Field(path, "value"), position.seat, self._players)(*position.real)
            if not found or not isinstance(held := found[0], (Mapping, *SEQUENCES)):
                return 0
            if isinstance(held, Mapping):
                if first or not all(index in held for index in indexes):
                    return 0
                ends += 1
            elif all(type(index) is int and first <= index < len(held) + first for index in indexes):
                ends += (first in indexes) + (len(held) - 1 + first in indexes)
            else:
                return 0
        return ends / len(uses) / 2


def _side(compared: tuple[Any, Any]) -> Any:
    """A name that is merely the same tells nothing that a count does not."""
    alike, higher = comparison(*compared)
    has_number = any(type(atom) is int for atom in atoms_of(compared[0]))
    return (alike, higher and higher > 0) if has_number else None
