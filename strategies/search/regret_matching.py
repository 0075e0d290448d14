"""Players who choose at once, at one node of a search. Each mixes their moves, blind to the others'."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from strategies.search.evaluator import Evaluator
from strategies.search.returns import Values

_EXPLORING = 0.15  # the share of choices made evenly, so that every move's value is known
_NOISE = 0.25  # of an even share: a move played less than this is only left over from the first passes

Offered = Mapping[int, Sequence[Any]]  # by seat


class RegretMatcher:
    """Regret matching+ with a weighted average (Tammelin, 2014), from sampled values."""

    def __init__(self) -> None:
        self._passes = 0
        self._regret: dict[tuple[int, Any], float] = defaultdict(float)  # by seat and move
        self._played: dict[tuple[int, Any], float] = defaultdict(float)
        self._priors: dict[tuple[int, Any], float] = {}
        # A seat's total value and its count: by its move and the others', and by its move alone.
        self._seen: dict[Any, list[float]] = {}

    def choose(
        self, game: Any, offered: Offered, evaluator: Evaluator, random: Callable[[], float]
    ) -> dict[int, Any]:
        chosen = {}
        for seat, moves in offered.items():
            if any((seat, move) not in self._priors for move in moves):
                priors = evaluator.prior(game, seat, moves) or [1.0] * len(moves)
                self._priors.update(zip([(seat, move) for move in moves], priors, strict=True))
            left = random()
            for move, share in zip(moves, self._strategy(seat, moves), strict=True):
                chosen[seat] = move
                if (left := left - (1 - _EXPLORING) * share - _EXPLORING / len(moves)) < 0:
                    break
        return chosen

    def update(self, offered: Offered, chosen: Mapping[int, Any], values: Values) -> None:
        """After one simulation. The moves that were not made are valued by earlier ones."""
        self._passes += 1
        for seat, moves in offered.items():
            self._note(seat, chosen, values[seat])
            self._match(seat, moves, self._estimates(seat, moves, chosen, values[seat]))

    def update_all(
        self, player: int, offered: Offered, chosen: Mapping[int, Any], values: Mapping[Any, Values]
    ) -> None:
        """After one simulation for each of `player`'s moves."""
        self._passes += 1
        for seat, moves in offered.items():
            for move, found in values.items():
                self._note(seat, {**chosen, player: move}, found[seat])
            own = values[chosen[player]][seat]
            if seat == player:
                self._match(seat, moves, [values[move][seat] for move in moves])
            else:
                self._match(seat, moves, self._estimates(seat, moves, chosen, own))

    def average_strategy(self, seat: int, moves: Sequence[Any]) -> list[float]:
        played = [self._played[seat, move] for move in moves]
        least = _NOISE * sum(played) / len(moves)
        return [weight if weight >= least else 0.0 for weight in played]

    def _strategy(self, seat: int, moves: Sequence[Any]) -> list[float]:
        weights = [self._regret[seat, move] for move in moves]
        if not any(weights):
            weights = [self._priors[seat, move] for move in moves]
        whole = sum(weights)
        return [weight / whole for weight in weights]

    def _match(self, seat: int, moves: Sequence[Any], values: Sequence[float]) -> None:
        expected = sum(map(float.__mul__, self._strategy(seat, moves), map(float, values)))
        for move, value in zip(moves, values, strict=True):
            self._regret[seat, move] = max(self._regret[seat, move] + value - expected, 0.0)
        for move, share in zip(moves, self._strategy(seat, moves), strict=True):
            self._played[seat, move] += self._passes * share

    def _note(self, seat: int, chosen: Mapping[int, Any], value: float) -> None:
        for key in (seat, *chosen.items()), (seat, chosen[seat], None):
            seen = self._seen.setdefault(key, [0.0, 0])
            seen[0] += value
            seen[1] += 1

    def _estimates(
        self, seat: int, moves: Sequence[Any], chosen: Mapping[int, Any], otherwise: float
    ) -> list[float]:
        """Of each move against the others' choices. Its mean against any choices counts as one sample."""
        estimates = []
        for move in moves:
            total, count = self._seen.get((seat, move, None), (otherwise, 1))
            here, times = self._seen.get((seat, *{**chosen, seat: move}.items()), (0.0, 0))
            estimates.append((here + total / count) / (times + 1))
        return estimates
