"""Which words an edit can make of the one in a zone, 512 at a time.

A count is kept for 512 words at once, as a row of blocks: block n holds the words counted more than n times.
"""

from simulator.games.spelled_out.kernels.lexicon import at, blocks_apart, over, words
from simulator.games.spelled_out.kernels.state import ANYWHERE
from simulator.kernels.bits import count_bits, lowest_bit
from simulator.kernels.blocks import Block, empty_block, load_block, store_block
from simulator.kernels.compiling import Array, Record, inlined, rare
from simulator.kernels.records import copy_record


@inlined
def start_count(more_than: Array, most: int) -> None:
    for times in range(most):
        store_block(more_than, times, empty_block())


@inlined
def add_to_count(more_than: Array, most: int, members: Block) -> None:
    for times in range(most):
        before = load_block(more_than, times)
        store_block(more_than, times, before | members)
        members &= before


@inlined
def _keeping(lexicon: Record, start: int, search: Record, old: int) -> Block:
    """The words that keep an old letter."""
    return words(lexicon, start + search.moved, search.keeping[old])


@rare
def count_kept(lexicon: Record, start: int, search: Record, old_places: int, most: int) -> None:
    """Counts, up to `most`, how many of these places of the old word each word keeps."""
    start_count(search.kept_more_than, most)
    while old_places:
        add_to_count(search.kept_more_than, most, _keeping(lexicon, start, search, lowest_bit(old_places)))
        old_places &= old_places - 1


@inlined
def short_of(lexicon: Record, start: int, search: Record, letter: int, held: int, old: int) -> Block:
    """Words with more of a letter than `held` cards and what they keep of its `old` copies, as counted."""
    short = words(lexicon, start, over(lexicon, held + old, letter))
    for kept in range(old):
        too_many = words(lexicon, start, over(lexicon, held + kept, letter))
        short |= too_many & ~load_block(search.kept_more_than, kept)
    return short


@inlined
def lend_old_letters(lexicon: Record, zone: Record, search: Record) -> None:
    """Lets the word use the zone's letters too. `edits_among` then holds each to its own place."""
    copy_record(search.with_zone, search.alone)
    too_many, seen, repeated = search.with_zone.too_many, 0, 0
    for old in range(zone.length):
        letter = int(zone.letters[old])
        # At a letter's first place, the mask clears what an earlier word left.
        places = search.old_copies[letter] = search.old_copies[letter] & -(seen >> letter & 1) | 1 << old
        held = search.pool.held[letter]
        needed = min(max(lexicon.most_needed[letter] + 1 - held - count_bits(places), 0), 1)
        too_many[lexicon.bundle[letter]] += needed * lexicon.step[letter]
        search.keeping[old] = at(lexicon, old, letter)
        search.short_unless_kept[old] = over(lexicon, held + search.blanks, letter)
        repeated |= seen & (1 << letter)
        seen |= 1 << letter
    search.old_letters, search.repeated_letters = seen, repeated
    while repeated:  # `_misplaced` sees to these, so they get the empty set
        places = search.old_copies[lowest_bit(repeated)]
        repeated &= repeated - 1
        while places:
            search.short_unless_kept[lowest_bit(places)] = over(lexicon, lexicon.most_copies, 0)
            places &= places - 1


@inlined
def _misplaced(lexicon: Record, start: int, search: Record, letter: int) -> Block:
    """For a letter that the old word repeats: words with more of it than the hand and kept places give."""
    copies, held = search.old_copies[letter], search.pool.held[letter] + search.blanks
    if count_bits(copies) == 2:  # as it nearly always is
        one = _keeping(lexicon, start, search, lowest_bit(copies))
        other = _keeping(lexicon, start, search, lowest_bit(copies & (copies - 1)))
        short = words(lexicon, start, over(lexicon, held, letter)) & ~(one | other)
        return short | words(lexicon, start, over(lexicon, held + 1, letter)) & ~(one & other)
    count_kept(lexicon, start, search, copies, count_bits(copies))
    return short_of(lexicon, start, search, letter, held, count_bits(copies))


@inlined
def place_old_letters(setup: Record, zone: Record, search: Record) -> None:
    """New piles in front move all the old letters alike. New piles among them move each on its own."""
    old_places = ~search.move.added
    if setup.add_where != ANYWHERE:
        search.moved = blocks_apart(setup.lexicon, lowest_bit(old_places))
        return
    for old in range(zone.length):
        search.keeping[old] = at(setup.lexicon, lowest_bit(old_places), zone.letters[old])
        old_places &= old_places - 1


@inlined
def edits_among(lexicon: Record, zone: Record, start: int, search: Record, candidates: Block) -> Block:
    """The candidates that change the word, keep enough of it, and whose other letters are in the hand."""
    keeping_enough = empty_block()
    unchanged = empty_block() if search.move.added else ~empty_block()
    for old in range(zone.length):
        kept = _keeping(lexicon, start, search, old)
        keeping_enough, unchanged = keeping_enough | kept, unchanged & kept
        candidates &= kept | ~words(lexicon, start, search.short_unless_kept[old])
    candidates &= ~unchanged
    repeated = search.repeated_letters
    while repeated:
        candidates &= ~_misplaced(lexicon, start, search, lowest_bit(repeated))
        repeated &= repeated - 1
    if search.least_kept == 0:
        return candidates
    if search.least_kept > 1:
        count_kept(lexicon, start, search, (1 << zone.length) - 1, search.least_kept)
        keeping_enough = load_block(search.kept_more_than, search.least_kept - 1)
    return candidates & keeping_enough
