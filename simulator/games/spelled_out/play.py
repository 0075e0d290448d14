"""One game, stepped from Python."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from simulator.games.game import Dealing, PickCards, Transcript
from simulator.games.spelled_out import stepping
from simulator.games.spelled_out.endings import PLAYING
from simulator.games.spelled_out.move_list import MoveList
from simulator.games.spelled_out.transcript import Recorder
from simulator.games.spelled_out.views import View, Zone
from simulator.metrics import Rows

if TYPE_CHECKING:
    from simulator.games.spelled_out.engine import Engine

_USUAL_MOST_MOVES = 4096


class Play:
    """A `simulator.games.game.Play`. A compiled bot makes its turn on `states`, then calls `note_turn`."""

    def __init__(self, engine: "Engine", dealing: Dealing, number: int, record: bool) -> None:
        self._engine, self._dealing, self._number = engine, dealing, number
        self._cards = engine.setup.deck.cards
        self._workspace = engine.new_workspace()
        self.states = self._workspace.states
        self._compiled, state = (engine.records, self.states), self.states[0]
        self._board, self._turn, self._tally = state["board"], state["turn"], state["tally"]
        self._hand_sizes = self._board["hand_sizes"][: engine.setup.players]
        self._listed_cards = np.empty(len(self._cards), np.int64)
        self._listed_moves = np.empty(_USUAL_MOST_MOVES, np.int64)
        self._record = record
        self._moves: MoveList | None = None
        stepping.start_game(*self._compiled, dealing.seed, dealing.reseed, number)
        self._begin()

    def rearrange(self, hands: Sequence[Sequence[int]], first: int) -> None:
        stepping.arrange(*self._compiled, self._holders(hands), first - 1)
        self._begin()

    def view(self) -> View:
        hand = tuple([self._cards[card] for card in self._hand(self.seat)])
        sizes = tuple(self._hand_sizes.tolist())
        return View(self.seat + 1, hand, sizes, self._zones, self._turns + 1, self._engine.options)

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
            for count in (int(self._turn["discards"]), int(self._turn["gifts"])):
                for card in self._picked(pick_cards, count):
                    stepping.part_with(*self._compiled, card)
        stepping.end_turn(*self._compiled)
        self.note_turn()

    def note_turn(self) -> None:
        """Catches up with a turn that was made on `states`."""
        self._note_zone()
        if self._record:
            self._recorder.note_turn(self._zones[self._turn["move"]["zone"]].word)
        self._turns += 1
        self._look_at_board()

    def redraw_hidden(self, seed: int) -> None:
        stepping.redraw_hidden(*self._compiled, seed)
        self._moves = None

    def transcript(self) -> Transcript:
        if not self._record:
            raise ValueError("This game was dealt without record=True.")
        return self._recorder.transcript(self._number)

    def row(self) -> Rows:
        tally, cards = self._tally, None
        if self._dealing.track_cards:
            held = self._holders(self._hands())
            cards = np.array([[self._holders(self._dealt), held, tally["fired"][: len(held)]]])
        return self._engine.columns(np.array([tally["row"]]), cards)

    def _codes(self, stuck: bool) -> list[int]:
        count = 0 if self.over else stepping.list_moves(*self._compiled, self._listed_moves, stuck)
        if count > len(self._listed_moves):
            self._listed_moves = np.empty(count, np.int64)
            return self._codes(stuck)
        return self._listed_moves[:count].tolist()

    def _move_list(self, codes: list[int]) -> MoveList:
        return MoveList(codes, self._engine.lexicon, self._zones)

    def _begin(self) -> None:
        self._dealt, self._turns = self._hands(), 0
        self._recorder = Recorder(self._engine.setup, self.states[0], self._dealt)
        self._zones = (Zone("", (), 0),) * len(self._dealt)
        self._look_at_board()

    def _look_at_board(self) -> None:
        self.seat, self.over = int(self._board["seat"]), bool(self._board["ending"] != PLAYING)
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

    def _picked(self, pick_cards: PickCards, count: int) -> list[int]:
        picked = [card.id for card in pick_cards(self.view(), count)] if count else []
        if not len(picked) == len(set(picked) & set(self._hand(self.seat))) == count:
            raise ValueError(f"The cards {picked} are not {count} different cards of the hand.")
        return picked

    def _note_zone(self) -> None:
        place = int(self._turn["move"]["zone"])
        zone = self._board["zones"][place]
        tops = tuple([self._cards[card] for card in zone["tops"][: zone["length"]].tolist()])
        seen = Zone("".join([card.letter for card in tops]), tops, int(zone["size"]))
        self._zones = (*self._zones[:place], seen, *self._zones[place + 1 :])
