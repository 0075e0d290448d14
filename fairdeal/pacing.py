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
from simulator.games.own.declaration import survey_of
from simulator.runs.runner import Runner
from strategies.match import Match
from strategies.own.seats import steps_a_move
from strategies.python_seat import python_bots_playing

_PLAYING_SECONDS = 35  # the rest of the minute is for starting, for the report, and for a poor guess
_TIMING_SECONDS = 1.0
_COUNTS = [first * 10**power for power in range(4) for first in (1, 2, 3, 5, 7)][1:]
# (games, trials), for a search. With fewer trials than the last, it would never improve on its first guesses.
_SEARCHES = ((1000, 100), (500, 50), (300, 25), (100, 25))


def paced(experiment: Experiment, jobs: int | None) -> Experiment:
    """With fewer games, and a search with fewer trials, if the usual numbers would take too long."""
    study = STUDIES[experiment.study]
    try:
        match = experiment.match(bots=experiment.seats[:1] if study.entrants else None)  # they fill no table
        per_step = _seconds_a_game(match) / _steps(match) / min(jobs or cpu_count(), cpu_count())
        seconds = in_full = per_step * _steps_in_all(experiment)
        shorter = experiment
        for games, trials in _SEARCHES if "trials" in study.keys else ():
            if seconds > _PLAYING_SECONDS:
                shorter = replace(experiment, games=games, asked={"trials": trials, **experiment.asked})
                seconds = per_step * _steps_in_all(shorter)
    except RunFailure:  # the run will meet it again, and say how to replay it
        return experiment
    if in_full <= _PLAYING_SECONDS:
        return experiment
    title = experiment.game.title
    usual = f"--games {experiment.games} (about {max(round(in_full / 60), 1):,} min)"
    if shorter is experiment:
        fitting = experiment.games * _PLAYING_SECONDS / in_full
        shorter = replace(experiment, games=max((n for n in _COUNTS if n <= fitting), default=_COUNTS[0]))
        seconds *= shorter.games / experiment.games
        plan = (
            f"plays {shorter.games:,} games of {title}. For narrower intervals, add {usual}, "
            f"or extend this run afterwards with `simulate resume DIR --games {experiment.games}`."
        )
    else:
        plan = (
            f"tries {shorter.asked['trials']:,} candidates and plays {shorter.games:,} games of {title}, so "
            f"it may miss what a full search would find. For that, ask with {usual}, or with quicker --bots."
        )
    wait = "in about a minute" if seconds < 90 else f"within {round(seconds / 60):,} minutes"
    logging.getLogger("fairdeal").warning(f"To answer {wait}, this {plan}")
    return shorter


class _Asked(Exception):
    """Stops a study at its first request for games."""


class _Listener(Runner):
    expected = 0

    def expect(self, games: int) -> None:
        self.expected = games

    def play(self, stage: str, arms: Mapping[str, Any], games: int, start: int = 0) -> Iterator[Any]:
        matches = [match for job in arms.values() for match in getattr(job, "matches", [job])]
        raise _Asked((games - start) * len(arms), sum(map(_steps, matches)) / len(arms))


def _steps_in_all(experiment: Experiment) -> float:
    """A search says how many games it expects. Any other study is judged by its first stage."""
    study, listener = STUDIES[experiment.study], _Listener()
    try:
        study.run(experiment, listener)
    except _Asked as asked:
        games, steps = asked.args
        return steps * (listener.expected if "trials" in study.keys else games * study.stages)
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
        first, games = games + 1, games + games // 3 + 1
        match.play(first, games + 1)
    return spent / games
