"""Finds styles, names them by their habits, measures them on fresh deals, and tests their span."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import tomli_w

from analyses.evaluation.budget import Batch, Plan
from analyses.evaluation.challengers import Place, check_tables, places, trials_of, wins_of
from analyses.evaluation.figures import Figures, play_arms
from analyses.evaluation.learners import kept_learners, move_habits, moves_made
from analyses.evaluation.lineups import alone
from analyses.evaluation.positions import Difference, tendencies
from analyses.evaluation.weights import Space, space_around
from analyses.experiment import BASELINE, DEFAULT_BOT, Experiment
from analyses.statistics.estimate import Estimate
from analyses.studies.styles import DEFAULT_COUNT
from analyses.studies.styles.search import Candidate, StyleSearch, plan_search, traits_of
from analyses.study import Result
from simulator.games.own.name import FOUND_FOR
from simulator.runs.job import MAIN_STAGE
from simulator.runs.runner import Runner
from simulator.toml_files import parse_toml
from strategies.bot import Bot
from strategies.kits import kit_of
from strategies.learning.habits import habit
from strategies.styles import Style
from strategies.weights_file import weights_file

_USUAL = "usual"

Habits = list[tuple[Style, list[Difference]]]


@dataclass(frozen=True)
class Found:
    """A style, with figures from deals that the search never saw."""

    style: Style
    habits: list[Difference]
    wins: Estimate  # alone at the usual table
    traits: dict[str, float]  # of a table of it alone


@dataclass(frozen=True)
class Span:
    """How far the styles reach on one trait, and how far competent bots that the search never saw do."""

    trait: str
    least: float
    most: float
    strangers: list[float]

    @property
    def inside(self) -> int:
        return sum(self.least <= value <= self.most for value in self.strangers)


@dataclass(frozen=True, kw_only=True)
class Styles(Result):
    """Beside `metrics` and `effects`, its tables are `styles` and `spans`."""

    player: str  # whom a style must hold its own against
    usual_wins: Estimate
    found: list[Found]
    spans: list[Span]
    trials: int
    learnt: bool  # they are independent learners, and not what a search over weights found
    figures: Figures


def check(experiment: Experiment) -> None:
    check_tables(experiment)


def plan(experiment: Experiment) -> Plan:
    seated, games = places(experiment), experiment.games
    count, first = experiment.asked.get("count", DEFAULT_COUNT), seated[BASELINE]
    trials = trials_of(experiment)
    return [
        *(plan_search(list(seated.values()), trials, count) if trials else ()),
        first.batch("fresh-deals", (count + 1) * games),
        Batch(MAIN_STAGE, {BASELINE: first.table}, games),
        Batch("styles", {arm: alone(one.table, one.usual) for arm, one in seated.items()}, count * games),
    ]


def run(experiment: Experiment, runner: Runner) -> Styles:
    seated, trials = list(places(experiment).values()), trials_of(experiment)
    tables, player = [place.table for place in seated], seated[0].player
    habits, strangers = _searched(experiment, runner, seated) if trials else ([], [])
    learnt = len(habits) < 2 and bool(kit_of(experiment.game_name).teach)
    if learnt:
        habits, strangers = _learnt(experiment, runner, seated[0]), []
    styles = [style for style, _ in habits]
    bots = {_USUAL: player.bot} | {style.name: style.bot for style in styles}
    fresh = seated[0].challenge(runner, "fresh-deals", bots, experiment.games)
    arms, against = {BASELINE: tables[0]}, {}
    for style in styles:
        arms[style.name], against[style.name] = alone(tables[0], style.bot), BASELINE
        if experiment.tweaks:
            tweaked = _tweaked(experiment, style)
            arms[tweaked], against[tweaked] = alone(tables[1], style.bot), style.name
    figures = play_arms(experiment, runner, arms, against)
    found = [
        Found(
            style,
            differences,
            wins_of(fresh, style.name),
            traits_of(figures.measured, style.name, _tweaked(experiment, style)),
        )
        for style, differences in habits
    ]
    spans = _spans(found, strangers)
    records = _records(found, spans)
    files = {style.name: weights_file(style.bot, style.habit) for style in styles}
    together = {} if learnt else _for_later_runs(experiment, files)
    return Styles(
        experiment=experiment,
        summary=figures.summary() | {"trials": trials, "found": records["styles"], "spans": records["spans"]},
        tables=figures.tables(**records),
        files={f"{name}.toml": file for name, file in files.items()} | together,
        beside_game=tuple(together),
        player=player.name,
        usual_wins=wins_of(fresh, _USUAL),
        found=found,
        spans=spans,
        trials=trials,
        learnt=learnt,
        figures=figures,
    )


def _searched(
    experiment: Experiment, runner: Runner, seated: Sequence[Place]
) -> tuple[Habits, list[Candidate]]:
    spaces = [space_around(place.table, place.usual) for place in seated]
    space = replace(spaces[-1], steps=spaces[-1].steps | spaces[0].steps)
    space = space.tastes_only(kit_of(experiment.game_name).manners)
    count = experiment.asked.get("count", DEFAULT_COUNT)
    search = StyleSearch(runner, seated, space, trials_of(experiment), count)
    styles = _named([each.bot for each in search.styles()], space)
    return [(one, space.positions.differences(one.bot, space.origin)) for one in styles], search.strangers()


def _learnt(experiment: Experiment, runner: Runner, place: Place) -> Habits:
    """Each is told by its moves beside the others'."""
    schooling = place.table.schooling
    schooling = replace(schooling, learners=experiment.asked.get("count", schooling.learners))
    bots = kept_learners(
        runner, replace(place.table, schooling=schooling), [experiment.seat(DEFAULT_BOT).bot]
    )
    moves, found = moves_made(runner, place.table, bots, place.seats), []
    for at, bot in enumerate(bots):
        others = moves[:at] + moves[at + 1 :]
        told = habit(moves[at], others)
        style = Style(replace(bot, description=f"Learnt the game by itself, and came to {told}."), told)
        found.append((style, move_habits(moves[at], others) if others else []))
    return found


def _for_later_runs(experiment: Experiment, files: dict[str, bytes]) -> dict[str, bytes]:
    """What holds for one style alone must not pass for what holds for all."""
    if len(files) < 2 or not experiment.game.styles_name:
        return {}
    sections = {FOUND_FOR: experiment.game_digest, **{name: parse_toml(file) for name, file in files.items()}}
    return {experiment.game.styles_name: tomli_w.dumps(sections).encode()}


def _tweaked(experiment: Experiment, style: Style) -> str:
    return f"{style.name}, {experiment.tweak_name}"


def _named(bots: Sequence[Bot], space: Space) -> list[Style]:
    """Each after the plainest of its habits that has not named another."""
    styles: dict[str, Style] = {}
    for number, bot in enumerate(bots, 1):
        habits = space.positions.differences(bot, space.origin)
        names = {_name_of(each): each.habit for each in habits}
        plain = habits[0].habit if habits else "play much as usual"
        name = next((name for name in names if name not in styles), f"style-{number}")
        description = f"Tends to {tendencies(habits) if habits else plain}."
        styles[name] = Style(replace(bot, name=name, description=description), names.get(name, plain))
    return list(styles.values())


def _name_of(habit: Difference) -> str:
    return re.sub(r"\W+", "-", f"{'more' if habit.more > habit.less else 'less'} {habit.feature}".lower())


def _spans(found: Sequence[Found], strangers: Sequence[Candidate]) -> list[Span]:
    reached = {trait: [each.traits[trait] for each in found] for trait in (found[0].traits if found else ())}
    return [
        Span(trait, min(values), max(values), [each.traits[trait] for each in strangers])
        for trait, values in reached.items()
    ]


def _records(found: Sequence[Found], spans: Sequence[Span]) -> dict[str, list[dict[str, Any]]]:
    return {
        "styles": [
            {
                "name": each.style.name,
                "description": each.style.description,
                "habit": each.style.habit,
                "wins": each.wins.value,
                **each.traits,
            }
            for each in found
        ],
        "spans": [
            {
                "trait": span.trait,
                "least": span.least,
                "most": span.most,
                "strangers": len(span.strangers),
                "inside": span.inside,
            }
            for span in spans
        ],
    }
