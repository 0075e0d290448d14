"""Sizes a run from its study's plan, before it starts. What is chosen is recorded as if it had been typed.

This is the one place where a clock decides anything.
"""

import logging
import time
from dataclasses import replace

from joblib import cpu_count

from analyses.evaluation.budget import Plan, candidates_cost, games_of, one_off_cost, playing_cost
from analyses.evaluation.challengers import trials_of
from analyses.experiment import Experiment
from analyses.keys import TRIALS
from analyses.registry import STUDIES
from simulator.errors import RunFailure
from simulator.runs.runner import Runner
from strategies.match import Match
from strategies.python_seat import python_bots_playing

log = logging.getLogger("fairdeal")

_PLAYING_SECONDS = 45  # the rest of the minute is for starting and for the report
_CANDIDATES_SECONDS = 120  # for bots to learn a search's candidates
_TIMING_SECONDS = 1.0
_COUNTS = [first * 10**power for power in range(4) for first in (1, 2, 3, 5, 7)][1:]
# (games, trials), for a search. With fewer trials than the last, it would never improve on its first guesses.
_SEARCHES = ((1000, 100), (500, 50), (300, 25), (100, 25))
_FULL_SEARCH_FROM = 1000  # games


def sized(experiment: Experiment) -> Experiment:
    """Most of a search's games are its candidates', so few --games must mean few of those too."""
    study = STUDIES[experiment.study]
    if TRIALS not in study.own_keys or not trials_of(experiment):
        return experiment
    if experiment.games < _FULL_SEARCH_FROM:
        trials = max(trials_of(experiment) * experiment.games // _FULL_SEARCH_FROM, _SEARCHES[-1][1])
        experiment = _with_trials(experiment, trials)
    games = int(float(f"{games_of(study.plan(experiment)):.2g}"))
    log.info(f"The search tries {trials_of(experiment):,} candidates (--trials), in about {games:,} games.")
    return experiment


def paced(experiment: Experiment, runner: Runner, jobs: int | None) -> Experiment:
    """With fewer games, and a search with fewer trials, if the usual numbers would take over a minute."""
    study, cores = STUDIES[experiment.study], min(jobs or cpu_count(), cpu_count())
    usual = study.plan(experiment)
    try:
        slowness = _slowness(usual, runner)
    except RunFailure:  # the run will meet it again, and say how to replay it
        return experiment

    def learning(plan: Plan) -> float:
        """Bots that fell short have already learnt more than was planned."""
        cost = max(one_off_cost(plan), runner.preparer.cost + candidates_cost(plan))
        return runner.preparer.slowness * cost / cores

    def candidates(plan: Plan) -> float:
        return runner.preparer.slowness * candidates_cost(plan) / cores

    def seconds(plan: Plan) -> float:
        return slowness * playing_cost(plan) / cores + learning(plan)

    def fits(plan: Plan) -> bool:
        """Fewer games would not shorten what is done once, so that may take up only half of the time.

        What takes minutes to learn may take minutes to play, or the learning would be wasted.
        """
        playing = max(_PLAYING_SECONDS / 2, min(candidates(plan), _CANDIDATES_SECONDS), learning(plan) / 2)
        return seconds(plan) <= max(_PLAYING_SECONDS, learning(plan) + playing)

    if fits(usual) and candidates(usual) <= _CANDIDATES_SECONDS:
        if learning(usual) > _PLAYING_SECONDS:
            log.warning(f"The bots learn each set of rules, so this takes {_duration(seconds(usual))}.")
        return experiment
    if searches := TRIALS.name in study.keys and bool(TRIALS not in study.own_keys or trials_of(experiment)):
        sizes = list(_SEARCHES)
        if candidates(usual):
            fewer = (_with_trials(experiment, trials) for _, trials in _SEARCHES)
            quick = (trials_of(each) for each in fewer if candidates(study.plan(each)) <= _CANDIDATES_SECONDS)
            most = next(quick, _SEARCHES[-1][1])
            sizes = [(games, most) for games in (experiment.games, 5000, 3000)]
            sizes += [(games, min(trials, most)) for games, trials in _SEARCHES]
        smaller = [_with_trials(replace(experiment, games=games), trials) for games, trials in sizes]
    else:
        smaller = [
            replace(experiment, games=games) for games in reversed(_COUNTS) if games < experiment.games
        ]
    shorter = next((each for each in smaller if fits(study.plan(each))), smaller[-1])
    games = f"plays {shorter.games:,} games of {experiment.game.title}"
    in_full = f"--games {experiment.games} ({_duration(seconds(usual))})"
    if searches:
        told = (
            f"tries {shorter.asked[TRIALS.name]:,} candidates and {games}, so it may miss what a full search "
            f"would find. For that, ask with {in_full}, or with quicker --bots."
        )
    else:
        told = (
            f"{games}. For narrower intervals, add {in_full}, "
            f"or extend this run afterwards with `simulate resume DIR --games {experiment.games}`."
        )
    log.warning(f"To answer in {_duration(seconds(study.plan(shorter)))}, this {told}")
    return shorter


def _with_trials(experiment: Experiment, trials: int) -> Experiment:
    return replace(experiment, asked={TRIALS.name: trials, **experiment.asked})


def _duration(seconds: float) -> str:
    if seconds < 50:
        return f"about {max(round(seconds / 10), 1) * 10} seconds"
    return "about a minute" if seconds < 90 else f"about {round(seconds / 60):,} minutes"


def _slowness(plan: Plan, runner: Runner) -> float:
    """Seconds on this machine for each second of the plan, from the match that takes most of it."""
    batch = max(plan, key=lambda batch: playing_cost([batch]))
    match = max(batch.arms.values(), key=lambda match: match.cost)
    runner.prepare([match])
    return _seconds_a_game(match) / match.cost


def _seconds_a_game(match: Match) -> float:
    """The first game is stepped, since it alone may outlast the minute."""
    match.warm_up()
    with python_bots_playing():
        began, play, steps, made = time.perf_counter(), match.deal(0), match.steps(0), 0
        while not play.over:
            steps[play.seat](play)
            made += 1
            if (spent := time.perf_counter() - began) > 3 * _TIMING_SECONDS:
                return spent * max(match.setup.traits.moves / made, 1)
    began, games = time.perf_counter(), 0
    while (spent := time.perf_counter() - began) < _TIMING_SECONDS and games < 500:
        first, games = games + 1, games + games // 3 + 1
        match.play(first, games + 1)
    return spent / games
