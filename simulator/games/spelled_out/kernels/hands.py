"""Cards in a hand. Those of one letter sit together, so adding, counting and drawing one are all quick."""

from simulator.games.spelled_out.kernels.state import NO_CARD
from simulator.kernels.bits import lowest_bit
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.records import copy_record


@kernel
def clear_hand(hand: Record) -> None:
    hand.size = hand.letters = 0
    for letter in range(len(hand.held)):
        hand.held[letter] = 0
    for lane in range(len(hand.discarded)):
        hand.discarded[lane] = 0


@inlined
def copy_hand(setup: Record, target: Record, source: Record) -> None:
    copy_record(target, source, source.slots[setup.cards :].nbytes)


@inlined
def card_of(setup: Record, hand: Record, letter: int, copy: int) -> int:
    return hand.slots[setup.first_slot[letter] + copy]


@inlined
def add_card(setup: Record, hand: Record, card: int) -> None:
    letter = setup.letter[card]
    hand.slots[setup.first_slot[letter] + hand.held[letter]] = card
    hand.held[letter] += 1
    hand.letters |= 1 << int(letter)
    hand.size += 1
    hand.received += 1


@inlined
def take_card(setup: Record, hand: Record, letter: int, copy: int) -> int:
    card = card_of(setup, hand, letter, copy)
    hand.held[letter] -= 1
    hand.slots[setup.first_slot[letter] + copy] = card_of(setup, hand, letter, hand.held[letter])
    hand.letters ^= (hand.held[letter] == 0) << letter
    hand.size -= 1
    return card


@kernel
def remove_card(setup: Record, hand: Record, card: int) -> None:
    letter, copy = int(setup.letter[card]), 0
    while card_of(setup, hand, letter, copy) != card:
        copy += 1
    take_card(setup, hand, letter, copy)


@kernel
def count_vowels(setup: Record, hand: Record) -> int:
    vowels, letters = 0, hand.letters & setup.vowels
    while letters:
        vowels += hand.held[lowest_bit(letters)]
        letters &= letters - 1
    return vowels


@kernel
def nth_card(setup: Record, hand: Record, rank: int) -> int:
    letters = hand.letters
    while rank >= hand.held[lowest_bit(letters)]:
        rank -= hand.held[lowest_bit(letters)]
        letters &= letters - 1
    return card_of(setup, hand, lowest_bit(letters), rank)


@kernel
def remove_zone_cards(setup: Record, board: Record, hand: Record) -> None:
    card = board.zones[board.seat].last_card
    while card != NO_CARD:
        remove_card(setup, hand, card)
        card = board.laid_before[card]


@kernel
def add_zone_cards(setup: Record, board: Record, hand: Record) -> None:
    """Adds every card in the mover's zone, covered ones too."""
    card = board.zones[board.seat].last_card
    while card != NO_CARD:
        add_card(setup, hand, card)
        card = board.laid_before[card]
