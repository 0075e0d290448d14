"""One bot at a table of others, in each seat in turn on the same deals, so that no seat's luck counts."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from analyses.evaluation.measure import Contrast, Measured, measure_chunks
from analyses.experiment import Experiment
from analyses.statistics.tally import Chunk
from simulator.errors import BadInput, BotFailure
from simulator.fingerprints import fingerprint
from simulator.games.game import Dealing
from simulator.metrics import LEARNER, WHOLE_WIN, Metric, Rows, ratio, seat_wins
from simulator.runs.preparation import Preparing, together
from simulator.runs.runner import Runner
from strategies.bot import Bot
from strategies.match import Match
from strategies.styles import Style, in_style

WINS = Metric("wins", "Games won", "share", "The challenger's share of all games.", ratio("won", "played"))
SHARE = Metric("win-share", "Games won", "share", "Its share of decided games.", ratio("won", "decided"))

_KEPT = ("number", "turns", "first", "winners", "course", LEARNER)


@dataclass(frozen=True)
class Rotation:
    """A `simulator.runs.job.Job`. The games of a deal share its luck, so they make one row."""

    matches: Mapping[int, Match]  # by the challenger's seat, from 0

    def named(self, arm: str) -> dict[str, Match]:
        """Its matches, as `replay --arm` takes them."""
        return {f"seat-{seat + 1}:{arm}": match for seat, match in self.matches.items()}

    @property
    def digest(self) -> str:
        return fingerprint([(seat, match.digest) for seat, match in self.matches.items()])

    @property
    def cost(self) -> float:
        return sum(match.cost for match in self.matches.values())

    @property
    def chunk_games(self) -> int:
        return max(min(match.chunk_games for match in self.matches.values()) // len(self.matches), 1)

    @property
    def holds_gil(self) -> bool:
        return any(match.holds_gil for match in self.matches.values())

    def prepare(self) -> Preparing[None]:
        yield from together(match.prepare() for match in self.matches.values())

    def warm_up(self) -> None:
        for match in self.matches.values():
            match.warm_up()

    def play(self, start: int, stop: int) -> Rows:
        played = {}
        for seat, match in self.matches.items():
            try:
                played[seat] = match.play(start, stop)
            except BotFailure as failure:
                failure.arm = f"seat-{seat + 1}:"
                raise
        games, players = list(played.values()), match.setup.players
        won = np.sum([seat_wins(rows, seat) for seat, rows in played.items()], axis=0)
        decided = WHOLE_WIN * np.sum([rows["winners"] != 0 for rows in games], axis=0)
        # Scaled so that an even share is a whole number too.
        return {column: games[0][column] for column in _KEPT if column in games[0]} | {
            "won": players * won,
            "lead": players * won - decided,
            "decided": players * decided,
            "played": np.full_like(won, players * WHOLE_WIN * len(games)),
            "courses": np.column_stack([rows["course"] for rows in games]),
        }


def round_the_seats(table: Match, bot: Bot, seats: Iterable[int] | None = None) -> Rotation:
    """The bot knows the words of each seat that it takes: by default, every one."""
    bots = table.bots
    taken = range(len(bots)) if seats is None else seats
    return Rotation({at: replace(table, bots=(*bots[:at], bot, *bots[at + 1 :])) for at in taken})


def challenge(
    runner: Runner,
    stage: str,
    rotations: Mapping[str, Rotation],
    deals: int,
    metric: Metric,
    contrasts: Iterable[Contrast] = (),
    watch: Callable[[Chunk], None] | None = None,
) -> Measured:
    metrics = {arm: {metric.name: metric} for arm in rotations}
    return measure_chunks(runner.play(stage, rotations, deals), metrics, contrasts, watch=watch)


def require_rivals(experiment: Experiment, command: str) -> None:
    if not (setup := experiment.match(bots=["random"]).setup).traits.rivals:
        how = "has one player" if setup.players == 1 else "is won or lost by everybody together"
        raise BadInput(
            f"`simulate {command}` needs players who can beat each other, and {setup.game.title} {how}. "
            "To see what skill does to it, run `simulate` on it, with --bots careful if you like."
        )


def alone(table: Match, bot: Bot) -> Match:
    """The table, with every seat playing that way."""
    return replace(table, bots=tuple(in_style(own, Style(bot, "")) for own in table.bots))


def on_own_deals(match: Match, stage: str) -> Match:
    """So that nothing is judged on the deals that it was picked on."""
    digest = hashlib.sha256(f"{match.dealing.seed} {stage}".encode()).digest()
    return replace(match, dealing=Dealing(int.from_bytes(digest[:7])))
