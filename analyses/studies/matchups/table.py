"""Each role's wins beside each rival, over all seats alike. Games that nobody won are left out."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace
from functools import partial
from statistics import fmean

import numpy as np

from analyses.evaluation.measure import Measured
from analyses.evaluation.roles import OPEN, SOUND, RoleStanding, role_verdict
from analyses.statistics.estimate import ALPHA, Estimate
from analyses.statistics.tally import Chunk, Tally
from simulator.games.game import Setup
from simulator.metrics import WHOLE_WIN, Metric, Rows
from simulator.role_metrics import role_results
from simulator.roles import role_names

Pair = tuple[str, str]  # a role, and its rival
_ALL = "all"


class MatchupTable:
    """Watches one arm's games. Each role has a tally of its own, so that many roles need little memory."""

    def __init__(self, setup: Setup, arm: str) -> None:
        self._names, self._players, self._arm = role_names(setup.roles), setup.players, arm
        self.roles = list(dict.fromkeys(self._names))
        self._pairs = [(role, rival) for role in self.roles for rival in self.roles if rival != role]
        self._measured = {role: Measured(Tally({arm: self._metrics(role)})) for role in self.roles}

    def add(self, chunk: Chunk) -> None:
        for measured in self._measured.values():
            measured.tally.add(chunk)

    def _metrics(self, role: str) -> dict[str, Metric]:
        def wins(rows: Rows, rival: str | None) -> tuple[np.ndarray, np.ndarray]:
            won, held = role_results(rows, self._names, role)
            met = role_results(rows, self._names, rival)[1] > 0 if rival else held < self._players
            return won * met, WHOLE_WIN * held * met * (rows["winners"] != 0)

        def duel(rows: Rows, rival: str) -> tuple[np.ndarray, np.ndarray]:
            (won, held), (lost, rivals) = (role_results(rows, self._names, each) for each in (role, rival))
            return won * rivals, won * rivals + lost * held

        rivals = [rival for rival in self.roles if rival != role]
        terms = {
            _ALL: partial(wins, rival=None),
            **{f"beside {rival}": partial(wins, rival=rival) for rival in rivals},
            **{f"against {rival}": partial(duel, rival=rival) for rival in rivals},
        }
        return {name: Metric(name, name, "share", "", each) for name, each in terms.items()}

    def _estimate(self, role: str, metric: str, comparisons: int = 1) -> Estimate | None:
        return self._measured[role].estimate(self._arm, metric, ALPHA / comparisons)

    def matchups(self) -> dict[Pair, Estimate]:
        """A role's wins in the games that have that rival in them."""
        return {
            pair: found for pair in self._pairs if (found := self._estimate(pair[0], f"beside {pair[1]}"))
        }

    def leads(self) -> dict[Pair, float]:
        """A role's part of the wins that it and a rival take, less a half, wherever it is surely ahead."""
        pairs = len(self._pairs) // 2
        duels = {
            (role, rival): self._estimate(role, f"against {rival}", pairs) for role, rival in self._pairs
        }
        return {pair: found.value - 0.5 for pair, found in duels.items() if found and found.low > 0.5}

    def standings(self) -> list[RoleStanding]:
        """In the designer's order."""
        even, found = 1 / self._players, []
        for role in self.roles:
            wins, corrected = (
                self._estimate(role, _ALL, n) or Estimate(even, 0.0, 1.0) for n in (1, len(self.roles))
            )
            found.append(RoleStanding(role, wins, role_verdict(wins, corrected, even), even))
        return _excused(found, self.matchups() if self._players == 2 else {})


def _excused(standings: Sequence[RoleStanding], duels: Mapping[Pair, Estimate]) -> list[RoleStanding]:
    """A role is not too strong for beating one that is too weak, nor too weak for losing to one too strong.

    So the worst fault is set aside, then the next, and a role is at fault only if it still is among the rest.
    Only a game for two has `duels`. With more players, a role is held to the mean of the rest.
    """
    found, rest = {one.name: one for one in standings}, [one.name for one in standings]

    def among_rest(role: str) -> tuple[Estimate, float]:
        """Its wins, and an even share. The mean of the ends holds however the duels are correlated."""
        if not duels:
            return found[role].wins, fmean(found[each].wins.value for each in rest)
        own = [duels.get((role, rival), Estimate(0.5, 0, 1)) for rival in rest if rival != role]
        return Estimate(*(fmean(ends) for ends in zip(*map(astuple, own), strict=True))), 0.5

    def excess(role: str) -> float:
        """How far it is from even, if that bears out its fault."""
        wins, even = among_rest(role)
        exact = Estimate(wins.value, wins.value, wins.value)
        borne_out = found[role].faulty and role_verdict(exact, exact, even) == found[role].verdict
        return abs(wins.value - even) if borne_out else 0.0

    while len(rest) > 2 and excess(worst := max(rest, key=excess)):
        rest.remove(worst)
    verdicts = {}
    for role in rest:
        if found[role].verdict != SOUND and len(rest) < len(found) and not excess(role):
            wins, even = among_rest(role)
            verdicts[role] = SOUND if role_verdict(wins, wins, even) == SOUND else OPEN
    return [replace(one, verdict=verdicts.get(one.name, one.verdict)) for one in standings]
