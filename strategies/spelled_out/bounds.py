"""What a move must have to reach the bar, so that most groups and words need never be weighed."""

from simulator.games.spelled_out.house import EDIT
from simulator.kernels.blocks import LANES
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.lanes import store_lanes
from strategies.spelled_out.outlook import most_laid
from strategies.spelled_out.rarity import LEVELS, STEP
from strategies.spelled_out.scoring import best_balance, gain_in
from strategies.spelled_out.shortlist import GOING_OUT


@kernel
def note_best_gains(setup: Record, agent: Record, pool: Record, scratch: Record) -> None:
    """Lines the pool's cards up by value, and counts each as the best from there on, to save a sort."""
    gains, ahead, best = scratch.best_gains, pool.size, 0
    store_lanes(gains, 1, GOING_OUT)
    for rank in range(setup.faces):
        face = agent.by_shed_value[rank]
        ahead -= pool.held[face]
        best = max(best, gain_in(scratch.gains.values[face]) * (pool.held[face] > 0))
        gains[min(ahead, LANES) + 1] = best
    gains[0] = total = 0
    for cards in range(1, LANES + 1):
        best = min(best, gains[cards])  # a face's later copies
        total = gains[cards] = total + best
    scratch.later_gain = best


@inlined
def gains_needed(setup: Record, agent: Record, search: Record, scratch: Record, shared: int) -> int:
    """The least that the cards laid must gain, for a move that does not go out."""
    best_earnings = setup.most_owed * agent.best_owed + agent.best_effects
    return scratch.bar - shared - best_balance(agent, scratch, most_laid(setup, search)) - best_earnings


@inlined
def note_kept_rarity(setup: Record, board: Record, agent: Record, move: Record, scratch: Record) -> None:
    """An edit does not lay the letter that it keeps. The groups of a zone begin with no place added."""
    if move.added == 0:
        zone, scratch.kept_rarity = board.zones[move.zone], 0
        if move.kind == EDIT and setup.must_keep:
            scratch.kept_rarity = agent.rarity[zone.letters[0]]
            for old in range(1, zone.length):
                scratch.kept_rarity = min(scratch.kept_rarity, agent.rarity[zone.letters[old]])


@inlined
def _needed_of_rarity(setup: Record, agent: Record, search: Record, scratch: Record, needed: int) -> int:
    return needed - most_laid(setup, search) * agent.per_card + scratch.kept_rarity * agent.per_rarity


@inlined
def is_hopeless(setup: Record, agent: Record, search: Record, scratch: Record, needed: int) -> bool:
    cards, rarest = most_laid(setup, search), agent.rarest[search.move.length] * agent.per_rarity
    by_hand = scratch.best_gains[min(cards, LANES)] + max(cards - LANES, 0) * scratch.later_gain
    return (by_hand < needed) | (rarest < _needed_of_rarity(setup, agent, search, scratch, needed))


@inlined
def rare_enough(setup: Record, agent: Record, search: Record, scratch: Record, needed: int) -> int:
    """Of the agent's rare words, a set that holds every word of the group that could gain so much."""
    level = max(_needed_of_rarity(setup, agent, search, scratch, needed), 0) // (agent.per_rarity * STEP)
    return min(level, LEVELS - 1) * setup.lexicon.stride
