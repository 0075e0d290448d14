"""Tests a designer's own game for mistakes: at length on request, and briefly before every study."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace

from analyses.config.writing import flags_of
from analyses.experiment import Changes, Experiment, name_changes
from analyses.keys import DECIDE_A_GAME
from simulator.errors import BadInput
from simulator.games.own.checking import FULL, SHORT, Depth, check
from simulator.games.own.declaration import rulebook_of
from simulator.games.own.engine import engine_for
from simulator.games.own.mistakes import GameFailure
from simulator.shell import quote


@dataclass(frozen=True)
class Passed:
    games: int
    set_ups: tuple[str, ...]  # by their changes; the baseline's name is empty
    warnings: tuple[str, ...]
    seen: str  # what a player is taken to see


def check_briefly(experiment: Experiment) -> None:
    if experiment.game.rules_file:
        plan = [(changes, SHORT) for changes in ({}, experiment.tweaks, *_last_cell(experiment))]
        for warning in _check(experiment, plan).warnings:
            logging.getLogger("fairdeal").warning(warning)


def check_fully(experiment: Experiment) -> Passed:
    """Raises BadInput at the first mistake."""
    if not experiment.game.rules_file:
        raise BadInput(
            f"`simulate check` tests a game of your own, and {experiment.game.title} is not one. "
            "Add --game FILE.py."
        )
    briefly = replace(SHORT, examined=4 * SHORT.examined)
    others = [(changes, briefly) for changes in _other_rules(experiment)]
    return _check(experiment, [({}, FULL), (experiment.tweaks, FULL), *others])


def _last_cell(experiment: Experiment) -> list[Changes]:
    """Of a sweep, which passes over the rules that cannot be set up."""
    changes = {name: values[-1] for name, values in experiment.grid.items()}
    try:
        experiment.match(changes, bots=["random"])
    except BadInput:
        return []
    return [changes]


def _other_rules(experiment: Experiment) -> Iterator[Changes]:
    """Each switch and each reading leads into code that the baseline may never run."""
    for name, value in experiment.rules().items():
        if experiment.options[name].kind == "cell":
            continue
        others = [not value] if isinstance(value, bool) else experiment.options[name].readings
        yield from ({name: other} for other in others)


def _check(experiment: Experiment, plan: list[tuple[Changes, Depth]]) -> Passed:
    at_random = replace(
        experiment, study="compare", seats=(experiment.seat("random"),), table=None, asked={}, grid={}
    )
    games, warnings = {}, list[str]()
    for changes, depth in plan:
        if (name := name_changes(changes)) in games:
            continue
        match = at_random.match(changes)
        try:
            found = check(engine_for(rulebook_of(match.setup.game_name), match.setup), match.dealing, depth)
        except GameFailure as failure:
            flags = flags_of(replace(at_random, tweaks=changes), DECIDE_A_GAME)
            command = quote(["simulate", "replay", *flags, "--number", failure.number])
            raise BadInput(f"{failure}\nTo replay that game:\n  {command}") from None
        games[name] = found.games
        warnings += found.warnings
    seen = at_random.match({}).setup.sight.told
    return Passed(sum(games.values()), tuple(games), tuple(dict.fromkeys(warnings)), seen)
