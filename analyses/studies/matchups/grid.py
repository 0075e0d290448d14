"""What a table of who beats whom implies: the pick rates of players who know it, and its cycles."""

from collections import deque
from collections.abc import Mapping, Sequence

import numpy as np

Leads = Mapping[tuple[str, str], float]  # (role, rival) -> how far it is ahead, where it surely is

_STEPS = 200


def pick_rates(roles: Sequence[str], leads: Leads) -> dict[str, float]:
    """The mix of roles that no other choice beats: the equilibrium of a symmetric zero-sum game.

    Of several, it is the most even, so that equal roles get equal rates. For that, each role's rate is
    bought in small steps at a rising price.
    """
    from scipy.optimize import linprog  # slow to import

    gains = np.array(
        [[leads.get((one, two), 0) - leads.get((two, one), 0) for two in roles] for one in roles]
    )
    found = linprog(
        np.tile(np.arange(_STEPS), len(roles)),
        A_ub=gains.repeat(_STEPS, axis=1),
        b_ub=np.zeros(len(roles)),
        A_eq=np.ones((1, len(roles) * _STEPS)),
        b_eq=[1],
        bounds=(0, 1 / _STEPS),
    )
    rates = found.x.reshape(len(roles), _STEPS).sum(axis=1).clip(0, 1).round(6)
    return dict(zip(roles, rates.tolist(), strict=True))


def cycles(roles: Sequence[str], leads: Leads) -> list[list[str]]:
    """The shortest cycle through each lead, once. Each role beats the next, and the last beats the first."""
    found = set()
    for winner, loser in leads:
        paths, waiting = {loser: [loser]}, deque([loser])
        while waiting and winner not in paths:
            last = waiting.popleft()
            for role in roles:
                if (last, role) in leads and role not in paths:
                    paths[role] = [*paths[last], role]
                    waiting.append(role)
        if places := [roles.index(role) for role in paths.get(winner, ())]:
            start = places.index(min(places))
            found.add((*places[start:], *places[:start]))
    return [[roles[place] for place in cycle] for cycle in sorted(found, key=lambda one: (len(one), one))]
