"""One game, stepped from Python."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from simulator.games.alphabeetles import moves as codes
from simulator.games.alphabeetles import stepping
from simulator.games.alphabeetles.friendly import Move, View
from simulator.games.alphabeetles.state import DECK, FOLLOW_UP, NOBODY, PHASES, RING, STATE, TAKING
from simulator.games.alphabeetles.tally import CARD_COLUMNS
from simulator.games.alphabeetles.transcript import Recorder
from simulator.games.game import Dealing, PickCards, Transcript
from simulator.metrics import Rows

if TYPE_CHECKING:
    from simulator.games.alphabeetles.engine import Engine

_UNDERS = ((), ("double-card",), ("double-winner",), ("double-card", "double-winner"))
_FACES_PLAYED = {codes.SWAPPING: "swap", codes.SUBTRACT: "minus", codes.FINISH: "double-winner"}


class Moves(Sequence[Move]):
    """The legal moves of one decision, each built when it is first asked for."""

    def __init__(self, numbers: list[int], faces: Sequence[str], spelling: Sequence[str]) -> None:
        self._numbers, self._faces, self._spelling = numbers, faces, spelling
        self._built: dict[int, Move] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, rank: int) -> Move: ...
    @overload
    def __getitem__(self, rank: slice) -> list[Move]: ...
    def __getitem__(self, rank: int | slice) -> Move | list[Move]:
        if isinstance(rank, slice):
            return [self.describe(number) for number in self._numbers[rank]]
        return self.describe(self._numbers[rank])

    def __iter__(self) -> Iterator[Move]:
        return map(self.describe, self._numbers)

    def __contains__(self, move: object) -> bool:
        return self.number_of(move) is not None

    def number_of(self, move: object) -> int | None:
        """The engine's number for `move`, if it is one of these."""
        if not isinstance(move, Move):
            return None
        for number, built in self._built.items():
            if built is move:
                return number
        return next((number for number in self._numbers if self.describe(number) == move), None)

    def describe(self, number: int) -> Move:
        if number not in self._built:
            self._built[number] = self._build(*codes.parts_of.py_func(number))  # type: ignore[attr-defined]
        return self._built[number]

    def _build(self, kind: int, choice: int, extra: int) -> Move:
        name, face, text = codes.KINDS[kind], self._faces[choice], "".join(self._spelling)
        if kind <= codes.WILD_COVER:
            word = (text if name == "add" else "".join(self._spelling[:-1])) + face
            wild = kind in (codes.WILD_ADD, codes.WILD_COVER)
            return Move(name, word, "wild" if wild else face, face, _UNDERS[extra])
        if kind == codes.TAKE:
            return Move(name, text, face)
        target = ("deck" if extra == DECK else extra + 1) if name in ("swap", "minus") else None
        give = face if name == "swap" else None
        return Move(name, None if name == "pass" else text, _FACES_PLAYED.get(kind), give=give, target=target)


class Play:
    """A `simulator.games.game.Play`. Compiled bots read `state` and answer through `make`."""

    def __init__(self, engine: "Engine", dealing: Dealing, number: int, record: bool) -> None:
        self._engine, self._dealing = engine, dealing
        self._states = np.zeros(1, STATE)
        self.state = self._states[0]
        self._table, self._piles = self.state["table"], self.state["piles"]
        self._compiled = (engine.rules, self.state)
        self._numbers = np.empty(codes.MOST_MOVES, np.int64)
        self._recorder = Recorder(engine.setup, self.state) if record else None
        self.over = False
        stepping.start(self.state, dealing.seed, dealing.reseed, number)
        self._open_round()

    @property
    def seat(self) -> int:
        return int(self._table["seat"])

    def view(self) -> View:
        table, seat, players = self._table, self.seat, self._engine.setup.players
        cards, spelling = self._engine.setup.deck.cards, self._spelling()
        fresh = self._piles["top"][seat, self.state["hands"][seat]["fresh"]]
        return View(
            seat=seat + 1,
            hand=tuple(cards[card] for card in self._hand(seat)),
            hand_sizes=tuple(table["hand_sizes"][:players].tolist()),
            scores=tuple(table["scores"][:players].tolist()),
            text="".join(spelling),
            spelling=spelling,
            pot=int(table["pot"]),
            doubled=int(table["doubled"]),
            double_winners=int(table["double_winners"]),
            claim=None if table["claim"] == NOBODY else int(table["claim"]) + 1,
            sealed=bool(table["sealed"]),
            round=int(table["round"]) + (not self.over),
            turn=int(table["turn"]) + (not self.over),
            phase=PHASES[table["phase"]],
            fresh=cards[fresh] if table["phase"] == FOLLOW_UP else None,
            deck_size=int(table["deck_size"]),
            rules=self._engine.options,
        )

    def moves(self) -> Moves:
        return self._moves

    def apply(self, move: Any, pick_cards: PickCards | None = None) -> None:
        number = self._moves.number_of(move)
        if number is None:
            raise ValueError(f"{move!r} is not a legal move.")
        self.make(number)

    def make(self, number: int) -> None:
        """Makes a legal move, given by the engine's number for it."""
        seat = self.seat
        round_over = stepping.make_move(*self._compiled, number)
        if self._recorder:
            self._recorder.note_move(seat + 1, self._moves.describe(number))
        if not round_over:
            self._list_moves()
            return
        if self._recorder:
            self._recorder.close_round("".join(self._spelling()))
        self.over = bool(self._table["round"] == self._engine.setup.rules["rounds"])
        if self.over:
            self._moves = Moves([], (), ())
        else:
            self._open_round()

    def rearrange(
        self, hands: Sequence[Sequence[int]], deck: Sequence[int], capital: int, first: int
    ) -> None:
        """Starts the first round again from these cards."""
        self._restack(hands, deck)
        self.state["watch"]["dealt"] = self._piles["holder"]
        stepping.restart_round(*self._compiled, capital, first - 1)
        self._recorder = Recorder(self._engine.setup, self.state)
        self._round_opened()

    def redraw_hidden(self, seed: int) -> None:
        seat, players = self.seat, self._engine.setup.players
        piles = [*(self._hand(other) for other in range(players)), self._deck()]
        piles[seat] = self._stacked_hand(seat)
        # A pile that the seat is looking through keeps its cards, though their order is still unknown.
        shown = min(self._table["swap_target"], players) if self._table["phase"] == TAKING else None
        hidden = [pile for place, pile in enumerate(piles) if place not in (seat, shown)]
        generator = np.random.default_rng(seed)
        cards = iter(generator.permutation([card for pile in hidden for card in pile]).tolist())
        for pile in hidden:
            pile[:] = [next(cards) for _ in pile]
        generator.shuffle(piles[-1])
        own = self.state["hands"][seat : seat + 1].copy()
        self._restack(piles[:-1], piles[-1])
        self.state["hands"][seat] = own[0]
        self._list_moves()

    def transcript(self) -> Transcript:
        if self._recorder is None:
            raise ValueError("This game was not recorded. Deal it with record=True.")
        return self._recorder.transcript()

    def row(self) -> Rows:
        columns = self._engine.columns(self._states["tally"])
        if self._dealing.track_cards:
            watch, cards = self.state["watch"], len(self._engine.setup.deck.cards)
            tracked = np.stack([watch["dealt"], self._piles["holder"] != 0, watch["played"]])
            columns.update(zip(CARD_COLUMNS, tracked[:, None, :cards], strict=True))
        return columns

    def _open_round(self) -> None:
        stepping.open_round(*self._compiled)
        self._round_opened()

    def _round_opened(self) -> None:
        if self._recorder:
            hands = [self._hand(seat) for seat in range(self._engine.setup.players)]
            self._recorder.open_round(hands, self._deck())
        self._list_moves()

    def _list_moves(self) -> None:
        count = stepping.legal_moves(*self._compiled, self._numbers)
        self._moves = Moves(self._numbers[:count].tolist(), self._engine.faces, self._spelling())

    def _spelling(self) -> tuple[str, ...]:
        letters = self._table["text"][: self._table["length"]].tolist()
        return tuple(self._engine.faces[letter] for letter in letters)

    def _hand(self, seat: int) -> list[int]:
        return (self._piles["holder"] == seat + 1).nonzero()[0].tolist()

    def _stacked_hand(self, seat: int) -> list[int]:
        """The hand in an order that, dealt again, leaves the same copy of each face on top."""
        cards = []
        for card, copies in zip(self._piles["top"][seat], self.state["hands"][seat]["count"], strict=True):
            for _ in range(copies):
                cards.append(int(card))
                card = self._piles["beneath"][card]
        return cards[::-1]

    def _deck(self) -> list[int]:
        places = (self._piles["deck_top"] + np.arange(self._table["deck_size"])) % RING
        return self._piles["deck"][places].tolist()

    def _restack(self, hands: Sequence[Sequence[int]], deck: Sequence[int]) -> None:
        cards = [card for pile in (*hands, deck) for card in pile]
        self._piles["deck"][: len(cards)] = cards
        self._piles["deck_top"], self._table["deck_size"] = 0, len(cards)
        stepping.deal_again(self._engine.rules, self.state, np.array([len(hand) for hand in hands], np.int64))
