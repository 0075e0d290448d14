"""The compiled bots of one table: whole games in bulk, or one decision of a game stepped from Python."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simulator.games.alphabeetles.engine import Engine
from simulator.games.alphabeetles.luck import turn_stream
from simulator.games.alphabeetles.moves import list_moves, move_at
from simulator.games.alphabeetles.rounds import begin_round, end_round, start_game
from simulator.games.alphabeetles.rules import make_move
from simulator.games.alphabeetles.state import PLAYING, ROW, STATE
from simulator.games.alphabeetles.tally import CARD_COLUMNS, track_cards
from simulator.games.game import Dealing
from simulator.kernels.chance import below
from simulator.kernels.compiling import Array, Record, entry, inlined
from simulator.kernels.records import copy_record
from simulator.metrics import Rows
from strategies.alphabeetles.planning import THOUGHT, plan
from strategies.alphabeetles.state import MIND, SHORTLIST, minds_of
from strategies.alphabeetles.weighing import weigh_moves
from strategies.bot import Bot


class Seats:
    """A `strategies.bot.CompiledBots`. Each call thinks in memory of its own, so threads can share it."""

    def __init__(self, engine: Engine, bots: Sequence[Bot]) -> None:
        self._engine, self._minds = engine, minds_of(engine, bots)

    def play(self, dealing: Dealing, start: int, stop: int) -> Rows:
        games, cards = stop - start, len(self._engine.setup.deck.cards) * dealing.track_cards
        tallies, tracked = np.empty(games, ROW), np.empty((len(CARD_COLUMNS), games, cards), np.uint8)
        _play(*self._records(np.zeros(1, STATE)), (dealing.seed, dealing.reseed, start), tallies, tracked)
        rows = self._engine.columns(tallies)
        return rows | dict(zip(CARD_COLUMNS, tracked, strict=True)) if dealing.track_cards else rows

    def step(self, play: Any) -> None:
        moves = play.moves()
        play.make(moves.codes[0] if len(moves) == 1 else _decide(*self._records(play.states)))

    def _records(self, states: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        # Copied as bytes, since NumPy would go field by field.
        minds = self._minds.view(np.uint8).copy().view(MIND)
        return self._engine.records, states, minds, np.empty(1, THOUGHT)


@inlined
def _choose(setup: Record, state: Record, minds: Array, thought: Record) -> int:
    """The only place where a bot meets the whole game. It passes on just the mover's view."""
    board, menu = state.board, state.menu
    if menu.size == 1:
        return move_at(menu, 0)
    hand, mind, stream = state.hands[board.seat], minds[board.seat], turn_stream(state, board.phase)
    if not mind.weighs:
        return move_at(menu, below(stream, menu.size))
    mind.wanted = SHORTLIST if mind.playouts else 1
    weigh_moves(setup, board, hand, menu, mind, stream)
    if mind.listed > 1:
        plan(setup, board, state.history, hand, mind, thought, stream)
    return mind.moves[0]


@entry
def _decide(setups: Array, states: Array, minds: Array, thoughts: Array) -> int:
    return _choose(setups[0], states[0], minds, thoughts[0])


@entry
def _play(
    setups: Array,
    states: Array,
    minds: Array,
    thoughts: Array,
    numbers: tuple[int, int, int],
    tallies: Array,
    tracked: Array,
) -> None:
    setup, state, thought, board = setups[0], states[0], thoughts[0], states[0].board
    seed, reseed, start = numbers
    for row in range(len(tallies)):
        start_game(state, seed, reseed, start + row)
        while board.round < setup.rounds:
            begin_round(setup, state)
            while board.ending == PLAYING:
                list_moves(setup, board, state.hands[board.seat], state.menu)
                make_move(setup, state, _choose(setup, state, minds, thought))
            end_round(setup, state)
        copy_record(tallies[row], state.tally.row)
        track_cards(state, tracked, row)
