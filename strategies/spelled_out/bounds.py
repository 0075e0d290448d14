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
def note_best_gains(setup: Record, mind: Record, pool: Record, thought: Record) -> None:
    """Lines the pool's cards up by riddance, and counts each as the best from there on, to save a sort."""
    gains, ahead, best = thought.best_gains, pool.size, 0
    store_lanes(gains, 1, GOING_OUT)
    for rank in range(setup.faces):
        face = mind.by_riddance[rank]
        ahead -= pool.held[face]
        best = max(best, gain_in(thought.gains.values[face]) * (pool.held[face] > 0))
        gains[min(ahead, LANES) + 1] = best
    gains[0] = total = 0
    for cards in range(1, LANES + 1):
        best = min(best, gains[cards])  # a face's later copies
        total = gains[cards] = total + best
    thought.later_gain = best


@inlined
def gains_needed(setup: Record, mind: Record, search: Record, thought: Record, shared: int) -> int:
    """The least that the cards laid must gain, for a move that does not go out."""
    best_earnings = setup.most_owed * mind.best_owed + mind.best_effects
    return thought.bar - shared - best_balance(mind, thought, most_laid(setup, search)) - best_earnings


@inlined
def note_kept_rarity(setup: Record, board: Record, mind: Record, move: Record, thought: Record) -> None:
    """An edit does not lay the letter that it keeps. The groups of a zone begin with no place added."""
    if move.added == 0:
        zone, keeps = board.zones[move.zone], move.kind == EDIT and setup.must_keep > 0
        thought.kept_rarity = mind.rarity[zone.letters[0]] * keeps
        for old in range(1, zone.length * keeps):
            thought.kept_rarity = min(thought.kept_rarity, mind.rarity[zone.letters[old]])


@inlined
def _needed_of_rarity(setup: Record, mind: Record, search: Record, thought: Record, needed: int) -> int:
    return needed - most_laid(setup, search) * mind.per_card + thought.kept_rarity * mind.per_rarity


@inlined
def is_hopeless(setup: Record, mind: Record, search: Record, thought: Record, needed: int) -> bool:
    cards, rarest = most_laid(setup, search), mind.rarest[search.move.length] * mind.per_rarity
    by_hand = thought.best_gains[min(cards, LANES)] + max(cards - LANES, 0) * thought.later_gain
    return (by_hand < needed) | (rarest < _needed_of_rarity(setup, mind, search, thought, needed))


@inlined
def rare_enough(setup: Record, mind: Record, search: Record, thought: Record, needed: int) -> int:
    """Of the mind's rare words, a set that holds every word of the group that could gain so much."""
    level = max(_needed_of_rarity(setup, mind, search, thought, needed), 0) // (mind.per_rarity * STEP)
    return min(level, LEVELS - 1) * setup.lexicon.stride
