"""Which words an edit can make of the one in a zone, 512 at a time."""

from simulator.games.spelled_out.kernels.lexicon import at, further_on, over, words
from simulator.kernels.bits import count_bits, lowest_bit
from simulator.kernels.blocks import Block, empty_block, load_block, store_block
from simulator.kernels.compiling import Record, inlined
from simulator.kernels.records import copy_record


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
        search.starting[old] = at(lexicon, 0, letter)
        search.short_unless_kept[old] = over(lexicon, held, letter)
        repeated |= seen & (1 << letter)
        seen |= 1 << letter
    search.repeated_letters = repeated
    while repeated:  # `_misplaced` sees to these, so they get the empty set
        places = search.old_copies[lowest_bit(repeated)]
        repeated &= repeated - 1
        while places:
            search.short_unless_kept[lowest_bit(places)] = over(lexicon, lexicon.most_copies, 0)
            places &= places - 1


@inlined
def _misplaced(lexicon: Record, start: int, search: Record, letter: int) -> Block:
    """For a letter that the old word repeats: words with more of it than the hand and kept places give."""
    kept_more_than, copies, places = search.kept_more_than, search.old_copies[letter], 0
    if count_bits(copies) == 2:  # as it nearly always is
        one = words(lexicon, start, search.keeping[lowest_bit(copies)])
        other = words(lexicon, start, search.keeping[lowest_bit(copies & (copies - 1))])
        short = words(lexicon, start, over(lexicon, search.pool.held[letter], letter)) & ~(one | other)
        return short | words(lexicon, start, over(lexicon, search.pool.held[letter] + 1, letter)) & ~(
            one & other
        )
    while copies:
        kept = words(lexicon, start, search.keeping[lowest_bit(copies)])
        copies &= copies - 1
        for count in range(places):
            before = load_block(kept_more_than, count)
            store_block(kept_more_than, count, before | kept)
            kept &= before
        store_block(kept_more_than, places, kept)
        places += 1
    short = empty_block()
    for count in range(places):
        too_many = words(lexicon, start, over(lexicon, search.pool.held[letter] + count, letter))
        short |= too_many & ~load_block(kept_more_than, count)
    return short


@inlined
def place_old_letters(lexicon: Record, zone: Record, search: Record) -> None:
    """Finds, once for all blocks, the set of words that keep each old letter."""
    old_places = ~search.move.added
    for old in range(zone.length):
        search.keeping[old] = further_on(lexicon, search.starting[old], lowest_bit(old_places))
        old_places &= old_places - 1


@inlined
def _keeping_several(setup: Record, zone: Record, start: int, search: Record) -> Block:
    """The words that keep enough old letters, when that is two or three."""
    one = two = three = empty_block()
    for old in range(zone.length):
        kept = words(setup.lexicon, start, search.keeping[old])
        three |= two & kept
        two |= one & kept
        one |= kept
    return two if setup.must_keep == 2 else three


@inlined
def edits_among(setup: Record, zone: Record, start: int, search: Record, candidates: Block) -> Block:
    """The candidates that change the word, keep enough of it, and whose other letters are in the hand."""
    lexicon, keeping_any = setup.lexicon, empty_block()
    unchanged = empty_block() if search.move.added else ~empty_block()
    for old in range(zone.length):
        kept = words(lexicon, start, search.keeping[old])
        keeping_any, unchanged = keeping_any | kept, unchanged & kept
        candidates &= kept | ~words(lexicon, start, search.short_unless_kept[old])
    candidates &= ~unchanged
    repeated = search.repeated_letters
    while repeated:
        candidates &= ~_misplaced(lexicon, start, search, lowest_bit(repeated))
        repeated &= repeated - 1
    if setup.must_keep == 0:
        return candidates
    return candidates & (
        keeping_any if setup.must_keep == 1 else _keeping_several(setup, zone, start, search)
    )
