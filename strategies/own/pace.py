"""How long an own game's bots learn, and about what that and their games cost. No clock decides it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from simulator.games.game import Setup
from simulator.games.own.declaration import rulebook_of, survey_of
from simulator.games.own.engine import engine_for, usual_engine
from strategies.bot import Bot
from strategies.learning.recipe import Schooling
from strategies.learning.schema import schema_of
from strategies.own.ladder import looks_ahead

_STEPS_A_SECOND = 800_000  # a random move of a simple game is one step
_COURSE_SECONDS = 11.0
_A_DECISION, _A_TOKEN = 24e-6, 0.4e-6  # seconds of a course
_FEWEST_DECISIONS, _A_POSITION = 6000, 1500
_MOST_GAMES = 40_000
_TABLE_SECONDS, _FEWEST_LEARNERS, _MOST_LEARNERS = 10.0, 4, 8


@dataclass(frozen=True)
class Pace:
    learners: int
    decisions: int  # in a course
    seconds: float  # for one learner's course


def pace_of(setup: Setup, schooling: Schooling) -> Pace:
    """Every arm that has a choice to learn has as many learners, so that each plays the same deals in all."""
    pace, model = _usual_pace(setup), _usual_pace(schooling.model or setup)
    learners = schooling.learners or (model if model.decisions else pace).learners
    return replace(pace, learners=learners) if pace.decisions else pace


def _usual_pace(setup: Setup) -> Pace:
    """From the game's default rules, so that every arm learns as long."""
    usual = usual_engine(rulebook_of(setup.game_name))
    if not (schema := schema_of(usual)).tokens:  # nobody has a choice, unless these rules give one
        schema = schema_of(usual := engine_for(usual.book, setup))
    if not schema.tokens:
        return Pace(1, 0, 0.0)
    each = _A_DECISION + _A_TOKEN * schema.tokens
    decisions = min(_COURSE_SECONDS / each, _MOST_GAMES * usual.survey.moves)
    if schema.positions:
        decisions = min(decisions, max(_A_POSITION * schema.positions, _FEWEST_DECISIONS))
    fitting = min(max(int(_TABLE_SECONDS / (decisions * each)), _FEWEST_LEARNERS), _MOST_LEARNERS)
    return Pace(fitting, int(decisions), decisions * each)


def slowing(seats: int) -> float:
    """Of a course at a table of others, whose moves take time and teach nothing."""
    return 0.5 + 0.5 * max(seats, 1)


def game_seconds(setup: Setup, bots: Sequence[Bot], searching: bool) -> float:
    """From the steps that the bots take over a game."""
    quick = {"random": 1, "python": 30, "learner": 4}
    steps = fmean(bot.playouts if looks_ahead(bot, searching) else quick.get(bot.method, 10) for bot in bots)
    return steps_seconds(survey_of(setup).moves, steps)


def steps_seconds(moves: float, steps: float) -> float:
    return (moves * steps + 10) / _STEPS_A_SECOND
