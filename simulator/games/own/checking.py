"""Plays random games slowly, and looks for the mistakes that authors make."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

import numpy as np

from simulator.games.game import Dealing
from simulator.games.own.copying import Snapshot, after
from simulator.games.own.describing import text_of
from simulator.games.own.engine import Engine, usual_engine
from simulator.games.own.hash_order_check import first_difference, uses_sets
from simulator.games.own.hidden.values import attributes
from simulator.games.own.mistakes import (
    GameFailure,
    Mistake,
    at,
    brief,
    check_decision,
    checked_features,
    failed_when_imagined,
)
from simulator.games.own.options import DEFAULT_MOVE_LIMIT
from simulator.games.own.play import Play
from simulator.games.own.sharing import codes_of, functions_of, imprint, shared_by, tampered
from simulator.games.own.state import as_chooser, at_once, legal_moves, random_move
from simulator.games.own.tracing import impatient, line_that_changes, line_that_differs
from simulator.user_code.calling import prints_to_stderr

_FEWEST_GAMES = 3
_PLAYED_ON = 12  # moves of each imagined game
_USE_RNG = "Take all chance from the rng that is passed in, so that games can be paired and replayed."
_WHICH_WAY = (
    "Random games did not show whether high or low scores are better, so the bots play for high ones. "
    "Say which, with low_wins = True or False in the class's body."
)


@dataclass(frozen=True)
class Depth:
    games: int
    moves: int  # in all those games
    examined: int  # decisions that get every test
    thorough: bool


SHORT, FULL = Depth(20, 5000, 120, False), Depth(500, 200_000, 3000, True)


@dataclass(frozen=True)
class Checked:
    games: int
    warnings: tuple[str, ...]


def check(engine: Engine, dealing: Dealing, depth: Depth) -> Checked:
    """Raises GameFailure at the first mistake. Its game is that number's, between `random` bots."""
    with impatient(engine.book.title), prints_to_stderr:
        checker = _Checker(engine, dealing, depth)
        played: list[Play] = []
        while len(played) < _FEWEST_GAMES or (len(played) < depth.games and checker.moves < depth.moves):
            played.append(checker.game(len(played)))
            if len(played) >= _FEWEST_GAMES:
                checker.secrets()
        warnings = (*checker.endings(played), *checker.unread_options(), *checker.idle_redeal())
        if (
            engine.survey.scored
            and engine.survey.low_wins is usual_engine(engine.book).survey.low_wins is None
        ):
            warnings += (_WHICH_WAY,)
    if uses_sets(engine.book.game_class) and (number := first_difference(engine, played[:20])) is not None:
        raise GameFailure(
            str(engine.book.name),
            number,
            "It plays differently each time that Python starts, as when it takes things from a set, whose "
            "order is chance that does not come from rng. Write sorted(...) around the set.",
        )
    return Checked(len(played), warnings)


class _Checker:
    def __init__(self, engine: Engine, dealing: Dealing, depth: Depth) -> None:
        self._engine, self._book, self._dealing, self._depth = engine, engine.book, dealing, depth
        self._random_table = [None] * engine.players
        self.moves = self._examined = 0
        self._redeal_changed = False
        self._positions: list[tuple[Play, Snapshot, int, dict[str, Callable[[Any], Any]]]] = []

    def game(self, number: int) -> Play:
        try:
            return self._game(number)
        except GameFailure:
            self._refuse_sharing(number)  # such as a common deck that has run out
            raise

    def _game(self, number: int) -> Play:
        before = _global_chance()
        play = Play(self._engine, self._dealing, number)
        with play.guarded():
            self._repeats(lambda: self._book.game_class(self._engine.fresh_rules(), Random(number)))
            until = min(self._examined + self._depth.examined // _FEWEST_GAMES, self._depth.examined)
            while not play.over and self._examined < until:
                self._examine(play)
                self._examined += 1
                play.run(self._random_table, 1)
            play.run(self._random_table)
            self.moves += len(play.made)
            self._refuse_sharing(number)
            _refuse_global_chance(before, partial(self._played, number))
            row, again = play.row(), self._played(number)
            if again.made != play.made and " at 0x" in repr(play.made):
                raise Mistake("Its moves are objects that neither print well nor compare equal. Use tuples.")
            if any(repr(row[name]) != repr(column) for name, column in again.row().items()):
                line = line_that_differs(partial(self._played, number), _locals)
                raise Mistake(f"It went differently when played again from the same seed. {_USE_RNG}{line}")
        return play

    def _played(self, number: int) -> Play:
        play = Play(self._engine, self._dealing, number)
        play.run(self._random_table)
        return play

    def _examine(self, play: Play) -> None:
        game, book = play.game, self._book
        if (
            isinstance(late := attributes(game).get("hidden"), dict)
            and not (book.hides or book.hidden)
            and any(who in ("nobody", "owner", "everyone") for who in late.values())
        ):
            raise Mistake(
                "`hidden` is set in __init__, where bots do not look for it. Move it to the class's body."
            )
        snapshot, before = book.snapshot(game), _state(game)
        check_decision(game, self._engine.players)
        player = play.seat
        self._changes_nothing("moves", game, before, snapshot.copy, lambda each: legal_moves(each, player))
        moves = list(legal_moves(game, player))
        if list(legal_moves(game, player)) != moves:
            line = line_that_differs(partial(legal_moves, game, player), _locals)
            raise Mistake(f"moves(){at(game.moves)} changes each time. Leave chance to play().{line}")
        move = moves[self._examined % len(moves)]
        asked: dict[str, Callable[[Any], Any]] = {"moves": lambda each: set(legal_moves(each, player))}
        if book.offers("describe"):
            asked["describe"] = lambda each: each.describe(player)
        if book.offers("features"):
            asked["features"] = lambda each: dict(checked_features(as_chooser(each, player), move))
        for name, ask in asked.items():
            ask(game)
            self._changes_nothing(name, game, before, snapshot.copy, ask)
        step = random_move(game, lambda moves: moves[self._examined % len(moves)])
        self._repeats(
            lambda: after(snapshot.copy(), dict(step) if at_once(game) else step, Random(self._examined))
        )
        if _changed(before, game):
            raise Mistake(
                "A move in a copy of the game changed the game itself, so bots cannot think ahead. "
                "Do not store a lambda or an inner function that uses self: make it a method."
            )
        if book.hides:
            self._positions.append((play, snapshot, player, asked))

    def _changes_nothing(
        self,
        method: str,
        game: Any,
        before: dict[str, str],
        copy: Callable[[], Any],
        ask: Callable[[Any], Any],
    ) -> None:
        if names := _changed(before, game):
            twin = copy()
            line = line_that_changes(partial(ask, twin), lambda: _changed(before, twin))
            raise Mistake(
                f"{method}(){at(getattr(game, method))} changes the game: `{names[0]}` differs after it. "
                f"Only play() may change anything.{line}"
            )

    def _repeats(self, make: Callable[[], Any]) -> None:
        before = _global_chance()
        one, other = _state(make()), _state(make())
        _refuse_global_chance(before, make)
        if names := [name for name in one if one[name] != other.get(name)]:
            raise Mistake(
                f"With the same rng, `{names[0]}` came out differently twice: it has chance from elsewhere, "
                f"or state that is shared between games. {_USE_RNG}{line_that_differs(make, _locals)}"
            )

    def secrets(self) -> None:
        """After a few games, since any other mistake would mislead it."""
        self._engine.secrets  # noqa: B018
        for seed, (play, snapshot, player, asked) in enumerate(self._positions):
            with play.guarded():
                self._keeps_secrets(snapshot.copy(), player, seed, asked)
        self._positions.clear()

    def _keeps_secrets(
        self, game: Any, player: int, seed: int, asked: dict[str, Callable[[Any], Any]]
    ) -> None:
        imagine = self._engine.imaginer(game, player)
        self._repeats(lambda: imagine(Random(seed)))
        twin = imagine(Random(seed))
        self._redeal_changed |= _state(twin) != _state(game)
        for name, ask in asked.items():
            if ask(twin) != ask(game):
                raise Mistake(
                    f"{name}(){at(getattr(game, name))} gives away a hidden card: it returned "
                    f"{brief.repr(ask(game))}, but {brief.repr(ask(twin))} with the unseen cards dealt "
                    "afresh. Use only what the player can see, or write redeal() if they have learnt of it."
                )
        if self._engine.secrets:
            self._plays_on(twin, Random(seed))

    def _plays_on(self, twin: Any, rng: Random) -> None:
        try:
            for _ in range(_PLAYED_ON):
                if twin.winners is None:
                    twin.play(random_move(twin, rng.choice), rng)
        except Exception as error:
            raise failed_when_imagined(error) from None

    def _refuse_sharing(self, number: int) -> None:
        def now(name: str) -> Any:
            return imprint(shared_by(self._book.game_class).get(name))

        for name, value in shared_by(self._book.game_class).items():
            if name in self._book.shared and tampered(self._book.shared[name], imprint(value)):
                line = line_that_changes(partial(self._played, number), partial(now, name))
                raise GameFailure(
                    str(self._book.name),
                    number,
                    f"It changes {name}, which is shared between games, so one game leaks into the next. "
                    f"Make a fresh one in __init__, on self.{line}",
                ) from None

    def endings(self, played: list[Play]) -> Iterator[str]:
        if all(not play.made and play.game.winners is not None and not play.game.winners for play in played):
            raise GameFailure(
                str(self._book.name),
                0,
                f"It is over before anybody moves: `winners` is {played[0].game.winners!r} after __init__, "
                "which means that nobody won. Set self.winners = None there.",
            )
        endless = [play.number for play in played if play.game.winners is None]
        limit = self._engine.move_limit
        chosen = limit != DEFAULT_MOVE_LIMIT and not self._depth.thorough
        if len(endless) == len(played) and not chosen:
            raise GameFailure(
                str(self._book.name),
                endless[0],
                f"It never ends: `winners` was still None at the move limit of {limit:,}, in all "
                f"{len(played)} random games. Set it to a list when the game is over. If only good play "
                "ends a game, study it with a move-limit of your own.",
            )
        if endless:
            yield (
                f"{len(endless)} of {len(played)} random games never ended within {limit:,} moves, "
                f"such as game {endless[0]}."
            )

    def unread_options(self) -> Iterator[str]:
        """One that this game never came to read, but that the code names, may be read by another."""
        rules = _WatchedRules(self._engine.fresh_rules())
        game, rng = self._book.game_class(rules, Random(0)), Random(0)
        for _ in range(min(self._engine.move_limit, 1000)):
            if game.winners is None:
                game.play(random_move(game, rng.choice), rng)
        codes = [
            code for function in functions_of(self._book.game_class) for code in codes_of(function.__code__)
        ]
        read = rules.read | {text for code in codes for text in code.co_consts if isinstance(text, str)}
        declared = list(self._book.keys.values())
        if self._book.deck_name:
            declared.append("deck")
        if self._engine.players != 2:
            declared.append("players")
        for key in dict.fromkeys(declared):
            fixed = key == "players" and self._engine.players == self._book.options[key].default
            if key not in read and key != "move-limit" and not fixed:
                yield f'Nothing reads the option {key}, so changing it changes nothing. Use rules["{key}"].'

    def idle_redeal(self) -> Iterator[str]:
        if self._book.offers("redeal") and not self._redeal_changed:
            yield "Redealing the hidden cards never changed anything, so bots that search see them."


class _WatchedRules(dict[str, Any]):
    def __init__(self, rules: dict[str, Any]) -> None:
        super().__init__(rules)
        self.read: set[str] = set()

    def __getitem__(self, key: str) -> Any:
        self.read.add(key)
        return super().__getitem__(key)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def __iter__(self) -> Iterator[str]:
        """Makes dict(rules) and **rules read each key."""
        return super().__iter__()

    def items(self) -> Any:
        return {key: self[key] for key in self}.items()

    def values(self) -> Any:
        return [self[key] for key in self]


def _state(game: Any) -> dict[str, str]:
    return {name: text_of(value) for name, value in attributes(game).items()}


def _changed(before: dict[str, str], game: Any) -> list[str]:
    """An attribute that is new, or private, is taken for a cache."""
    now = _state(game)
    return [name for name in before if now.get(name) != before[name] and not name.startswith("_")]


def _locals(frame: Any) -> Any:
    mine = {name: value for name, value in frame.f_locals.items() if not isinstance(value, Random)}
    return text_of(mine), _state(mine.get("self"))


def _refuse_global_chance(before: Any, again: Callable[[], Any]) -> None:
    if _global_chance() != before:
        line = line_that_changes(again, _global_chance)
        raise Mistake(f"It takes chance from the random module or NumPy. {_USE_RNG}{line}")


def _global_chance() -> Any:
    _, key, place, *_ = np.random.get_state()
    return random.getstate(), key[0], place
