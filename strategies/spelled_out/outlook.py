"""What the move in `search.move` would earn."""

from simulator.games.spelled_out.house import EDIT, MATCHING, PASS, PICTURE
from simulator.games.spelled_out.kernels.bonuses import best_bonuses, pictured_as
from simulator.games.spelled_out.kernels.house_facts import DRAW, rules_for_group, rules_for_word
from simulator.games.spelled_out.kernels.moves import laid_places
from simulator.games.spelled_out.kernels.rules import discards_and_gifts
from simulator.kernels.bits import count_bits
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.house import total_effect


@inlined
def most_laid(setup: Record, search: Record) -> int:
    """No move of the group lays more cards than this."""
    move = search.move
    return max(min(move.length - (setup.must_keep if move.kind == EDIT else 0), search.pool.size), 0)


@inlined
def most_owed(setup: Record, move: Record) -> int:
    """The move earns no more discards and gifts than this."""
    for_picture = setup.discards_for[PICTURE | MATCHING] - setup.discards_for[MATCHING]
    if for_picture and (move.kind == PASS or not pictured_as(setup, move)):
        return setup.most_owed - for_picture
    return setup.most_owed


@inlined
def may_go_out(setup: Record, search: Record) -> bool:
    return most_laid(setup, search) + setup.most_owed >= search.pool.size


@kernel
def earnings(setup: Record, board: Record, search: Record) -> tuple[int, int, int]:
    """The discards and gifts that the player could really make, and the house rules that would fire."""
    move, fired, bonuses = search.move, 0, 0
    laid = laid_places(setup, move)
    if setup.bonuses and move.kind != PASS:
        bonuses = best_bonuses(setup, search.pool, search.matches, move, laid)
    if setup.house.rules:
        fired = rules_for_group(setup, board, move) & rules_for_word(setup, move, laid, bonuses)
    left = search.pool.size - count_bits(laid)
    discards, gifts = discards_and_gifts(setup, board, move, bonuses, fired, left)
    return discards, gifts, fired


@inlined
def cards_drawn(setup: Record, board: Record, fired: int) -> int:
    """By the player, for the house rules that fire."""
    return min(total_effect(setup.house, fired, DRAW), board.stock_size)
