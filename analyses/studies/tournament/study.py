"""Bots against each other in every seat, how far skill beats luck, and whether a game's tips pay."""

import logging
from dataclasses import dataclass

from analyses.evaluation.budget import Batch, Plan
from analyses.evaluation.figures import play_arms
from analyses.evaluation.lineups import require_rivals
from analyses.experiment import Experiment
from analyses.studies.tournament.entrants import Seating, entrants_of, matches_of, seatings
from analyses.studies.tournament.field import Pairing, Standing, pairings, standings
from analyses.studies.tournament.records import records
from analyses.studies.tournament.scores import Scores
from analyses.studies.tournament.seating import line_ups
from analyses.studies.tournament.trials import Ladder, TipTrial, Trials
from analyses.study import Result
from simulator.errors import BadInput
from simulator.runs.job import MAIN_STAGE
from simulator.runs.runner import Runner
from strategies.match import Match
from strategies.own.ladder import looks_ahead

_MANY_PLANNER_GAMES = 5000


@dataclass(frozen=True, kw_only=True)
class Tournament(Result):
    """Beside `metrics`, its tables are `standings`, `head-to-head`, `ladders` and perhaps `tips`."""

    players: int
    line_ups: int
    standings: list[Standing]
    pairings: list[Pairing]
    ladders: list[Ladder]  # skill first
    tips: list[TipTrial]
    matches: list[Match]


def check(experiment: Experiment) -> None:
    require_rivals(experiment, "tournament")
    if experiment.rules().get("teams"):
        raise BadInput(
            "A tournament cannot rank bots that win as teams, since each gets its partner's wins. "
            "Leave out teams, or seat one team against another with `simulate --set teams=2 --bots A,B,A,B`."
        )
    bots = [bot for seating in _field(experiment).values() for bot in seating.match.bots]
    planned = experiment.games * sum(looks_ahead(bot, False) and bot.method != "search" for bot in bots)
    if planned > _MANY_PLANNER_GAMES:
        logging.getLogger("fairdeal").warning(
            f"A bot that plays games out is slow, and this tournament gives it {planned:,} games. "
            "For a quicker answer, lower --games."
        )


def plan(experiment: Experiment) -> Plan:
    entrants = list({entrant.name: entrant for entrant in entrants_of(experiment)}.values())
    return [
        Batch(MAIN_STAGE, matches_of(_field(experiment)), experiment.games),
        *Trials(experiment, entrants).plan(),
    ]


def run(experiment: Experiment, runner: Runner) -> Tournament:
    tables = _field(experiment)
    arms, scores = matches_of(tables), Scores(tables)
    figures = play_arms(experiment, runner, arms, {}, watch=scores.add)
    ranked = standings(scores, experiment.players)
    order = [standing.bot for standing in ranked]
    pairs = pairings(scores, order)
    entrants = {entrant.name: entrant for entrant in entrants_of(experiment)}
    trials = Trials(experiment, [entrants[name] for name in reversed(order)])
    ladders, tips = trials.ladders(runner), trials.tips(runner)
    findings = records(ranked, pairs, ladders, tips)
    return Tournament(
        experiment=experiment,
        summary=figures.summary() | findings,
        tables=figures.tables(**findings),
        players=experiment.players,
        line_ups=len(arms),
        standings=ranked,
        pairings=pairs,
        ladders=ladders,
        tips=tips,
        matches=[*arms.values(), *(match for batch in trials.plan() for match in batch.arms.values())],
    )


def _field(experiment: Experiment) -> dict[str, Seating]:
    entrants = entrants_of(experiment)
    return seatings(experiment, entrants, line_ups(len(entrants), experiment.players))
