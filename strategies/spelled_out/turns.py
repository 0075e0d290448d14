"""A bot's turn. It chooses from the board and its own hand, and is handed nothing else."""

from simulator.games.spelled_out.kernels.codes import read_code
from simulator.games.spelled_out.kernels.hands import nth_card
from simulator.games.spelled_out.kernels.rules import cards_owed, end_turn, make_move, part_with, player_key
from simulator.games.spelled_out.kernels.sight import RING_LANES
from simulator.kernels.chance import below, below_by, mix
from simulator.kernels.compiling import Record, kernel
from simulator.kernels.records import copy_record
from strategies.spelled_out.fixed import choose_greedily, choose_randomly
from strategies.spelled_out.scoring import worst_card
from strategies.spelled_out.shortlist import start_shortlist
from strategies.spelled_out.state import GREEDY, RANDOM, WEIGHING
from strategies.spelled_out.weighing import weigh_moves


@kernel
def choose(setup: Record, state: Record, agent: Record, scratch: Record, wanted: int) -> int:
    """The code of the bot's move. A weighing bot also leaves its `wanted` best in the shortlist."""
    board, hand = state.board, state.hands[state.board.seat]
    scratch.key = scratch.stream.state = player_key(state)
    copy_record(state.search.sight, agent.sight)
    if agent.sight.overlooks:
        state.search.sight.shift = below_by(mix(scratch.key, -2), RING_LANES)  # no move has this code
    if agent.method == RANDOM:
        return choose_randomly(setup, board, hand, state.search, scratch.stream)
    if agent.method == GREEDY:
        return choose_greedily(setup, board, hand, state.search, scratch.stream)
    start_shortlist(scratch, wanted)
    weigh_moves(setup, board, hand, agent, state.search, scratch)
    return scratch.codes[0]


@kernel
def carry_out(setup: Record, state: Record, agent: Record, code: int) -> None:
    hand = state.hands[state.board.seat]
    read_code(setup, code, state.turn.move)
    make_move(setup, state)
    while cards_owed(state.turn):
        if agent.method == WEIGHING:
            card = worst_card(setup, agent, hand, state.stream)
        else:
            card = nth_card(setup, hand, below(state.stream, hand.size))
        part_with(setup, state, card)
    end_turn(setup, state)
