"""A Python bot at one seat of one game."""

import random
import reprlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import Any

import numpy as np

from simulator.cards import Card
from simulator.errors import BotFailure
from simulator.games.game import Dealing, Play
from simulator.user_code.calling import explain, prints_to_stderr
from simulator.user_code.watchdog import TooSlow, calls_of, time_limited
from strategies.bot import Bot
from strategies.plugins import load_class

_brief = reprlib.Repr()
_brief.maxother = _brief.maxstring = 160


@contextmanager
def python_bots_playing() -> Iterator[None]:
    """Keeps what bots print off standard output, and gives the caller their global generators back."""
    theirs = random.getstate(), np.random.get_state()
    try:
        with prints_to_stderr, time_limited(calls_of(PythonSeat._ask), _whose_call):
            yield
    finally:
        random.setstate(theirs[0])
        np.random.set_state(theirs[1])


def _whose_call(asking: FrameType) -> str:
    seat = asking.f_locals["self"]
    return f"The bot {seat._name}, in game {seat._number} (see it with `simulate replay --number`),"


def seed_global_generators(dealing: Dealing, number: int) -> None:
    """So that a bot that uses `random` or `numpy.random`, and not its `rng`, can be replayed too."""
    random.seed(f"{dealing.seed} {dealing.reseed} {number}")
    np.random.seed(random.getrandbits(32))


class PythonSeat:
    """Made and used inside `python_bots_playing`."""

    def __init__(self, bot: Bot, dealing: Dealing, number: int, seat: int) -> None:
        self._name, self._number = bot.name, number
        self._class = load_class(bot)
        self._rng = np.random.default_rng(
            [part % 2**64 for part in (dealing.seed, dealing.reseed, number, seat)]
        )
        self._player = self._ask("__init__", self._class)
        self._pick_cards = self._discard if getattr(self._class, "discard", None) else None

    def step(self, play: Play) -> None:
        """Makes the pending decision."""
        play.apply(self.choose(play, play.moves()), self._pick_cards)

    def choose(self, play: Play, moves: Sequence[Any]) -> Any:
        move = self._ask("choose", self._player.choose, play.view(), moves, self._rng)
        if move not in moves:
            raise self._failure(
                f"choose returned {_brief.repr(move)}, which is not a legal move. Return one of `moves`."
            )
        return move

    def _discard(self, view: Any, count: int) -> Sequence[Card]:
        answer = self._ask("discard", self._player.discard, view, count, self._rng)
        # A generator runs the bot's code as it is read.
        cards = self._ask("discard", list, answer) if isinstance(answer, Iterable) else [answer]
        from_hand = all(isinstance(card, Card) and card in view.hand for card in cards)
        if not (from_hand and len(cards) == len({card.id for card in cards}) == count):
            raise self._failure(
                f"discard returned {_brief.repr(cards)}. Return a list of {count} different "
                f"card{'' if count == 1 else 's'} from `view.hand`."
            )
        return cards

    def _ask(self, method: str, call: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return call(*arguments)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            # A method may be inherited from another module than the class's own.
            module = getattr(call, "__module__", "") if method != "discard" else self._class.__module__
            failure = self._failure(f"{method} raised {explain(error, module or '')}.")
            failure.hung = isinstance(error, TooSlow)
            raise failure from error

    def _failure(self, problem: str) -> BotFailure:
        return BotFailure(self._name, self._number, problem)
