"""Blanks. One stands for any letter, and is laid only for a letter that the hand has run out of.

So a hand can make a word if it is short of no more cards than it has blanks.
"""

from simulator.games.spelled_out.kernels.edits import add_to_count, count_kept, short_of, start_count
from simulator.games.spelled_out.kernels.lexicon import letters_of
from simulator.kernels.bits import count_bits, has_bit, lowest_bit
from simulator.kernels.blocks import Block, load_block
from simulator.kernels.compiling import Array, Record, inlined, kernel, rare


@inlined
def copies_before(letters: Array, places: int, place: int) -> int:
    """How many of the set of `places` have the letter at `place`, further left."""
    copies = 0
    for earlier in range(place):
        copies += has_bit(places, earlier) and letters[earlier] == letters[place]
    return copies


@kernel
def blank_places(setup: Record, hand: Record, move: Record, laid: int) -> int:
    """The set of places that get a blank. Of two with one letter, the left one gets the real card."""
    letters, blanks, places = letters_of(setup.lexicon, move.entry), 0, laid
    while places:
        place = lowest_bit(places)
        places &= places - 1
        blanks |= (copies_before(letters, laid, place) >= hand.held[letters[place]]) << place
    return blanks


@rare
def too_few_blanks(lexicon: Record, start: int, search: Record) -> Block:
    """The words that need more cards, beyond those kept and those in the pool, than it has blanks."""
    start_count(search.missing_more_than, search.blanks + 1)
    for letter in range(lexicon.faces):
        held, old = search.pool.held[letter], 0
        if has_bit(search.old_letters, letter):
            old = count_bits(search.old_copies[letter])
            count_kept(lexicon, start, search, search.old_copies[letter], old)
        for missing in range(min(search.blanks + 1, lexicon.most_needed[letter] - held)):
            short = short_of(lexicon, start, search, letter, held + missing, old)
            add_to_count(search.missing_more_than, search.blanks + 1, short)
    return load_block(search.missing_more_than, search.blanks)
