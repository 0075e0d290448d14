"""The records that compiled code plays with. A bot is given SETUP, BOARD, HISTORY, its HAND and MENU."""

import numpy as np

from simulator.games.alphabeetles.options import (
    BONUS_KINDS,
    COUNTED_ROUNDS,
    FOLLOW_UP_COVERS,
    HANDS,
    LONG_WORD,
    MAX_ROUNDS,
    SCORINGS,
    SIGHTS,
    STARTERS,
)
from simulator.house_rules.lookup import HOUSE
from simulator.kernels.chance import STREAM
from simulator.kernels.records import record_type
from simulator.kernels.refs import REF
from simulator.limits import MAX_CARDS, MAX_FACES, MAX_HOUSE_RULES, MAX_PLAYERS, MAX_WORD_CARDS

# A face is a letter (an index into the alphabet) or one of these.
FACES = MAX_FACES + len(BONUS_KINDS)
DOUBLE_CARD, DOUBLE_WINNER, WILD, SWAP, MINUS = range(MAX_FACES, FACES)

KEEP, TOP_UP, REDEAL = range(len(HANDS))
YOUNGEST, ROTATE, WINNER, LOSER = range(len(STARTERS))
IF_STUCK, ALWAYS = range(len(FOLLOW_UP_COVERS))
POT, OWN_CARDS = range(len(SCORINGS))
BLIND, DECK_OPEN, OPEN = range(len(SIGHTS))

PHASES = ("turn", "take", "follow-up")
TURN, TAKING, FOLLOW_UP = range(len(PHASES))
ENDINGS = ("", "word", "dead", "turn-limit")
PLAYING, WORD, DEAD, TURN_LIMIT = range(len(ENDINGS))

NOBODY = -1
DECK = MAX_PLAYERS  # the target of a swap that is not a seat
RING = 1 << MAX_CARDS.bit_length()  # places in the deck, which wraps around
REMEMBERED = 128  # decisions
MOST_POINTS = 10**9  # of one round, so that no stack of doubles can overflow a total

SETUP = record_type(
    "players",
    "rounds",  # at most
    "target_score",
    "scoring",
    "minus_cap",
    "follow_up_cover",
    "hands",
    "next_starter",
    "swap_sight",
    "turn_limit",
    "most_doublings",  # by the double-winners of one round
    "cards",  # all of them; ids run below this
    "playing_cards",
    "capital_cards",
    "letters",  # faces below this are letters that have a card
    "nodes",  # in each row of the trie
    "judges",  # the set of rows whose words are valid
    trie=REF,
    listed=REF,  # by node, if there are house rules: those whose word list has the text
    forget_chance=np.float64,  # 0 without the one card rule
    draw_to_challenge=np.bool_,
    minus_finish_collects=np.bool_,
    negative_scores=np.bool_,
    finishing_move=np.bool_,
    follow_up_bonus=np.bool_,
    minus_steals=np.bool_,
    refill=np.bool_,
    deal=(np.int64, MAX_PLAYERS),
    vocabulary=(np.uint8, MAX_PLAYERS),  # each seat's row of the trie,
    known=(REF, MAX_PLAYERS),  # and its nodes
    letter_points=(np.int64, MAX_FACES),  # of the lowercase card
    copies=(np.int64, FACES),  # among the playing cards
    face=(np.uint8, MAX_CARDS),
    card_points=(np.int64, MAX_CARDS),
    playing=(np.uint16, MAX_CARDS),  # the ids of the lowercase and bonus cards
    capitals=(np.uint16, MAX_CARDS),
    house=HOUSE,
)

# What everyone can see.
BOARD = record_type(
    "round",  # from 0
    "starter",
    "seat",
    "phase",
    "turn",  # turns finished this round
    "passes",  # in a row, without a draw or a swap
    "stall",  # passes of any kind since a letter was laid
    "ending",  # of the round
    "capital",  # a card
    "length",
    "node",  # the text, in the trie
    "stem",  # the text without its last letter
    "pot",
    "doubled",  # the points of the letters that lie on a double-card
    "double_winners",
    "claim",  # a seat, or NOBODY
    "claim_face",  # the card that made it
    "swap_target",
    "began_with",  # cards that the mover held as the turn began
    "deck_size",
    over=np.bool_,  # the whole game
    swapped=np.bool_,  # in this turn
    claim_swapped=np.bool_,  # the claim was made with a card just swapped for
    sealed=np.bool_,  # by a finishing move: no cover and no other finish until a letter is added
    scores=(np.int64, MAX_PLAYERS),
    own_points=(np.int64, MAX_PLAYERS),  # each seat's part of the pot,
    own_doubled=(np.int64, MAX_PLAYERS),  # and of `doubled`
    hand_sizes=(np.int64, MAX_PLAYERS),
    text=(np.int64, MAX_WORD_CARDS),
    unlaid=(np.int16, FACES),  # cards that are not on the board, by face
)

# The latest decisions as everyone saw them, each with the text and the hand's size that it started from.
EVENT = record_type(
    node=np.uint32,
    held=np.int16,
    length=np.uint8,
    seat=np.uint8,
    phase=np.uint8,
    kind=np.uint8,
    shown=np.uint8,  # the letter laid, or the target
)
HISTORY = record_type("events", latest=(EVENT, REMEMBERED))  # wraps around

# What one seat alone can see.
HAND = record_type(
    "letters",  # the set of those held
    "fresh",  # in a follow-up: the face just drawn or swapped for
    "offered",  # while taking: the face to be given,
    "shown_letters",  # and the sets of faces to choose from
    "shown_bonuses",
    count=(np.uint16, FACES),
)

# What nobody can see. The copies of a face in a hand are a stack: `top`, then `beneath` each card.
PILES = record_type(
    "deck_top",
    deck=(np.uint16, RING),
    top=(np.uint16, (MAX_PLAYERS, FACES)),
    beneath=(np.uint16, MAX_CARDS),
    holder=(np.uint8, MAX_CARDS),  # a seat from 1, or 0
)

# The legal moves, as groups: every one of `choices` with every one of `extras`, added to `base`.
GROUP = record_type("base", "choices", "extras", "size")
MENU = record_type(
    "size",
    "used",  # groups
    "bans",  # the house rules that took a move away
    finishing=np.bool_,  # a finishing move is allowed
    groups=(GROUP, 10),
)

# The cards and chances of the latest move and round, for transcripts.
LATEST = record_type(
    "card",
    "double_card",
    "double_winner",
    "given",
    "got",  # by a swap or a draw
    "lost",  # to a minus
    "refilled",  # cards
    "fired",
    "round_points",
    "round_fired",
    forgot=np.bool_,
)

# A game's row. Each field is a column, named with hyphens.
ROW = record_type(
    "number",
    "course",
    "points",  # collected by the winners of rounds
    "top_score",
    "margin",
    bonus_swing=(np.int64, len(BONUS_KINDS)),
    bonus_played=(np.int32, len(BONUS_KINDS)),
    house_fired=(np.int32, MAX_HOUSE_RULES),
    turns=np.int32,
    blank_turns=np.int32,
    unplayable_turns=np.int32,
    longest_wait=np.int32,
    longest_stall=np.int32,
    covers=np.int32,
    steals=np.int32,
    finishes=np.int32,
    forgotten=np.int32,
    hands_after=(np.int16, COUNTED_ROUNDS),
    final_hands=np.int16,
    largest_hand=np.int16,
    word_cards=np.int16,
    winners=np.int16,
    first=np.int8,
    longest_gap=np.int8,
    extended_rounds=np.int8,
    won_rounds=np.int8,
    dead_rounds=np.int8,
    limit_rounds=np.int8,
    instant_rounds=np.int8,
    starter_rounds=np.int8,
    empty_deck_rounds=np.int8,
    lead_changes=np.int8,
    comeback=np.int8,
    word_lengths=(np.int8, LONG_WORD + 1),
    capital_rounds=(np.int8, MAX_FACES),
    capital_dead=(np.int8, MAX_FACES),
    capital_instant=(np.int8, MAX_FACES),
)

# The row so far, and what must be remembered to fill it.
TALLY = record_type(
    "leader",  # the last seat to lead alone after a round, or NOBODY
    row=ROW,
    had_choice=np.bool_,  # at some decision of this turn
    leaders_after=(np.uint8, MAX_ROUNDS),  # a set of seats for each round
    waits=(np.int32, MAX_PLAYERS),
    dealt=(np.uint8, MAX_CARDS),  # `holder` after the first deal
    played=(np.uint8, MAX_CARDS),  # bonus cards only
)

STATE = record_type(
    "cards_key",
    "luck_key",
    "round_luck",
    stream=STREAM,
    board=BOARD,
    history=HISTORY,
    hands=(HAND, MAX_PLAYERS),
    menu=MENU,
    latest=LATEST,
    tally=TALLY,
    piles=PILES,
)
