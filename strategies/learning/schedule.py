"""The rates of learning, from the kind of game and how far a course has got. None is set for any one game."""

from simulator.games.own.engine import Engine
from strategies.learning.kernels.ppo import Rates
from strategies.search.returns import Returns, returns_of

H: dict = dict(  # noqa: C408
    floor=0.02,
    floor_end=0.004,
    lr=0.7,
    ent=0.1,
    ent_end=0.01,
    lam=0.85,
    pts=6.0,
    pts_end=0.5,
    batch=256,
    epochs=2,
    sharp=3.0,
    lr_end=0.1,
    value=2.5,
)
_MINIBATCH = 64
_IMPATIENCE = 0.03  # of a win, lost over a game, so that nobody dawdles


def learners_returns(engine: Engine) -> Returns:
    """As they stand at the end of a course. Among rivals every point counts, so that a rout still teaches."""
    return Returns(engine, Schedule(engine, 0).points(1), 4 if returns_of(engine).rivals else 1)


def mixing(engine: Engine, decisions: float) -> float:
    """From 0 to 1: how much a player of so many decisions a game may lose by being foreseen."""
    if not (returns_of(engine).rivals and (engine.book.hides or engine.survey.at_once)):
        return 0.0
    return max(min((4 / max(decisions, 1)) ** 1.5, 1), 0.5 * engine.survey.at_once)


class Schedule:
    def __init__(self, engine: Engine, tokens: float) -> None:
        self._engine, self._rivals = engine, returns_of(engine).rivals
        self._decisions = engine.survey.moves / engine.players  # of one player in a game
        # Every input moves the first layer, so many of them need shorter steps.
        self._step = H["lr"] * min(0.008, 0.03 / max(tokens, 1) ** 0.5)
        self.epochs = H["epochs"]

    def note(self, decisions: float) -> None:
        self._decisions += 0.1 * (decisions - self._decisions)

    @property
    def _mixing(self) -> float:
        return mixing(self._engine, self._decisions)

    @property
    def batch(self) -> int:
        return 128 if self._mixing >= 0.5 else H["batch"]

    @property
    def sharpness(self) -> float:
        return 1 + (H["sharp"] - 1) * max(1 - 2 * self._mixing, 0)

    def points(self, done: float) -> float:
        """What points count beside a win. They show the way at first, and may be all that partners have."""
        return (
            H["pts_end"] + (H["pts"] - H["pts_end"]) * max(1 - done / 0.8, 0)
            if self._rivals
            else 3 - 2 * done
        )

    def rates(self, done: float, decisions: int) -> Rates:
        return Rates(
            step=self._step * (1 - (1 - H["lr_end"]) * done),
            entropy=H["ent"] * (H["ent_end"] / H["ent"]) ** done * (1 + 2 * self._mixing),
            floor=H["floor"] * (H["floor_end"] / H["floor"]) ** done * (1 - done * self._mixing),
            magnet=0.3 * self._mixing if self._mixing > 0.2 else 0.0,
            value=H["value"],
            blend=H["lam"] - 0.25 * done,
            discount=1 - _IMPATIENCE / max(self._decisions, 3),
            minibatch=decisions // max(decisions // _MINIBATCH, 1),
        )
