"""One bot alone at a table of another, in every seat: the ladders, and the tests of a game's tips."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil

from analyses.evaluation.budget import Batch
from analyses.evaluation.lineups import SHARE, Rotation, challenge
from analyses.evaluation.measure import change
from analyses.experiment import DEFAULT_BOT, Experiment, Seat
from analyses.statistics.estimate import ALPHA, Estimate
from analyses.statistics.tally import Chunk
from analyses.studies.tournament.entrants import SENSIBLE_BOTS, Entrant, built_in, chosen_by_user
from analyses.studies.tournament.scores import side_of
from simulator.games.game import Dealing
from simulator.runs.runner import Runner
from simulator.wordplay.words.vocabularies import VOCABULARIES
from strategies.bot import Tip
from strategies.kits import kit_of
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
    """`ranked` are the entrants from the weakest up, and make the one ladder if the designer chose them."""

    def __init__(self, experiment: Experiment, ranked: Sequence[Entrant]) -> None:
        self._experiment, self._players = experiment, experiment.players
        self._deals = ceil(experiment.games / self._players)
        self._ladders, self._tips = {"skill": ranked}, list[tuple[Tip, Entrant]]()
        if chosen_by_user(experiment):
            return
        known = named_bots(experiment.game_name)
        self._ladders["skill"] = [built_in(experiment, name) for name in SKILL_RUNGS if name in known]
        # Our vocabularies say nothing about a designer's own list, which may be in another language.
        if experiment.game.has("words") and not experiment.words:
            self._ladders["vocabulary"] = [
                built_in(experiment, f"{DEFAULT_BOT}@{name}") for name in VOCABULARIES
            ]
        tips = kit_of(experiment.game_name).tips
        self._tips = [(tip, built_in(experiment, bot)) for tip in tips for bot in SENSIBLE_BOTS]

    def plan(self) -> list[Batch]:
        duels = [pair for rungs in self._ladders.values() for pair in self._pairs(rungs)]
        duels += [(usual, with_taste(usual, tip, sign)) for tip, usual in self._tips for sign in (1, -1)]
        return [
            Batch("duel", self._alone(bot, table).named(bot.name), self._deals_of(bot))
            for table, bot in duels
        ]

    def ladders(self, runner: Runner) -> list[Ladder]:
        found = []
        for name, rungs in self._ladders.items():
            pairs = self._pairs(rungs)
            duels = [
                self._duel(runner, f"{name}-ladder-{at}", upper, lower, len(pairs))
                for at, (lower, upper) in enumerate(pairs, 1)
            ]
            found.append(Ladder(name, tuple(duels[: len(rungs) - 1]), duels[pairs.index(self._span(rungs))]))
        return found

    def tips(self, runner: Runner) -> list[TipTrial]:
        return [self._tip(runner, f"tip-{at}", *trial) for at, trial in enumerate(self._tips, 1)]

    def _pairs(self, rungs: Sequence[Entrant]) -> list[tuple[Entrant, Entrant]]:
        steps, span = list(pairwise(rungs)), self._span(rungs)
        return steps if span in steps else [*steps, span]

    def _span(self, rungs: Sequence[Entrant]) -> tuple[Entrant, Entrant]:
        return rungs[0], [rung for rung in rungs if not self._spared(rung)][-1]

    def _spared(self, bot: Entrant) -> bool:
        return bot.name == "planner" and not chosen_by_user(self._experiment)

    def _deals_of(self, bot: Entrant) -> int:
        few = min(max(self._deals // _PLANNER_PART, _FEWEST_PLANNER_DEALS), self._deals)
        return few if self._spared(bot) else self._deals

    def _duel(self, runner: Runner, stage: str, bot: Entrant, table: Entrant, duels: int) -> Duel:
        played = challenge(runner, stage, {bot.name: self._alone(bot, table)}, self._deals_of(bot), SHARE)
        share, strict = (played.estimate(bot.name, SHARE.name, alpha) for alpha in (ALPHA, ALPHA / duels))
        return Duel(
            bot.name, table.name, played.games * self._players, share, side_of(strict, 1 / self._players)
        )

    def _tip(self, runner: Runner, stage: str, tip: Tip, usual: Entrant) -> TipTrial:
        tastes = [with_taste(usual, tip, sign) for sign in (1, -1)]
        rotations = {bot.name: self._alone(bot, usual) for bot in tastes}
        (keen, averse), changed = rotations, 0

        def count(chunk: Chunk) -> None:
            nonlocal changed
            changed += int((chunk[keen]["courses"] != chunk[averse]["courses"]).sum())

        played = challenge(
            runner, stage, rotations, self._deals, SHARE, [gain := change(averse, keen)], count
        )
        games, strict = self._deals * self._players, ALPHA / (2 * len(self._tips))
        return TipTrial(
            tip,
            usual.name,
            games,
            following=played.estimate(keen, SHARE.name),
            opposite=played.estimate(averse, SHARE.name),
            gain=played.cautious(gain, SHARE.name),
            side=side_of(played.cautious(gain, SHARE.name, strict), 0),
            side_of_habit=side_of(played.estimate(keen, SHARE.name, strict), 1 / self._players),
            changed=changed / games,
        )

    def _alone(self, bot: Entrant, table: Entrant) -> Rotation:
        """It brings its own words to each seat."""
        seats, dealing = range(self._players), Dealing(self._experiment.seed, _RESEED)
        line_ups = {own: [(bot if at == own else table).seat for at in seats] for own in seats}
        return Rotation(
            {at: self._experiment.match(bots=bots, dealing=dealing) for at, bots in line_ups.items()}
        )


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
