"""One game of a designer's class, played through or stepped."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from itertools import repeat
from random import Random
from typing import Any, NoReturn, Protocol

from simulator.cards import Deck
from simulator.games.game import Dealing, PickCards, Transcript
from simulator.games.own.chance import MASK, Stream, scrambled, used
from simulator.games.own.describing import describe
from simulator.games.own.hidden.slots import Layout
from simulator.games.own.mistakes import (
    GameFailure,
    check_decision,
    diagnose,
    has_scores,
    is_player,
    scores_of,
    winners_mask,
)
from simulator.games.own.rulebook import Rulebook
from simulator.games.own.state import acting, at_once, legal_moves, takes_player, with_player
from simulator.metrics import Rows
from simulator.roles import ROLES, LineUp, role_names
from simulator.user_code.calling import prints_to_stderr

Chooser = Callable[["Play", Sequence[Any]], Any] | None  # None picks evenly, without the cost of a call

_SET_UP, _THINKING, _VIEWING, _AT_ONCE = 15, 14, 13, 12  # streams; those from 0 are the players' luck


class Dealer(Protocol):
    """What a game needs of its engine."""

    book: Rulebook
    layout: Layout
    players: int
    move_limit: int
    roles: Deck
    fresh_rules: Callable[..., dict[str, Any]]  # takes a game's `roles`

    def line_up(self, seed: int, number: int) -> LineUp: ...

    def imaginer(self, game: Any, seat: int) -> Callable[[Random], Any]: ...

    def rows(self, finished: Iterable["Play"]) -> Rows: ...


class Play:
    """A `simulator.games.game.Play`.

    Each player has their own luck, so a rule that changes one player's turn leaves the others' rolls alone.
    Players who choose at once are asked in seat order, and the game learns nothing until the last has chosen.
    """

    def __init__(
        self, engine: Dealer, dealing: Dealing, number: int, record: bool = False, roles: LineUp = ()
    ) -> None:
        self.engine, self.dealing, self.number = engine, dealing, number
        self.roles = roles or engine.line_up(dealing.seed, number)  # each seat's place in `engine.roles`
        self.game: Any = None
        self.made: list[Any] = []  # the moves so far; a step at once is one tuple of them, in seat order
        self.steps_at_once: list[tuple[int, list[int]]] = []  # each one's place in `made`, and its seats
        self.acting: list[int] = []  # those who are choosing at once now; empty on an ordinary turn
        self._chosen: dict[int, Any] = {}  # by them, so far
        self.choices = 0  # legal moves, summed over decisions
        self.forced = 0  # decisions with only one
        self.laps: list[tuple[float, ...]] = []  # the scores after each lap of the table
        self.memory: dict[Any, Any] = {}  # for what bots have worked out about this game
        self._key = key = (dealing.seed << 64 | number) << 4
        self._set_up = Stream(key | _SET_UP)
        self._luck = dict(enumerate(map(Stream, range(key, key + engine.players))))
        self._whim = scrambled(_salt(dealing.seed, dealing.reseed) + number)
        self._first_key = self._whim >> 2
        self._lap_left = engine.players
        self._rests_from = [0] * engine.players  # for each seat, the moves made when it last acted
        self._longest_gap = 0
        self._recording = record
        self._entries: list[tuple[int, Any, str]] = []
        try:
            self.game = game = engine.book.game_class(engine.fresh_rules(self.roles), self._set_up)
            self._last = self.first = 0
            if game.winners is not None:  # won by the deal, which may not have named a player
                player = getattr(game, "player", 0)
                self._last = self.first = player if is_player(player, engine.players) else 0
            elif at_once(game):
                self._begin_at_once()
                self.first = 0 if self.acting[1:] else self._last
            else:
                self._last = self.first = game.player
            self._luck[self._last]
        except (Exception, SystemExit) as error:
            self.fail(error)

    @property
    def over(self) -> bool:
        return self.game.winners is not None or len(self.made) >= self.engine.move_limit

    @property
    def seat(self) -> int:
        return int(self._last)

    @property
    def role_names(self) -> list[str]:
        names = role_names(self.engine.roles)
        return [names[place] for place in self.roles]

    @property
    def decisions(self) -> int:
        return len(self.made) + sum(len(seats) - 1 for _, seats in self.steps_at_once)

    @property
    def longest_gap(self) -> int:
        """The most moves by others that anybody has sat through."""
        resting = (since for seat, since in enumerate(self._rests_from) if seat != self._last)
        return max(self._longest_gap, len(self.made) - min(resting, default=len(self.made)))

    @property
    def shuffled(self) -> bool:
        """Whether chance had a part in setting it up."""
        return used(self._set_up)

    def run(self, choosers: Sequence[Chooser], most: int | None = None) -> None:
        """Plays to the end, or `most` decisions. Every move of every game is made by this loop."""
        engine, game, made, recording = self.engine, self.game, self.made, self._recording
        whim, choices, last, lap_left = self._whim, self.choices, self._last, self._lap_left
        players, scored, lucks, rests_from = engine.players, has_scores(game), self._luck, self._rests_from
        luck, chooser = lucks[last], choosers[last]
        try:
            if game.winners is not None:
                return
            seated = takes_player(game.__class__)
            left = (engine.move_limit - len(made)) * (players if seated else 1)
            for _ in repeat(None, most if most and most < left else left):
                moves = game.moves(last) if seated else game.moves()
                choices += (count := len(moves))
                if count < 2:
                    move = moves[0]
                    self.forced += 1
                elif chooser is None:
                    whim = (whim * 6364136223846793005 + 1442695040888963407) & MASK  # Knuth's generator
                    move = moves[whim * count >> 64]
                else:
                    move = chooser(self, moves)
                if recording:
                    self._entries.append((int(last), self.printed(move), self.describe(last)))
                if seated:
                    if not self._advance(move):
                        break
                    chooser = choosers[last := self._last]
                    continue
                game.play(move, luck)
                made.append(move)
                if game.winners is not None:
                    break
                if game.player != last:
                    rests_from[last] = len(made)
                    last = self._last = game.player
                    luck, chooser = lucks[last], choosers[last]
                    if (gap := len(made) - rests_from[last]) > self._longest_gap:
                        self._longest_gap = gap
                    if scored and not (lap_left := lap_left - 1):
                        lap_left = players
                        self.laps.append(tuple(game.scores))
        except (Exception, SystemExit) as error:
            self.fail(error)
        if not seated:
            self._lap_left = lap_left
        self._whim, self.choices = whim, choices

    def _advance(self, move: Any) -> bool:
        """The rest of a decision, in a game whose players may choose at once. False if that ends it."""
        game, seats, last = self.game, self.acting, self._last
        if not seats:
            game.play(move, self._luck[last])
        else:
            self._chosen[last] = move
            if len(self._chosen) < len(seats):
                self._last = seats[len(self._chosen)]
                return True
            chosen, self._chosen, self.acting = self._chosen, {}, []
            move = tuple(chosen.values())
            game.play(chosen, self._shared_luck)
            self.steps_at_once.append((len(self.made), seats))
        for seat in seats or (last,):
            self._longest_gap = max(self._longest_gap, len(self.made) - self._rests_from[seat])
            self._rests_from[seat] = len(self.made) + 1
        self.made.append(move)
        if self.over:
            return False
        if at_once(game):
            self._begin_at_once()
        else:
            self._luck[game.player]
            self._last = game.player
        self._lap_left -= len(seats) or int(self._last != last or bool(self.acting))
        if self._lap_left <= 0 and has_scores(game):
            self._lap_left = self.engine.players
            self.laps.append(tuple(game.scores))
        return True

    def _begin_at_once(self) -> None:
        self.acting = seats = acting(self.game)
        if not (takes_player(self.game.__class__) and len(self._luck.keys() & seats) == len(seats) > 0):
            check_decision(self.game, self.engine.players)
        self._last = seats[0]

    @cached_property
    def _shared_luck(self) -> Random:
        return Stream(self._key | _AT_ONCE)

    def thinking(self, stream: int = _THINKING) -> Random:
        """A bot's chance for the pending decision. It owes nothing to the game's, or to earlier thoughts."""
        decision = len(self._chosen) << 28 | len(self.made)
        return Stream((((self._key | stream) << 32 | decision) << 64) + self.dealing.reseed)

    @property
    def decision_key(self) -> int:
        """New for every decision, for a bot that needs one random number sooner than `thinking` gives it."""
        return self._first_key + 8 * len(self.made) + self._last

    def view(self) -> Any:
        with self.guarded():
            imagine = self.engine.imaginer(self.game, self.seat)
            return with_player(imagine(self.thinking(_VIEWING)), self.seat)

    def describe(self, seat: int | None = None) -> str:
        """What a seat sees, as text. The deciding seat, unless another is named."""
        with self.guarded():
            return describe(self.engine, self.game, self.seat if seat is None else seat)

    def moves(self) -> list[Any]:
        if self.over:
            return []
        with self.guarded():
            check_decision(self.game, self.engine.players)
            return list(legal_moves(self.game, self.seat))

    def printed(self, move: Any) -> Any:
        """One of `moves()`, as a transcript holds it."""
        return self.engine.book.printed(self.game, self.seat, move)

    def apply(self, move: Any, pick_cards: PickCards | None = None) -> None:
        if move not in self.moves():
            raise ValueError(f"{move!r} is not a legal move.")
        with prints_to_stderr:
            self.run([lambda play, moves: moves[moves.index(move)]] * self.engine.players, 1)

    def redraw_hidden(self, seed: int) -> None:
        with self.guarded():
            self.game = self.engine.imaginer(self.game, self.seat)(Random(seed))

    def transcript(self) -> Transcript:
        if not self._recording:
            raise ValueError("This game was dealt without record=True.")
        with self.guarded():
            game, players = self.game, self.engine.players
            mask = 0 if game.winners is None else winners_mask(game.winners, players)
            ending = "playing" if not self.over else "turn-limit" if game.winners is None else "stalemate"
            return {
                "number": self.number,
                "seed": self.dealing.seed,
                **({ROLES: self.role_names} if self.roles else {}),
                "first": int(self.first) + 1,
                "ending": "win" if mask else ending,
                "winners": [seat + 1 for seat in range(players) if mask >> seat & 1],
                **({"scores": list(map(_plain, scores_of(game, players)))} if has_scores(game) else {}),
                "moves": [{"seat": seat + 1, "move": move} for seat, move, _ in self._entries],
                "views": [view for _, _, view in self._entries],
                **({"at-once": steps} if (steps := self._entries_at_once()) else {}),
            }

    def _entries_at_once(self) -> list[list[int]]:
        """For each step at once, the numbers of its first and last entries in a transcript, from 1."""
        steps, extra = [], 0
        for place, seats in [*self.steps_at_once, (len(self.made), list(self._chosen))]:
            if seats:
                steps.append([place + extra + 1, place + extra + len(seats)])
                extra += len(seats) - 1
        return steps

    def row(self) -> Rows:
        return self.engine.rows([self])

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Around a call of the designer's code."""
        try:
            with prints_to_stderr:
                yield
        except (Exception, SystemExit) as error:
            self.fail(error)

    def fail(self, error: BaseException) -> NoReturn:
        problem = None if isinstance(error, GameFailure) else diagnose(error, self.game, self.engine.players)
        if problem is None:
            raise error
        raise GameFailure(str(self.engine.book.name), self.number, problem) from None


@lru_cache(maxsize=64)
def _salt(seed: int, reseed: int) -> int:
    return scrambled(scrambled(seed) + reseed)


def _plain(score: Any) -> float:
    return int(score) if float(score).is_integer() else float(score)
