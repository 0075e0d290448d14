"""One game, stepped from Python."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np

from simulator.games.game import Dealing, PickCards, Transcript
from simulator.games.spelled_out import stepping
from simulator.games.spelled_out.endings import PLAYING
from simulator.games.spelled_out.lexicon import Lexicon
from simulator.games.spelled_out.move_list import MoveList, places_in
from simulator.games.spelled_out.state import NO_CARD, NO_ZONE, Workspace
from simulator.games.spelled_out.transcript import Recorder
from simulator.games.spelled_out.views import View, Zone
from simulator.metrics import Rows
from simulator.options import Rules
from simulator.setup import Setup

_USUAL_MOST_MOVES = 4096
_PICKS = {"discards": "discard", "gifts": "give", "trades": "trade"}  # a field of TURN -> `View.picking`


class _Engine(Protocol):
    setup: Setup
    options: Rules
    lexicon: Lexicon
    records: np.ndarray

    def new_workspace(self) -> Workspace: ...
    def columns(self, rows: np.ndarray, cards: np.ndarray | None = None) -> Rows: ...


class Play:
    """A `simulator.games.game.Play`. A compiled bot makes its turn on `states`, then calls `note_turn`."""

    def __init__(self, engine: _Engine, dealing: Dealing, number: int, record: bool) -> None:
        self._engine, self._dealing, self._number, self._record = engine, dealing, number, record
        self._cards, players = engine.setup.deck.cards, engine.setup.players
        self._workspace = engine.new_workspace()
        self.states = self._workspace.states
        self._compiled, state = (engine.records, self.states), self.states[0]
        self._board, self._turn, self._tally = state["board"], state["turn"], state["tally"]
        self._hand_sizes, self._scores = self._board["hand_sizes"][:players], self._board["scores"][:players]
        sides = engine.records[0]["sides"][:players].tolist()
        self._sides = [tuple([seat + 1 for seat in places_in(side)]) for side in sides]
        self._listed_cards = np.empty(len(self._cards), np.int64)
        self._listed_moves = np.empty(_USUAL_MOST_MOVES, np.int64)
        self._moves: MoveList | None = None
        stepping.start_game(*self._compiled, dealing.seed, dealing.reseed, number)
        self._begin_game()

    def rearrange(self, hands: Sequence[Sequence[int]], first: int) -> None:
        stepping.arrange(*self._compiled, self._holders(hands), first - 1)
        self._begin_game()

    def view(self, picking: str = "") -> View:
        board = self._board
        return View(
            seat=self.seat + 1,
            hand=tuple([self._cards[card] for card in self._hand(self.seat)]),
            hand_sizes=tuple(self._hand_sizes.tolist()),
            zones=self._zones,
            turn=int(board["turns"]) + 1,
            rules=self._engine.options,
            first=int(board["first"]) + 1,
            last_zone=None if board["last_zone"] == NO_ZONE else int(board["last_zone"]) + 1,
            stock_size=int(board["stock_size"]),
            team=self._sides[self.seat],
            round=int(board["round"]) + 1,
            scores=tuple(self._scores.tolist()),
            picking=picking,
        )

    def moves(self) -> MoveList:
        if self._moves is None:
            self._moves = self._move_list(self._codes(stuck=False))
        return self._moves

    def pass_up(self) -> None:
        """A person may not see the move that they have. For this turn, `moves` has a stuck player's too."""
        codes = self._codes(stuck=True) + self._codes(stuck=False)
        self._moves = self._move_list(list(dict.fromkeys(codes)))

    def apply(self, move: Any, pick_cards: PickCards | None = None) -> None:
        code = self.moves().code_of(move)
        if code is None:
            raise ValueError(f"{move!r} is not a legal move.")
        if stepping.make_move(*self._compiled, code) and pick_cards:
            self._note_zone()
            for field, picking in _PICKS.items():
                for card in self._picked(pick_cards, picking, int(self._turn[field])):
                    stepping.part_with(*self._compiled, card)
        stepping.end_turn(*self._compiled)
        self.note_turn()

    def note_turn(self) -> None:
        """Catches up with a turn that was made on `states`, and deals any round that must follow."""
        self._note_zone()
        if self._record:
            self._recorder.note_turn(self._zones[self._turn["move"]["zone"]].word)
        if self._board["ending"] != PLAYING:
            if self._dealing.track_cards and self._board["round"] == 0:
                self._stranded = self._hands()
            if not self._board["over"]:
                stepping.next_round(*self._compiled)
                self._begin_round(self._hands())
        self._look_at_board()

    def redraw_hidden(self, seed: int) -> None:
        stepping.redraw_hidden(*self._compiled, seed)
        self._moves = None

    def transcript(self) -> Transcript:
        if not self._record:
            raise ValueError("This game was dealt without record=True.")
        return self._recorder.transcript()

    def row(self) -> Rows:
        tally, cards = self._tally, None
        if self._dealing.track_cards:
            fired = tally["fired"][: len(self._cards)]
            cards = np.array([[self._holders(self._dealt), self._holders(self._stranded), fired]])
        return self._engine.columns(np.array([tally["row"]]), cards)

    def _codes(self, stuck: bool) -> list[int]:
        count = 0 if self.over else stepping.list_moves(*self._compiled, self._listed_moves, stuck)
        if count > len(self._listed_moves):
            self._listed_moves = np.empty(count, np.int64)
            return self._codes(stuck)
        return self._listed_moves[:count].tolist()

    def _move_list(self, codes: list[int]) -> MoveList:
        hand, own_zone = [], []
        if self._engine.records[0]["blanks"]:
            hand = [self._cards[card].letter for card in self._hand(self.seat)]
            card = self._board["zones"][self.seat]["last_card"]
            while card != NO_CARD:
                own_zone.append(self._cards[card].letter)
                card = self._board["laid_before"][card]
        return MoveList(codes, self._engine.lexicon, self._zones, hand, own_zone)

    def _begin_game(self) -> None:
        draws = bool(self._engine.records[0]["draws"])
        self._recorder = Recorder(self._engine.setup, self.states[0], self._number, draws)
        self._dealt = self._stranded = self._hands()
        self._begin_round(self._dealt)
        self._look_at_board()

    def _begin_round(self, hands: list[list[int]]) -> None:
        self._zones = (Zone("", (), 0),) * len(hands)
        if self._record:
            self._recorder.open_round(hands)

    def _look_at_board(self) -> None:
        self.seat, self.over = int(self._board["seat"]), bool(self._board["over"])
        self._moves = None

    def _hand(self, seat: int) -> list[int]:
        size = stepping.list_hand(*self._compiled, seat, self._listed_cards)
        return sorted(self._listed_cards[:size].tolist())

    def _hands(self) -> list[list[int]]:
        return [self._hand(seat) for seat in range(len(self._hand_sizes))]

    def _holders(self, hands: Sequence[Sequence[int]]) -> np.ndarray:
        holders = np.zeros(len(self._cards), np.int16)
        for seat, hand in enumerate(hands, 1):
            holders[list(hand)] = seat
        return holders

    def _picked(self, pick_cards: PickCards, picking: str, count: int) -> list[int]:
        picked = [card.id for card in pick_cards(self.view(picking), count)] if count else []
        if not len(picked) == len(set(picked) & set(self._hand(self.seat))) == count:
            raise ValueError(f"The cards {picked} are not {count} different cards of the hand.")
        return picked

    def _note_zone(self) -> None:
        place = int(self._turn["move"]["zone"])
        zone = self._board["zones"][place]
        tops = tuple([self._cards[card] for card in zone["tops"][: zone["length"]].tolist()])
        spelling = self._engine.lexicon.spelling(int(zone["entry"])) if tops else ()
        seen = Zone("".join(spelling), tops, int(zone["size"]), spelling)
        self._zones = (*self._zones[:place], seen, *self._zones[place + 1 :])
