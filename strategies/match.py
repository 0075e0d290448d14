"""A set-up with a bot in each seat: the thing that plays games."""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache

from simulator.errors import RunFailure
from simulator.fingerprints import fingerprint
from simulator.games.game import Dealing, Engine, Play, Setup, Transcript
from simulator.metrics import LEARNER, Rows
from simulator.story import Story
from strategies.bot import Bot, CompiledBots, bot_digest, learners_at
from strategies.cost import CHUNK_SECONDS, game_cost
from strategies.kits import kit_of
from strategies.learning.learnt import learner_of
from strategies.learning.recipe import Schooling
from strategies.plugins import code_digest
from strategies.python_seat import PythonSeat, python_bots_playing, seed_global_generators

if TYPE_CHECKING:
    from simulator.runs.preparation import Preparing

_MOST_KEPT = 64  # a stage goes round all its arms for each chunk, and a table can hold a large lexicon
_kept: LRUCache[str, tuple[Engine, CompiledBots]] = LRUCache(_MOST_KEPT)
_engines: WeakValueDictionary[str, Engine] = WeakValueDictionary()  # those of the tables kept
_kept_lock = Lock()
_taught: LRUCache[str, list[Bot]] = LRUCache(_MOST_KEPT)  # for the same table on other deals, in a report


@dataclass(frozen=True)
class Match:
    """A `simulator.runs.job.Job`."""

    setup: Setup
    bots: tuple[Bot, ...]  # one a seat
    dealing: Dealing = field(default_factory=Dealing)
    schooling: Schooling = field(default_factory=Schooling)

    @cached_property
    def digest(self) -> str:
        return fingerprint(self._table_digest, self.dealing)

    @property
    def _table_digest(self) -> str:
        habits = [bot_digest(bot) for bot in self.bots]
        code = [code_digest(bot) for bot in self.bots if bot.method == "python"]
        schooling = replace(self.schooling, manner="") if self.learns else None
        return fingerprint(self.setup.digest, habits, code, schooling)

    @property
    def learns(self) -> bool:
        return any(bot.training for bot in self.bots)

    def prepare(self) -> "Preparing[None]":
        if self.learns and (teach := kit_of(self.setup.game_name).teach):
            taught = yield from teach(self.setup, self.bots, self.schooling)
            vars(self)["taught"] = _taught[self._table_digest] = taught

    @cached_property
    def taught(self) -> Sequence[Bot]:
        """The bots with what they have learnt. Where no runner has seen to that, they learn now."""
        if not self.learns:
            return self.bots
        if self._table_digest not in _taught:
            from simulator.runs.runner import Runner

            logging.getLogger("fairdeal").info("The bots learn the game first, unless they have already.")
            Runner().prepare([self])
        return _taught[self._table_digest]

    @property
    def holds_gil(self) -> bool:
        return self._stepped or not self.setup.game.compiled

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
        return game_cost(kit_of(self.setup.game_name), self.setup, self.bots, self.schooling)

    @property
    def one_off_costs(self) -> Mapping[str, float]:
        return kit_of(self.setup.game_name).learning_costs(self.setup, self.bots, self.schooling)

    @property
    def chunk_games(self) -> int:
        return max(round(CHUNK_SECONDS / self.cost), 1)

    def warm_up(self) -> None:
        engine, compiled = self._seated()
        in_python = not self.setup.game.compiled
        if self._stepped and not in_python:
            play = engine.deal(self.dealing, 0)
            play.apply(play.moves()[0])
        if in_python or any(bot.method != "python" for bot in self.bots):
            compiled.play(self.dealing, 0, 0)

    def play(self, start: int, stop: int) -> Rows:
        rows = (
            self._stepped_rows(start, stop)
            if self._stepped
            else self._seated()[1].play(self.dealing, start, stop)
        )
        if (learners := learners_at(self.taught)) == 1:
            return rows
        return {
            **rows,
            LEARNER: np.array([learner_of(number, learners) + 1 for number in range(start, stop)]),
        }

    def _stepped_rows(self, start: int, stop: int) -> Rows:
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
        key = self._seating_key
        with _kept_lock:
            if key not in _kept:
                # A search seats thousands of line-ups at one set-up.
                engine = _engines.get(self.setup.digest) or self.setup.game.engine(self.setup)
                _engines[self.setup.digest] = engine
                _kept[key] = engine, kit_of(self.setup.game_name).seat(engine, self.taught)
            return _kept[key]

    @cached_property
    def _seating_key(self) -> str:
        """A folder from another machine may hold other weights than this one would learn."""
        return self.digest + "".join(bot.learnt.digest for bot in self.taught if bot.learnt)
