"""What an imagined game is worth to each player: a win above all, and then points."""

import math
from functools import lru_cache
from typing import Any

from simulator.games.own.engine import Engine, usual_engine
from simulator.games.own.mistakes import winners_mask
from simulator.games.own.rulebook import Rulebook
from simulator.games.own.survey import Survey

WIN = 1.0  # no value is higher but by points
_POINTS = 0.2  # the most that points add, so that they guide a bot which sees no way to win, or to lose
_GENTLE = 10  # standard deviations at which a table's points still count: good play scores far above random

Values = list[float]  # one a player


class Returns:
    """Its habits come from the game's default rules, so that a bot thinks alike in every arm."""

    def __init__(self, engine: Engine, points: float = _POINTS, breadth: float = 1) -> None:
        """`breadth` is the lead, in standard deviations of a score, that counts as a clear one."""
        self.points = points
        usual, here, self.players = _usual_survey(engine.book), engine.survey, engine.players
        self.rivals = self.players > 1 and (here.rivals or usual.rivals or (here.race and not here.together))
        self._scored = here.scored
        self._per_point = (-1 if (usual if here.low_wins is None else here).low_wins else 1) / (
            usual.spread * breadth
        )
        self.trusts_lead = self.rivals and self._scored and usual.lead_tells
        self._nobody = [1 / self.players if self.rivals else 0.0] * self.players
        self._standing = lru_cache(maxsize=4096)(self._work_out_standing)
        self._results: dict[Any, Values] = {}

    def __call__(self, game: Any) -> Values:
        """Of a game that is over, or has been imagined far enough."""
        result = self._nobody if game.winners is None else self._result(game.winners)
        if not self._scored or (scores := getattr(game, "scores", None)) is None:
            return result
        standing = self._standing(tuple(scores))
        if game.winners is None and self.trusts_lead:
            result = standing
        return [won + self.points * points for won, points in zip(result, standing, strict=True)]

    def _result(self, winners: Any) -> Values:
        key = tuple(winners) if type(winners) is list else winners_mask(winners, self.players)
        if key not in self._results:
            mask = winners_mask(winners, self.players)
            count = mask.bit_count()
            each = WIN * (1 + 1 / max(count, 1)) / 2 if self.rivals else WIN
            drawn = not count or (self.rivals and count == self.players)
            self._results[key] = (
                self._nobody if drawn else [each * (mask >> k & 1) for k in range(self.players)]
            )
        return self._results[key]

    def _work_out_standing(self, scores: Any) -> Values:
        """From 0 to 1. Rivals share 1 among them, and partners each have the table's."""
        points = [score * self._per_point for score in scores]
        if not self.rivals:
            mean = sum(points) / self.players
            return [0.5 + 0.5 * mean / (_GENTLE + abs(mean))] * self.players
        top = max(points)
        shares = [math.exp(point - top) for point in points]
        whole = sum(shares)
        return [share / whole for share in shares]


returns_of = lru_cache(maxsize=64)(Returns)


@lru_cache(maxsize=32)
def _usual_survey(book: Rulebook) -> Survey:
    return usual_engine(book).survey
