"""Whether each role wins its share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from analyses.evaluation.measure import Measured
from analyses.statistics.estimate import ALPHA, Estimate
from simulator.metrics import Metric
from simulator.role_metrics import DECIDED_ROLE_WINS, ROLE_WINS

TOO_STRONG, TOO_WEAK, SOUND, OPEN = "too strong", "too weak", "sound", "open"
EVEN, UNEVEN = "even", "uneven"  # of the roles as a whole, which may be OPEN too


@dataclass(frozen=True)
class RoleStanding:
    name: str
    wins: Estimate
    verdict: str  # TOO_STRONG, TOO_WEAK, SOUND or OPEN
    even: float  # what each role would win if all were equal

    @property
    def faulty(self) -> bool:
        return self.verdict in (TOO_STRONG, TOO_WEAK)

    def as_json(self) -> dict[str, Any]:
        return {"name": self.name, "wins": self.wins.as_json(), "verdict": self.verdict}


def even_band(share: float) -> tuple[float, float]:
    """Within a tenth of an even share, or 2.5 points if that is more."""
    reach = max(share / 10, 0.025)
    return share - reach, share + reach


def role_verdict(wins: Estimate, corrected: Estimate, even: float) -> str:
    """A fault, which any role could raise, needs the interval that is `corrected` for their number."""
    low, high = even_band(even)
    if corrected.low > high:
        return TOO_STRONG
    if corrected.high < low:
        return TOO_WEAK
    return SOUND if low <= wins.low and wins.high <= high else OPEN


def judged_role_metrics(metrics: Mapping[str, Metric]) -> list[str]:
    """One for each role: of decided games, in a game that has draws."""
    decided, every = (
        [name for name, metric in metrics.items() if metric.family == family]
        for family in (DECIDED_ROLE_WINS, ROLE_WINS)
    )
    return decided or every


def judge_roles(measured: Measured, arm: str, comparisons: int = 1) -> list[RoleStanding]:
    """The most wins first. Empty for a game without roles, or with only one in play."""
    names = [name for name in judged_role_metrics(measured.metrics[arm]) if measured.estimate(arm, name)]
    if len(names) < 2:
        return []
    won, played = map(sum, zip(*(measured.tally.sums(arm, name) for name in names), strict=True))
    standings = []
    for name in names:
        wins, corrected = (measured.estimate(arm, name, ALPHA / n) for n in (1, comparisons * len(names)))
        assert wins and corrected
        even = float(won / played)
        role = measured.metrics[arm][name].member
        standings.append(RoleStanding(role, wins, role_verdict(wins, corrected, even), even))
    return sorted(standings, key=lambda standing: -standing.wins.value)


def role_balance(standings: Sequence[RoleStanding]) -> dict[str, Any]:
    """For a summary. Which of several roles is to blame takes their match-ups to tell."""
    verdict = EVEN if all(one.verdict == SOUND for one in standings) else OPEN
    ends = {"strongest": standings[0], "weakest": standings[-1]}
    return {"verdict": UNEVEN if any(one.faulty for one in standings) else verdict} | {
        end: {"name": one.name, **one.wins.as_json()} for end, one in ends.items()
    }
