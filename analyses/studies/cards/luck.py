"""How much of the result the deal decides, from playing each deal a second time with other luck."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from analyses.evaluation.replays import FirstGames, with_other_luck
from analyses.statistics.estimate import ALPHA, Estimate, columns
from analyses.statistics.intervals import margin, proportion
from analyses.statistics.tally import parted
from simulator.metrics import Rows
from simulator.runs.runner import Runner
from strategies.match import Match

REPLAY_STAGE = "replays"


@dataclass(frozen=True)
class DealLuck:
    """The deal is every shuffle, and who starts. A tie, or no winner, is a result of its own."""

    games: int
    same_result: Estimate  # in the two playings of a deal
    by_chance: float  # the same, for two games on different deals
    # How far the first is from chance towards always (Scott's pi). None if every game had one result.
    decides: Estimate | None
    starter: float  # the part of `decides` that comes from who starts
    same_moves: Estimate  # replays in which other luck changed nothing
    example: int | None  # the first deal that had two results

    def as_json(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "decides": self.decides and self.decides.as_json(),
            "starter": self.starter,
            "same-result": self.same_result.as_json(),
            "by-chance": self.by_chance,
            "same-moves": self.same_moves.as_json(),
        }


def replay_deals(runner: Runner, match: Match, first: FirstGames) -> DealLuck:
    return deal_luck(*first.replay(runner, REPLAY_STAGE, "other-luck", with_other_luck(match), first.games))


def deal_records(luck: DealLuck) -> list[dict[str, Any]]:
    return [
        {"figure": name, "games": luck.games, **columns(None)}
        | (figure if isinstance(figure, dict) else {"value": figure})
        for name, figure in luck.as_json().items()
        if name != "games"
    ]


def deal_luck(one: Rows, other: Rows) -> DealLuck:
    results = np.stack([one["winners"], other["winners"]]).astype(np.int64)
    same, games = results[0] == results[1], results.shape[1]
    shares = np.bincount(results.ravel()) / results.size
    chance = _agreement_across_deals(results)
    decides, starter = None, 0.0
    if chance < 1:
        value = (same.mean() - chance) / (1 - chance)
        influence = (same - (1 - value) * shares[results].sum(axis=0)) / (1 - chance)
        reach = margin(influence.var() / max(games - 1, 1), 1 / (1 - chance), games, ALPHA)
        decides = Estimate(max(value, 0), value - reach, value + reach).within(0, 1)
        starts = [results[:, one["first"] == seat] for seat in np.unique(one["first"])]
        alike = math.fsum(_agreement_across_deals(part, chance) * part.shape[1] / games for part in starts)
        starter = min(max((alike - chance) / (1 - chance), 0.0), decides.value)
    unchanged = proportion(games - int(parted(one, other).sum()), games)
    example = None if same.all() else int(same.argmin())
    return DealLuck(games, proportion(int(same.sum()), games), chance, decides, starter, unchanged, example)


def _agreement_across_deals(results: np.ndarray, lone: float = 1.0) -> float:
    """The share of pairs of games, from different deals, with the same result. `lone` is for one deal."""
    deals, counts = results.shape[1], np.bincount(results.ravel())
    own = 2 * deals + 2 * int((results[0] == results[1]).sum())
    return (int(counts @ counts) - own) / (4 * deals * (deals - 1)) if deals > 1 else lone
