"""What a search aims at: the designer's targets at each table, and guards that keep the game sound."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from analyses.evaluation.advice import WRECKS, wrecked_above
from analyses.evaluation.roles import judged_role_metrics
from analyses.evaluation.targets import EVEN, EVEN_ROLES, Target, parse_targets, refuse_clashes, targets_of
from analyses.experiment import Experiment
from analyses.statistics.estimate import Estimate
from analyses.studies.tune.tables import MAIN_TABLE, TableKey
from simulator.errors import BadInput
from simulator.metrics import UNFINISHED, Metric
from strategies.match import Match

FAIR_ORDER = "order-spread<5%"
GUARD_ALLOWANCE = 0.05
LONGEST = 1.5  # times its length: beyond that, a cure for the turn order has made another game


@dataclass(frozen=True)
class Goal(Target):
    """A target at one table."""

    origin: Literal["asked", "default", "guard"] = "asked"  # a guard keeps a cure from spoiling the game
    table: TableKey = MAIN_TABLE
    players: int = 0  # how many sit there


def players_differ(match: Match) -> bool:
    return len(set(player_kinds(match))) > 1


def player_kinds(match: Match) -> list[tuple[str, str]]:
    """For each seat, a key that two seats share if the same kind of player sits in both."""
    known = [words.digest for words in match.setup.vocabularies] or [""] * len(match.bots)
    return [(bot.name, words) for bot, words in zip(match.bots, known, strict=True)]


def read_targets(experiment: Experiment, baseline: Match) -> list[Goal]:
    """The game's own, and those given, which take the place of its own on the same metric."""
    setup, pace = baseline.setup, experiment.seconds_per_turn
    given = parse_targets(experiment.asked.get("target", ()), setup, pace)
    named = {target.metric.name for target in given}
    asked = [*(own for own in targets_of(experiment, setup) if own.metric.name not in named), *given]
    targets = asked or parse_targets(_defaults(baseline), setup, pace)
    refuse_clashes(targets)
    return [Goal(**vars(target), origin="asked" if asked else "default") for target in targets]


def _defaults(baseline: Match) -> list[str]:
    """An even game if the players differ, and else even roles and a fair turn order."""
    setup = baseline.setup
    roles = [EVEN_ROLES] if len(judged_role_metrics(setup.metrics())) > 1 else []
    if players_differ(baseline):
        return [EVEN]
    if setup.players == 1 and not roles:
        raise BadInput("One player has no turn order to make fair. Give a --target, such as turns=20..30.")
    return roles if setup.players == 1 or setup.traits.order_by_role else [*roles, FAIR_ORDER]


def guards(
    targets: Sequence[Goal], metrics: Mapping[str, Metric], now: Mapping[str, Estimate], keep_length: bool
) -> list[Goal]:
    """Unless a target says otherwise, their table's games must finish as often as `now`, and stay whole."""
    named, table, players = {target.metric.name for target in targets}, targets[0].table, targets[0].players
    if "win-rate" in named:  # as in a co-operative game, where the rest are the games that nobody wins
        named.add("stalemate-rate")
    percents = {name: round(100 * (now[name].high + GUARD_ALLOWANCE)) for name in UNFINISHED if name in now}
    for name in (name for name in WRECKS if name in now):
        percents[name] = min(percents.get(name, 100), round(100 * wrecked_above(now[name])))
    limits = {name: (f"{limit}%", limit / 100) for name, limit in percents.items() if limit < 100}
    if keep_length and "turns" in now:
        turns = math.ceil(LONGEST * now["turns"].value)
        limits["turns"] = str(turns), turns
    return [
        Goal(f"{name}<{text}", metrics[name], -math.inf, high, True, "guard", table, players)
        for name, (text, high) in limits.items()
        if name not in named
    ]
