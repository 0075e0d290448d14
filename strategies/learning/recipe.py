"""What decides a learning bot, as plain data. Importing this loads neither Numba nor NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from simulator.fingerprints import fingerprint
from simulator.games.game import Setup
from simulator.sources import Source


class Restriction(Protocol):
    """A frozen dataclass of plain values, since it is hashed and sent to workers."""

    def allowed(self, play: Any, moves: Sequence[Any]) -> Sequence[Any]:
        """Those of the legal moves that the bot may make. Never none."""


@dataclass(frozen=True)
class Training:
    """How a bot differs from the table's learners. With the defaults, it is those learners."""

    more: float = 0.0  # it goes on for so many times their course
    fresh: bool = False  # it begins that from nothing
    # It learns in one seat among these Bots, one for all seats or one a seat. Without any, it plays itself.
    against: tuple[Any, ...] = ()
    restriction: Restriction | None = None  # holds while it goes on, and while it plays
    only: int = 0  # always this learner, from 1; else they take the games in turn
    slips: float = 0.0  # the share of its moves that it makes at random
    gentle: bool = False  # it goes on by short steps, which keep its plans
    saved: Source | None = None  # it learns nothing, and plays by this policy

    @property
    def digest(self) -> str:
        return fingerprint(vars(self), type(self.restriction).__name__)

    def restricted(self, choose: Any) -> Any:
        """A chooser that keeps to the restriction."""
        if not (restriction := self.restriction):
            return choose
        return lambda play, moves: (
            choose(play, left) if (left := restriction.allowed(play, moves))[1:] else left[0]
        )


@dataclass(frozen=True, kw_only=True)
class Schooling:
    """What the learners of all a run's arms have in common."""

    seed: int = 0
    learners: int = 0  # 0 is as many as suit the game
    # The game as it stands. Other set-ups learn as long and play in its manner, or that would be an effect.
    model: Setup | None = None
    refreshing: bool = False  # they begin from the model's learners, for a study of many set-ups
    screening: bool = False  # and then only one does, briefly: enough for a search to rank its candidates
    manner: str = ""  # of the model's bots, once they have learnt. It decides only what a game costs

    @property
    def searching(self) -> bool:
        return self.manner in ("guided", "search")
