"""One game, stepped from Python."""

from collections import namedtuple
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np

from simulator.games.alphabeetles.kernels import stepping
from simulator.games.alphabeetles.kernels.moves import EVERY_LETTER, MOST_MOVES, NO_LETTERS
from simulator.games.alphabeetles.kernels.state import BOARD, FOLLOW_UP, NOBODY, PHASES, RING, STATE, TAKING
from simulator.games.alphabeetles.stepped.move_list import MoveList
from simulator.games.alphabeetles.stepped.transcript import Recorder
from simulator.games.alphabeetles.views import View
from simulator.games.game import Dealing, PickCards, Setup, Transcript
from simulator.metrics import Rows
from simulator.options import FrozenRules

_BoardCopy = namedtuple("_BoardCopy", BOARD.names or ())  # type: ignore[misc]


class _Engine(Protocol):
    setup: Setup
    options: FrozenRules
    faces: tuple[str, ...]
    records: np.ndarray

    def columns(self, rows: np.ndarray, cards: np.ndarray | None = None) -> Rows: ...


class Play:
    """A `simulator.games.game.Play`. Compiled bots read `states` and answer through `make`."""

    def __init__(self, engine: _Engine, dealing: Dealing, number: int, record: bool) -> None:
        self._engine, self._dealing = engine, dealing
        self.states = np.zeros(1, STATE)
        self._state = self.states[0]
        self._board, self._piles = self._state["board"], self._state["piles"]
        self._compiled: tuple[np.ndarray, np.ndarray] = (engine.records, self.states)
        self._holders, self._players = self._piles["holder"], engine.setup.players
        self._got = self.states["latest"]["got"]
        self._codes = np.empty(MOST_MOVES, np.int64)
        self._recorder = Recorder(engine.setup, self._state) if record else None
        self._now: Any = None  # the board, as `_read_board` last found it
        self._moves = MoveList([], (), ())
        self.over = False
        self.shouts: bool | None = None  # with the next move, if that leaves one card. None is by chance
        stepping.start_game(self.states, dealing.seed, dealing.reseed, number)
        self._open_round()

    @property
    def seat(self) -> int:
        return self._now.seat

    def view(self) -> View:
        now, cards = self._now, self._engine.setup.deck.cards
        return View(
            seat=now.seat + 1,
            hand=tuple([cards[card] for card in self._hand(now.seat)]),
            hand_sizes=tuple(now.hand_sizes.tolist()[: self._players]),
            scores=tuple(now.scores.tolist()[: self._players]),
            text="".join(self._spelling),
            spelling=self._spelling,
            pot=now.pot,
            doubled=now.doubled,
            double_winners=now.double_winners,
            claim=None if now.claim == NOBODY else now.claim + 1,
            sealed=now.sealed,
            round=now.round + (not self.over),
            turn=now.turn + (not self.over),
            phase=PHASES[now.phase],
            fresh=cards[self._got[0]] if now.phase == FOLLOW_UP else None,
            deck_size=now.deck_size,
            rules=self._engine.options,
            own_points=tuple((now.own_points + now.own_doubled).tolist()[: self._players]),
        )

    def moves(self) -> MoveList:
        return self._moves

    def pass_up(self) -> None:
        """Until the next move, `moves()` also has those of a stuck player: a person may not see an add."""
        if not self.over:
            self._list_moves(EVERY_LETTER)

    def apply(self, move: Any, pick_cards: PickCards | None = None) -> None:
        code = self._moves.code_of(move)
        if code is None:
            raise ValueError(f"{move!r} is not a legal move.")
        self.make(code)

    def make(self, code: int) -> None:
        """Makes a legal move, given by its code."""
        seat = self.seat
        round_over = stepping.make_move(self.rules_now(), self.states, code)
        self.shouts = None
        if self._recorder:
            self._recorder.note_move(seat + 1, self._moves.describe(code))
        if not round_over:
            self._list_moves()
            return
        self._read_board()
        if self._recorder:
            self._recorder.close_round("".join(self._spelling))
        self.over = self._now.over
        if self.over:
            self._moves = MoveList([], (), ())
        else:
            self._open_round()

    def rules_now(self) -> np.ndarray:
        """The engine's records, in which `shouts` takes the place of the chance to forget."""
        if self.shouts is None:
            return self._engine.records
        records = self._engine.records.view(np.uint8).copy().view(self._engine.records.dtype)
        records["forget_chance"] = self._engine.options["one-card-rule"] and not self.shouts
        return records

    def rearrange(
        self, hands: Sequence[Sequence[int]], deck: Sequence[int], capital: int, first: int
    ) -> None:
        """Starts the round again from these cards."""
        self._restack(hands, deck)
        self._state["tally"]["dealt"] = self._piles["holder"]
        stepping.arrange(*self._compiled, capital, first - 1)
        self._recorder = self._recorder or Recorder(self._engine.setup, self._state)
        self._round_opened()

    def redraw_hidden(self, seed: int) -> None:
        seat, players = self.seat, self._players
        piles = [*(self._hand(other) for other in range(players)), self._deck()]
        piles[seat] = self._stacked_hand(seat)
        # A pile that the seat is looking through keeps its cards, though their order is still unknown.
        shown = min(self._board["swap_target"], players) if self._board["phase"] == TAKING else None
        hidden = [pile for place, pile in enumerate(piles) if place not in (seat, shown)]
        generator = np.random.default_rng(seed)
        cards = iter(generator.permutation([card for pile in hidden for card in pile]).tolist())
        for pile in hidden:
            pile[:] = [next(cards) for _ in pile]
        generator.shuffle(piles[-1])
        own = self._state["hands"][seat : seat + 1].copy()
        self._restack(piles[:-1], piles[-1])
        self._state["hands"][seat] = own[0]
        self._list_moves()

    def transcript(self) -> Transcript:
        if self._recorder is None:
            raise ValueError("This game was not recorded. Deal it with record=True.")
        return self._recorder.transcript()

    def row(self) -> Rows:
        tally, cards = self._state["tally"], None
        if self._dealing.track_cards:
            tracked = np.stack([tally["dealt"], self._holders != 0, tally["played"]])
            cards = tracked[:, None, : len(self._engine.setup.deck.cards)]
        return self._engine.columns(self.states["tally"]["row"], cards)

    def _open_round(self) -> None:
        stepping.next_round(*self._compiled)
        self._round_opened()

    def _round_opened(self) -> None:
        if self._recorder:
            hands = [self._hand(seat) for seat in range(self._players)]
            self._recorder.open_round(hands, self._deck())
        self._list_moves()

    def _list_moves(self, overlooked: int = NO_LETTERS) -> None:
        count = stepping.list_moves(*self._compiled, self._codes, overlooked)
        self._read_board()
        self._moves = MoveList(self._codes[:count].tolist(), self._engine.faces, self._spelling)

    def _read_board(self) -> None:
        """All at once, which is much quicker than field by field."""
        self._now = _BoardCopy._make(self._board.item())
        letters = self._now.text[: self._now.length].tolist()
        self._spelling = tuple([self._engine.faces[letter] for letter in letters])

    def _hand(self, seat: int) -> list[int]:
        return (self._holders == seat + 1).nonzero()[0].tolist()

    def _stacked_hand(self, seat: int) -> list[int]:
        """The hand in an order that, dealt again, leaves the same copy of each face on top."""
        cards = []
        for card, copies in zip(self._piles["top"][seat], self._state["hands"][seat]["count"], strict=True):
            for _ in range(copies):
                cards.append(int(card))
                card = self._piles["beneath"][card]
        return cards[::-1]

    def _deck(self) -> list[int]:
        places = (self._piles["deck_top"] + np.arange(self._board["deck_size"])) % RING
        return self._piles["deck"][places].tolist()

    def _restack(self, hands: Sequence[Sequence[int]], deck: Sequence[int]) -> None:
        cards = [card for pile in (*hands, deck) for card in pile]
        self._piles["deck"][: len(cards)] = cards
        self._piles["deck_top"], self._board["deck_size"] = 0, len(cards)
        stepping.deal_again(*self._compiled, np.array([len(hand) for hand in hands], np.int64))
