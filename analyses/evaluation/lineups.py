"""One bot at a table of others, in each of several seats on the same deals."""

import hashlib
import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil

import numpy as np

from analyses.evaluation.measure import Measured, change, measure_chunks
from analyses.experiment import Experiment, Seat
from analyses.statistics.estimate import Estimate
from simulator.errors import BadInput
from simulator.games.game import Dealing
from simulator.metrics import WHOLE_WIN, Metric, Rows, ratio, seat_wins
from simulator.runs.runner import Runner
from strategies.bot import Bot
from strategies.match import Match
from strategies.styles import Style, in_style

WINS = "wins"

_METRICS = {WINS: Metric(WINS, "Games won", "share", "The challenger's share.", ratio("won", "played"))}
_FEWEST_GAMES = 100
_KEPT = ("number", "turns", "first", "winners", "course")


@dataclass(frozen=True)
class Challenge:
    """A `simulator.runs.job.Job` with one short row a deal, since a search plays a million games."""

    table: Match
    bot: Bot
    seats: tuple[int, ...]  # from 0. The bot takes each in turn, and knows that seat's words

    @property
    def matches(self) -> list[Match]:
        bots = self.table.bots
        return [replace(self.table, bots=(*bots[:at], self.bot, *bots[at + 1 :])) for at in self.seats]

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr([self.seats, [one.digest for one in self.matches]]).encode()).hexdigest()

    @property
    def chunk_games(self) -> int:
        return max(self.matches[0].chunk_games // len(self.seats), 1)

    @property
    def holds_gil(self) -> bool:
        return any(match.holds_gil for match in self.matches)

    def warm_up(self) -> None:
        self.matches[0].warm_up()

    def play(self, start: int, stop: int) -> Rows:
        played = [match.play(start, stop) for match in self.matches]
        won = np.sum([seat_wins(rows, seat) for seat, rows in zip(self.seats, played, strict=True)], axis=0)
        totals = {"won": won, "played": np.full_like(won, WHOLE_WIN * len(played))}
        return {column: played[0][column] for column in _KEPT} | totals


def challenge(
    runner: Runner,
    stage: str,
    table: Match,
    seats: Sequence[int],
    bots: Mapping[str, Bot],
    games: int,
    compared: Sequence[tuple[str, str]] = (),
) -> Measured:
    """Each bot's `WINS`, all on the same deals, which no other stage plays."""
    fresh = on_own_deals(table, stage)
    arms = {name: Challenge(fresh, bot, tuple(seats)) for name, bot in bots.items()}
    chunks = runner.play(stage, arms, ceil(games / len(seats)))
    return measure_chunks(chunks, dict.fromkeys(arms, _METRICS), [change(*pair) for pair in compared])


def wins_of(measured: Measured, bot: str) -> Estimate:
    wins = measured.estimate(bot, WINS)
    assert wins, "every deal counts"
    return wins


def shares_won(measured: Measured) -> list[float]:
    return [wins_of(measured, bot).value for bot in measured.metrics]


def games_a_candidate(table: Match) -> int:
    """A slow table gets fewer, judged by its bots and never by a clock."""
    return max(table.chunk_games * 2 // 5, _FEWEST_GAMES)


def check_tables(experiment: Experiment) -> None:
    table = experiment.match()
    if experiment.match(experiment.tweaks).setup.players != table.setup.players:
        raise BadInput(f"{experiment.study} seats one table throughout. Use --players, not --rule players.")
    if any(bot.playouts or bot.method == "python" for bot in table.bots):
        logging.getLogger("fairdeal").warning(
            "Bots that play games out, and Python bots, are slow to search against. "
            "For a quicker answer, lower --trials, or name a file of weights with --bots."
        )


def commonest_player(experiment: Experiment) -> tuple[Seat, list[int]]:
    """And the seats that they hold. One bot can keep the words and limits of only one kind of player."""
    seated = experiment.seated()
    name = Counter(seat.name for seat in seated).most_common(1)[0][0]
    player = next(seat for seat in seated if seat.name == name)
    return player, [at for at, seat in enumerate(seated) if seat == player]


def alone(table: Match, bot: Bot) -> Match:
    """The table, with every seat playing that way."""
    return replace(table, bots=tuple(in_style(own, Style(bot, "")) for own in table.bots))


def on_own_deals(match: Match, stage: str) -> Match:
    """So that a bot is never judged on the deals that it was picked on."""
    digest = hashlib.sha256(f"{match.dealing.seed} {stage}".encode()).digest()
    return replace(match, dealing=Dealing(int.from_bytes(digest[:7])))
