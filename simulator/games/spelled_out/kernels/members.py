"""The words of the group that was last found: counting, sampling, listing and dropping them."""

from simulator.games.spelled_out.house import PASS
from simulator.games.spelled_out.kernels.lexicon import block_start, known_to
from simulator.games.spelled_out.kernels.state import NO_ENTRY
from simulator.kernels.bits import count_bits, lowest_bit, nth_bit
from simulator.kernels.blocks import (
    BLOCK_BITS,
    LANES,
    Block,
    count_on,
    lane_of_rank,
    load_block,
    load_block_after,
    occupied_lanes,
    store_block,
)
from simulator.kernels.compiling import Array, Record, array_view, inlined, kernel
from simulator.kernels.refs import int32s, int64s

_BATCH = 64 // LANES  # blocks whose lanes make one set


@inlined
def blocks_of(setup: Record, board: Record, search: Record) -> int:
    return setup.lexicon.known_blocks[board.seat, search.move.length]


@inlined
def first_entry(setup: Record, search: Record) -> int:
    return setup.lexicon.first_block[search.move.length] * BLOCK_BITS


@inlined
def drop_entry(setup: Record, board: Record, search: Record, entry: int) -> None:
    members, bit = int64s(search.members), entry - first_entry(setup, search)
    if 0 <= bit < blocks_of(setup, board, search) * BLOCK_BITS:
        members[bit >> 6] &= ~(1 << (bit & 63))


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


@inlined
def list_words_among(setup: Record, board: Record, search: Record, sets: Record, word_set: int) -> int:
    """Picks the group's entries that are in a set, laid out like the lexicon's, and tells how many."""
    picks, unlisted, listed = int64s(search.picks), search.unlisted, 0
    blocks, start = blocks_of(setup, board, search), block_start(setup.lexicon, search.move.length, 0)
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


@kernel
def list_words(setup: Record, board: Record, search: Record) -> int:
    """Picks every entry in the group, and tells how many."""
    if search.move.kind == PASS:  # a group of one, with no word
        int64s(search.picks)[0] = NO_ENTRY
        return 1
    return list_words_among(setup, board, search, setup.lexicon.sets, known_to(setup.lexicon, board.seat))


@inlined
def round_ring(place: int, size: int) -> int:
    """A group is read from its first block to its end, and then from its start."""
    return place if place < size else place - size


@inlined
def count_block(search: Record, members: Block) -> None:
    search.count = count_on(int32s(search.counted), search.counted_blocks, members, search.count)
    search.counted_blocks += 1


@inlined
def count_words(setup: Record, board: Record, search: Record) -> int:
    """Counts the group's entries for `locate`, a block at a time until there are enough."""
    blocks = blocks_of(setup, board, search)
    while search.count < search.enough and search.counted_blocks < blocks:
        block = round_ring(search.first_block + search.counted_blocks, blocks)
        count_block(search, load_block(int64s(search.members), block))
    return search.count


@inlined
def locate(setup: Record, board: Record, search: Record, rank: int) -> int:
    """Of the entry that has `rank` of those counted before it: 64 times its lane, and its rank there."""
    counted, lanes, lane = int32s(search.counted), blocks_of(setup, board, search) * LANES, 0
    for step in range(search.counted_blocks):
        lane += lane_of_rank(counted, step, rank)
    return round_ring(lane + search.first_block * LANES, lanes) * 64 + rank - counted[lane]


@inlined
def located_word(setup: Record, search: Record, location: int) -> int:
    lane, rank = location >> 6, location & 63
    return first_entry(setup, search) + lane * 64 + nth_bit(int64s(search.members)[lane], rank)
