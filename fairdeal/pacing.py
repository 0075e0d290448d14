"""How many games of a designer's own game fit in about a minute.

This is the one place where a clock decides anything. The count is then recorded as if it had been typed.
"""

import logging
import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from joblib import cpu_count

from analyses.experiment import Experiment
from analyses.registry import STUDIES
from simulator.errors import RunFailure
from simulator.games.own import survey_of
from simulator.runs.runner import Runner
from strategies.generic.seats import steps_a_move
from strategies.match import Match
from strategies.python_seat import python_bots_playing

_PLAYING_SECONDS = 35  # the rest of the minute is for starting, for the report, and for a poor guess
_TIMING_SECONDS = 1.0
# A study's games in all, over those of its first stage. The rest are side checks and later stages.
_STAGES = {"compare": 2.5, "tournament": 3.0, "audit": 3.0}
_USUAL_STAGES = 2.0
_COUNTS = [first * 10**power for power in range(4) for first in (1, 2, 3, 5, 7)][1:]


def paced(experiment: Experiment, jobs: int | None) -> Experiment:
    """With fewer games, if the usual number would take too long."""
    try:
        entrants = STUDIES[experiment.study].entrants  # who need not fill one table
        match = experiment.match(bots=experiment.seats[:1] if entrants else None)
        seconds = _first_stage(experiment) * _seconds_a_game(match) / _steps(match)
    except RunFailure:  # the run will meet it again, and say how to replay it
        return experiment
    seconds *= _STAGES.get(experiment.study, _USUAL_STAGES) / min(jobs or cpu_count(), cpu_count())
    if seconds <= _PLAYING_SECONDS:
        return experiment
    fitting = experiment.games * _PLAYING_SECONDS / seconds
    games = max((count for count in _COUNTS if count <= fitting), default=_COUNTS[0])
    logging.getLogger("fairdeal").warning(
        f"To answer in about a minute, this plays {games:,} games of {experiment.game.title}. For narrower "
        f"intervals, add --games {experiment.games} (about {max(round(seconds / 60), 1):,} min), or extend "
        f"this run afterwards with `simulate resume DIR --games {experiment.games}`."
    )
    return replace(experiment, games=games)


class _Asked(Exception):
    """Stops a study at its first request for games."""


class _Listener(Runner):
    def play(self, stage: str, arms: Mapping[str, Any], games: int, start: int = 0) -> Iterator[Any]:
        matches = [match for job in arms.values() for match in getattr(job, "matches", [job])]
        raise _Asked((games - start) * sum(map(_steps, matches)))


def _first_stage(experiment: Experiment) -> float:
    """Its steps, over all arms."""
    try:
        STUDIES[experiment.study].run(experiment, _Listener())
    except _Asked as asked:
        return asked.args[0]
    return 0


def _steps(match: Match) -> float:
    return survey_of(match.setup).moves * steps_a_move(match.bots)


def _seconds_a_game(match: Match) -> float:
    """The first game is stepped, since it alone may outlast the minute."""
    match.warm_up()
    with python_bots_playing():
        began, play, steps, made = time.perf_counter(), match.deal(0), match.steps(0), 0
        while not play.over:
            steps[play.seat](play)
            made += 1
            if (spent := time.perf_counter() - began) > 3 * _TIMING_SECONDS:
                return spent * max(survey_of(match.setup).moves / made, 1)
    began, games = time.perf_counter(), 0
    while (spent := time.perf_counter() - began) < _TIMING_SECONDS and games < 500:
        match.play(games + 1, (games := games + games // 3 + 1) + 1)
    return spent / games
