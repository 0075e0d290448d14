"""The two bots that the rules define. Each returns the code of its move."""

from simulator.games.spelled_out.house import PASS
from simulator.games.spelled_out.kernels.codes import code_of
from simulator.games.spelled_out.kernels.groups import may_skip, next_group, start_search
from simulator.games.spelled_out.kernels.members import count_words, list_words, locate, located_word, picked
from simulator.games.spelled_out.kernels.moves import find_words, laid_places
from simulator.kernels.bits import count_bits
from simulator.kernels.chance import below
from simulator.kernels.compiling import Record, rare
from simulator.limits import MAX_CARDS
from strategies.spelled_out.outlook import cards_drawn, earnings, most_laid, most_owed


@rare
def choose_randomly(setup: Record, board: Record, hand: Record, search: Record, stream: Record) -> int:
    """Each group replaces the choice so far in proportion to its size, so no move is ever listed."""
    move, chosen, seen = search.move, 0, 0
    start_search(setup, hand, search, False)
    while next_group(setup, board, search):
        if not find_words(setup, board, search, False):
            continue
        count = 1 if move.kind == PASS else count_words(setup, board, search)
        seen += count
        rank = below(stream, seen)
        if rank < count:
            if move.kind != PASS:
                move.entry = located_word(setup, search, locate(setup, board, search, rank))
            chosen = code_of(move)
    return chosen


@rare
def choose_greedily(setup: Record, board: Record, hand: Record, search: Record, stream: Record) -> int:
    move, chosen, equals, fewest = search.move, 0, 0, MAX_CARDS + 1
    start_search(setup, hand, search, True)
    while next_group(setup, board, search):
        hopeless = search.pool.size - most_laid(setup, search) - setup.most_owed > fewest
        if hopeless and may_skip(setup, search):
            continue
        if not find_words(setup, board, search, True):
            continue
        for move.entry in picked(search, list_words(setup, board, search)):
            left = search.pool.size - count_bits(laid_places(setup, move))
            if (setup.most_owed or setup.draws) and left - most_owed(setup, move) <= fewest:
                discards, gifts, fired = earnings(setup, board, search)
                left += cards_drawn(setup, board, fired) - discards - gifts
            if left <= fewest:
                equals, fewest = equals + 1 if left == fewest else 1, left
                if below(stream, equals) == 0:
                    chosen = code_of(move)
    return chosen
