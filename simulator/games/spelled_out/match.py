"""A match: rounds, each a fresh deal, in which the cards left in a hand count against its side."""

from simulator.games.spelled_out.teams import lowest_and_highest, side_total
from simulator.kernels.chance import mix
from simulator.kernels.compiling import Record, inlined, kernel


@inlined
def start_match(setup: Record, board: Record) -> None:
    board.round = board.over = board.match_winners = 0
    for seat in range(setup.players):
        board.scores[seat] = board.totals[seat] = 0


@inlined
def round_key(state: Record) -> int:
    """The first round is dealt as the game alone would be."""
    return mix(state.key, -1 - state.board.round) if state.board.round else state.key


@kernel
def score_round(setup: Record, board: Record) -> None:
    """Ends the match after its last round. A match of one round is won as that round was."""
    for seat in range(setup.players):
        board.scores[seat] += board.hand_sizes[seat]
    board.over = board.round + 1 == setup.rounds
    if setup.rounds == 1:
        board.match_winners = board.winners
        return
    for seat in range(setup.players):
        board.totals[seat] = side_total(setup, seat, board.scores)
    if board.over:
        board.match_winners = lowest_and_highest(setup, board.totals)[0]
