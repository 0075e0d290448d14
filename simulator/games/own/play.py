"""One game of a designer's class, played through or stepped."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import repeat
from random import Random
from typing import Any, NoReturn, Protocol

from simulator.games.game import Dealing, PickCards, Transcript
from simulator.games.own.chance import MASK, Stream, scrambled, used
from simulator.games.own.describing import describe
from simulator.games.own.mistakes import (
    GameFailure,
    check_decision,
    diagnose,
    has_scores,
    scores_of,
    winners_mask,
)
from simulator.games.own.rulebook import Rulebook
from simulator.metrics import Rows
from simulator.user_code.calling import prints_to_stderr

Chooser = Callable[["Play", Sequence[Any]], Any] | None  # None picks evenly, without the cost of a call

_SET_UP, _THINKING, _VIEWING = 15, 14, 13  # streams; those from 0 are the players' luck


class Dealer(Protocol):
    """What a game needs of its engine."""

    book: Rulebook
    players: int
    move_limit: int
    fresh_rules: Callable[[], dict[str, Any]]

    def rows(self, finished: Iterable["Play"]) -> Rows: ...


class Play:
    """A `simulator.games.game.Play`.

    Each player has their own luck, so a rule that changes one player's turn leaves the others' rolls alone.
    """

    def __init__(self, engine: Dealer, dealing: Dealing, number: int, record: bool = False) -> None:
        self.engine, self.dealing, self.number = engine, dealing, number
        self.game: Any = None
        self.made: list[Any] = []  # the moves so far
        self.choices = 0  # legal moves, summed over decisions
        self.laps: list[tuple[float, ...]] = []  # the scores after each lap of the table
        self.memory: dict[Any, Any] = {}  # for what bots have worked out about this game
        self._key = key = (dealing.seed << 64 | number) << 4
        self._set_up = Stream(key | _SET_UP)
        self._luck = dict(enumerate(map(Stream, range(key, key + engine.players))))
        self._whim = scrambled(_salt(dealing.seed, dealing.reseed) + number)
        self._lap_left = engine.players
        self._recording = record
        self._entries: list[tuple[int, Any, str]] = []
        try:
            self.game = game = engine.book.game_class(engine.fresh_rules(), self._set_up)
            self._last = self.first = game.player if game.winners is None else 0
            self._luck[self.first]
        except (Exception, SystemExit) as error:
            self.fail(error)

    @property
    def over(self) -> bool:
        return self.game.winners is not None or len(self.made) >= self.engine.move_limit

    @property
    def seat(self) -> int:
        return int(self._last)

    @property
    def shuffled(self) -> bool:
        """Whether chance had a part in setting it up."""
        return used(self._set_up)

    def run(self, choosers: Sequence[Chooser], most: int | None = None) -> None:
        """Plays to the end, or `most` moves. Every move of every game is made by this loop."""
        engine, game, made, recording = self.engine, self.game, self.made, self._recording
        whim, choices, last, lap_left = self._whim, self.choices, self._last, self._lap_left
        players, scored, lucks = engine.players, has_scores(game), self._luck
        luck, chooser = lucks[last], choosers[last]
        try:
            if game.winners is not None:
                return
            left = engine.move_limit - len(made)
            for _ in repeat(None, most if most and most < left else left):
                moves = game.moves()
                choices += (count := len(moves))
                if count < 2:
                    move = moves[0]
                elif chooser is None:
                    whim = (whim * 6364136223846793005 + 1442695040888963407) & MASK  # Knuth's generator
                    move = moves[whim * count >> 64]
                else:
                    move = chooser(self, moves)
                if recording:
                    self._entries.append((int(last), engine.book.printed(game, move), self.describe(last)))
                game.play(move, luck)
                made.append(move)
                if game.winners is not None:
                    break
                if game.player != last:
                    last = self._last = game.player
                    luck, chooser = lucks[last], choosers[last]
                    if scored and not (lap_left := lap_left - 1):
                        lap_left = players
                        self.laps.append(tuple(game.scores))
        except (Exception, SystemExit) as error:
            self.fail(error)
        self._whim, self.choices, self._lap_left = whim, choices, lap_left

    def thinking(self, stream: int = _THINKING) -> Random:
        """A bot's chance for the pending decision. It owes nothing to the game's, or to earlier thoughts."""
        return Stream((((self._key | stream) << 32 | len(self.made)) << 64) + self.dealing.reseed)

    def view(self) -> Any:
        with self.guarded():
            return self.engine.book.imaginer(self.game, self.seat)(self.thinking(_VIEWING))

    def describe(self, seat: int | None = None) -> str:
        """What a seat sees, as text. The deciding seat, unless another is named."""
        with self.guarded():
            return describe(self.engine.book, self.game, self.seat if seat is None else seat)

    def moves(self) -> list[Any]:
        if self.over:
            return []
        with self.guarded():
            check_decision(self.game, self.engine.players)
            return list(self.game.moves())

    def printed(self, move: Any) -> Any:
        """One of `moves()`, as a transcript holds it."""
        return self.engine.book.printed(self.game, move)

    def apply(self, move: Any, pick_cards: PickCards | None = None) -> None:
        if move not in self.moves():
            raise ValueError(f"{move!r} is not a legal move.")
        with prints_to_stderr:
            self.run([lambda play, moves: moves[moves.index(move)]] * self.engine.players, 1)

    def redraw_hidden(self, seed: int) -> None:
        with self.guarded():
            self.engine.book.redealt(self.game, self.seat, Random(seed))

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
                "first": int(self.first) + 1,
                "ending": "win" if mask else ending,
                "winners": [seat + 1 for seat in range(players) if mask >> seat & 1],
                **({"scores": list(map(_plain, scores_of(game, players)))} if has_scores(game) else {}),
                "moves": [{"seat": seat + 1, "move": move} for seat, move, _ in self._entries],
                "views": [view for _, _, view in self._entries],
            }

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
