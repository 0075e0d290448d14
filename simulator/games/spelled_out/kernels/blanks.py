"""Blanks. One stands for any letter, and is laid only for a letter that the hand has run out of.

So a hand can make a word if it is short of no more cards than it has blanks. A count is kept for 512 words at
once, as a row of blocks: block n holds the words that were counted more than n times.
"""

from simulator.games.spelled_out.kernels.lexicon import at, block_start, known_to, letters_of, over, words
from simulator.games.spelled_out.kernels.state import NEW_PILE
from simulator.kernels.bits import count_bits, has_bit, lowest_bit
from simulator.kernels.blocks import Block, empty_block, load_block, store_block
from simulator.kernels.compiling import Array, Record, inlined, kernel
from simulator.kernels.refs import int64s
from simulator.limits import MAX_WORD_CARDS


@inlined
def blanks_in(setup: Record, hand: Record) -> int:
    return hand.held[setup.blank] if setup.blanks else 0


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


@inlined
def _start_count(more_than: Array, most: int) -> None:
    for times in range(most + 1):
        store_block(more_than, times, empty_block())


@inlined
def _count(more_than: Array, most: int, members: Block) -> None:
    for times in range(most + 1):
        before = load_block(more_than, times)
        store_block(more_than, times, before | members)
        members &= before


@inlined
def _count_kept(lexicon: Record, start: int, search: Record, places: int) -> None:
    """Counts how many of the old letters at these places each word keeps."""
    most = count_bits(places)
    _start_count(search.kept_more_than, most)
    while places:
        place = lowest_bit(places)
        places &= places - 1
        _count(
            search.kept_more_than, most, words(lexicon, start, at(lexicon, place, search.move.under[place]))
        )


@inlined
def _count_missing(lexicon: Record, start: int, search: Record, letter: int, blanks: int) -> None:
    """Counts the cards of `letter` that each word needs, beyond those that it keeps and those in the hand."""
    held, old = search.pool.held[letter], count_bits(search.old_copies[letter])
    if old:
        _count_kept(lexicon, start, search, search.old_copies[letter])
    for missing in range(min(blanks + 1, lexicon.most_copies - held)):
        short = words(lexicon, start, over(lexicon, held + missing + old, letter))
        for kept in range(old):
            too_many = words(lexicon, start, over(lexicon, held + missing + kept, letter))
            short |= too_many & ~load_block(search.kept_more_than, kept)
        _count(search.missing_more_than, blanks, short)


@kernel
def fill_with_blanks(setup: Record, board: Record, search: Record) -> None:
    """Fills the group with the known words that a hand with blanks can make."""
    lexicon, move = setup.lexicon, search.move
    blanks, old_places = min(blanks_in(setup, search.pool), MAX_WORD_CARDS), 0
    for letter in range(lexicon.faces):
        search.old_copies[letter] = 0
    for place in range(move.length):
        if move.under[place] != NEW_PILE:
            search.old_copies[move.under[place]] |= 1 << place
            old_places |= 1 << place
    for block in range(lexicon.known_blocks[board.seat, move.length]):
        start = block_start(lexicon, move.length, block)
        _start_count(search.missing_more_than, blanks)
        for letter in range(lexicon.faces):
            _count_missing(lexicon, start, search, letter, blanks)
        known = words(lexicon, start, known_to(lexicon, board.seat))
        legal = known & ~load_block(search.missing_more_than, blanks)
        if old_places and setup.must_keep:
            _count_kept(lexicon, start, search, old_places)
            legal &= load_block(search.kept_more_than, setup.must_keep - 1)
        store_block(int64s(search.members), block, legal)
