"""One learner's course of games. It depends on nothing but its arguments, and is never timed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any
from zlib import crc32

import numpy as np

from simulator.games.game import Dealing
from simulator.games.own.engine import Engine
from simulator.games.own.mistakes import GameFailure
from simulator.games.own.play import Chooser, Play
from strategies.learning.encoder import Encoder
from strategies.learning.fields import OF_MOVES
from strategies.learning.habits import watch
from strategies.learning.kernels.network import FIXED_ROWS, SECOND_BIAS, WIDTH
from strategies.learning.kernels.ppo import Batch, update
from strategies.learning.policy import Agent, Network, Policy
from strategies.learning.positions import MOST_MOVES, gives_away, position_of
from strategies.learning.recipe import Restriction, Training
from strategies.learning.schedule import EPOCHS, Schedule, learners_returns
from strategies.learning.schema import schema_of
from strategies.learning.sparring import Partner

_MOST_ROWS = 12_000
_AUDITS = 150  # of positions met while learning, to test again that no field gives a secret away
_MAGNET_MEMORY, _AVERAGE_MEMORY = 0.1, 0.12  # of a course
_BOLD = 0.6  # the first part of a schedule, whose long steps find new plans and may lose a long one
_LONGEST = 2000  # moves of a game, unless random games that end are longer
_WATCHED = 0.05  # of a course's games, played afterwards to see its habits


@dataclass(frozen=True)
class Course:
    seed: int
    decisions: int  # to learn from
    start: Policy | None = None
    # The choosers of a game, of which it takes one's seat. Without any, it plays itself.
    table: Callable[[Dealing, int], list[Chooser]] | None = None
    restriction: Restriction | None = None
    gentle: bool = False  # it keeps the plans of `start`, and hardly finds others


def learn(engine: Engine, course: Course) -> Policy:
    policy = _Learner(engine, course).run()
    if not course.decisions:
        return policy
    choosers = [
        Training(restriction=course.restriction).restricted(Agent(engine, policy).choose)
    ] * engine.players
    games = min(max(int(_WATCHED * (policy.games - (course.start.games if course.start else 0))), 5), 500)
    moves, stalls = watch(
        engine, policy.schema, lambda *game: choosers, range(len(choosers)), games, most_moves(engine)
    )
    return replace(policy, moves=moves, stalls=stalls)


def most_moves(engine: Engine) -> int:
    """After so many, a game that teaches or examines a bot is taken to have stalled."""
    usual = engine.survey.moves
    return int(max(_LONGEST, 2 * usual if usual < engine.move_limit / 2 else 0))


def _is_of_moves(name: str) -> bool:
    return name.startswith("move") or any(f" {form} " in name for form in OF_MOVES)


class _Learner:
    def __init__(self, engine: Engine, course: Course) -> None:
        self._engine, self._course = engine, course
        self._rng, self._shuffling = Random(course.seed), np.random.default_rng(course.seed)
        self._returns = learners_returns(engine)
        # The network, its magnet, the average that is kept, and Adam's three.
        self._arrays = np.zeros((6, _MOST_ROWS, WIDTH), np.float32)
        self._arrays[:3, :SECOND_BIAS] = self._shuffling.normal(0, 0.7 / WIDTH**0.5, (SECOND_BIAS, WIDTH))
        self._rows: dict[str, int] = {}
        schema = schema_of(engine)
        if start := course.start:
            self._rows = {name: row for row, name in enumerate(start.inputs, FIXED_ROWS)}
            self._arrays[:3, : len(start.net)] = start.net
            schema = replace(schema, ranges={**schema.ranges, **start.schema.ranges})
        self._schedule = Schedule(engine, schema.tokens)
        self._arrays[5, : FIXED_ROWS + len(self._rows)] = 1
        self._of_moves = [row for name, row in self._rows.items() if _is_of_moves(name)]
        self._encoder = Encoder(engine, schema, self._row_of)
        self._network = Network(self._encoder, self._arrays[0], 1.0)
        self._partner = Partner(self._arrays[0], self._shuffling)
        self._chooser, self._sparring = (
            Training(restriction=course.restriction).restricted(partial(self._choose, network))
            for network in (self._network, Network(self._encoder, self._partner.net, 1.0))
        )
        self._games = self._made = 0
        self._decisions: list[tuple[bytes, int, int, int, float]] = []  # tokens, seat, moves, made, drawn
        self._until_audit = 0.0 if engine.book.hides else np.inf
        self._leaks: set[Any] = set()

    def _row_of(self, name: str) -> int | None:
        if name not in self._rows and (row := FIXED_ROWS + len(self._rows)) < _MOST_ROWS:
            self._rows[name], self._arrays[5, row] = row, 1
            if _is_of_moves(name):
                self._of_moves.append(row)
            elif not self._course.start:
                draw = np.random.default_rng([self._course.seed, crc32(name.encode(errors="replace"))])
                self._arrays[:3, row] = draw.normal(0, self._schedule.noise, WIDTH)
        return self._rows.get(name)

    def run(self) -> Policy:
        skipped = _BOLD * self._course.gentle
        while self._made < self._course.decisions:
            before, games = self._made, self._games
            done = skipped + (1 - skipped) * before / self._course.decisions
            self._returns.points = self._schedule.points(done)
            if batch := self._play():
                self._update(batch, done, (self._made - before) / self._course.decisions, self._games - games)
        used = FIXED_ROWS + len(self._rows)
        games = self._games + (self._course.start.games if self._course.start else 0)
        return Policy(
            self._encoder.schema,
            tuple(self._rows),
            self._arrays[2, :used].copy(),
            self._schedule.sharpness,
            games,
        )

    def _play(self) -> Batch | None:
        decisions, players = self._decisions, self._engine.players
        decisions.clear()
        following: list[int] = []
        returns: list[list[float]] = []
        until = self._made + self._schedule.batch
        while self._made < until:
            first = len(decisions)
            values = self._play_one()
            self._made += max(len(decisions) - first, 1)
            if values is None:
                del decisions[first:]
                continue
            latest, turned = [-1] * players, [values[seat:] + values[:seat] for seat in range(players)]
            for at in range(first, len(decisions)):
                if latest[seat := decisions[at][1]] >= 0:
                    following[latest[seat]] = at
                latest[seat] = at
                following.append(-1)
                returns.append(turned[seat])
        if not decisions:
            return None
        packed, _, moves, made, drawn = zip(*decisions, strict=True)
        return Batch(
            np.frombuffer(b"".join(packed), "<i4").astype(np.int32),
            np.cumsum([0, *map(len, packed)]) // 4,
            np.array(moves),
            np.array(made),
            np.array(drawn),
            np.array(following),
            np.array(returns, np.float32),
            self._encoder.columns,
        )

    def _play_one(self) -> list[float] | None:
        """None if the game failed. The run will meet that too, in a game that can be replayed."""
        engine, course, number = self._engine, self._course, self._games
        dealing, choosers = Dealing(2**64 + 1 + course.seed), [self._chooser] * engine.players
        seat = self._rng.randrange(engine.players)
        if course.table:
            choosers = [*course.table(dealing, number)]
            choosers[seat] = self._chooser
        elif self._rng.random() < self._schedule.sparring:
            self._partner.sit_down(FIXED_ROWS + len(self._rows), self._of_moves)
            choosers[seat] = self._sparring
        self._games += 1
        try:
            play = Play(engine, dealing, number)
            play.run(choosers, most_moves(engine))
            with play.guarded():
                values = self._returns(play.game)
        except GameFailure:
            return None
        if choosers[seat] is self._sparring:
            self._partner.note(values, seat)
        return values if play.game.winners is not None else [value - 1 / engine.players for value in values]

    def _choose(self, network: Network, play: Play, moves: Sequence[Any]) -> Any:
        encoder, seat = self._encoder, play.seat
        if len(moves) > MOST_MOVES:  # a liking that holds among any few holds among all
            some = self._shuffling.permutation(len(moves) - 2)[: MOST_MOVES - 2] + 1
            moves = [moves[0], *map(moves.__getitem__, some.tolist()), moves[-1]]
        self._until_audit -= 1
        if self._until_audit < 0:
            self._until_audit = 2 * self._rng.random() * self._course.decisions / _AUDITS
            position = position_of(play, moves, self._rng, 1)
            self._leaks |= {f for f in encoder.schema.fields if gives_away(f, position, self._engine.players)}
        made = network.decide(play.game, seat, moves, play.decision_key)
        drawn = 0.0 if network is self._network else network.chance(made, len(moves))
        self._decisions.append((network.packed, seat, len(moves), made, drawn))
        return moves[made]

    def _update(self, batch: Batch, done: float, share: float, games: int) -> None:
        encoder, count = self._encoder, len(batch.moves)
        self._schedule.note(count / games / (1 if self._course.table else self._engine.players))
        rates = self._schedule.rates(done, count)
        order = np.concatenate([self._shuffling.permutation(count) for _ in range(EPOCHS)])
        order = order[: len(order) - len(order) % rates.minibatch]
        net, magnet, average = self._arrays[:3, : FIXED_ROWS + len(self._rows)]
        update(
            net, magnet, self._arrays[3:], encoder.starts, encoder.rows, encoder.weights, batch, order, rates
        )
        magnet += min(share / _MAGNET_MEMORY, 1) * (net - magnet)
        average += min(share / _AVERAGE_MEMORY, 1) * (net - average)
        if self._leaks or encoder.full:
            kept = tuple(field for field in encoder.schema.fields if field not in self._leaks)
            encoder.schema, self._leaks = replace(encoder.schema, fields=kept), set()
            encoder.restart()
