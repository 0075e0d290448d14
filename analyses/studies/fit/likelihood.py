"""How likely each recorded move is, for a player who notices some moves and picks among those by a logit.

A move is made if it is noticed, and no noticed move beats it. Let the made move's own luck be t, which is
exponential. A rival that scores d more then beats it with chance 1 - exp(-t e^d), independently of the
others. So the chance that none does is a product over groups, and one integral over t gives the likelihood.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from scipy.sparse import csc_array
from scipy.stats import binom

from analyses.studies.fit.decisions import Decisions

_SLIPS = 0.005  # moves made for no reason, so that no single one can decide the fit
_LUCKS = np.exp(np.arange(-7.0, 2.1))
_LUCK_SHARES = _LUCKS * np.exp(-_LUCKS) / np.sum(_LUCKS * np.exp(-_LUCKS))
_HOPELESS, _CERTAIN = -9.0, 20.0  # leads in score
_LARGEST_GROUP = 400  # beyond it, a group is sure to fill the player's attention


@dataclass(frozen=True)
class Perception:
    """All but the weights, under the names that a bot file has for them. 0 is no limit."""

    attention: int = 0
    overlooks: float = 0.0
    limits: Mapping[str, int] = field(default_factory=dict)


class Likelihood:
    """For one sight. Rivals fall into sets, each of which spares the made move with (1 - c share)^b."""

    def __init__(self, decisions: Decisions, gaps: np.ndarray, sight: Perception) -> None:
        """`gaps` are the decisions' own, in the units of the weights that will be asked about."""
        count, seen = len(decisions.game), np.ones(len(gaps), bool)
        possible, self._counts = np.ones(count, bool), np.ones(count, bool)
        for name, limit in sight.limits.items():
            seen &= decisions.needs[name] <= limit
            possible &= decisions.own_needs[name] <= limit
            self._counts &= decisions.least_needs[name] <= limit
        self._gaps, self._overrules = gaps[seen], decisions.overrules[seen]
        # A player with no move in mind picks any.
        self._slips = np.where(self._counts, _SLIPS, 1) / decisions.choices

        decision, group, idea = decisions.decision[seen], decisions.group[seen], decisions.idea[seen]
        firsts = _starts(decision, idea)
        self._idea = np.cumsum(firsts) - 1  # of each row; what follows is of each idea
        decision, group, same_idea = decision[firsts], group[firsts], idea[firsts] == 0
        stands_for = np.where(same_idea, 0, decisions.stands_for[seen][firsts])
        missed = sight.overlooks * decisions.missable[seen][firsts]
        groups = np.cumsum(_starts(decision, group)) - 1
        size, attention = np.bincount(groups, stands_for)[groups], sight.attention or np.inf
        room = attention - (group == 0)  # the made move has taken one place in its own group
        alone = same_idea | (size <= room) | self._overrules[firsts] | decisions.forced[decision]
        # An idea that attention cannot crowd out is a set of its own. The others of a group share one.
        pooled = np.flatnonzero(~alone)
        self._set = np.arange(len(alone))
        leaders = _starts(groups[pooled])
        self._set[pooled] = pooled[leaders][np.cumsum(leaders) - 1]
        self._decision, self._part = decision, np.where(alone, 1, stands_for / np.maximum(size, 1))
        self._c, self._b = np.where(same_idea, 1, 1 - missed), np.where(same_idea | ~alone, 1, stands_for)
        size, room, missed = size[pooled], room[pooled], missed[pooled]
        # Exact when no idea of the set would beat the move, or one would, and near it otherwise.
        self._c[pooled] = 1 - missed ** (size / np.maximum(room, 1))
        noticed = _noticed(size, room, missed)
        self._b[pooled] = np.log1p(-noticed) / np.log1p(-self._c[pooled] / size * (1 - 1e-9))

        own_size = 1 + np.bincount(decision, stands_for * (group == 0), count)
        own_room = np.where(decisions.forced, own_size, np.minimum(attention, own_size))
        self._noticed = possible * _noticed(own_size, own_room, sight.overlooks * decisions.own_missable)

    def chances(self, weights: np.ndarray) -> np.ndarray:
        """Of each decision's move."""
        return self._evaluate(weights, None)[0]

    def log_and_slope(self, weights: np.ndarray, counted: np.ndarray) -> tuple[float, np.ndarray]:
        """With each decision `counted` so many times."""
        chances, slope = self._evaluate(weights, counted)
        return float(counted @ np.log(chances)), slope

    def _evaluate(self, weights: np.ndarray, counted: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
        leads = np.einsum("rf,f->r", self._gaps, weights.astype(np.float32))
        leads[self._overrules] = _CERTAIN
        rows = np.flatnonzero(leads > _HOPELESS)
        odds = np.exp(np.minimum(leads[rows], _CERTAIN), dtype=float)
        ideas, idea_of = _distinct(self._idea[rows])
        sets, set_of = _distinct(self._set[ideas])
        decision, part = self._decision[sets], self._part[ideas]
        b, c = self._b[sets], self._c[sets] * (1 - 1e-9)

        # Each of these has a column for each luck.
        loses = np.exp(np.outer(np.bincount(idea_of, odds, len(ideas)), -_LUCKS))  # by idea
        spares = 1 - c[:, None] * np.minimum(_sums(set_of, part, 1 - loses, len(sets)), 1)  # by set
        wins = _LUCK_SHARES * np.exp(_sums(decision, b, np.log(spares), len(self._slips)))
        wins *= ((1 - _SLIPS) * self._noticed * self._counts)[:, None]
        chances = wins.sum(axis=1) + self._slips
        if counted is None:
            return chances, weights
        by_set = (wins * _LUCKS * (counted / chances)[:, None]).take(decision, axis=0) / spares
        by_idea = part * (-b * c)[set_of] * np.einsum("il,il->i", by_set.take(set_of, axis=0), loses)
        by_row = by_idea[idea_of] * odds * (leads[rows] < _CERTAIN)
        return chances, np.einsum("r,rf->f", by_row, self._gaps.take(rows, axis=0))


def _starts(*keys: np.ndarray) -> np.ndarray:
    """Where a run of equal keys begins."""
    return np.any([np.diff(key, prepend=-1) != 0 for key in keys], axis=0)


def _distinct(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As `np.unique` with its inverse, without sorting."""
    used = np.bincount(labels) > 0
    return np.flatnonzero(used), (np.cumsum(used) - 1)[labels]


def _sums(labels: np.ndarray, weights: np.ndarray, rows: np.ndarray, count: int) -> np.ndarray:
    """The weighted sum of the rows that have each label."""
    return csc_array((weights, labels, np.arange(len(labels) + 1)), (count, len(labels))) @ rows


def _noticed(size: np.ndarray, room: np.ndarray, missed: np.ndarray) -> np.ndarray:
    """The chance of each idea in a group, when some are missed and attention has `room` for so many."""
    filled = np.minimum(room, size).astype(float)
    for chance in np.unique(missed[missed > 0]):
        at = (missed == chance) & (room >= size)
        filled[at] = size[at] * (1 - chance)
        for places in np.unique(room[(missed == chance) & (room < size)]):
            at = (missed == chance) & (room == places) & (room < size)
            filled[at] = np.interp(size[at], np.arange(_LARGEST_GROUP), _filled(int(places), float(chance)))
    return filled / size


@cache
def _filled(places: int, missed: float) -> np.ndarray:
    """How many places are filled on average, for each size of group."""
    return binom.sf(np.arange(places)[:, None], np.arange(_LARGEST_GROUP), 1 - missed).sum(axis=0)
