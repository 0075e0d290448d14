"""The order in which a search meets the groups of moves. A group is one kind, zone, length and alignment.

    start_search(...)
    while next_group(...):      # sets the kind, zone, length and added places of search.move
        find_words(...)         # see moves.py; may be left out while `may_skip`

Edits come first, then lays. Rebuilds and the pass follow only if neither was found.
"""

from simulator.games.spelled_out.house import EDIT, LAY, PASS, REBUILD
from simulator.games.spelled_out.kernels.bonuses import note_matches
from simulator.games.spelled_out.kernels.hands import add_zone_cards, copy_hand, remove_zone_cards
from simulator.games.spelled_out.kernels.house_facts import FORBID
from simulator.games.spelled_out.kernels.state import (
    ALL,
    ANYWHERE,
    AT_END,
    NEW_PILE,
    NO_CARD,
    NO_ENTRY,
    NO_ZONE,
)
from simulator.kernels.bits import count_bits, lowest_bit
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.records import copy_record
from simulator.limits import MAX_WORD_CARDS


@kernel
def _note_pool(setup: Record, search: Record) -> None:
    lexicon, too_many = setup.lexicon, search.alone.too_many
    copy_record(search.alone, lexicon.no_cards)
    letters = search.pool.letters
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        copies = min(search.pool.held[letter], lexicon.most_needed[letter])
        too_many[lexicon.bundle[letter]] += copies * lexicon.step[letter]
    search.last_zone = NO_ZONE
    search.blanks = min(search.pool.held[setup.blank], MAX_WORD_CARDS) if setup.blanks else 0
    if setup.trait_lanes:
        note_matches(setup, search.pool, search.pool.letters, search.matches)


@kernel
def start_search(setup: Record, hand: Record, search: Record, longest_first: bool) -> None:
    copy_hand(setup, search.pool, hand)
    _note_pool(setup, search)
    search.longest_first, search.found, search.bans, search.attention = longest_first, 0, 0, ALL
    move = search.move
    move.kind, move.zone, move.length, move.added, move.forced = EDIT, -1, 0, 0, False


@inlined
def may_skip(setup: Record, search: Record) -> bool:
    """Whether skipping this group leaves the later ones, and the count of what house rules forbade, right."""
    return search.found != 0 and not setup.house.having[FORBID]


@inlined
def skip_shorter_than(search: Record, length: int) -> None:
    """Passes over lays or rebuilds, when the shortest come first and `may_skip`."""
    search.move.length = max(search.move.length, length - 1)


@inlined
def _note_kept_cards(setup: Record, zone: Record, move: Record) -> None:
    for place in range(MAX_WORD_CARDS):
        move.counted[place] = NO_CARD
    if move.kind == EDIT and setup.kept_cards_count:
        old_places = ~move.added
        for old in range(zone.length):
            move.counted[lowest_bit(old_places)] = zone.tops[old]
            old_places &= old_places - 1


@inlined
def align(setup: Record, board: Record, move: Record) -> None:
    """Notes what lies under each place of the new word."""
    for place in range(MAX_WORD_CARDS):  # one array and a fixed count make a few wide stores, with no branch
        move.under[place] = NEW_PILE
    zone, old_places = board.zones[move.zone], ~move.added
    if move.kind == EDIT:
        for old in range(zone.length):
            move.under[lowest_bit(old_places)] = zone.letters[old]
            old_places &= old_places - 1
    if setup.bonuses:
        _note_kept_cards(setup, zone, move)


@inlined
def _next_alignment(add_where: int, length: int, added: int) -> int:
    """The next set of places for the same number of new piles, or 0 after the last."""
    if added == 0 or add_where == AT_END:
        return 0
    if add_where == ANYWHERE:
        carried = added + (added & -added)
        following = carried | ((carried ^ added) >> (lowest_bit(added) + 2))
        return following if following < 1 << length else 0
    in_front = lowest_bit(~added)
    if in_front == 0:
        return 0
    behind = count_bits(added) - in_front + 1
    return ((1 << (in_front - 1)) - 1) | (((1 << behind) - 1) << (length - behind))


@inlined
def _next_edit(setup: Record, board: Record, move: Record) -> bool:
    move.added = _next_alignment(setup.add_where, move.length, move.added)
    if move.added:
        return True
    if move.zone >= 0:
        old = board.zones[move.zone].length
        if move.length < min(old + setup.max_added, setup.lexicon.longest):
            move.length += 1
            move.added = ((1 << (move.length - old)) - 1) << (old if setup.add_where == AT_END else 0)
            return True
    for zone in range(move.zone + 1, setup.players):
        if board.zones[zone].length and (setup.edit_others or zone == board.seat):
            move.zone, move.length = zone, board.zones[zone].length
            return True
    return False


@inlined
def _next_new_word(setup: Record, board: Record, search: Record) -> bool:
    move = search.move
    shortest = max(setup.min_word_length, board.zones[move.zone].length if setup.rebuild_no_shorter else 0)
    longest = min(search.pool.size, setup.lexicon.longest)
    if search.longest_first:
        move.length = move.length - 1 if move.length else longest
    else:
        move.length = max(move.length + 1, shortest)
    return shortest <= move.length <= longest


@inlined
def next_group(setup: Record, board: Record, search: Record) -> bool:
    move = search.move
    if move.kind == EDIT:
        if _next_edit(setup, board, move):
            return True
        move.kind, move.zone, move.length = LAY, board.seat, 0
        if board.zones[board.seat].length:
            if search.found:
                return False
            move.kind = REBUILD
            add_zone_cards(setup, board, search.pool)
            _note_pool(setup, search)
    if move.kind == PASS:
        return False
    if (move.kind == LAY or setup.rebuild) and _next_new_word(setup, board, search):
        return True
    if move.kind == LAY and search.found:
        return False
    remove_zone_cards(setup, board, search.pool)
    move.kind, move.length, move.entry, move.forced = PASS, 0, NO_ENTRY, search.found == 0
    return True
