"""The records that compiled code works on. Seats, zones and places count from 0."""

from dataclasses import dataclass

import numpy as np

from simulator.games.spelled_out.deck import MAX_MATCHING_VALUES
from simulator.games.spelled_out.options import ADD_WHERE
from simulator.house_rules.lookup import HOUSE
from simulator.kernels.blocks import LANES
from simulator.kernels.chance import STREAM
from simulator.kernels.records import record_type
from simulator.kernels.refs import REF
from simulator.limits import MAX_CARDS, MAX_FACES, MAX_HOUSE_RULES, MAX_PLAYERS, MAX_WORD_CARDS

NO_CARD = NO_ENTRY = -1
NEW_PILE = 255  # the letter under a place that has none
HEAD = 8  # letters that fit in one integer
NO_LETTER = MAX_FACES
TRAIT_LANES = MAX_MATCHING_VALUES // 64
CARD_LANES = (MAX_CARDS + 63) // 64
NO_ZONE = -1
ALL = 2**31  # more words than any group has
MAX_LAPS = 5001 + MAX_CARDS  # the highest turn limit, for two players, and extra turns under equal-turns

AT_END, AT_ENDS, ANYWHERE = range(len(ADD_WHERE))

_LENGTHS = MAX_WORD_CARDS + 1


# An entry is one spelling of a word. What lies beyond its length is not its own.
ENTRY = record_type(letters=(np.uint8, MAX_WORD_CARDS))

# For each bundle of letters, the set of words that need more of one than there are.
SUPPLY = record_type(too_many=(np.int32, MAX_FACES))

# Entries of one length fill whole blocks. lexicon.py describes the sets.
LEXICON = record_type(
    "faces most_copies longest bundle_pairs first_long has_twins",
    "stride",  # the lanes from one set to the next
    "longest_dealt",  # up to this length, each block is a fair sample of the words
    sets=REF,
    letters=REF,  # HEAD bytes an entry, and from `first_long` a whole ENTRY, padded with NO_LETTER
    lengths=REF,  # by block
    shared_letters=REF,  # by block: the set that every word in it has
    twins=REF,  # by entry: the next spelling of the same word, in a ring
    no_cards=SUPPLY,
    bundle=(np.int32, MAX_FACES),  # by letter, as are the next two
    most_needed=(np.int32, MAX_FACES),  # by any word
    step=(np.int32, MAX_FACES),  # from a set of the bundle to that for one more copy
    first_block=(np.int64, _LENGTHS + 1),
    known_blocks=(np.int64, (MAX_PLAYERS, _LENGTHS)),
)

# What is kept of a game. With hyphens for underscores, these are the columns of a run folder.
ROW = record_type(
    "number course",
    **dict.fromkeys(("turns", "passes", "rebuilds", "words", "word_cards"), np.int32),
    **dict.fromkeys(("opening_cards", "openings", "picture_bonuses", "matching_bonuses"), np.int32),
    **dict.fromkeys(("lead_changes", "longest_wait", "longest_gap", "cards_left", "margin"), np.int16),
    **dict.fromkeys(("first", "winners", "ending", "comeback"), np.uint8),
    round_endings=(np.uint8, 3),  # how many rounds were won, locked up, and ran to the turn limit
    letter_dealt=(np.int16, MAX_FACES),
    letter_left=(np.int16, MAX_FACES),
    house_fired=(np.int32, MAX_HOUSE_RULES),
)

# All that stays fixed during a game.
SETUP = record_type(
    "players cards min_word_length max_added add_where must_keep repeat_words edit_others rebuild",
    "rebuild_no_shorter fewest_cards_win turn_limit",
    "starter mulligan_vowels pass_trades pass_draws refill equal_turns rounds",  # starter: from 1, or 0
    "draws",  # whether any rule draws from the stock
    "sifts",  # whether a word that the cards allow, and that changes the zone's spelling, can be illegal
    "blanks blank faces vowels",  # blank: its place among the faces, after the letters; vowels: a set
    "bonuses bonus_rules",  # whether a bonus can be earned, and the set of house rules that ask
    "kept_cards_count matching_cards trait_lanes most_owed",
    discards_for=(np.int64, 4),  # by set of bonuses
    bonus_rank=(np.int64, 4),  # by set of bonuses: the engine lays the cards that rank highest
    deal_sizes=(np.int64, MAX_PLAYERS),
    extra_cards=(np.int64, MAX_PLAYERS),  # by place in the turn order
    sides=(np.int64, MAX_PLAYERS),
    lexicon=LEXICON,
    pictures=REF,  # by entry: the picture that shows it, or 0
    listed=REF,  # by entry: the set of house rules that list it
    first_slot=(np.int16, MAX_FACES),  # where a hand keeps its cards of each letter
    letter=(np.uint8, MAX_CARDS),
    picture=(np.int16, MAX_CARDS),
    traits=(np.int64, (TRAIT_LANES, MAX_CARDS)),  # each card's set of matching values
    house=HOUSE,
)

HAND = record_type(
    "size letters",  # letters: the set that it has
    "received",  # cards, in all its games: while this stays the same, the hand only shrinks
    held=(np.int16, MAX_FACES),
    discarded=(np.int64, CARD_LANES),  # the set of cards that its owner put face down
    slots=(np.int16, MAX_CARDS),  # last, so that a copy can stop at the deck's size
)

ZONE = record_type(
    "length entry size last_card", letters=(np.uint8, MAX_WORD_CARDS), tops=(np.int16, MAX_WORD_CARDS)
)

# What every player can see. With their own HAND, this is a seat's view.
BOARD = record_type(
    "round over match_winners",  # of the match; the rest are of this round
    "seat first turns ending words_made stock_size last_zone",
    "passers skipped out winners",  # sets of seats; skipped: those who will lose their next turn
    hand_sizes=(np.int64, MAX_PLAYERS),
    dealt=(np.int64, MAX_PLAYERS),  # the size of each hand when the round began
    scores=(np.int64, MAX_PLAYERS),
    totals=(np.int64, MAX_PLAYERS),  # in a match, the score of each seat's side
    zones=(ZONE, MAX_PLAYERS),
    laid_before=(np.int16, MAX_CARDS),  # chains each zone's cards, from its last_card
    made=REF,  # the entries made so far, kept when words may not be repeated
)

MOVE = record_type(
    "kind zone length added entry forced",  # added: the set of places that are new piles
    under=(np.uint8, MAX_WORD_CARDS),  # the old letter at each place
    counted=(np.int16, MAX_WORD_CARDS),  # the card at each place that counts for a bonus
)

# For each letter, the matching values that more than 0, 1, 2, ... of a hand's cards of it have.
MATCHES = record_type(values=(np.int64, (TRAIT_LANES, MAX_WORD_CARDS, MAX_FACES)))

# Which moves the mover thinks of. Unless `limited`, all. `stuck` sees no lay or edit. sight.py has the rest.
SIGHT = record_type("limited stuck edit_limit word_limit overlooks shift", overlooked=REF)

# A walk through the legal moves, a group at a time.
SEARCH = record_type(
    "longest_first found bans blanks",  # blanks: in the pool
    "attention key",  # how many words of a group will do, and what picks the block to begin with
    "enough first_block count counted_blocks",  # of this group
    "last_zone last_length affordable_blocks",  # what `affordable` is for, and how far it is filled
    "old_letters repeated_letters least_kept",  # of the word being edited: two sets and a count
    "moved",  # the blocks by which the sets in `keeping` lie further on
    move=MOVE,
    sight=SIGHT,
    affordable=REF,
    block_list=REF,  # which blocks those are, when a group is read whole
    members=REF,
    counted=REF,  # the members before each lane, from the first block round
    picks=REF,
    alone=SUPPLY,  # of the pool
    with_zone=SUPPLY,  # of the pool and the word being edited
    unlisted=(np.int64, 64),  # the lanes that are being listed
    old_copies=(np.int64, MAX_FACES),  # for each letter of the word being edited, its set of places there
    keeping=(np.int32, MAX_WORD_CARDS),  # for each old letter, the set of words that have it in its place,
    short_unless_kept=(np.int32, MAX_WORD_CARDS),  # and the set that the pool has too few of it for
    # By seat, zone, piles added and piles added in front: the word and hand for which a group was last empty.
    emptied=(np.int64, (MAX_PLAYERS, MAX_PLAYERS, 4, 4)),
    kept_more_than=(np.int64, _LENGTHS * LANES),
    missing_more_than=(np.int64, _LENGTHS * LANES),
    pool=HAND,  # the hand, with the zone's cards while rebuilding
    matches=MATCHES,
)

# The turn being made, or just made.
TURN = record_type(
    "seat held laid bonuses fired discards gifts trades receiver parted drawn",  # held: cards before
    move=MOVE,
    cards=(np.int16, MAX_WORD_CARDS),
    parted_with=(np.int16, MAX_CARDS),  # the discards, then the gifts, then the cards traded
    drawn_cards=(np.int16, MAX_CARDS),
    drawn_by=(np.uint8, MAX_CARDS),
)

TALLY = record_type(
    "leader",
    row=ROW,
    waits=(np.int16, MAX_PLAYERS),
    last_moved=(np.int16, MAX_PLAYERS),  # the round's count of turns just after each seat's latest
    fired=(np.int16, MAX_CARDS),
    holders=(np.int16, MAX_CARDS),  # where cards are drawn: who first held each this round, from 1
    trailing=(np.uint8, MAX_LAPS),  # the set of seats that are last, after each lap, or round of a match
)

STATE = record_type(
    "key reseed luck stock_top",  # luck: the key of all chance after the round's deal
    stream=STREAM,
    board=BOARD,
    hands=(HAND, MAX_PLAYERS),
    deck=(np.int16, MAX_CARDS),
    turn=TURN,
    tally=TALLY,
    search=SEARCH,
)


@dataclass(frozen=True)
class Workspace:
    """A STATE record, with the arrays that it refers to. One thread uses it at a time."""

    states: np.ndarray  # of one
    arrays: tuple[np.ndarray, ...]
