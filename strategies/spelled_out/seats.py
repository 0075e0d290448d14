"""The compiled bots of one table."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simulator.games.game import Dealing
from simulator.games.spelled_out.endings import PLAYING
from simulator.games.spelled_out.engine import Engine
from simulator.games.spelled_out.kernels.rounds import next_round, start_game
from simulator.games.spelled_out.kernels.state import ROW
from simulator.games.spelled_out.kernels.tally import note_holders
from simulator.kernels.compiling import Array, Record, entry, inlined, kernel
from simulator.kernels.records import copy_record
from simulator.limits import MAX_CARDS
from simulator.metrics import Rows
from strategies.bot import Bot
from strategies.spelled_out.bot_params import in_haste, write_agent
from strategies.spelled_out.planning import plan
from strategies.spelled_out.state import AGENT, METHODS, MOST_CANDIDATES, SCRATCH
from strategies.spelled_out.turns import carry_out, choose

_NEARLY_OUT = 4  # cards
_NO_ROWS, _NO_CARDS = np.zeros(0, ROW), np.zeros((0, 3, 0), np.int16)


class Seats:
    """A `strategies.bot.CompiledBots`."""

    def __init__(self, engine: Engine, bots: Sequence[Bot]) -> None:
        self._engine, self._plans = engine, any(bot.playouts for bot in bots)
        if engine.setup.rules["rounds"] > 1:
            bots = [*bots, *map(in_haste, bots)]
        self.agents = np.zeros(len(bots), AGENT)  # by seat, and in a match once more, in haste
        self._arrays: list[object] = []
        for place, bot in enumerate(bots):
            if bot.method in METHODS:
                self._arrays += write_agent(self.agents[place], bot, engine, place % engine.setup.players)

    def play(self, dealing: Dealing, start: int, stop: int) -> Rows:
        rows, workspace = np.zeros(stop - start, ROW), self._engine.new_workspace()
        rows["number"] = np.arange(start, stop)
        deck = len(self._engine.setup.deck.cards)
        cards = np.zeros((len(rows), 3, deck), np.int16) if dealing.track_cards else _NO_CARDS
        self._run(workspace.states, dealing, rows, cards, False)
        return self._engine.columns(rows, cards if dealing.track_cards else None)

    def step(self, play: Any) -> None:
        self._run(play.states, Dealing(), _NO_ROWS, _NO_CARDS, True)
        play.note_turn()

    def _run(
        self, states: np.ndarray, dealing: Dealing, rows: np.ndarray, cards: np.ndarray, one_turn: bool
    ) -> None:
        world = self._engine.new_workspace() if self._plans else None
        worlds = world.states if world else states  # never touched without a planner
        compiled = (self._engine.records, states, self.agents, np.zeros(2, SCRATCH), worlds)
        _play(*compiled, dealing.seed, dealing.reseed, rows, cards, one_turn)


@inlined
def _in_haste(setup: Record, board: Record) -> bool:
    """Whether this round of a match may end before the mover's next turn.

    Not after a pass: players who went on dumping long words at a stuck table would lock it up.
    """
    if setup.rounds == 1 or board.passers:
        return False
    fewest = MAX_CARDS
    for seat in range(setup.players):
        fewest = min(fewest, board.hand_sizes[seat] if seat != board.seat else MAX_CARDS)
    return fewest <= _NEARLY_OUT


@kernel
def _take_turn(setup: Record, state: Record, agents: Array, scratches: Array, world: Record) -> None:
    board = state.board
    agent = agents[board.seat + setup.players * _in_haste(setup, board)]
    code = choose(setup, state, agent, scratches[0], MOST_CANDIDATES if agent.playouts else 1)
    if agent.playouts:
        code = plan(setup, board, state.hands[board.seat], agent, scratches[0], world, scratches[1])
    carry_out(setup, state, agent, code)


@entry
def _play(
    setups: Array,
    states: Array,
    agents: Array,
    scratches: Array,
    worlds: Array,
    seed: int,
    reseed: int,
    rows: Array,
    cards: Array,
    one_turn: bool,
) -> None:
    """Plays the games numbered in `rows`, or one turn of `state`. One entry, so one compile."""
    setup, state, world = setups[0], states[0], worlds[0]
    board = state.board
    if one_turn:
        _take_turn(setup, state, agents, scratches, world)
    for game in range(len(rows)):
        start_game(setup, state, seed, reseed, rows[game].number)
        if len(cards):
            note_holders(setup, state, cards[game, 0])
        while not board.over:
            if board.ending != PLAYING:
                next_round(setup, state)
            while board.ending == PLAYING:
                _take_turn(setup, state, agents, scratches, world)
            if len(cards) and board.round == 0:
                note_holders(setup, state, cards[game, 1])
        copy_record(rows[game], state.tally.row)
        if len(cards):
            for card in range(setup.cards):
                cards[game, 2, card] = state.tally.fired[card]
