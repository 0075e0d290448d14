"""A set-up with a bot in each seat: the thing that plays games."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from threading import Lock
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache

from simulator.errors import RunFailure
from simulator.fingerprints import fingerprint
from simulator.games import is_own
from simulator.games.game import Dealing, Engine, Play, Setup, Transcript
from simulator.metrics import Rows
from simulator.story import Story
from strategies.bot import Bot, CompiledBots
from strategies.cost import CHUNK_SECONDS, game_cost
from strategies.kits import kit_of
from strategies.plugins import code_digest
from strategies.python_seat import PythonSeat, python_bots_playing, seed_global_generators

_MOST_KEPT = 64  # a stage goes round all its arms for each chunk, and a table can hold a large lexicon
_kept: LRUCache[str, tuple[Engine, CompiledBots]] = LRUCache(_MOST_KEPT)
_engines: WeakValueDictionary[str, Engine] = WeakValueDictionary()  # those of the tables kept
_kept_lock = Lock()


def bot_digest(bot: Bot) -> str:
    """Of its settings. A weight of 0 plays no part, so a game can gain features."""
    weights = {feature: float(weight) for feature, weight in bot.weights.items() if weight}
    return fingerprint(replace(bot, name="", description="", source=None, weights=weights))


@dataclass(frozen=True)
class Match:
    """A `simulator.runs.job.Job`."""

    setup: Setup
    bots: tuple[Bot, ...]  # one a seat
    dealing: Dealing = field(default_factory=Dealing)

    @cached_property
    def digest(self) -> str:
        habits = [bot_digest(bot) for bot in self.bots]
        code = [code_digest(bot) for bot in self.bots if bot.method == "python"]
        return fingerprint(self.setup.digest, habits, code, self.dealing)

    @property
    def holds_gil(self) -> bool:
        return self._stepped or is_own(self.setup.game_name)

    @property
    def _stepped(self) -> bool:
        """A Python bot is asked for each decision, so its games cannot be played in bulk."""
        return any(bot.method == "python" for bot in self.bots)

    @property
    def slow(self) -> bool:
        """Whether its games run Python, or have a bot that plays games out."""
        return self.holds_gil or any(bot.playouts for bot in self.bots)

    @cached_property
    def cost(self) -> float:
        return game_cost(kit_of(self.setup.game_name), self.setup, self.bots)

    @property
    def one_off_costs(self) -> Mapping[str, float]:
        return kit_of(self.setup.game_name).one_off_costs(self.setup, self.bots)

    @property
    def chunk_games(self) -> int:
        return max(round(CHUNK_SECONDS / self.cost), 1)

    def warm_up(self) -> None:
        engine, compiled = self._seated()
        own = is_own(self.setup.game_name)
        if self._stepped and not own:
            play = engine.deal(self.dealing, 0)
            play.apply(play.moves()[0])
        if own or any(bot.method != "python" for bot in self.bots):
            compiled.play(self.dealing, 0, 0)

    def play(self, start: int, stop: int) -> Rows:
        if not self._stepped:
            return self._seated()[1].play(self.dealing, start, stop)
        with python_bots_playing():
            rows = [self._play_out(self.deal(number), number).row() for number in range(start, stop)]
        return {column: np.concatenate([row[column] for row in rows]) for column in rows[0]}

    def transcript(self, number: int) -> Transcript:
        with python_bots_playing() if self._stepped else nullcontext():
            return self._play_out(self.deal(number, record=True), number).transcript()

    def until_failure(self, number: int) -> Transcript:
        """The moves that were made before a bot, or the game, failed."""
        play = self.deal(number, record=True)
        with python_bots_playing(), suppress(RunFailure):
            self._play_out(play, number)
        return play.transcript()

    def story(self, number: int) -> Story:
        return self.setup.game.narrate(self.setup, self.transcript(number))

    def deal(self, number: int, record: bool = False) -> Play:
        return self._seated()[0].deal(self.dealing, number, record)

    def steps(self, number: int) -> list[Callable[[Play], None]]:
        """For each seat, what makes its pending decision in game `number`."""
        compiled = self._seated()[1]
        if self._stepped:
            seed_global_generators(self.dealing, number)
        return [
            PythonSeat(bot, self.dealing, number, seat).step if bot.method == "python" else compiled.step
            for seat, bot in enumerate(self.bots)
        ]

    def _play_out(self, play: Play, number: int) -> Play:
        steps = self.steps(number)
        while not play.over:
            steps[play.seat](play)
        return play

    def _seated(self) -> tuple[Engine, CompiledBots]:
        """Kept by the process and not by the match, since a worker gets a new copy with each chunk."""
        with _kept_lock:
            if self.digest not in _kept:
                # A search seats thousands of line-ups at one set-up.
                engine = _engines.get(self.setup.digest) or self.setup.game.engine(self.setup)
                _engines[self.setup.digest] = engine
                _kept[self.digest] = engine, kit_of(self.setup.game_name).seat(engine, self.bots)
            return _kept[self.digest]
