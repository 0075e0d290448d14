"""What a study will play, and how many games each side check may have."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from strategies.match import Match


@dataclass(frozen=True)
class Batch:
    """A line of a study's plan. Where earlier games choose the arms, others that cost as much stand in."""

    stage: str
    arms: Mapping[str, Match]
    games: float  # of each
    setups: float = 0  # other sets of rules that the first arm stands in for, and that its bots must learn
    slowing: float = 1  # of its games, where more is done than to play them


Plan = Sequence[Batch]


def games_of(plan: Plan) -> int:
    return round(sum(batch.games * len(batch.arms) for batch in plan))


def playing_cost(plan: Plan) -> float:
    """In seconds of a usual core."""
    return sum(batch.games * batch.slowing * match.cost for batch in plan for match in batch.arms.values())


def one_off_cost(plan: Plan) -> float:
    """As `playing_cost`, for what is done once however many matches need it."""
    matches = (match for batch in plan if batch.games for match in batch.arms.values())
    known = {what: cost for match in matches for what, cost in match.one_off_costs.items()}
    return sum(known.values()) + candidates_cost(plan)


def candidates_cost(plan: Plan) -> float:
    """The part of `one_off_cost` that is for the sets of rules that a search will try."""
    firsts = ((batch.setups, next(iter(batch.arms.values()))) for batch in plan if batch.setups)
    return sum(setups * sum(match.one_off_costs.values()) for setups, match in firsts)


def mean_cost(matches: Iterable[Match]) -> float:
    return fmean(match.cost for match in matches)


@dataclass(frozen=True)
class Allowance:
    """A side check has a share of the main stage's games, and a larger one if the run is small."""

    share: float
    small_share: float
    small_most: int  # the larger share gives an arm no more games than this
    small_in_all: float = float("inf")  # nor all the arms together
    fewest: int = 0  # with fewer, the check is left out

    def games(self, main_games: int, arms: int = 1, times_as_slow: float = 1) -> int:
        """For each arm."""
        small = min(self.small_share * main_games, self.small_most, self.small_in_all / arms)
        games = int(max(self.share * main_games, small) / times_as_slow)
        return games if games >= self.fewest else 0
