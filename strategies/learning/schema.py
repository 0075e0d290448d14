"""Finds what there is to read in a game, and what a player may, from the positions of a few random games.

A field is kept only if no redeal changed it. Learning goes on testing that, in the positions of good play.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from simulator.games.own.engine import Engine
from simulator.games.own.play import Play
from simulator.games.own.survey import sample
from strategies.learning.fields import OF_MOVES, Field, Schema, Step, parts_of
from strategies.learning.inputs import Inputs
from strategies.learning.move_fields import SHORT, MoveFields
from strategies.learning.positions import Position, gives_away, position_of, reader_of
from strategies.learning.values import SEQUENCES, attributes_of, frozen, is_plain, normal

_POSITIONS, _MOVES = 400, 4000  # kept, of about so many played
_ROW, _BOARD = 32, 1024  # the longest lists whose order counts: of lists, and of one length
_LOG = 200  # items in a list, or different texts, beyond which it is a diary and not a position
_HEAP = 24
_DEEPEST = 6
_COMMON = 0.5  # of positions. Of a large dictionary, only the other entries are read

Seen = list[tuple[int, Any]]  # the mover's seat, and what a path led to


@lru_cache(maxsize=8)
def schema_of(engine: Engine) -> Schema:
    engine.secrets  # noqa: B018 (refuses a game whose secrets are not declared)
    positions: list[Position] = []
    rng = Random(0)
    share = _POSITIONS / min(_MOVES, engine.survey.moves * engine.book.surveyed_games + 1)

    def note(play: Play, moves: Sequence[Any]) -> Any:
        if (rng.random() < share or not positions) and len(positions) < 3 * _POSITIONS:
            positions.append(position_of(play, moves, rng))
        return rng.choice(moves)

    for _ in sample(engine, note, _MOVES):
        pass
    return _Surveyor(engine, positions).schema() if positions else Schema((), {})


class _Surveyor:
    def __init__(self, engine: Engine, positions: list[Position]) -> None:
        self._engine, self._players, self._positions = engine, engine.players, positions
        self._cards = {card.name for card in engine.deck.cards}
        self._found: dict[Field, list[list[Any] | None]] = {}  # with its values in each position
        self._moves = MoveFields(positions, self._players, self._keep)

    def schema(self) -> Schema:
        if self._engine.book.has_tensor:
            self._keep(Field((), "tensor"))
        else:
            self._object((), [(each.seat, each.real[0]) for each in self._positions], {"player", "winners"})
            if self._players > 1:
                self._keep(Field((("attr", "scores"),), "lead"))
            self._moves.choose(list(self._found))
        for name in dict.fromkeys(name for each in self._positions for one in each.real[2] for name in one):
            self._keep(Field((), "feature", about=(name,)))
        inputs = Inputs(self._engine, None)
        for field, seen in self._found.items():
            for value in dict.fromkeys(normal(frozen(value)) for values in seen for value in values or ()):
                list(inputs.of_field(field, value, 0))
        for move in dict.fromkeys(parts_of(move) for each in self._positions for move in each.real[1]):
            list(inputs.of_move(move, 0))
        columns = 1 + sum(field.form in OF_MOVES for field in self._found)
        tokens = columns * sum(len(each.real[1]) for each in self._positions)
        tokens += sum(
            len(one or ())
            for field, seen in self._found.items()
            if field.form not in OF_MOVES
            for one in seen
        )
        return Schema(
            tuple(self._found), inputs.ranges, tokens / len(self._positions), self._count_positions()
        )

    def _count_positions(self) -> int:
        """By Good and Turing, those that were seen once tell what share has not been seen."""
        seats = [each.seat for each in self._positions]
        found = [values for field, values in self._found.items() if field.form not in OF_MOVES]
        seen = Counter(map(repr, zip(seats, *found, strict=True)))
        once = list(seen.values()).count(1)
        return round(len(seen) / (1 - once / len(seats))) if once < len(seats) / 2 else 0

    def _keep(self, field: Field) -> bool:
        """False if it is a secret from anybody."""
        blind = self._blind_to(field)
        seen = [
            None if each.seat in blind else reader_of(field, each.seat, self._players)(*each.real)
            for each in self._positions
        ]
        values = {
            value[1] if value and field.form in ("order", "cell") else frozen(value)
            for values in seen
            for value in values or ()
        }
        idle = len(values) == 1 and any(how == "key" and type(at) is int for how, at in field.path[:-1])
        if (
            not idle
            and any(each is not None for each in seen)
            and sum(isinstance(one, str) for one in values - self._cards) < _LOG
        ):
            single = field.form in ("value", "size") and len(values) == 1
            owned = any(how == "seat" for how, _ in field.path) or field.form in (
                "size",
                "lead",
                "counted",
                "compared",
                "onto",
                "feature",
            )
            seats = values <= {None, "edge", *range(-1, self._players)} and bool not in map(type, values)
            few = (
                field.form in ("order", "items", "pointed", "cell")
                and len(values - {"edge"}) <= self._players + 1
            )
            marks = not owned and len(values) > 1 and (seats or few)
            self._found[
                replace(field, blind=blind, usual=repr(normal(*values)) if single else "", marks=marks)
            ] = seen
        return not blind

    def _blind_to(self, field: Field) -> tuple[int, ...]:
        """A secret that is seldom set may survive every redeal here, so `hidden` is asked too."""
        everyone = tuple(range(self._players))
        names = [at for how, at in field.path if isinstance(at, str) and how != "flat"]
        sight = "everyone" if field.form == "size" else self._engine.book.sight(".".join(names))
        # What a player's own face-down pile holds, in no order, is known unless a redeal changes it.
        own_pile = field.form in ("bag", "items") and ("seat", 0) in field.path
        if (sight == "nobody" and not own_pile) or (
            sight == "owner" and any(how == "seat" and at for how, at in field.path)
        ):
            return everyone
        blind: set[int] = set()
        for each in self._positions:
            if each.seat not in blind and gives_away(field, each, self._players):
                blind.add(each.seat)
        if blind and any(how == "seat" for how, _ in field.path):
            return everyone
        seen = Counter(each.seat for each in self._positions)
        return tuple(seat for seat in everyone if seat in blind or (blind and seen[seat] < _ROW))

    def _walk(self, path: tuple[Step, ...], seen: Seen) -> None:
        seen = [(seat, value) for seat, value in seen if value is not None]
        values = [value for _, value in seen]
        if all(is_plain(value) and not (isinstance(value, tuple) and value[4:]) for value in values):
            self._keep(Field(path, "value", () if values else ("frozen",)))
        elif len(path) > _DEEPEST or _is_table_of_rules(values):
            return
        elif all(isinstance(value, np.ndarray) for value in values):
            if values[0].ndim > 1 and self._by_seat(path, seen):
                return
            if values[0].ndim == 2:
                self._moves.grids.append((path, ("same",)))
            self._walk((*path, ("flat", 0)), [(seat, value.ravel().tolist()) for seat, value in seen])
        elif all(isinstance(value, set | frozenset) for value in values):
            self._keep(Field(path, "size"))
            self._keep(Field(path, "set", _key_for([item for value in values for item in value])))
        elif all(isinstance(value, SEQUENCES) for value in values):
            self._sequence(path, seen)
        elif all(isinstance(value, Mapping) for value in values):
            self._mapping(path, seen)
        elif any(is_plain(value) or isinstance(value, SEQUENCES) for value in values):
            self._keep(Field(path, "value", ("frozen",)))
        elif not any(value is each.real[0] for each in self._positions for value in values[:1]):
            self._object(path, seen, set())

    def _object(self, path: tuple[Step, ...], seen: Seen, left_out: set[str]) -> None:
        by_name: dict[str, Seen] = defaultdict(list)
        for seat, thing in seen:
            scores = (
                {} if path or not hasattr(thing, "scores") else {"scores": thing.scores}
            )  # a property too
            for name, value in (attributes_of(thing) | scores).items():
                by_name[name].append((seat, value))
        for name in sorted(by_name.keys() - left_out):
            self._walk((*path, ("attr", name)), by_name[name])

    def _by_seat(self, path: tuple[Step, ...], seen: Seen) -> bool:
        """What has an entry for each player is turned so that the mover's comes first."""
        players = self._players
        if any(how == "seat" for how, _ in path) or any(len(value) != players for _, value in seen):
            return False
        if players == 1 and all(is_plain(value[0]) for _, value in seen):
            return False
        for after in range(players):
            self._walk((*path, ("seat", after)), [(at, each[(at + after) % players]) for at, each in seen])
        return True

    def _sequence(self, path: tuple[Step, ...], seen: Seen) -> None:
        items = [item for _, value in seen for item in value]
        lengths, key = {len(value) for _, value in seen}, _key_for(items)
        self._moves.pointable.append((path, key))
        if self._by_seat(path, seen):
            return
        longest, fixed = max(lengths), len(lengths) == 1
        if fixed and all(type(item) is list for item in items) and len(set(map(len, items))) == 1:
            self._moves.grids.append((path, _key_for([cell for row in items for cell in row]) or ("same",)))
        if not any(how == "seat" and int(after) > 1 for how, after in path):
            plain = not key and not any(isinstance(item, tuple) for item in items)  # each is its own label
            self._moves.piles.append((path, key or (() if plain else ("same",)), longest))
        if not (fixed and longest):
            self._keep(Field(path, "size"))
        places: Sequence[int] = ()
        if longest <= _ROW and any(_holds_lists(item) for item in items[:500]):
            places = range(longest)
        elif not fixed and any(how == "seat" and after for how, after in path) and _is_heap(seen):
            return
        elif (
            longest <= _LOG
            and (longest <= 2 * SHORT or not fixed)
            and not self._keep(Field(path, "bag", key))
        ):
            places = range(longest) if longest <= SHORT else ()  # some of it may be face up
        elif longest > (_BOARD if fixed else SHORT):
            # The top of a shared pile is often in play. That of a player's own heap is only noise.
            places = () if longest > 2 * SHORT and any(how == "seat" for how, _ in path) else (-1,)
        elif not self._keep(Field(path, "order", key)) and longest <= _ROW:
            places = range(longest)
        for at in places:
            self._walk(
                (*path, ("key", at)), [(seat, one[at]) for seat, one in seen if -len(one) <= at < len(one)]
            )

    def _mapping(self, path: tuple[Step, ...], seen: Seen) -> None:
        keys = dict.fromkeys(key for _, value in seen for key in value)
        values = [each for _, value in seen for each in value.values()]
        fills_itself = any(
            isinstance(value, defaultdict) for _, value in seen
        )  # to look in it would change it
        if keys.keys() <= self._cards and all(_is_left_of(value, seen[0][1]) for _, value in seen):
            self._moves.supply.update(keys)
        if not fills_itself:
            self._moves.pointable.append((path, _key_for(values)))
        if keys.keys() == set(range(self._players)) and self._by_seat(path, seen):
            return
        if keys and not fills_itself and len(keys) <= _ROW and all(type(key) in (str, int) for key in keys):
            if any(len(value) < len(keys) for _, value in seen) and all(map(is_plain, values)):
                self._keep(Field(path, "items"))  # good play may add others
                return
            for key in sorted(keys, key=repr):
                self._walk(
                    (*path, ("key", key)), [(seat, value[key]) for seat, value in seen if key in value]
                )
        else:
            self._keep(Field(path, "size"))
            if all(type(each) in (str, int) for each in (*keys, *values)):
                counts = Counter(item for _, value in seen for item in value.items())
                common = tuple(item for item, count in counts.items() if count > _COMMON * len(seen))
                self._keep(Field(path, "items", common=common))
                return
            self._keep(Field(path, "items" if all(map(is_plain, [*keys, *values])) else "frozen-items"))


def _is_heap(seen: Seen) -> bool:
    """A long pile of few kinds, such as a deck. Of another player's, only the size is read.

    In self-play it mirrors a learner's own, who would lean on it and be lost against any other plan.
    """
    longest = max((value for _, value in seen), key=len)
    return len(longest) > max(_HEAP, 2 * len(set(map(frozen, longest))))


def _is_left_of(piles: Mapping[Any, Any], first: Mapping[Any, Any]) -> bool:
    """Whether they are counts of the same cards, none of which has grown, as a price might."""
    whole = all(type(count) is int for count in (*piles.values(), *first.values()))
    return whole and piles.keys() == first.keys() and all(piles[name] <= first[name] for name in piles)


def _is_table_of_rules(values: list[Any]) -> bool:
    """It never changed. A list of zeros that never did may yet, once the players are good."""
    first = frozen(values[0], _DEEPEST)
    varied = len(set(re.findall(r"\w+", repr(first)))) > 3
    return varied and all(frozen(value, _DEEPEST) == first for value in values)


def _holds_lists(item: Any) -> bool:
    """Such as a board's row or a player, and not a card."""
    if is_plain(item):
        return False
    if isinstance(item, (np.ndarray, set, *SEQUENCES)):
        return not isinstance(item, tuple)
    inside = item.values() if isinstance(item, Mapping) else attributes_of(item).values()
    return any(isinstance(each, list) and not all(map(is_plain, each)) for each in inside)


def _key_for(items: list[Any]) -> tuple[str, ...]:
    """The quickest way to make plain values of such items."""
    odd = [item for item in items[:2000] if not is_plain(item)]
    if items and not odd:
        return ()
    if odd and len(odd) == len(items[:2000]) and len(set(map(type, odd))) == 1:
        if type(first := odd[0]) is dict:
            alike = all(item.keys() == first.keys() and is_plain(tuple(item.values())) for item in odd)
            named = alike and first and all(type(key) is str for key in first)
            # A card's name comes first, as its label.
            return ("row", *sorted(first, key=lambda key: (key != "name", key))) if named else ("frozen",)
        names = attributes_of(odd[0]).keys()
        if names and all(is_plain(getattr(item, name, [])) for item in odd for name in names):
            return ("attrs", *names)
    return ("frozen",)
