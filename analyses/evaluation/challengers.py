"""What `exploit` and `styles` share: bots of other weights that take one player's place at a table."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from analyses.evaluation.budget import Batch
from analyses.evaluation.lineups import WINS, challenge, on_own_deals, round_the_seats
from analyses.evaluation.measure import Contrast, Measured
from analyses.evaluation.weights import weighing_like
from analyses.experiment import Experiment, Seat
from analyses.statistics.estimate import Estimate
from simulator.errors import BadInput
from simulator.runs.runner import Runner
from strategies.bot import Bot
from strategies.kits import kit_of
from strategies.match import Match

_TRIALS_A_FEATURE, _MOST_TRIALS = 50, 500
_USUAL_GAMES, _FEWEST_GAMES = 2000, 100


@dataclass(frozen=True)
class Place:
    """The seats of the table's commonest player. One bot can keep the words and limits of only one kind."""

    table: Match
    player: Seat
    seats: Sequence[int]
    usual: Bot  # the player, as a bot of weights

    def challenge(
        self, runner: Runner, stage: str, bots: Mapping[str, Bot], games: int, pairs: Iterable[Contrast] = ()
    ) -> Measured:
        """Each bot's wins, all on the same deals, which no other stage plays."""
        fresh = on_own_deals(self.table, stage)
        rotations = {name: round_the_seats(fresh, bot, self.seats) for name, bot in bots.items()}
        return challenge(runner, stage, rotations, ceil(games / len(self.seats)), WINS, pairs)

    def shares(self, runner: Runner, stage: str, bots: Sequence[Bot], games: int) -> list[float]:
        named = {f"candidate-{number}": bot for number, bot in enumerate(bots, 1)}
        measured = self.challenge(runner, stage, named, games)
        return [wins_of(measured, name).value for name in named]

    def batch(self, stage: str, games: float) -> Batch:
        """For so many games over all challengers."""
        return Batch(stage, round_the_seats(self.table, self.usual, self.seats[:1]).named("any"), games)


def places(experiment: Experiment) -> dict[str, Place]:
    """By arm."""
    seated = experiment.seated()
    name = Counter(seat.name for seat in seated).most_common(1)[0][0]
    player = next(seat for seat in seated if seat.name == name)
    seats, usual = (
        [at for at, seat in enumerate(seated) if seat == player],
        weighing_like(experiment, player.bot),
    )
    return {arm: Place(table, player, seats, usual) for arm, table in experiment.arms().items()}


def wins_of(measured: Measured, bot: str) -> Estimate:
    wins = measured.estimate(bot, WINS.name)
    assert wins, "every deal counts"
    return wins


def games_a_candidate(table: Match) -> int:
    return max(table.chunk_games * 2 // 5, _FEWEST_GAMES) if table.slow else _USUAL_GAMES


def trials_of(experiment: Experiment) -> int:
    features = len(kit_of(experiment.game_name).features)
    return features and experiment.asked.get("trials", min(_TRIALS_A_FEATURE * features, _MOST_TRIALS))


def check_tables(experiment: Experiment) -> None:
    table = experiment.match()
    if experiment.match(experiment.tweaks).setup.players != table.setup.players:
        raise BadInput(f"{experiment.study} seats one table throughout. Use --players, not --rule players.")
    slow = any(bot.method == "python" or (bot.playouts and not bot.training) for bot in table.bots)
    if slow and experiment.game.has("features"):
        logging.getLogger("fairdeal").warning(
            "Bots that play games out, and Python bots, are slow to search against. "
            "For a quicker answer, lower --trials, or name a file of weights with --bots."
        )
