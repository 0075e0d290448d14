"""The one move generator: the exact set of words that a group allows, and ways to read it."""

from simulator.games.spelled_out.blanks import blanks_in, fill_with_blanks
from simulator.games.spelled_out.bonuses import best_bonuses
from simulator.games.spelled_out.house import EDIT, PASS
from simulator.games.spelled_out.house_facts import FORBID, rules_for_group, rules_for_word
from simulator.games.spelled_out.lexicon import (
    at,
    block_start,
    expect,
    known_to,
    letters_of,
    over,
    over_one_more,
    twin_of,
    words,
)
from simulator.games.spelled_out.sight import misses_group, misses_word
from simulator.games.spelled_out.state import NO_ENTRY
from simulator.kernels.bits import differing_places, has_bit, lowest_bit, nth_bit
from simulator.kernels.blocks import (
    BLOCK_BITS,
    LANES,
    Block,
    count_members,
    empty_block,
    lane_of_rank,
    load_block,
    occupied_lanes,
    store_block,
)
from simulator.kernels.compiling import Array, Record, array_view, inlined, kernel
from simulator.kernels.records import copy_record
from simulator.kernels.refs import int32s, int64s


@inlined
def laid_places(setup: Record, move: Record) -> int:
    """The set of places that get a card from the hand."""
    if move.kind == PASS:
        return 0
    return differing_places(letters_of(setup.lexicon, move.entry), move.under) & ((1 << move.length) - 1)


@inlined
def _lend_old_letters(lexicon: Record, zone: Record, search: Record) -> None:
    """Lets the word use the zone's letters too. `_edits_among` then holds each to its own place."""
    too_many, seen, repeated = search.with_zone.too_many, 0, 0
    for place in range(zone.length):
        letter = int(zone.letters[place])
        too_many[letter] = over_one_more(lexicon, too_many[letter], letter)
        # At a letter's first place, the product clears what an earlier word left, with no branch.
        search.old_copies[letter] = search.old_copies[letter] * has_bit(seen, letter) | 1 << place
        repeated |= seen & (1 << letter)
        seen |= 1 << letter
    search.repeated_letters = repeated


@inlined
def _misplaced(lexicon: Record, start: int, search: Record, letter: int) -> Block:
    """For a letter that the old word repeats: words with more of it than the hand and kept places give."""
    kept_more_than, copies, places = search.kept_more_than, search.old_copies[letter], 0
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
def _note_old_letters(lexicon: Record, zone: Record, search: Record) -> None:
    """Finds, once for all blocks, the two sets that `_edits_among` reads for each old letter."""
    old_places = ~search.move.added
    for old in range(zone.length):
        letter = int(zone.letters[old])
        supply = search.with_zone if has_bit(search.repeated_letters, letter) else search.alone
        search.keeping[old] = at(lexicon, lowest_bit(old_places), letter)
        search.short_unless_kept[old] = supply.too_many[letter]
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
    """The candidates that keep enough old letters, and whose other letters are all in the hand."""
    lexicon, keeping_any = setup.lexicon, empty_block()
    for old in range(zone.length):
        kept = words(lexicon, start, search.keeping[old])
        keeping_any |= kept
        candidates &= kept | ~words(lexicon, start, search.short_unless_kept[old])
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
    zone, question = board.zones[move.zone], move.kind | move.zone << 2 | move.length << 5
    if search.last_question == question:
        return
    search.last_question = question
    copy_record(search.with_zone, search.alone)
    if move.kind == EDIT:
        _lend_old_letters(lexicon, zone, search)
    too_many = search.with_zone.too_many
    for block in range(_blocks(setup, board, search)):
        start, short = block_start(lexicon, move.length, block), empty_block()
        for letter in range(0, lexicon.faces, 2):  # two at a time is one instruction on many processors
            short |= words(lexicon, start, too_many[letter]) | words(lexicon, start, too_many[letter + 1])
        known = words(lexicon, start, known_to(lexicon, board.seat))
        store_block(int64s(search.affordable), block, known & ~short)


@inlined
def _first_entry(setup: Record, search: Record) -> int:
    return setup.lexicon.first_block[search.move.length] * BLOCK_BITS


@inlined
def _drop_entry(setup: Record, board: Record, search: Record, entry: int) -> None:
    members, bit = int64s(search.members), entry - _first_entry(setup, search)
    if 0 <= bit < _blocks(setup, board, search) * BLOCK_BITS:
        dropped = has_bit(members[bit >> 6], bit & 63)
        members[bit >> 6] &= ~(1 << (bit & 63))
        search.count -= dropped
        for block in range(bit // BLOCK_BITS, _blocks(setup, board, search)):
            int32s(search.counted)[block + 1] -= dropped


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
    return int32s(search.picks)[:count]


@kernel
def list_words(setup: Record, board: Record, search: Record) -> int:
    """Picks every entry in the group, and tells how many."""
    picks, members, listed = int32s(search.picks), int64s(search.members), 0
    picks[0] = NO_ENTRY  # a pass is a group of one, with no word
    first = _first_entry(setup, search)
    for block in range(_blocks(setup, board, search)):
        lanes = occupied_lanes(load_block(members, block))
        while lanes:
            lane = block * LANES + lowest_bit(lanes)
            lanes &= lanes - 1
            bits = members[lane]
            while bits:
                picks[listed] = first + lane * 64 + lowest_bit(bits)
                expect(setup.lexicon, picks[listed])
                listed += 1
                bits &= bits - 1
    return search.count


@kernel
def sample_words(setup: Record, search: Record, wanted: int, offset: int) -> None:
    """Picks entries evenly spaced through the group. If `offset` is uniform below its count, so are they."""
    picks, members = int32s(search.picks), int64s(search.members)
    counted, first, block = int32s(search.counted), _first_entry(setup, search), 0
    picks[0] = NO_ENTRY
    for pick in range(wanted if search.move.kind != PASS else 0):
        rank = (pick * search.count + offset) // wanted
        while counted[block + 1] <= rank:
            block += 1
        lane, rank = lane_of_rank(load_block(members, block), rank - counted[block])
        lane += block * LANES
        picks[pick] = first + lane * 64 + nth_bit(members[lane], rank)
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
    move = search.move
    for move.entry in picked(search, list_words(setup, board, search)):
        if misses_word(search.sight, move, laid_places(setup, move)):
            _drop_entry(setup, board, search, move.entry)


@inlined
def _fill(setup: Record, board: Record, search: Record) -> int:
    """Fills the group with the known words that the pool has cards for, and counts them."""
    lexicon, move = setup.lexicon, search.move
    zone, count = board.zones[move.zone], 0
    _find_affordable(setup, board, search)
    if move.kind == EDIT:
        _note_old_letters(lexicon, zone, search)
    for block in range(_blocks(setup, board, search)):
        legal = load_block(int64s(search.affordable), block)
        if move.kind == EDIT:
            legal = _edits_among(setup, zone, block_start(lexicon, move.length, block), search, legal)
        store_block(int64s(search.members), block, legal)
        count += count_members(legal)
        int32s(search.counted)[block + 1] = count
    return count


@kernel
def find_words(setup: Record, board: Record, search: Record) -> int:
    """Fills the group with the legal words that the mover sees, and counts them."""
    move = search.move
    if move.kind == PASS:
        search.count = 1
        return 1
    if search.sight.limited and misses_group(search.sight, move):
        search.count = 0
        return 0
    zone = board.zones[move.zone]
    count = (
        fill_with_blanks(setup, board, search)
        if blanks_in(setup, search.pool)
        else _fill(setup, board, search)
    )
    search.count = count
    if count and zone.length:
        _drop_word(setup, board, search, zone.entry)
    if count and not setup.repeat_words:
        for entry in int32s(board.made)[: board.words_made]:
            _drop_word(setup, board, search, entry)
    if count and search.sight.limited:
        _drop_unseen(setup, board, search)
    if setup.house.having[FORBID]:
        _drop_forbidden(setup, board, search)
    search.found += search.count
    return search.count
