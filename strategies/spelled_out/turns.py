"""A bot's turn. It chooses from the board and its own hand, and is handed nothing else."""

from simulator.games.spelled_out.kernels.codes import read_code
from simulator.games.spelled_out.kernels.hands import nth_card
from simulator.games.spelled_out.kernels.rules import cards_owed, end_turn, make_move, part_with, player_key
from simulator.kernels.chance import below, mix
from simulator.kernels.compiling import Record, kernel
from simulator.kernels.records import copy_record
from strategies.spelled_out.fixed import choose_greedily, choose_randomly
from strategies.spelled_out.scoring import worst_card
from strategies.spelled_out.shortlist import start_shortlist
from strategies.spelled_out.state import GREEDY, RANDOM, WEIGHING
from strategies.spelled_out.weighing import weigh_moves


@kernel
def choose(setup: Record, state: Record, mind: Record, thought: Record, wanted: int) -> int:
    """The code of the bot's move. A weighing bot also leaves its `wanted` best in the shortlist."""
    board, hand = state.board, state.hands[state.board.seat]
    thought.key = thought.stream.state = player_key(state)
    state.search.sight.limited = mind.sight.limited
    if mind.sight.limited:
        copy_record(state.search.sight, mind.sight)
        state.search.sight.key = mix(thought.key, -2)  # no move has this code
    if mind.method == RANDOM:
        return choose_randomly(setup, board, hand, state.search, thought.stream)
    if mind.method == GREEDY:
        return choose_greedily(setup, board, hand, state.search, thought.stream)
    start_shortlist(thought, wanted)
    weigh_moves(setup, board, hand, mind, state.search, thought)
    return thought.codes[0]


@kernel
def carry_out(setup: Record, state: Record, mind: Record, code: int) -> None:
    hand = state.hands[state.board.seat]
    read_code(setup, code, state.turn.move)
    make_move(setup, state)
    while cards_owed(state.turn):
        if mind.method == WEIGHING:
            card = worst_card(setup, mind, hand, state.stream)
        else:
            card = nth_card(setup, hand, below(state.stream, hand.size))
        part_with(setup, state, card)
    end_turn(setup, state)
