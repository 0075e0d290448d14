"""Fits a bot, tests it on moves held out, and plays it to see how far the games settle its table."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from analyses.evaluation.budget import Batch, Plan
from analyses.evaluation.figures import Figures, play_arms
from analyses.evaluation.measure import measure
from analyses.evaluation.positions import Difference
from analyses.evaluation.weights import weighing_like
from analyses.experiment import BASELINE, Experiment, Seat
from analyses.studies.fit.decisions import decisions_of
from analyses.studies.fit.fitting import FEWEST_DECISIONS, Fitter
from analyses.studies.fit.playtests import Playtest, follow_all, read_playtests, smallest_vocabulary, steps_of
from analyses.study import Result
from simulator.errors import BadInput
from simulator.runs.job import MAIN_STAGE
from simulator.runs.runner import Runner
from simulator.sources import Source
from strategies.bot import Bot
from strategies.registry import find_bot
from strategies.weights_file import settings_of, weights_file

FITTED, FITTED_FILE = "fitted", "fitted.toml"
LENGTH, FIRST_MOVER = "turns", "win-rate-order-1"
TOLERANCES = {LENGTH: 0.15, FIRST_MOVER: 0.05}  # a part of the length, and a share of games

_HELD_OUT = 0.2
_REFITS = 8
_REFIT_GAMES = 4000
_FEWEST_GAMES = 10  # with fewer, refits agree only because all stay near the usual


@dataclass(frozen=True)
class FittedPlay:
    """Plain data, which the run's folder keeps, since another machine's optimiser may stop elsewhere."""

    file: str  # the fitted bot's
    refits: list[dict[str, float]]  # its weights, had the games been others like them
    games: int
    decisions: int
    missed: int  # decisions in which a player overlooked a move that they had to make, or a win
    held_out: int
    hits: dict[str, float]  # the mean chance given to a held-out move: by `fitted`, `usual` and `random`
    styles: dict[str, float]  # nearest first: the typical chance given to a move, by each style
    habits: list[dict[str, Any]]


@dataclass(frozen=True, kw_only=True)
class Fitted(Result):
    """Beside `metrics` and `effects`, its tables are `weights` and perhaps `styles`."""

    bot: Bot
    usual: Bot  # whose weights it is compared with
    learnt: FittedPlay
    habits: list[Difference]
    doubts: dict[str, float]  # as TOLERANCES: how far other games by the same players might move the table
    games_needed: int  # 0 if there were enough
    figures: Figures


def check(experiment: Experiment) -> None:
    if "played" not in experiment.asked:
        raise BadInput("fit needs the games to learn from. Write: simulate fit games.jsonl")
    playtests, table = _playtests(experiment), experiment.match()
    follow_all(playtests, table)
    engine = experiment.game.engine(table.setup)
    if not any(len(step.play.moves()) > 1 for each in playtests for step in steps_of(each, table, engine)):
        raise _nothing_to_learn(playtests)


def plan(experiment: Experiment) -> Plan:
    usual = experiment.match(bots=[Seat(weighing_like(experiment, experiment.seat("random").bot))])
    games = experiment.games + _REFITS * min(experiment.games, _REFIT_GAMES)
    return [Batch(MAIN_STAGE, experiment.arms(), experiment.games), Batch(FITTED, {FITTED: usual}, games)]


def run(experiment: Experiment, runner: Runner) -> Fitted:
    usual = weighing_like(experiment, experiment.seat("random").bot)
    learnt = FittedPlay(**runner.choices.recall("fit", lambda: asdict(_learn(experiment, usual))))
    bot = find_bot(experiment.game_name, Source(FITTED_FILE, learnt.file.encode()))
    arms = {BASELINE: experiment.match(), FITTED: experiment.match(bots=[Seat(bot)])}
    refit_games = min(experiment.games, _REFIT_GAMES)
    figures = play_arms(experiment, runner, arms, {FITTED: BASELINE})
    doubts = _doubts(experiment, runner, [replace(bot, weights=each) for each in learnt.refits], refit_games)
    needed = _games_needed(learnt, doubts)
    styles = [{"style": name, "typical-chance": chance} for name, chance in learnt.styles.items()]
    found = {
        "games": learnt.games,
        "decisions": learnt.decisions,
        "overlooked": learnt.missed,
        "bot": settings_of(bot),
        "held-out": {"decisions": learnt.held_out, **learnt.hits},
        "nearest-style": next(iter(learnt.styles), None),
        "doubts": doubts,
        "too-few-games": bool(needed),
        "games-needed": needed or None,
    }
    weights = [
        {"feature": name, "usual": usual.weights[name], FITTED: bot.weights[name]} for name in bot.weights
    ]
    return Fitted(
        experiment=experiment,
        summary=figures.summary() | {"fit": found},
        tables=figures.tables(weights=weights, styles=styles),
        files={FITTED_FILE: learnt.file.encode()},
        bot=bot,
        usual=usual,
        learnt=learnt,
        habits=[Difference(**each) for each in learnt.habits],
        doubts=doubts,
        games_needed=needed,
        figures=figures,
    )


def _playtests(experiment: Experiment) -> list[Playtest]:
    return read_playtests(experiment.asked["played"], experiment.players)


def _nothing_to_learn(playtests: Sequence[Playtest]) -> BadInput:
    return BadInput(
        f"The players in {playtests[0].file} never had a real choice of moves. Give longer games."
    )


def _learn(experiment: Experiment, usual: Bot) -> FittedPlay:
    playtests = _playtests(experiment)
    vocabulary, table = smallest_vocabulary(experiment, playtests)
    if (decisions := decisions_of(playtests, table, usual)) is None:
        raise _nothing_to_learn(playtests)
    count = len(decisions.game)
    held = np.arange(count) >= math.ceil(count * (1 - _HELD_OUT))
    taught, everything = 1.0 - held, np.ones(count)
    fitter = Fitter(decisions, usual)
    early = fitter.best(taught)
    # Where a move is worth its best follow-up, its features depend on the weights, and so are taken again.
    again = decisions_of(playtests, table, fitter.bot(early))
    if again and not np.array_equal(again.gaps, decisions.gaps):
        before, fitter = fitter.bot(early), Fitter(again, usual)
        early = fitter.best(taught, fitter.as_bot(before, early.sight, taught))
    guesses = {
        FITTED: fitter.chances(early),
        "usual": fitter.chances(fitter.as_bot(usual, early.sight, taught)),
        "random": 1 / decisions.choices,
    }
    fit, games = fitter.best(everything, early), np.unique(decisions.game, return_inverse=True)[1]
    description = f"Fitted to the players in {playtests[0].file}."
    bot = replace(fitter.bot(fit), description=description).with_limit("vocabulary", vocabulary)
    # The Bayesian bootstrap: each refit counts each game a random number of times.
    counts = np.random.default_rng(0).exponential(size=(_REFITS, games.max() + 1))
    rivals = [style.bot for style in experiment.styles()]
    scores = {each.name: fitter.as_bot(each, fit.sight, everything).score for each in rivals}
    return FittedPlay(
        file=weights_file(bot).decode(),
        refits=[dict(fitter.bot(fitter.weights(fit, each[games])).weights) for each in counts],
        games=int(games.max()) + 1,
        decisions=count,
        missed=int(decisions.missed.sum()),
        held_out=int(held.sum()),
        hits={name: float(chances[held].mean()) for name, chances in guesses.items() if held.any()},
        styles={
            name: math.exp(scores[name] / count) for name in sorted(scores, key=lambda name: -scores[name])
        },
        habits=[asdict(each) for each in fitter.decisions.positions.differences(bot, usual)],
    )


def _doubts(experiment: Experiment, runner: Runner, refits: Sequence[Bot], games: int) -> dict[str, float]:
    """Twice the spread of the refits' tables. They play the same deals."""
    arms = {f"refit-{number}": experiment.match(bots=[Seat(bot)]) for number, bot in enumerate(refits, 1)}
    measured = measure(runner, arms, games, stage="refits", wanted=lambda metric: metric.name in TOLERANCES)
    doubts = {}
    for metric in TOLERANCES if experiment.match().setup.traits.rivals else [LENGTH]:
        if figures := [figure for arm in arms if (figure := measured.estimate(arm, metric))]:
            values = np.array([figure.value for figure in figures])
            doubts[metric] = float(2 * values.std(ddof=1) / (values.mean() or 1 if metric == LENGTH else 1))
    return doubts


def _games_needed(learnt: FittedPlay, doubts: dict[str, float]) -> int:
    """Doubt falls with the root of the number of games."""
    shortfalls = [(doubt / TOLERANCES[metric]) ** 2 for metric, doubt in doubts.items()]
    shortfall = max(*shortfalls, _FEWEST_GAMES / learnt.games, FEWEST_DECISIONS / learnt.decisions)
    return 10 * math.ceil(learnt.games * shortfall / 10) if shortfall > 1 else 0
