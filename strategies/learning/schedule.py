"""The rates of learning, from the kind of game and how far a course has got. None is set for any one game."""

from simulator.games.own.engine import Engine
from strategies.learning.kernels.ppo import Rates
from strategies.search.returns import Returns, returns_of

EPOCHS = 2
_BATCH, _MINIBATCH = 256, 64  # decisions
_SHARPNESS = 5.0
_SPARRING = 0.4  # of games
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
    """`done` is the share of the course so far."""

    def __init__(self, engine: Engine, tokens: float) -> None:
        self._engine, self._rivals = engine, returns_of(engine).rivals
        self._decisions = engine.survey.moves / engine.players  # of one player in a game
        # Every input moves the first layer, so many of them need shorter steps, and a quieter start.
        self._step = min(0.0056, 0.023 / max(tokens, 1) ** 0.5)
        self.noise = 0.1 * min(50 / max(tokens, 1), 1)

    def note(self, decisions: float) -> None:
        self._decisions += 0.1 * (decisions - self._decisions)

    @property
    def _mixing(self) -> float:
        return mixing(self._engine, self._decisions)

    @property
    def batch(self) -> int:
        """Mixed play goes round in circles unless each side answers the other quickly."""
        return _BATCH // 2 if self._mixing >= 0.5 else _BATCH

    @property
    def sharpness(self) -> float:
        return 1 + (_SHARPNESS - 1) * max(1 - 2 * self._mixing, 0)

    @property
    def sparring(self) -> float:
        """None where the right play is a mix, since the best reply to a poor player is not that mix."""
        return _SPARRING * max(1 - 2 * self._mixing, 0) if self._rivals else 0.0

    def points(self, done: float) -> float:
        """What points count beside a win. They show the way at first, and may be all that partners have."""
        return 0.5 + 5.5 * max(1 - done / 0.8, 0) if self._rivals else 3 - 2 * done

    def rates(self, done: float, decisions: int) -> Rates:
        mixed = self._mixing
        return Rates(
            step=self._step * (1 - 0.9 * done),
            entropy=0.08 * 0.1**done * (1 + 2.75 * mixed),
            floor=0.02 * 0.2**done * (1 - done * mixed),
            magnet=0.3 * mixed if mixed > 0.2 else 0.0,
            value=1.5,
            blend=0.85 - 0.25 * done,  # the values are worth more trust as they are learnt
            discount=1 - _IMPATIENCE / max(self._decisions, 3),
            minibatch=decisions // max(decisions // _MINIBATCH, 1),
        )
