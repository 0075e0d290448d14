"""What is measured of roles. The 2-D column `roles` has each seat's place in their list."""

from collections.abc import Sequence

import numpy as np

from simulator.metrics import WHOLE_WIN, Family, Metric, Rows, seat_wins

ROLE_WINS = Family("win-rate-role", "Games won, by role")
DECIDED_ROLE_WINS = Family("win-share-role", "Share of decided games won, by role")
ROLE_SPREAD = "role-spread"


def is_about_roles(metric: Metric) -> bool:
    return metric.family in (ROLE_WINS, DECIDED_ROLE_WINS) or metric.name == ROLE_SPREAD


def role_results(rows: Rows, names: Sequence[str], role: str) -> tuple[np.ndarray, np.ndarray]:
    """The part of each game, out of WHOLE_WIN, that a role won, and the seats that it had."""
    held = np.array([name == role for name in names]).take(rows["roles"])
    won = sum(seat_wins(rows, seat) * held[:, seat] for seat in range(held.shape[1]))
    return np.asarray(won), held.sum(axis=1)


def role_metrics(names: Sequence[str], seats: dict[str, float], together: bool, draws: bool) -> list[Metric]:
    """`seats` is as `seats_held` gives it. Players who win or lose `together` each win a whole game."""
    players = round(sum(seats.values()))
    whole = WHOLE_WIN // players if together else WHOLE_WIN

    def wins(role: str, family: Family, meaning: str) -> Metric:
        def terms(rows: Rows) -> tuple[np.ndarray, np.ndarray]:
            won, held = role_results(rows, names, role)
            return won, whole * held * (rows["winners"] != 0 if family == DECIDED_ROLE_WINS else 1)

        label = f"{'Wins' if family == ROLE_WINS else 'Decided games won'} by {role}"
        return Metric(
            f"{family.name}-{role.lower()}", label, "share", meaning, terms, family=family, member=role
        )

    def standings(rows: Rows) -> list[np.ndarray]:
        """Parts whose shares of their sum differ as the roles' wins do, however often each role is dealt."""
        decided = rows["winners"] != 0
        even = 0 if together else decided * WHOLE_WIN / players
        results = [role_results(rows, names, role) for role in seats]
        leads = np.array([won - held * even for won, held in results]) / np.array([*seats.values()])[:, None]
        parts = len(seats) * (leads - leads.mean(axis=0)) + whole * (decided | together)
        return list(parts.round().astype(np.int64))

    metrics = [
        Metric(
            ROLE_SPREAD,
            "Gap between roles",
            "edge",
            "The best role's wins minus the worst's.",
            standings,
            "spread",
        ),
        *(wins(role, ROLE_WINS, "Share of this role's games that it won.") for role in seats),
    ]
    if draws and not together:
        meaning = "Share of this role's games that it won, among those that somebody won."
        metrics += [wins(role, DECIDED_ROLE_WINS, meaning) for role in seats]
    return metrics
