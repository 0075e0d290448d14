"""The one move generator: the exact set of words that a group allows, and ways to read it."""

import numpy as np

from simulator.games.spelled_out.blanks import blanks_in, fill_with_blanks
from simulator.games.spelled_out.bonuses import best_bonuses
from simulator.games.spelled_out.groups import align
from simulator.games.spelled_out.house import EDIT, PASS, REBUILD
from simulator.games.spelled_out.house_facts import FORBID, rules_for_group, rules_for_word
from simulator.games.spelled_out.lexicon import (
    at,
    block_start,
    expect,
    further_on,
    known_to,
    letters_of,
    over,
    twin_of,
    words,
)
from simulator.games.spelled_out.sight import misses_group, misses_word
from simulator.games.spelled_out.state import NO_ENTRY
from simulator.kernels.bits import count_bits, differing_places, lowest_bit, nth_bit
from simulator.kernels.blocks import (
    BLOCK_BITS,
    LANES,
    Block,
    count_on,
    empty_block,
    lane_of_rank,
    load_block,
    load_block_after,
    occupied_lanes,
    store_block,
)
from simulator.kernels.compiling import Array, Record, array_view, inlined, kernel
from simulator.kernels.records import copy_record
from simulator.kernels.refs import int32s, int64s
from simulator.limits import MAX_PLAYERS

_BATCH = 64 // LANES  # blocks whose lanes make one set


@inlined
def laid_places(setup: Record, move: Record) -> int:
    """The set of places that get a card from the hand."""
    if move.kind == PASS:
        return 0
    return differing_places(letters_of(setup.lexicon, move.entry), move.under) & ((1 << move.length) - 1)


@inlined
def _lend_old_letters(lexicon: Record, zone: Record, search: Record) -> None:
    """Lets the word use the zone's letters too. `_edits_among` then holds each to its own place."""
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
def _place_old_letters(lexicon: Record, zone: Record, search: Record) -> None:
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
def _edits_among(setup: Record, zone: Record, start: int, search: Record, candidates: Block) -> Block:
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


@inlined
def _blocks(setup: Record, board: Record, search: Record) -> int:
    return setup.lexicon.known_blocks[board.seat, search.move.length]


@inlined
def _find_affordable(setup: Record, board: Record, search: Record) -> None:
    """The known words that the pool and the zone have letters for. All alignments of one edit share them."""
    lexicon, move = setup.lexicon, search.move
    zone = move.zone if move.kind == EDIT else MAX_PLAYERS
    if search.last_zone == zone and search.last_length == move.length:
        return
    if search.last_zone != zone and move.kind == EDIT:
        _lend_old_letters(lexicon, board.zones[zone], search)
    search.last_zone, search.last_length = zone, move.length
    too_many = search.with_zone.too_many if move.kind == EDIT else search.alone.too_many
    for block in range(_blocks(setup, board, search)):
        start, short = block_start(lexicon, move.length, block), empty_block()
        for bundle in range(0, lexicon.bundles, 2):  # two at a time is one instruction on many processors
            short |= words(lexicon, start, too_many[bundle]) | words(lexicon, start, too_many[bundle + 1])
        known = words(lexicon, start, known_to(lexicon, board.seat))
        store_block(int64s(search.affordable), block, known & ~short)


@inlined
def _first_entry(setup: Record, search: Record) -> int:
    return setup.lexicon.first_block[search.move.length] * BLOCK_BITS


@inlined
def _drop_entry(setup: Record, board: Record, search: Record, entry: int) -> None:
    members, bit = int64s(search.members), entry - _first_entry(setup, search)
    if 0 <= bit < _blocks(setup, board, search) * BLOCK_BITS:
        members[bit >> 6] &= ~(1 << (bit & 63))


@kernel
def _drop_word(setup: Record, board: Record, search: Record, entry: int) -> None:
    """Takes every spelling of a word out of the group."""
    twin = entry
    while True:
        _drop_entry(setup, board, search, twin)
        twin = twin_of(setup.lexicon, twin)
        if twin == entry:
            return


@array_view
def picked(search: Record, count: int) -> Array:
    """The entries that were last listed or sampled."""
    return int64s(search.picks)[:count]


@inlined
def _list_lane(picks: Array, listed: int, first: int, members: int) -> int:
    """Writes three entries at a time, wanted or not, since a loop's end could never be predicted."""
    count = count_bits(members)
    while True:
        picks[listed] = first + lowest_bit(members)
        members &= members - 1
        picks[listed + 1] = first + lowest_bit(members)
        members &= members - 1
        picks[listed + 2] = first + lowest_bit(members)
        members &= members - 1
        listed += 3
        if not members:
            return count


@kernel
def list_words_among(setup: Record, board: Record, search: Record, sets: Record, word_set: int) -> int:
    """Picks the group's entries that are in a set, laid out like the lexicon's, and tells how many."""
    picks, unlisted, listed = int64s(search.picks), search.unlisted, 0
    blocks, start = _blocks(setup, board, search), block_start(setup.lexicon, search.move.length, 0)
    for first in range(0, blocks, _BATCH):
        lanes = 0
        for block in range(first, min(first + _BATCH, blocks)):
            among = load_block(int64s(search.members), block) & load_block_after(
                int64s(sets), start + block, word_set
            )
            store_block(unlisted, block - first, among)
            lanes |= occupied_lanes(among) << (block - first) * LANES
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - 1
            listed += _list_lane(picks, listed, (start + first) * BLOCK_BITS + lane * 64, unlisted[lane])
    return listed


@inlined
def list_words(setup: Record, board: Record, search: Record) -> int:
    """Picks every entry in the group, and tells how many."""
    if search.move.kind == PASS:  # a group of one, with no word
        int64s(search.picks)[0] = NO_ENTRY
        return 1
    return list_words_among(setup, board, search, setup.lexicon.sets, known_to(setup.lexicon, board.seat))


@inlined
def count_words(setup: Record, board: Record, search: Record) -> int:
    """Counts the group's entries, lane by lane, for `sample_words`."""
    count = 0
    for block in range(_blocks(setup, board, search)):
        count = count_on(int32s(search.counted), block, load_block(int64s(search.members), block), count)
    search.count = 1 if search.move.kind == PASS else count
    return search.count


@inlined
def sample_words(setup: Record, board: Record, search: Record, wanted: int, offset: int) -> None:
    """Picks entries evenly spaced through the group. If `offset` is uniform below its count, so are they."""
    picks, members = int64s(search.picks), int64s(search.members)
    counted, first, count = int32s(search.counted), _first_entry(setup, search), search.count
    blocks = _blocks(setup, board, search)
    picks[0] = NO_ENTRY
    for pick in range(wanted if search.move.kind != PASS else 0):
        rank, block = np.int64(np.uint64(pick * count + offset) // np.uint64(wanted)), 0
        for later in range(1, blocks):
            block += counted[later * LANES] <= rank
        lane = block * LANES + lane_of_rank(counted, block, rank)
        picks[pick] = first + lane * 64 + nth_bit(members[lane], rank - counted[lane])
        expect(setup.lexicon, picks[pick])


@kernel
def _drop_forbidden(setup: Record, board: Record, search: Record) -> None:
    move = search.move
    bans = setup.house.having[FORBID] & rules_for_group(setup, board, move)
    if bans:
        for move.entry in picked(search, list_words(setup, board, search)):
            laid, bonuses = laid_places(setup, move), 0
            if bans & setup.bonus_rules:
                bonuses = best_bonuses(setup, search.pool, search.matches, move, laid)
            broken = bans & rules_for_word(setup, move, laid, bonuses)
            if broken:
                search.bans |= broken
                _drop_entry(setup, board, search, move.entry)


@kernel
def _drop_unseen(setup: Record, board: Record, search: Record) -> None:
    move, members, first = search.move, int64s(search.members), _first_entry(setup, search)
    for move.entry in picked(search, list_words(setup, board, search)):
        bit, missed = move.entry - first, misses_word(search.sight, move, laid_places(setup, move))
        members[bit >> 6] ^= missed << (bit & 63)


@inlined
def _fill(setup: Record, board: Record, search: Record) -> bool:
    """Fills the group with the known words that the pool has cards for."""
    lexicon, move = setup.lexicon, search.move
    zone, members = board.zones[move.zone], empty_block()
    _find_affordable(setup, board, search)
    if move.kind == EDIT:
        _place_old_letters(lexicon, zone, search)
    for block in range(_blocks(setup, board, search)):
        legal = load_block(int64s(search.affordable), block)
        if move.kind == EDIT:
            legal = _edits_among(setup, zone, block_start(lexicon, move.length, block), search, legal)
        store_block(int64s(search.members), block, legal)
        members |= legal
    return occupied_lanes(members) != 0


@kernel
def _sift(setup: Record, board: Record, search: Record) -> bool:
    """Drops the words that may not be made, or are not seen, and tells whether any are left."""
    zone, members = board.zones[search.move.zone], empty_block()
    if zone.length:
        _drop_word(setup, board, search, zone.entry)
    for made in range(0 if setup.repeat_words else board.words_made):
        _drop_word(setup, board, search, int32s(board.made)[made])
    if search.sight.limited:
        _drop_unseen(setup, board, search)
    if setup.house.having[FORBID]:
        _drop_forbidden(setup, board, search)
    for block in range(_blocks(setup, board, search)):
        members |= load_block(int64s(search.members), block)
    return occupied_lanes(members) != 0


@kernel
def find_words(setup: Record, board: Record, search: Record) -> bool:
    """Fills the group with the legal words that the mover sees, and tells whether there are any."""
    move = search.move
    align(setup, board, move)
    if move.kind == PASS:
        return True
    if search.sight.limited and misses_group(search.sight, move):
        return False
    if blanks_in(setup, search.pool):
        fill_with_blanks(setup, board, search)
        found = _sift(setup, board, search)
    else:
        found = _fill(setup, board, search)
        if (setup.sifts or search.sight.limited or move.kind == REBUILD) and found:
            found = _sift(setup, board, search)
    search.found |= found
    return found
