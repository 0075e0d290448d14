"""What the runner needs from whatever plays games."""

from typing import TYPE_CHECKING, Protocol

from simulator.metrics import Rows

if TYPE_CHECKING:
    from simulator.runs.preparation import Preparing

MAIN_STAGE = "main"  # the games that a study is about; other stages are its side checks


class Job(Protocol):
    """One arm's games. It pickles as plain data, and builds its compiled parts where it is played."""

    @property
    def digest(self) -> str:
        """Equal for two jobs only if they give the same rows."""

    @property
    def cost(self) -> float:
        """Seconds of a usual core for one row, judged from the bots alone and never from a clock."""

    @property
    def chunk_games(self) -> int:
        """Rows in a fraction of a second."""

    @property
    def holds_gil(self) -> bool:
        """Whether it runs Python while it plays, and so needs processes rather than threads."""

    def prepare(self) -> "Preparing[None]":
        """Asks for the work that it needs before any game, and keeps the results."""

    def warm_up(self) -> None:
        """Compiles and builds what `play` needs."""

    def play(self, start: int, stop: int) -> Rows:
        """Games `start` to `stop - 1`, in order. Safe to call from several threads."""
