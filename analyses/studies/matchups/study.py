"""Each role against each other, in every seat: who wins, who would be picked, and any cycles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analyses.evaluation.budget import Batch, Plan
from analyses.evaluation.figures import Figures, Record, play_arms
from analyses.evaluation.lineups import require_rivals
from analyses.evaluation.roles import RoleStanding
from analyses.evaluation.survey import Survey, ask_styles, plan_styles
from analyses.experiment import BASELINE, Experiment
from analyses.statistics.estimate import Estimate, columns
from analyses.studies.matchups.grid import cycles, pick_rates
from analyses.studies.matchups.table import MatchupTable, Pair
from analyses.study import Result
from simulator.errors import BadInput
from simulator.roles import fixed_line_up, role_names
from simulator.runs.job import MAIN_STAGE
from simulator.runs.runner import Runner


@dataclass(frozen=True, kw_only=True)
class Matchups(Result):
    """Tables beside `metrics`:

    roles     name, wins, wins_low, wins_high, pick-rate, verdict
    matchups  role, against, value, low, high
    """

    figures: Figures
    survey: Survey
    standings: Sequence[RoleStanding]
    matchups: Mapping[Pair, Estimate]
    leads: Mapping[Pair, float]  # the sure ones
    pick_rates: Mapping[str, float]
    cycles: Sequence[Sequence[str]]


def check(experiment: Experiment) -> None:
    require_rivals(experiment, "matchups")
    setup = experiment.match().setup
    if fixed_line_up(setup.rules, setup.roles):
        raise BadInput(
            "`simulate matchups` deals the roles to every seat. Leave out --set roles, or run `simulate` "
            "for that one line-up. To leave a role out, write --set NAME.count=0."
        )
    if len(set(role_names(setup.roles))) < 2:
        raise BadInput(f"{setup.game.title} has only one role in play. Add another to match it against.")


def plan(experiment: Experiment) -> Plan:
    arms = experiment.arms()
    return [Batch(MAIN_STAGE, arms, experiment.games), *plan_styles(experiment, arms, experiment.games)]


def run(experiment: Experiment, runner: Runner) -> Matchups:
    arms = experiment.arms()
    table = MatchupTable(arms[BASELINE].setup, BASELINE)
    figures = play_arms(experiment, runner, arms, {}, watch=table.add)
    survey = ask_styles(experiment, runner, arms, {}, figures.games, main=figures.measured, one_look=True)
    standings, matchups, leads = table.standings(), table.matchups(), table.leads()
    rates, circles = pick_rates(table.roles, leads), cycles(table.roles, leads)
    pairs: list[Record] = [
        {"role": role, "against": rival, **columns(matchups.get((role, rival)))}
        for role in table.roles
        for rival in table.roles
        if rival != role
    ]
    summary = {
        "roles": [one.as_json() | {"pick-rate": rates[one.name]} for one in standings],
        "matchups": pairs,
        "cycles": circles,
    }
    roles: list[Record] = [
        {"name": one.name, **columns(one.wins, "wins"), "pick-rate": rates[one.name], "verdict": one.verdict}
        for one in standings
    ]
    return Matchups(
        experiment=experiment,
        summary=figures.summary() | survey.summary() | summary,
        tables=figures.tables(roles=roles, matchups=pairs, **survey.records()),
        figures=figures,
        survey=survey,
        standings=standings,
        matchups=matchups,
        leads=leads,
        pick_rates=rates,
        cycles=circles,
    )
