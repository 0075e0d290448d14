"""What a move must have to reach the bar, so that most groups and words need never be weighed."""

from simulator.kernels.compiling import Record, inlined, kernel
from simulator.limits import MAX_WORD_CARDS
from strategies.spelled_out.outlook import most_laid
from strategies.spelled_out.rarity import LEVELS, STEP
from strategies.spelled_out.shortlist import GOING_OUT


@kernel
def note_best_gains(setup: Record, mind: Record, pool: Record, thought: Record) -> None:
    """Lines the pool's cards up by riddance, and counts each as the best from there on, to save a sort."""
    gains, ahead, best = thought.best_gains, pool.size, 0
    for cards in range(len(gains)):
        gains[cards] = GOING_OUT
    for rank in range(setup.faces):
        face = mind.by_riddance[rank]
        ahead -= pool.held[face]
        best = max(best, (thought.gains.values[face] >> 16) * (pool.held[face] > 0))
        gains[min(ahead, MAX_WORD_CARDS) + 1] = best
    gains[0] = total = 0
    for cards in range(1, setup.lexicon.longest + 1):
        best = min(best, gains[cards])  # a face's later copies
        total = gains[cards] = total + best


@inlined
def gains_needed(setup: Record, mind: Record, search: Record, thought: Record, shared: int) -> int:
    """The least that the cards laid must gain, for a move that does not go out."""
    best_balance = max(mind.weights.vowel_gap, 0) * 100 * search.pool.size
    best_earnings = setup.most_parted * mind.best_parting + mind.best_effects
    return thought.bar - shared - best_balance - best_earnings


@inlined
def is_hopeless(setup: Record, mind: Record, search: Record, thought: Record, needed: int) -> bool:
    cards = most_laid(setup, search)
    by_word = cards * mind.per_card + mind.rarest[search.move.length] * mind.per_rarity
    return min(thought.best_gains[cards], by_word) < needed


@inlined
def rare_enough(setup: Record, mind: Record, search: Record, needed: int) -> int:
    """Of the mind's rare words, a set that holds every word of the group that could gain so much."""
    level = max(needed - most_laid(setup, search) * mind.per_card, 0) // (mind.per_rarity * STEP)
    return min(level, LEVELS - 1) * setup.lexicon.stride
