"""The one move generator: the exact set of words that a group allows."""

from simulator.games.spelled_out.house import EDIT, PASS, REBUILD
from simulator.games.spelled_out.kernels.blanks import blanks_in, fill_with_blanks
from simulator.games.spelled_out.kernels.bonuses import best_bonuses
from simulator.games.spelled_out.kernels.edits import edits_among, lend_old_letters, place_old_letters
from simulator.games.spelled_out.kernels.groups import align
from simulator.games.spelled_out.kernels.house_facts import FORBID, rules_for_group, rules_for_word
from simulator.games.spelled_out.kernels.lexicon import block_start, known_to, letters_of, twin_of, words
from simulator.games.spelled_out.kernels.members import blocks_of, drop_entry, first_entry, list_words, picked
from simulator.games.spelled_out.kernels.sight import misses_group, misses_word
from simulator.kernels.bits import differing_places
from simulator.kernels.blocks import empty_block, load_block, occupied_lanes, store_block
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.refs import int32s, int64s
from simulator.limits import MAX_PLAYERS


@inlined
def laid_places(setup: Record, move: Record) -> int:
    """The set of places that get a card from the hand."""
    if move.kind == PASS:
        return 0
    return differing_places(letters_of(setup.lexicon, move.entry), move.under) & ((1 << move.length) - 1)


@inlined
def _find_affordable(setup: Record, board: Record, search: Record) -> None:
    """The known words that the pool and the zone have letters for. All alignments of one edit share them."""
    lexicon, move = setup.lexicon, search.move
    zone = move.zone if move.kind == EDIT else MAX_PLAYERS
    if search.last_zone == zone and search.last_length == move.length:
        return
    if search.last_zone != zone and move.kind == EDIT:
        lend_old_letters(lexicon, board.zones[zone], search)
    search.last_zone, search.last_length = zone, move.length
    too_many = search.with_zone.too_many if move.kind == EDIT else search.alone.too_many
    members = empty_block()
    for block in range(blocks_of(setup, board, search)):
        start, short = block_start(lexicon, move.length, block), empty_block()
        for bundle in range(0, lexicon.bundles, 2):  # two at a time is one instruction on many processors
            short |= words(lexicon, start, too_many[bundle]) | words(lexicon, start, too_many[bundle + 1])
        affordable = words(lexicon, start, known_to(lexicon, board.seat)) & ~short
        store_block(int64s(search.affordable), block, affordable)
        members |= affordable
    search.affords_any = occupied_lanes(members) != 0


@inlined
def _fill(setup: Record, board: Record, search: Record) -> bool:
    """Fills the group with the known words that the pool has cards for, and tells whether there are any."""
    lexicon, move = setup.lexicon, search.move
    zone, members = board.zones[move.zone], empty_block()
    _find_affordable(setup, board, search)
    if not search.affords_any:
        return False
    if move.kind == EDIT:
        place_old_letters(lexicon, zone, search)
    for block in range(blocks_of(setup, board, search)):
        legal = load_block(int64s(search.affordable), block)
        if move.kind == EDIT:
            legal = edits_among(setup, zone, block_start(lexicon, move.length, block), search, legal)
        store_block(int64s(search.members), block, legal)
        members |= legal
    return occupied_lanes(members) != 0


@kernel
def _drop_word(setup: Record, board: Record, search: Record, entry: int) -> None:
    """Takes every spelling of a word out of the group."""
    twin = entry
    while True:
        drop_entry(setup, board, search, twin)
        twin = twin_of(setup.lexicon, twin)
        if twin == entry:
            return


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
                drop_entry(setup, board, search, move.entry)


@kernel
def _drop_unseen(setup: Record, board: Record, search: Record) -> None:
    move, members, first = search.move, int64s(search.members), first_entry(setup, search)
    for move.entry in picked(search, list_words(setup, board, search)):
        bit, missed = move.entry - first, misses_word(search.sight, move, laid_places(setup, move))
        members[bit >> 6] ^= missed << (bit & 63)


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
    for block in range(blocks_of(setup, board, search)):
        members |= load_block(int64s(search.members), block)
    return occupied_lanes(members) != 0


@inlined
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
