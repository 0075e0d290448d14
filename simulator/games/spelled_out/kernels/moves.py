"""The one move generator: the exact set of words that a group allows."""

from simulator.games.spelled_out.house import EDIT, PASS, REBUILD
from simulator.games.spelled_out.kernels.blanks import too_few_blanks
from simulator.games.spelled_out.kernels.bonuses import best_bonuses
from simulator.games.spelled_out.kernels.edits import edits_among, lend_old_letters, place_old_letters
from simulator.games.spelled_out.kernels.groups import align
from simulator.games.spelled_out.kernels.house_facts import FORBID, rules_for_group, rules_for_word
from simulator.games.spelled_out.kernels.lexicon import (
    block_start,
    known_to,
    letters_of,
    shared_letters,
    twin_of,
    words,
)
from simulator.games.spelled_out.kernels.members import (
    blocks_of,
    count_block,
    drop_entry,
    list_words,
    picked,
    round_ring,
)
from simulator.games.spelled_out.kernels.sight import least_kept, misses_group, overlooked_words
from simulator.games.spelled_out.kernels.state import ALL, ANYWHERE
from simulator.kernels.bits import count_bits, differing_places, lowest_bit
from simulator.kernels.blocks import Block, empty_block, load_block, occupied_lanes, store_block
from simulator.kernels.chance import below_by, mix
from simulator.kernels.compiling import Record, inlined, kernel, rare
from simulator.kernels.refs import int32s, int64s
from simulator.limits import MAX_PLAYERS


@inlined
def laid_places(setup: Record, move: Record) -> int:
    """The set of places that get a card from the hand."""
    if move.kind == PASS:
        return 0
    return differing_places(letters_of(setup.lexicon, move.entry), move.under) & ((1 << move.length) - 1)


@inlined
def _start_group(setup: Record, board: Record, search: Record) -> None:
    """All alignments of one edit start at the same block, and share their affordable words but for blanks."""
    lexicon, move = setup.lexicon, search.move
    zone = move.zone if move.kind == EDIT else MAX_PLAYERS
    if move.kind == EDIT:
        if search.last_zone != zone:
            lend_old_letters(lexicon, board.zones[zone], search)
        place_old_letters(setup, board.zones[zone], search)
        search.least_kept = least_kept(setup, search.sight, move)
    else:
        search.old_letters = 0
    if search.last_zone != zone or search.last_length != move.length or search.blanks:
        search.last_zone, search.last_length = zone, move.length
        search.affordable_blocks = search.first_block = 0
        search.enough = search.attention if move.length <= lexicon.longest_dealt else ALL
        if search.enough < ALL:
            key = mix(search.key, move.length * (MAX_PLAYERS + 1) + zone)
            search.first_block = below_by(key, blocks_of(setup, board, search))
    search.count = search.counted_blocks = 0


@inlined
def _affordable(setup: Record, board: Record, search: Record, block: int) -> Block:
    """The words that the mover thinks of, and that the pool and the word being edited have letters for."""
    lexicon, short = setup.lexicon, empty_block()
    start = block_start(lexicon, search.move.length, block)
    if search.blanks:
        short = too_few_blanks(lexicon, start, search)
    else:
        too_many = search.with_zone.too_many if search.move.kind == EDIT else search.alone.too_many
        for pair in range(lexicon.bundle_pairs):  # two at a time is one instruction on many processors
            short |= words(lexicon, start, too_many[2 * pair]) | words(lexicon, start, too_many[2 * pair + 1])
    if search.sight.overlooks:
        short |= overlooked_words(search.sight, start)
    return words(lexicon, start, known_to(lexicon, board.seat)) & ~short


@inlined
def _keep_legal(setup: Record, board: Record, search: Record, block: int, affordable: Block) -> Block:
    move, legal = search.move, affordable
    if move.kind == EDIT:
        start = block_start(setup.lexicon, move.length, block)
        legal = edits_among(setup.lexicon, board.zones[move.zone], start, search, affordable)
    store_block(int64s(search.members), block, legal)
    return legal


@inlined
def _fill_enough(setup: Record, board: Record, search: Record) -> bool:
    """Fills and counts blocks until they have enough words, and tells whether they have any."""
    blocks = blocks_of(setup, board, search)
    for step in range(blocks):
        block = round_ring(search.first_block + step, blocks)
        if step == search.affordable_blocks:
            store_block(int64s(search.affordable), step, _affordable(setup, board, search, block))
            search.affordable_blocks += 1
        affordable = load_block(int64s(search.affordable), step)
        count_block(search, _keep_legal(setup, board, search, block, affordable))
        if search.count >= search.enough:
            break
    return search.count != 0


@inlined
def _list_affordable(setup: Record, board: Record, search: Record) -> None:
    """Lists the blocks that have affordable words. No branch is taken, since none could be predicted."""
    listed, first, hopeful = int64s(search.block_list), block_start(setup.lexicon, search.move.length, 0), 0
    lacking = 0 if search.blanks else ~(search.pool.letters | search.old_letters)
    for block in range(blocks_of(setup, board, search)):
        listed[hopeful] = block
        hopeful += shared_letters(setup.lexicon, first + block) & lacking == 0
    for block in listed[:hopeful]:
        affordable = _affordable(setup, board, search, block)
        store_block(int64s(search.affordable), search.affordable_blocks, affordable)
        listed[search.affordable_blocks] = block
        search.affordable_blocks += occupied_lanes(affordable) != 0


@inlined
def _fill_whole(setup: Record, board: Record, search: Record) -> bool:
    members = empty_block()
    if not search.affordable_blocks:
        _list_affordable(setup, board, search)
    for block in range(blocks_of(setup, board, search)):
        store_block(int64s(search.members), block, empty_block())
    for place in range(search.affordable_blocks):
        affordable = load_block(int64s(search.affordable), place)
        members |= _keep_legal(setup, board, search, int64s(search.block_list)[place], affordable)
    return occupied_lanes(members) != 0


@inlined
def _fill_unless_emptied(setup: Record, board: Record, search: Record) -> bool:
    """While a word stands and a hand only shrinks, edits that could not be made still cannot."""
    move = search.move
    slot = board.seat, move.zone, count_bits(move.added), lowest_bit(~move.added)
    position = board.zones[move.zone].entry + (search.pool.received << 24)
    if move.kind == EDIT and search.emptied[slot] == position:
        return False
    found = _fill_whole(setup, board, search)
    if not found and move.kind == EDIT and setup.add_where != ANYWHERE and not search.sight.limited:
        search.emptied[slot] = position
    return found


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


@rare
def _sift(setup: Record, board: Record, search: Record) -> bool:
    """Drops the words that may not be made, and tells whether any are left."""
    zone, members = board.zones[search.move.zone], empty_block()
    if zone.length:
        _drop_word(setup, board, search, zone.entry)
    if not setup.repeat_words:
        for made in range(board.words_made):
            _drop_word(setup, board, search, int32s(board.made)[made])
    if setup.house.having[FORBID]:
        _drop_forbidden(setup, board, search)
    for block in range(blocks_of(setup, board, search)):
        members |= load_block(int64s(search.members), block)
    return occupied_lanes(members) != 0


@inlined
def find_words(setup: Record, board: Record, search: Record, whole: bool) -> bool:
    """Fills the group with the legal words that the mover sees, and tells whether there are any.

    Unless the `whole` group is wanted, it may fill only the blocks that `count_words` needs.
    """
    move = search.move
    if move.kind == PASS:
        align(setup, board, move)
        return True
    if search.sight.limited and misses_group(search.sight, move):
        return False
    _start_group(setup, board, search)
    sifts = setup.sifts != 0 or move.kind == REBUILD
    if whole or sifts or search.enough == ALL:
        found = _fill_unless_emptied(setup, board, search)
    else:
        found = _fill_enough(setup, board, search)
    if not found:
        return False
    align(setup, board, move)
    if sifts and not _sift(setup, board, search):
        return False
    search.found = True
    return True
