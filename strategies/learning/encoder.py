"""Turns a decision into tokens, in a few microseconds. A token stands for some of the network's rows."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np

from simulator.games.own.engine import Engine
from simulator.games.own.state import as_chooser
from strategies.learning.fields import ABSENT, OF_MOVES, Schema, parts_of
from strategies.learning.inputs import Inputs, Named
from strategies.learning.values import as_offered, frozen, is_constant, is_plain, normal

_MOVE_SCALE = 4  # so that the liking for a move changes faster than the reading of a position
_MOST_TOKENS = 200_000  # then they are forgotten, so that memory stays flat

# The tokens of the position; then, for the moves and each of their fields, one for each move.
Observe = Callable[[Any, Sequence[Any]], list[int]]


class _Tokens(dict[Any, int]):
    def __init__(self, make: Callable[[Any], int], freeze: Callable[[Any], Any]) -> None:
        self._make, self._freeze = make, freeze

    def __missing__(self, value: Any) -> int:
        token = self._make(normal(value)) if is_plain(value) else self[self._freeze(value)]
        if is_constant(value):  # anything else may change, or be one of countless equals
            self[value] = token
        return token


class Encoder:
    def __init__(self, engine: Engine, schema: Schema, row_of: Callable[[str], int | None]) -> None:
        """`row_of` gives an input's row in the network, or None for one that it has not learnt."""
        self._engine, self._row_of, self._inputs = engine, row_of, Inputs(engine, schema.ranges)
        self.schema = schema
        self.restart()

    def restart(self) -> None:
        self.full, self._tokens = False, 1  # the first stands for nothing
        # Token t has the rows and weights from starts[t] to starts[t + 1].
        self.starts, self.rows = np.zeros(256, np.int32), np.zeros(1024, np.int32)
        self.weights = np.zeros(1024, np.float32)
        self.columns = 1 + sum(field.form in OF_MOVES for field in self.schema.fields)
        self.observers = [self._observer(seat) for seat in range(self._engine.players)]

    def _token(self, inputs: Iterable[tuple[str, float]]) -> int:
        known = [(row, weight) for name, weight in inputs if weight and (row := self._row_of(name))]
        token, start = self._tokens, self.starts[self._tokens]
        if not known:
            return 0
        if token + 2 > len(self.starts):
            self.starts = np.resize(self.starts, 2 * len(self.starts))
        if (stop := start + len(known)) > len(self.rows):
            self.rows, self.weights = np.resize(self.rows, 2 * stop), np.resize(self.weights, 2 * stop)
        self.rows[start:stop], self.weights[start:stop] = zip(*known, strict=True)
        self.starts[token + 1], self._tokens, self.full = stop, token + 1, token > _MOST_TOKENS
        return token

    def _table(
        self, inputs_of: Callable[[Any], Named], of_moves: bool, freeze: Callable[[Any], Any] = frozen
    ) -> _Tokens:
        scale = _MOVE_SCALE if of_moves else 1
        return _Tokens(
            lambda value: self._token((name, scale * size) for name, size in inputs_of(value)), freeze
        )

    def _observer(self, seat: int) -> Observe:
        """Written out as a function, which takes a third of the time of a loop over the fields."""
        names: dict[str, Any] = {"ABSENT": ABSENT, "as_chooser": as_chooser}
        names["move"] = self._table(
            lambda move: self._inputs.of_move(parts_of(move), seat), True, as_offered
        ).__getitem__
        own_seat = self._token([(f"seat {seat}", 1.0)])
        position, of_moves = [f"tokens = [{own_seat}]"], ["tokens += map(move, moves)"]
        if any(field.form == "feature" for field in self.schema.fields):
            of_moves.append(f"features = list(map(as_chooser(game, {seat}).features, moves))")
        for place, field in enumerate(self.schema.fields):
            if seat in field.blind:
                of_moves.append("tokens += [0] * len(moves)" if field.form in OF_MOVES else "pass")
                continue
            inputs = partial(self._inputs.of_field, field, seat=seat)
            names[f"token{place}"] = self._table(inputs, field.form in OF_MOVES).__getitem__
            values = field.source(seat, self._engine.players, names)
            if field.form in OF_MOVES:
                of_moves.append(f"try: tokens += list(map(token{place}, {values}))")
                of_moves.append("except ABSENT: tokens += [0] * len(moves)")
                continue
            single = values.endswith(",)")
            add = f".append(token{place}{values[:-2]}))" if single else f" += map(token{place}, {values})"
            position += [f"try: tokens{add}", "except ABSENT: pass"]
        exec("\n ".join(["def observe(game, moves):", *position, *of_moves, "return tokens"]), names)
        return names["observe"]
