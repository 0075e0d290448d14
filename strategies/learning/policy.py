"""What a learner has learnt, as plain data, and the player that it makes."""

import hashlib
import json
import math
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from struct import Struct
from typing import Any

import numpy as np

from simulator.games.own.engine import Engine
from simulator.games.own.play import Play
from simulator.kernels.compiling import Array
from simulator.limits import MAX_PLAYERS
from strategies.learning.encoder import Encoder
from strategies.learning.fields import Schema
from strategies.learning.kernels.network import FIXED_ROWS, WIDTH, choose, judge


@dataclass(frozen=True, eq=False)
class Policy:
    schema: Schema
    inputs: tuple[str, ...]  # the names of the network's rows, after the fixed ones
    net: Array
    sharpness: float = 1.0  # above 1, it keeps closer to its best move than it did while it learnt
    games: int = 0  # that it has learnt from
    moves: Mapping[str, float] = field(default_factory=dict)  # as `habits.watch` gives them, at its own table
    stalls: float = 0.0  # the share of those games that did not end

    @property
    def arrays(self) -> dict[str, Array]:
        about = {name: getattr(self, name) for name in ("inputs", "sharpness", "games", "moves", "stalls")}
        text = json.dumps(about | {"schema": self.schema.as_json()})
        return {"net": self.net, "about": np.frombuffer(text.encode(), np.uint8)}

    @classmethod
    def of(cls, arrays: Mapping[str, Array]) -> "Policy":
        about = json.loads(arrays["about"].tobytes())
        inputs, schema = tuple(about.pop("inputs")), Schema.of(about.pop("schema"))
        # The shape is forced, since compiled code checks no index.
        net = arrays["net"].astype(np.float32).reshape(FIXED_ROWS + len(inputs), WIDTH)
        return cls(schema, inputs, net, **about)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.net.tobytes() + f"{self.sharpness}".encode()).hexdigest()


class _Packers(dict[int, Callable[..., bytes]]):
    """By the number of tokens. Numba takes bytes in a fraction of the time that a new array needs."""

    def __missing__(self, count: int) -> Callable[..., bytes]:
        self[count] = pack = Struct(f"{count}i").pack
        return pack


PACKERS = _Packers()


class Agent(threading.local):
    """A policy at one set-up. Each thread has its own, since the encoder grows as it is used."""

    def __init__(self, engine: Engine, policy: Policy) -> None:
        rows = {name: row for row, name in enumerate(policy.inputs, FIXED_ROWS)}
        self._encoder, self._net = Encoder(engine, policy.schema, rows.get), policy.net
        self._sums, self._sharpness = np.zeros(len(policy.net), np.float32), policy.sharpness

    def choose(self, play: Play, moves: Sequence[Any]) -> Any:
        """A `Chooser`."""
        if (encoder := self._encoder).full:
            encoder.restart()
        tokens = encoder.observers[play.seat](play.game, moves)
        return moves[
            choose(
                PACKERS[len(tokens)](*tokens),
                len(moves),
                encoder.columns,
                play.decision_key,
                self._sharpness,
                self._net,
                encoder.starts,
                encoder.rows,
                encoder.weights,
                self._sums,
            )
        ]

    def judge(self, game: Any, seat: int, moves: Sequence[Any]) -> tuple[list[float], list[float]]:
        """The chance that it makes each move; and what the game is worth to each player, from `seat` on."""
        if (encoder := self._encoder).full:
            encoder.restart()
        tokens, out = encoder.observers[seat](game, moves), np.empty(len(moves) + MAX_PLAYERS, np.float32)
        tables = encoder.starts, encoder.rows, encoder.weights
        judge(PACKERS[len(tokens)](*tokens), encoder.columns, self._net, *tables, self._sums, out)
        found = out.tolist()
        odds = [math.exp(self._sharpness * log) + 1e-9 for log in found[:-MAX_PLAYERS]]
        whole = sum(odds)
        return [each / whole for each in odds], found[-MAX_PLAYERS:][: len(encoder.observers)]
