"""The compiled bots of one table: whole games in bulk, or one decision of a game stepped from Python."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simulator.games.alphabeetles.engine import Engine
from simulator.games.alphabeetles.kernels.luck import noticing_stream, turn_stream
from simulator.games.alphabeetles.kernels.moves import first_move, list_moves, move_at
from simulator.games.alphabeetles.kernels.rounds import end_round, next_round, start_game
from simulator.games.alphabeetles.kernels.rules import make_move
from simulator.games.alphabeetles.kernels.state import PLAYING, ROW, STATE
from simulator.games.alphabeetles.kernels.tally import CARD_COLUMNS, track_cards
from simulator.games.game import Dealing
from simulator.kernels.chance import below
from simulator.kernels.compiling import Array, Record, entry, inlined
from simulator.kernels.records import copy_record
from simulator.metrics import Rows
from strategies.alphabeetles.bot_params import write_agent
from strategies.alphabeetles.planning import plan
from strategies.alphabeetles.sight import overlooked_adds
from strategies.alphabeetles.state import AGENT, SCRATCH, SHORTLIST
from strategies.alphabeetles.weighing import weigh_moves
from strategies.bot import Bot

_ONE_DECISION = -1  # in place of the first game's number
_NO_ROWS, _NO_CARDS = np.empty(0, ROW), np.empty((len(CARD_COLUMNS), 0, 0), np.uint8)


class Seats:
    """A `strategies.bot.CompiledBots`. Each call thinks in memory of its own, so threads can share it."""

    def __init__(self, engine: Engine, bots: Sequence[Bot]) -> None:
        self._engine, self.agents = engine, np.zeros(len(bots), AGENT)
        self._word_chances: dict[int, np.ndarray] = {}  # by row of the trie
        for seat, bot in enumerate(bots):
            if bot.method == "weights":
                write_agent(self.agents[seat], bot, engine, seat, self._word_chances)

    def play(self, dealing: Dealing, start: int, stop: int) -> Rows:
        games, cards = stop - start, len(self._engine.setup.deck.cards) if dealing.track_cards else 0
        rows, tracked = np.empty(games, ROW), np.empty((len(CARD_COLUMNS), games, cards), np.uint8)
        _play(*self._records(np.zeros(1, STATE)), (dealing.seed, dealing.reseed, start), rows, tracked)
        return self._engine.columns(rows, tracked if dealing.track_cards else None)

    def step(self, play: Any) -> None:
        play.make(_play(*self._records(play.states), (0, 0, _ONE_DECISION), _NO_ROWS, _NO_CARDS))

    def _records(self, states: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        # Copied as bytes, since NumPy would go field by field.
        agents = self.agents.view(np.uint8).copy().view(AGENT)
        return self._engine.records, states, agents, np.empty(1, SCRATCH)


@inlined
def _choose(setup: Record, state: Record, agents: Array, scratch: Record) -> int:
    """The only place where a bot meets the whole game. It passes on just the mover's view."""
    board, menu = state.board, state.menu
    hand, agent = state.hands[board.seat], agents[board.seat]
    if agent.limited:
        agent.overlooked = overlooked_adds(setup, board, hand, agent, noticing_stream(state))
    list_moves(setup, board, hand, menu, agent.overlooked)
    if menu.size == 1:
        return first_move(menu)
    stream = turn_stream(state, board.phase)
    if not agent.weighs:
        return move_at(menu, below(stream, menu.size))
    agent.wanted = SHORTLIST if agent.playouts else 1
    weigh_moves(setup, board, hand, menu, agent, stream)
    if agent.listed > 1:
        plan(setup, board, state.history, hand, agent, scratch, stream)
    return agent.moves[0]


@entry
def _play(
    setups: Array,
    states: Array,
    agents: Array,
    scratches: Array,
    numbers: tuple[int, int, int],
    rows: Array,
    tracked: Array,
) -> int:
    """Plays a game for each of `rows`, or gives the state's next move. One entry, so one compile."""
    setup, state, scratch, board = setups[0], states[0], scratches[0], states[0].board
    seed, reseed, start = numbers
    if start == _ONE_DECISION:
        return _choose(setup, state, agents, scratch)
    for game in range(len(rows)):
        start_game(state, seed, reseed, start + game)
        while not board.over:
            next_round(setup, state)
            while board.ending == PLAYING:
                make_move(setup, state, _choose(setup, state, agents, scratch))
            end_round(setup, state)
        copy_record(rows[game], state.tally.row)
        track_cards(state, tracked, game)
    return 0
