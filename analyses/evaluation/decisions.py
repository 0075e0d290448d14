"""How many of a game's decisions are forced, obvious and close, by the values that learners give moves."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from analyses.statistics.intervals import share_interval
from simulator.fingerprints import fingerprint
from simulator.games.own.mistakes import GameFailure
from simulator.games.own.play import Play
from simulator.runs.preparation import Arrays, Preparing
from simulator.user_code.calling import prints_to_stderr
from strategies.match import Match

KINDS = ("forced", "obvious", "close")
OBVIOUS = 0.8  # of all the learners' weight, on one move
_MOST_GAMES, _MOST_DECISIONS = 400, 3000


@dataclass(frozen=True)
class _Sorting:
    """A `simulator.runs.preparation.Task`, whose result is each game's decisions of each kind."""

    table: Match
    cost = 0.3

    @cached_property
    def key(self) -> str:
        learnt = self.table.taught[0].learnt
        return fingerprint(KINDS, OBVIOUS, self.table.digest, learnt and learnt.digest)[:24]

    def __call__(self) -> Arrays:
        from strategies.learning.training import most_moves  # these load Numba
        from strategies.own.lessons import engine_of
        from strategies.own.seats import agent_of

        engine, learnt = engine_of(self.table.setup), self.table.taught[0].learnt
        assert learnt
        agents, counts = [agent_of(engine, policy) for policy in learnt.policies], [[0, 0, 0]]

        def choose(play: Play, moves: Sequence[Any]) -> Any:
            weights = np.mean([agent.judge(play.game, play.seat, moves)[0] for agent in agents], axis=0)
            same = [move == moves[weights.argmax()] for move in moves]  # a move may be listed twice
            counts[-1][0 if all(same) else 1 if weights[same].sum() >= OBVIOUS else 2] += 1
            return agents[play.number % len(agents)].choose(play, moves)

        while len(counts) <= _MOST_GAMES and np.sum(counts) < _MOST_DECISIONS:
            with suppress(GameFailure), prints_to_stderr:
                play = Play(engine, self.table.dealing, len(counts) - 1)
                play.run([choose] * engine.players, most_moves(engine))
                counts[-1][0] += play.forced
            counts.append([0, 0, 0])
        return {"counts": np.array(counts[:-1])}


def decision_shares(table: Match) -> Preparing[dict[str, Any]]:
    """A figure for each kind, for a table that has learnt. Nothing if nobody ever moved."""
    (result,) = yield [_Sorting(table)]
    if not (each := result["counts"].sum(axis=1)).any():
        return {}
    shares = result["counts"].sum(axis=0) / each.sum()
    variances = ((result["counts"] - np.outer(each, shares)) ** 2).sum(axis=0) / each.sum() ** 2
    return {
        kind: share_interval(share, variance, max(len(each), 2)).as_json()
        for kind, share, variance in zip(KINDS, shares.tolist(), variances.tolist(), strict=True)
    }
