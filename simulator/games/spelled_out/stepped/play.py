"""One game, stepped from Python."""

from array import array
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np

from simulator.games.game import Dealing, PickCards, Setup, Transcript
from simulator.games.lazy_dataclass import promiser_of
from simulator.games.spelled_out.endings import PLAYING
from simulator.games.spelled_out.kernels import stepping
from simulator.games.spelled_out.kernels.lexicon import Lexicon
from simulator.games.spelled_out.kernels.state import NO_CARD, Workspace
from simulator.games.spelled_out.kernels.stepping import MADE, SHOWN
from simulator.games.spelled_out.stepped.move_list import MoveList
from simulator.games.spelled_out.stepped.transcript import Recorder
from simulator.games.spelled_out.stepped.viewer import Viewer
from simulator.games.spelled_out.views import View, Zone
from simulator.limits import MAX_WORD_CARDS
from simulator.metrics import Rows
from simulator.options import Rules

_USUAL_MOST_MOVES = 2048
_promise_view, _promise_zone = promiser_of(View), promiser_of(Zone)
_PICKS = {"discards": "discard", "gifts": "give", "trades": "trade"}  # a field of TURN -> `View.picking`


def _buffer(size: int) -> tuple[Sequence[int], np.ndarray]:
    """The same numbers twice: as Python slices them quickest, and as compiled code writes them."""
    numbers = array("q", bytes(8 * size))
    return numbers, np.frombuffer(numbers, np.int64)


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
        self._players, self._blanks = players, bool(engine.records["blanks"][0])
        sides = engine.records["sides"][0, :players].tolist()
        self._viewer = Viewer(self._cards, engine.lexicon, engine.options, sides)
        self._shown_buffer, self._numbers = _buffer(SHOWN + 2 * players + MAX_WORD_CARDS + len(self._cards))
        self._moves_buffer, self._listed_moves = _buffer(_USUAL_MOST_MOVES)
        self._moves: MoveList | None = None
        stepping.start_game(*self._compiled, dealing.seed, dealing.reseed, number)
        self._begin_game()

    def rearrange(self, hands: Sequence[Sequence[int]], first: int, stock: Sequence[int] = ()) -> None:
        stepping.arrange(*self._compiled, self._holders(hands), first - 1)
        self.states[0]["deck"][: len(stock)] = stock
        self._begin_game()

    def view(self, picking: str = "") -> View:
        return _promise_view(self._viewer.view, (self._shown, self._zones, picking))

    def moves(self) -> MoveList:
        if self._moves is None:
            self._moves = self._move_list(self._codes(stuck=False))
        return self._moves

    def pass_up(self) -> None:
        """A person may not see the move that they have. For this turn, `moves` has a stuck player's too."""
        codes = [*self._codes(stuck=True), *self._codes(stuck=False)]
        self._moves = self._move_list(list(dict.fromkeys(codes)))

    def apply(self, move: Any, pick_cards: PickCards | None = None) -> None:
        code = self.moves().code_of(move)
        if code is None:
            raise ValueError(f"{move!r} is not a legal move.")
        if pick_cards:
            if stepping.make_move(*self._compiled, code):
                self._part_with_cards(pick_cards)
            code = MADE
        shown, moves = stepping.end_turn(*self._compiled, code, self._numbers, self._listed_moves)
        self._note_turn(shown)
        if 0 < moves <= len(self._listed_moves):
            self._moves = self._move_list(self._moves_buffer[:moves])

    def note_turn(self) -> None:
        """Catches up with a turn that was made on `states`, and deals any round that must follow."""
        self._note_turn(stepping.show(*self._compiled, self._numbers))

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
        return self._engine.columns(self.states["tally"]["row"], cards)

    def _codes(self, stuck: bool) -> Sequence[int]:
        count = 0 if self.over else stepping.list_moves(*self._compiled, self._listed_moves, stuck)
        if count > len(self._listed_moves):
            self._moves_buffer, self._listed_moves = _buffer(count)
            return self._codes(stuck)
        return self._moves_buffer[:count]

    def _move_list(self, codes: Sequence[int]) -> MoveList:
        hand, own_zone = [], []
        if self._blanks:
            hand = [self._cards[card].letter for card in self._hand(self.seat)]
            card = self._board["zones"][self.seat]["last_card"]
            while card != NO_CARD:
                own_zone.append(self._cards[card].letter)
                card = self._board["laid_before"][card]
        return MoveList(codes, self._engine.lexicon, self._zones, hand, own_zone)

    def _part_with_cards(self, pick_cards: PickCards) -> None:
        for field, picking in _PICKS.items():
            if count := int(self._turn[field]):
                self._look_at_board()
                self._note_zone()
                for card in self._picked(pick_cards, picking, count):
                    stepping.part_with(*self._compiled, card)

    def _note_turn(self, shown: int) -> None:
        self._read(shown)
        zone = self._note_zone()
        if self._record:
            self._recorder.note_turn(zone.word)
        if self._ending != PLAYING:
            if self._dealing.track_cards and self._board["round"] == 0:
                self._stranded = self._hands()
            if not self.over:
                stepping.next_round(*self._compiled)
                self._begin_round()

    def _begin_game(self) -> None:
        if self._record:
            draws = bool(self._engine.records["draws"][0])
            self._recorder = Recorder(self._engine.setup, self.states[0], self._number, draws)
        if self._dealing.track_cards:
            self._dealt = self._stranded = self._hands()
        self._begin_round()

    def _begin_round(self) -> None:
        self._zones = (Zone("", (), 0),) * self._players
        if self._record:
            self._recorder.open_round(self._hands())
        self._look_at_board()

    def _look_at_board(self) -> None:
        self._read(stepping.show(*self._compiled, self._numbers))

    def _read(self, count: int) -> None:
        """What `stepping.show` has written."""
        self._shown = shown = self._shown_buffer[:count]
        self.seat, self.over, self._ending, self._moves = shown[0], bool(shown[1]), shown[2], None

    def _hand(self, seat: int) -> list[int]:
        size = stepping.list_hand(*self._compiled, seat, self._numbers)
        return sorted(self._numbers[:size].tolist())

    def _hands(self) -> list[list[int]]:
        return [self._hand(seat) for seat in range(self._players)]

    def _holders(self, hands: Sequence[Sequence[int]]) -> np.ndarray:
        holders = np.zeros(len(self._cards), np.int16)
        for seat, hand in enumerate(hands, 1):
            holders[list(hand)] = seat
        return holders

    def _picked(self, pick_cards: PickCards, picking: str, count: int) -> list[int]:
        picked = [card.id for card in pick_cards(self.view(picking), count)]
        if not len(picked) == len(set(picked) & set(self._hand(self.seat))) == count:
            raise ValueError(f"The cards {picked} are not {count} different cards of the hand.")
        return picked

    def _note_zone(self) -> Zone:
        """Brings the zone of the latest move up to date."""
        place, zones = self._shown[SHOWN - 4], list(self._zones)
        zone = zones[place] = _promise_zone(self._viewer.zone, self._shown)
        self._zones = tuple(zones)
        return zone
