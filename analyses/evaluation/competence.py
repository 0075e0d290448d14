"""The bots are judged before the game is: they learn first, and the summary says how well they play."""

from dataclasses import replace
from typing import Any

from analyses.evaluation.decisions import decision_shares
from analyses.experiment import Experiment
from analyses.statistics.estimate import Estimate
from analyses.statistics.intervals import share_interval
from simulator.runs.runner import Runner
from strategies.learning.learnt import Learnt, Score
from strategies.match import Match


def learning_tables(experiment: Experiment) -> list[Match]:
    """The game as it stands, and with any tweak, among the first of its bots that learns, if one does."""
    seats = [seat for seat in experiment.seats_of(experiment.players) if seat.bot.learns]
    if not seats:
        return []
    afresh = replace(experiment, refreshing=False)
    arms = [{}, experiment.tweaks] if experiment.tweaks and not experiment.refreshing else [{}]
    return [afresh.match(changes, bots=seats[:1]) for changes in arms]


def learnt_at(match: Match) -> Learnt:
    learnt = match.taught[0].learnt
    assert learnt, "it is a table of learners"
    return learnt


def with_bots_taught(experiment: Experiment, runner: Runner) -> Experiment:
    """Only then is it known whether they search, and so what their games cost."""
    runner.prepare(tables := learning_tables(experiment))
    return replace(experiment, manner=learnt_at(tables[0]).manner) if tables else experiment


def with_competence(summary: dict[str, Any], experiment: Experiment, runner: Runner) -> dict[str, Any]:
    """Of the first arm, unless the bots of another fall short."""
    if not (tables := learning_tables(experiment)):
        if not runner.preparer.seconds:
            return summary
        return summary | {"seconds": summary["seconds"] | {"learning": runner.preparer.seconds}}
    learnt = max(map(learnt_at, tables), key=lambda each: bool(each.competence and each.competence.shortfall))
    found = learnt.competence
    assert found, "they did not begin from others"
    scores = {
        "against-random": found.against_random,
        "against-search": found.against_search,
        "challenger": found.challenger,
    }
    competence = {
        "enough": not found.shortfall,
        **{name: score and _figure(score).as_json() for name, score in scores.items()},
        "even": found.challenger.even,
        "partners": found.partners,
        "shortfall": found.shortfall or None,
        "manner": learnt.manner,
        "learners": learnt.learners,
        "games-learnt": sum(policy.games for policy in learnt.policies) // len(learnt.policies),
    }
    # Where a search plays better, what was learnt says little about the moves.
    shares = (
        {} if learnt_at(tables[0]).manner == "search" else runner.preparer.finish(decision_shares(tables[0]))
    )
    seconds = summary["seconds"] | {"learning": runner.preparer.seconds}
    return (
        summary | {"seconds": seconds, "competence": competence} | ({"decisions": shares} if shares else {})
    )


def _figure(score: Score) -> Estimate:
    return share_interval(score.mean, score.error**2, max(score.deals, 2))
