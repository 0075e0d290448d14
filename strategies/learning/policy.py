"""What a learner has learnt, as plain data, and the player that it makes."""

import hashlib
import json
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
from strategies.learning.kernels.network import FIXED_ROWS, WIDTH, decide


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
        self[count] = pack = Struct(f"<{count}i").pack
        return pack


_PACKERS = _Packers()


class Network:
    """Weights, with an encoder and the room to work in."""

    def __init__(self, encoder: Encoder, net: Array, sharpness: float) -> None:
        self.encoder, self._net, self._sharpness = encoder, net, sharpness
        self.packed = b""  # the tokens of the last decision
        self._make_room(0)

    def _make_room(self, tokens: int) -> None:
        self._room, self._found = tokens, np.zeros(len(self._net) + tokens, np.int32)
        self.work = np.zeros(2 * len(self._net) + 2 * WIDTH + MAX_PLAYERS + tokens, np.float32)

    def decide(self, game: Any, seat: int, moves: Sequence[Any], key: int) -> int:
        """The place of its move."""
        encoder = self.encoder
        tokens = encoder.observers[seat](game, moves)
        if (count := len(tokens)) > self._room:
            self._make_room(2 * count)
        self.packed = packed = _PACKERS[count](*tokens)
        return decide(
            packed,
            len(moves),
            encoder.columns,
            key,
            self._sharpness,
            self._net,
            encoder.starts,
            encoder.rows,
            encoder.weights,
            self._found,
            self.work,
        )

    def chance(self, made: int, moves: int) -> float:
        """That its last decision had, of falling on that move."""
        odds = self.work[-moves:].tolist()
        return odds[made] / sum(odds)


class Agent(threading.local):
    """A policy at one set-up. Each thread has its own, since the encoder grows as it is used."""

    def __init__(self, engine: Engine, policy: Policy) -> None:
        rows = {name: row for row, name in enumerate(policy.inputs, FIXED_ROWS)}
        self._network = Network(Encoder(engine, policy.schema, rows.get), policy.net, policy.sharpness)

    def choose(self, play: Play, moves: Sequence[Any]) -> Any:
        """A `Chooser`."""
        if (network := self._network).encoder.full:
            network.encoder.restart()
        return moves[network.decide(play.game, play.seat, moves, play.decision_key)]

    def judge(self, game: Any, seat: int, moves: Sequence[Any]) -> tuple[list[float], list[float]]:
        """The chance that it makes each move; and what the game is worth to each player, from `seat` on."""
        if (network := self._network).encoder.full:
            network.encoder.restart()
        network.decide(game, seat, moves, 0)
        found = network.work[-len(moves) - MAX_PLAYERS :].tolist()
        whole = sum(odds := [each + 1e-9 for each in found[MAX_PLAYERS:]])
        return [each / whole for each in odds], found[: len(network.encoder.observers)]
