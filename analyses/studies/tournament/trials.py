"""One bot alone at a table of another, in every seat: the ladders, and the tests of a game's tips."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil

from analyses.experiment import DEFAULT_BOT, Experiment, Seat
from analyses.statistics.estimate import ALPHA, Estimate
from analyses.statistics.tally import Chunk, parted
from analyses.studies.tournament.entrants import (
    SENSIBLE_BOTS,
    Entrant,
    Seating,
    built_in,
    matches_of,
    seatings,
)
from analyses.studies.tournament.scores import Scores, side_of
from analyses.studies.tournament.seating import one_against_the_rest
from simulator.runs.runner import Runner
from simulator.wordplay.words.vocabularies import VOCABULARIES
from strategies.bot import Tip
from strategies.kits import kit_of
from strategies.match import Match
from strategies.registry import named_bots

SKILL_RUNGS = ("random", *SENSIBLE_BOTS, "planner")

_PLANNER_PART = 25  # a planner that nobody asked for plays this fraction of the games
_FEWEST_PLANNER_DEALS = 5
_RESEED = 1  # a ladder in the order of the standings must not replay the luck that set that order


@dataclass(frozen=True)
class Duel:
    bot: str
    table: str  # the bot in every other seat
    games: int
    share: Estimate | None  # of decided games; None if there were none
    side: int  # 1 or -1 if it is surely above or below an even share, allowing for the ladder's other duels


@dataclass(frozen=True)
class Ladder:
    name: str  # skill or vocabulary
    steps: tuple[Duel, ...]  # each rung against the one below it, from the bottom
    span: Duel  # the highest rung that has a full sample, against the lowest


@dataclass(frozen=True)
class TipTrial:
    tip: Tip
    bot: str  # the bot that was given the taste, and its unchanged opponents
    games: int  # with each taste
    following: Estimate | None  # share of decided games
    opposite: Estimate | None
    gain: Estimate | None  # the first minus the second
    side: int  # the sign of the gain if it is sure, allowing for the other trials
    side_of_habit: int  # as `side`, for following the tip against playing as the bot usually does
    changed: float  # share of games that went another way with the other taste


class Trials:
    def __init__(self, experiment: Experiment, runner: Runner) -> None:
        self._experiment, self._runner = experiment, runner
        self._players = experiment.players
        self._deals = ceil(experiment.games / self._players)
        self.matches: list[Match] = []  # those played so far

    def built_in_ladders(self) -> list[Ladder]:
        experiment = self._experiment
        known = named_bots(experiment.game_name)
        skill = [built_in(experiment, name) for name in SKILL_RUNGS if name in known]
        ladders = [self.ladder("skill", skill, spare_planners=True)]
        # Our vocabularies say nothing about a designer's own list, which may be in another language.
        if experiment.game.has("words") and not experiment.words:
            rungs = [built_in(experiment, f"{DEFAULT_BOT}@{name}") for name in VOCABULARIES]
            ladders.append(self.ladder("vocabulary", rungs))
        return ladders

    def ladder(self, name: str, rungs: Sequence[Entrant], spare_planners: bool = False) -> Ladder:
        """`rungs` go from the weakest up."""
        slow = [rung for rung in rungs if spare_planners and rung.name == "planner"]
        few = min(max(self._deals // _PLANNER_PART, _FEWEST_PLANNER_DEALS), self._deals)
        steps, span = list(pairwise(rungs)), (rungs[0], [rung for rung in rungs if rung not in slow][-1])
        pairs = steps if span in steps else [*steps, span]
        duels = [
            self._duel(f"{name}-ladder-{at}", upper, lower, few if upper in slow else self._deals, len(pairs))
            for at, (lower, upper) in enumerate(pairs, 1)
        ]
        return Ladder(name, tuple(duels[: len(steps)]), duels[pairs.index(span)])

    def tips(self) -> list[TipTrial]:
        trials = [(tip, bot) for tip in kit_of(self._experiment.game_name).tips for bot in SENSIBLE_BOTS]
        return [self._tip(f"tip-{at}", tip, bot, len(trials)) for at, (tip, bot) in enumerate(trials, 1)]

    def _duel(self, stage: str, bot: Entrant, table: Entrant, deals: int, duels: int) -> Duel:
        tables = self._alone(bot, table)
        scores = Scores(tables)
        self._play(stage, tables, deals, scores.add)
        side = side_of(scores.share(bot.name, ALPHA / duels), 1 / self._players)
        return Duel(bot.name, table.name, deals * self._players, scores.share(bot.name), side)

    def _tip(self, stage: str, tip: Tip, bot: str, trials: int) -> TipTrial:
        usual = built_in(self._experiment, bot)
        keen, averse = with_taste(usual, tip, 1), with_taste(usual, tip, -1)
        following, opposite = self._alone(keen, usual), self._alone(averse, usual)
        scores, changed = Scores(following | opposite, [(keen.name, averse.name)]), 0

        def add(chunk: Chunk) -> None:
            nonlocal changed
            scores.add(chunk)
            twins = zip(following, opposite, strict=True)
            changed += sum(int(parted(chunk[one], chunk[other]).sum()) for one, other in twins)

        self._play(stage, following | opposite, self._deals, add)
        games, strict = self._deals * self._players, ALPHA / (2 * trials)
        return TipTrial(
            tip,
            bot,
            games,
            following=scores.share(keen.name),
            opposite=scores.share(averse.name),
            gain=scores.lead(keen.name, averse.name),
            side=side_of(scores.lead(keen.name, averse.name, strict), 0),
            side_of_habit=side_of(scores.share(keen.name, strict), 1 / self._players),
            changed=changed / games,
        )

    def _alone(self, bot: Entrant, table: Entrant) -> dict[str, Seating]:
        return seatings(self._experiment, [bot, table], one_against_the_rest(self._players), _RESEED)

    def _play(
        self, stage: str, tables: Mapping[str, Seating], deals: int, add: Callable[[Chunk], None]
    ) -> None:
        arms = matches_of(tables)
        self.matches += arms.values()
        for chunk in self._runner.play(stage, arms, deals):
            add(chunk)


def with_taste(usual: Entrant, tip: Tip, sign: int) -> Entrant:
    bot = usual.seat.bot
    added = {**tip.besides, tip.feature: sign * tip.weight}
    changed = replace(
        bot,
        name=f"{bot.name}-{'with' if sign > 0 else 'against'}-tip",
        description=f"{bot.name}, {tip.following if sign > 0 else tip.opposite}.",
        weights={feature: weight + added.get(feature, 0) for feature, weight in bot.weights.items()},
    )
    return Entrant(changed.name, Seat(changed))
