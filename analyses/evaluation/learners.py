"""Learners as the finds of `exploit` and `styles`: keeping one, and telling it by its moves."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace

from analyses.evaluation.positions import Difference
from simulator.runs.runner import Runner
from strategies.bot import Bot
from strategies.learning.habits import Moves, differences
from strategies.learning.policy import Policy
from strategies.match import Match
from strategies.own.lessons import Watch
from strategies.own.saved import saved_bot

_WATCHING_SECONDS, _FEWEST_WATCHED, _MOST_WATCHED = 1.0, 20, 1000
_MOST_HABITS = 6


def kept_learners(runner: Runner, table: Match, bots: Sequence[Bot]) -> list[Bot]:
    """Each of their learners as it is once it has learnt at that table."""
    seated = [replace(table, bots=(bot,) * table.setup.players) for bot in bots]
    runner.prepare(seated)
    policies: list[Policy] = [
        policy for one in seated if one.taught[0].learnt for policy in one.taught[0].learnt.policies
    ]
    return [saved_bot(f"learner-{number}", "", policy) for number, policy in enumerate(policies, 1)]


def moves_made(runner: Runner, table: Match, bots: Iterable[Bot], seats: Sequence[int]) -> list[Moves]:
    """By each of these bots, as it takes the seats in turn at that table."""
    others = table.bots
    seated = [[replace(table, bots=(*others[:at], bot, *others[at + 1 :])) for at in seats] for bot in bots]
    runner.prepare(match for each in seated for match in each)
    watches = []
    for matches in seated:
        games = min(max(_WATCHING_SECONDS / matches[0].cost, _FEWEST_WATCHED), _MOST_WATCHED) / len(seats)
        tables = tuple((at, tuple(match.taught)) for at, match in zip(seats, matches, strict=True))
        watches.append(Watch(table.setup, tables, max(round(games), 1), games * len(seats) * matches[0].cost))
    return [json.loads(result["moves"].tobytes()) for result in runner.preparer.results_of(watches)]


def move_habits(own: Moves, others: Sequence[Moves]) -> list[Difference]:
    return [
        Difference(move, f"choose “{move}” {'more' if times > theirs else 'less'} often", times, theirs, True)
        for move, times, theirs in differences(own, others)[:_MOST_HABITS]
    ]
