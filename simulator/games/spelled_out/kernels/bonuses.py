"""The picture and matching bonuses: the most that a word can earn with the cards that could spell it.

`unfilled` is the set of places whose card is still to come from the hand. Every other place shows the card
in `move.counted`, or none that counts.
"""

import numpy as np

from simulator.games.spelled_out.house import MATCHING, PICTURE
from simulator.games.spelled_out.kernels.blanks import copies_before
from simulator.games.spelled_out.kernels.hands import card_of
from simulator.games.spelled_out.kernels.lexicon import letters_of
from simulator.games.spelled_out.kernels.state import NO_CARD
from simulator.kernels.bits import has_bit, lowest_bit
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.refs import follower
from simulator.limits import MAX_WORD_CARDS

_pictures = follower(np.int16)


@kernel
def note_matches(setup: Record, hand: Record, letters: int, matches: Record) -> None:
    """Brings `matches` up to date for a set of the hand's letters."""
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        for lane in range(setup.trait_lanes):
            for copy in range(hand.held[letter]):
                values = setup.traits[lane, card_of(setup, hand, letter, copy)]
                for fewer in range(min(copy, MAX_WORD_CARDS)):
                    had = matches.values[lane, fewer, letter]
                    matches.values[lane, fewer, letter] = had | values
                    values &= had
                if copy < MAX_WORD_CARDS:
                    matches.values[lane, copy, letter] = values


@inlined
def pictured_as(setup: Record, move: Record) -> int:
    """The picture that shows the word, or 0 if the deck has none."""
    return _pictures(setup.pictures)[move.entry]


@kernel
def _can_match(
    setup: Record, hand: Record, matches: Record, move: Record, unfilled: int, needed_card: int
) -> bool:
    """Whether enough cards can share a value, when `needed_card` (unless NO_CARD) must be laid."""
    letters = letters_of(setup.lexicon, move.entry)
    for lane in range(setup.trait_lanes):
        # A four-bit counter for each value, one integer a bit, set to overflow at `matching_cards`.
        start = 16 - setup.matching_cards
        ones, twos, fours, eights = -(start & 1), -(start >> 1 & 1), -(start >> 2 & 1), -(start >> 3)
        seen = overflow = 0
        for place in range(move.length):
            letter, carry = int(letters[place]), 0
            if has_bit(unfilled, place):
                copy = copies_before(letters, unfilled, place) if has_bit(seen, letter) else 0
                seen |= 1 << letter
                if copy >= hand.held[letter]:
                    continue  # a blank has no traits
                carry = matches.values[lane, copy, letter]
                if needed_card != NO_CARD and setup.letter[needed_card] == letter:
                    own = setup.traits[lane, needed_card]
                    carry = (carry & own) | (matches.values[lane, copy - 1, letter] & ~own if copy else 0)
            elif move.counted[place] != NO_CARD:
                carry = setup.traits[lane, move.counted[place]]
            ones, carry = ones ^ carry, ones & carry
            twos, carry = twos ^ carry, twos & carry
            fours, carry = fours ^ carry, fours & carry
            eights, overflow = eights ^ carry, overflow | (eights & carry)
        if overflow:
            return True
    return False


@kernel
def _with_picture(setup: Record, hand: Record, matches: Record, move: Record, unfilled: int) -> int:
    """The best set of bonuses that has the picture bonus in it, or the empty set."""
    picture, letters, best = pictured_as(setup, move), letters_of(setup.lexicon, move.entry), 0
    for place in range(move.length):
        from_hand = has_bit(unfilled, place)
        for copy in range(hand.held[letters[place]] if from_hand else 1):
            card = card_of(setup, hand, letters[place], copy) if from_hand else move.counted[place]
            if card != NO_CARD and setup.picture[card] == picture:
                if _can_match(setup, hand, matches, move, unfilled, card if from_hand else NO_CARD):
                    return PICTURE | MATCHING
                best = PICTURE
    return best


@kernel
def best_bonuses(setup: Record, hand: Record, matches: Record, move: Record, unfilled: int) -> int:
    """The set of bonuses that ranks highest, which is one that earns the most discards."""
    bonuses = _with_picture(setup, hand, matches, move, unfilled) if pictured_as(setup, move) else 0
    matching_pays_more = setup.bonus_rank[MATCHING] > setup.bonus_rank[bonuses]
    if matching_pays_more and _can_match(setup, hand, matches, move, unfilled, NO_CARD):
        return MATCHING
    if setup.bonus_rank[bonuses] == setup.bonus_rank[bonuses & PICTURE]:
        return bonuses & PICTURE  # the bonuses do not stack, and the picture's is no smaller
    if setup.bonus_rank[bonuses] == setup.bonus_rank[MATCHING]:
        return MATCHING
    return bonuses
