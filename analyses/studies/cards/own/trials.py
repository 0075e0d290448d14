"""Games in which one player is watched, and perhaps barred from some cards or made to take them."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

import numpy as np
from cachetools import LRUCache, cached

from analyses.studies.cards.own.following import Trail
from analyses.studies.cards.own.reading import reader_of
from simulator.fingerprints import fingerprint
from simulator.games.game import Setup
from simulator.games.own.play import Play
from simulator.metrics import LEARNER, WHOLE_WIN, Rows, seat_wins
from simulator.roles import ROLES
from simulator.runs.preparation import Preparing, together
from simulator.runs.runner import Runner
from strategies.bot import learners_at
from strategies.learning.learnt import learner_of
from strategies.learning.recipe import Training
from strategies.match import Match
from strategies.own.lessons import Opponents
from strategies.own.pace import slowing
from strategies.python_seat import python_bots_playing

Key = TypeVar("Key", bound=Hashable)

ADAPTING = 0.22  # of a course's time, for each learner
WATCHING = 1.5  # of a plain game's time, since every move is read for its cards
_AT_ONCE = 24
_KEPT = ("number", "turns", "first", "winners", "course")
# By kind: the choices at which it was on offer, was taken, and would have been by a random player;
# those at which a dearer card was on offer too, and it was taken; and the copies dealt.
_COUNTS = ("offered", "took", "by-chance", "contested", "preferred", "dealt")


@dataclass(frozen=True)
class Rule:
    """A `strategies.learning.recipe.Restriction`: never take these kinds, or soon take so many of each."""

    trail: Trail
    kinds: tuple[int, ...]
    copies: int = 0
    # A card is tried at its own price: so many chances are let go, if a dearer kind is on offer.
    patience: int = 0
    dearer: tuple[int, ...] = ()

    def allowed(self, play: Play, moves: Sequence[Any]) -> Sequence[Any]:
        had = play.memory.setdefault(("made to take", play.seat), Counter())
        if not (due := [kind for kind in self.kinds if not self.copies or had[kind] < self.copies]):
            return moves
        named = list(zip(moves, self.trail.named(play, moves), strict=True))
        if not self.copies:
            return [move for move, kinds in named if kinds.isdisjoint(due)] or moves
        for kind in sorted(due, key=had.__getitem__):
            if not (taking := [move for move, kinds in named if kind in kinds]):
                continue
            had["chances", kind] += 1
            if had["chances", kind] > self.patience or all(
                kinds.isdisjoint(self.dearer) for _, kinds in named
            ):
                had[kind] += 1
                return taking
        return moves


def adapted(table: Match, rule: Rule | None) -> Match:
    """Its learners, once they have played on against it under the rule."""
    more = ADAPTING / slowing(table.setup.players)
    return trained(table, more=more, against=table.bots, restriction=rule)


def trained(table: Match, **how: Any) -> Match:
    bots = (replace(bot, training=bot.training and replace(bot.training, **how)) for bot in table.bots)
    return replace(table, bots=tuple(bots))


@dataclass(frozen=True)
class Trial:
    """A `simulator.runs.job.Job`. The watched player takes each seat in turn, and a row is about them."""

    trail: Trail
    setup: Setup  # if it is not their own, the bots play as if nothing had changed
    table: Match
    player: Match  # its bot for that seat
    rule: Rule | None = None
    counted: bool = False
    prices: tuple[float, ...] = ()

    @cached_property
    def digest(self) -> str:
        return fingerprint(*(getattr(self, name) for name in self.__dataclass_fields__))

    @property
    def cost(self) -> float:
        return WATCHING * self.table.cost

    @property
    def chunk_games(self) -> int:
        return self.table.chunk_games

    holds_gil = True

    def prepare(self) -> Preparing[None]:
        yield from together([self.table.prepare(), self.player.prepare()])

    def warm_up(self) -> None:
        self.play(0, 0)

    def play(self, start: int, stop: int) -> Rows:
        engine: Any = self.setup.game.engine(self.setup)
        table, player = _seated(self.setup, self.table), _seated(self.setup, self.player)
        numbers, players, dealing = range(start, stop), self.setup.players, self.table.dealing
        seats = [learner_of(number + players * 2**40, players) for number in numbers]
        kinds = len(reader_of(engine, self.trail.nameless).kinds)
        counts = np.zeros((len(numbers), len(_COUNTS), kinds), np.float32)

        def played(number: int, seat: int, tally: np.ndarray) -> Play:
            play, choosers = Play(engine, dealing, number), list(table.choosers(dealing, number))
            own, choosers[seat] = (
                self.player.bots[seat].training,
                player.choosers(dealing, number)[seat] or _at_random,
            )
            if not (own and own.restriction):
                choosers[seat] = Training(restriction=self.rule).restricted(choosers[seat])
            if self.counted:
                self._count(play, choosers, seat, tally)
            else:
                play.run(choosers)
            return play

        with python_bots_playing():
            rows = engine.rows(map(played, numbers, seats, counts))
        won = np.choose(np.array(seats, int), [seat_wins(rows, seat) for seat in range(players)])
        roles = rows[ROLES][np.arange(len(seats)), seats] if ROLES in rows else 0
        learners = max(learners_at(self.table.taught), learners_at(self.player.taught))
        return {
            **{column: rows[column] for column in _KEPT},
            "won": won / WHOLE_WIN,
            "place": np.array(seats, np.int64) + players * roles,
            LEARNER: np.array([learner_of(number, learners) + 1 for number in numbers], np.int64),
            **{name: counts[:, at].astype(float) for at, name in enumerate(_COUNTS) if self.counted},
        }

    def _count(self, play: Play, choosers: list[Any], seat: int, tally: np.ndarray) -> None:
        counts = offered, took, by_chance, contested, preferred, dealt = tally.tolist()
        choose, prices, hand = choosers[seat], self.prices, []

        def watched(play: Play, moves: Sequence[Any]) -> Any:
            named, move = self.trail.named(play, moves), choose(play, moves)
            on_offer, taken = set().union(*named), named[moves.index(move)]
            dearest = max((prices[kind] for kind in on_offer), default=0) if prices else 0
            for kind in on_offer - named[0].intersection(*named):
                rivalled = not prices or prices[kind] < dearest
                offered[kind] += 1
                by_chance[kind] += 1 / len(moves)
                contested[kind] += rivalled
                took[kind] += kind in taken
                preferred[kind] += rivalled and kind in taken
            return move

        def opening(chooser: Any) -> Any:
            """Until somebody chooses, only chance has had a say in the hands."""

            def first(play: Play, moves: Sequence[Any]) -> Any:
                hand.append(self.trail.hand(play, seat))
                return (chooser or _at_random)(play, moves)

            return first

        choosers[seat] = watched
        before = self.trail.hand(play, seat)
        while self.trail.dealt and not (before or hand or play.over):
            play.run(list(map(opening, choosers)), 1)
        play.run(choosers)
        for kind in hand[0] if hand else before:
            dealt[kind] += 1
        tally[:] = counts


def _at_random(play: Play, moves: Sequence[Any]) -> Any:
    return play.thinking().choice(moves)


def _seating_key(setup: Setup, match: Match) -> Hashable:
    return setup.digest, match.digest, *(bot.learnt and bot.learnt.digest for bot in match.taught)


@cached(LRUCache(2 * _AT_ONCE), _seating_key)
def _seated(setup: Setup, match: Match) -> Opponents:
    engine: Any = setup.game.engine(setup)
    return Opponents(engine, match.taught)


def play_trials(runner: Runner, stage: str, trials: Mapping[Key, Trial], games: int) -> dict[Key, Rows]:
    found: dict[Key, Rows] = {}
    waiting = iter(trials.items())
    while some := dict(islice(waiting, _AT_ONCE)):
        chunks = list(runner.play(stage, {trial.digest[:12]: trial for trial in some.values()}, games))
        for key, trial in some.items():
            parts = [chunk[trial.digest[:12]] for chunk in chunks]
            found[key] = {column: np.concatenate([part[column] for part in parts]) for column in parts[0]}
    return found
