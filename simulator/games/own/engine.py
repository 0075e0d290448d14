"""A designer's class under one set of rules: deals its games, and turns finished ones into rows."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from random import Random
from typing import Any
from zlib import crc32

import numpy as np

from simulator.cards import Deck
from simulator.errors import BadInput
from simulator.games.game import NO_DECK, Dealing, Setup, Sight
from simulator.games.own.hidden.declaring import watch_declared
from simulator.games.own.hidden.redealing import Redealer
from simulator.games.own.hidden.slots import Layout
from simulator.games.own.mistakes import (
    Mistake,
    at,
    brief,
    has_scores,
    measures_of,
    scores_of,
    winners_mask,
)
from simulator.games.own.play import Play
from simulator.games.own.rulebook import Rulebook
from simulator.games.own.survey import Survey, survey
from simulator.games.own.tracing import impatient
from simulator.metrics import LEARNER, Rows
from simulator.options import Rules
from simulator.roles import ROLES, LineUp, dealt_line_up, fixed_line_up
from simulator.user_code.calling import prints_to_stderr

WIN, STALEMATE, TURN_LIMIT = range(1, 4)
_COLUMNS = (
    "number",
    "turns",
    "first",
    "winners",
    "course",
    "ending",
    "moves",
    "choices",
    "longest-gap",
    "forced-moves",
    "pass-moves",
)
_RACE = ("lead-changes", "comeback")
_MOST_CODES = 100_000
_PASSES = ("pass", "skip", "wait", "nothing", "do nothing")


def engine_for(book: Rulebook, setup: Setup) -> "Engine":
    return _kept_engine(
        book, tuple((name, setup.rules[name]) for name in book.options), setup.deck, setup.roles
    )


@lru_cache(maxsize=64)
def usual_engine(book: Rulebook, **changes: Any) -> "Engine":
    """Under the game's own defaults and deck."""
    rules = {name: option.default for name, option in book.options.items()}
    return _kept_engine(book, tuple((rules | changes).items()), book.read_deck(None), book.read_roles(None))


@lru_cache(maxsize=256)
def _kept_engine(book: Rulebook, rules: tuple[tuple[str, Any], ...], deck: Deck, roles: Deck) -> "Engine":
    """So that a set-up is surveyed once."""
    return Engine(book, dict(rules), deck, roles)


def column_of(measure: str) -> str:
    taken = measure in (*_COLUMNS, *_RACE, "arm", LEARNER, ROLES) or measure.startswith("scores")
    return f"measured-{measure}" if taken else measure


class _Codes(dict[Any, int]):
    """A number for each move. Unlike the hash of text, it is the same in every process."""

    def __missing__(self, move: Any) -> int:
        if len(self) > _MOST_CODES:
            self.clear()
        self[move] = code = crc32(repr(move).encode(errors="replace"))
        return code


@lru_cache(maxsize=_MOST_CODES)
def _passes(move: Any) -> int:
    """1 for a move that only says "pass", or one for each player of a step at once in which all did."""
    if isinstance(move, tuple):
        each = [_passes(part) for part in move if part is not None]
        return sum(each) if all(each) else 0
    return str(getattr(move, "name", move)).lower() in _PASSES


class Engine:
    def __init__(self, book: Rulebook, rules: Rules, deck: Deck, roles: Deck = NO_DECK) -> None:
        self.book, self.players, self.move_limit = book, rules["players"], rules["move-limit"]
        self.layout = Layout(book.hidden, self.players)
        self._codes, self._bits = _Codes(), {seat: 1 << seat for seat in range(self.players)}
        self.rules, self.deck, self.fresh_rules = rules, deck, book.rules_maker(rules, deck, roles)
        self.roles, self._fixed = roles, fixed_line_up(rules, roles)

    def deal(self, dealing: Dealing, number: int, record: bool = False, roles: LineUp = ()) -> Play:
        with prints_to_stderr:
            return Play(self, dealing, number, record, roles)

    def line_up(self, seed: int, number: int) -> LineUp:
        if self._fixed or not self.roles.cards:
            return self._fixed
        return dealt_line_up(len(self.roles.cards), self.players, seed, number)

    @cached_property
    def survey(self) -> Survey:
        with impatient(self.book.title):
            return survey(self)

    def set_up(self, number: int, rng: Random) -> Any:
        """A bare game, to be studied."""
        return self.book.game_class(self.fresh_rules(self.line_up(0, number)), rng)

    @cached_property
    def secrets(self) -> Redealer | None:
        """Refuses a game if one is not declared. None if there are none, or the game redeals them itself."""
        if self.book.redeals:
            return None
        try:
            with impatient(self.book.title), prints_to_stderr:
                watch = watch_declared(self.book.hidden, self.players, self.set_up)
                return Redealer(watch, self.set_up) if self.book.secrets else None
        except Mistake as mistake:
            raise BadInput(f"In {self.book.name}: {mistake}") from None

    def imaginer(self, game: Any, seat: int) -> Callable[[Random], Any]:
        """Makes private copies of the game, each with all that the seat cannot see drawn afresh."""
        return (self.secrets or self.book).imaginer(game, seat)

    @cached_property
    def sight(self) -> Sight:
        with impatient(self.book.title), prints_to_stderr:
            return Sight(*self.book.what_is_seen(self.players, self.set_up), self.survey.nobody_first)

    def rows(self, finished: Iterable[Play]) -> Rows:
        found = self.survey
        counts: list[int] = []  # game after game
        numbers: list[float] = []
        roles: list[int] = []
        with prints_to_stderr:
            for play in finished:
                try:
                    scores = []
                    if found.scored:
                        abandoned = play.game.winners is None and not has_scores(play.game)
                        scores = [0.0] * self.players if abandoned else scores_of(play.game, self.players)
                    counts += self._counts(play, scores)
                    roles += play.roles
                    numbers += scores + self._measures(play.game) if self._measured else scores
                except (Exception, SystemExit) as error:
                    play.fail(error)
        names = _COLUMNS + _RACE * found.race
        scored = self.players * found.scored
        whole = np.array(counts, np.int64).reshape(-1, len(names))
        real = np.array(numbers, np.float64).reshape(len(whole), scored + len(found.measures))
        rows = dict(zip(names, whole.T.copy(), strict=True))
        rows.update(zip(map(column_of, found.measures), real[:, scored:].T.copy(), strict=True))
        if self.roles.cards:
            rows[ROLES] = np.array(roles, np.int64).reshape(-1, self.players)
        return rows | ({"scores": real[:, :scored].copy()} if scored else {})

    @cached_property
    def _measured(self) -> bool:
        return self.book.offers("measure")

    def _counts(self, play: Play, scores: list[float]) -> tuple[int, ...]:
        game, made = play.game, play.made
        winners = game.winners
        if (
            type(winners) is list
            and len(winners) == 1
            and type(winners[0]) is int
            and winners[0] in self._bits
        ):
            mask = self._bits[winners[0]]
        else:
            mask = 0 if winners is None else winners_mask(winners, self.players)
        ending = WIN if mask else TURN_LIMIT if game.winners is None else STALEMATE
        turns = getattr(game, "turns", len(made))
        if type(turns) is not int and not isinstance(turns, np.integer):
            raise Mistake(f"`turns` is {brief.repr(turns)}. Make it a whole number, or give it another name.")
        course = hash(tuple(map(self._codes.__getitem__, made)))
        moves = play.decisions if play.steps_at_once else len(made)
        counts = (
            play.number,
            int(turns),
            play.first + 1,
            mask,
            course,
            ending,
            moves,
            play.choices,
            play.longest_gap,
            play.forced,
            sum(map(_passes, made)),
        )
        return counts + self._race([*play.laps, scores], mask) if self.survey.race else counts

    def _race(self, laps: Sequence[Sequence[float]], winners: int) -> tuple[int, int]:
        """Changes of the lead, which a tie does not take; and whether a winner was last at halfway."""
        best, worst = (min, max) if self.survey.low_wins else (max, min)
        leader, changes = -1, 0
        for scores, top in zip(laps, map(best, laps), strict=False):
            if (leader < 0 or scores[leader] != top) and scores.count(top) == 1:
                leader, changes = scores.index(top), changes + (leader >= 0)
        halfway = laps[(len(laps) - 1) // 2]
        if (last := worst(halfway)) != best(halfway) and len(laps) > 1:
            for seat, score in enumerate(halfway):
                if score == last and winners >> seat & 1:
                    return changes, 1
        return changes, 0

    def _measures(self, game: Any) -> list[float]:
        given, known = measures_of(game), self.survey.measures
        for name, value in given.items():
            if name not in known:
                raise Mistake(
                    f"measure(){at(game.measure)} gave '{name}', which it left out of other games. "
                    "Give the same names in every game, with None where one does not apply."
                )
            if known[name] and value not in (None, 0, 1):
                raise Mistake(
                    f"measure() gave '{name}' as {value} here, but as True or False in other games."
                )
        return [math.nan if (value := given.get(name)) is None else value for name in known]
