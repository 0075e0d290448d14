"""What a player can work out about a text from their own view.

They count the cards that they cannot see, and suppose that opponents know the same words as they do.
"""

from simulator.games.alphabeetles.firing import FORBID, banned_letters
from simulator.games.alphabeetles.house import ADDING, COVERING
from simulator.games.alphabeetles.lexicon import child_of, known_to
from simulator.games.alphabeetles.state import BLIND, DOUBLE_WINNER, MINUS, SWAP, WILD
from simulator.kernels.bits import lowest_bit
from simulator.kernels.compiling import Record, inlined, kernel


@inlined
def unseen(rules: Record, table: Record, hand: Record, face: int) -> int:
    return rules.copies[face] - hand.count[face] - table.laid[face]


@inlined
def next_seat(rules: Record, seat: int) -> int:
    return seat + 1 if seat + 1 < rules.players else 0


@kernel
def unseen_as(rules: Record, table: Record, hand: Record, letters: int) -> int:
    """Unseen cards that could lay one of `letters`: those letters, wilds, and swaps that can fetch one."""
    if letters == 0:
        return 0
    cards = unseen(rules, table, hand, WILD) + unseen(rules, table, hand, SWAP) * (rules.swap_sight != BLIND)
    while letters:
        cards += unseen(rules, table, hand, lowest_bit(letters))
        letters &= letters - 1
    return cards


@inlined
def unseen_finishing_cards(rules: Record, table: Record, hand: Record) -> int:
    return (
        unseen(rules, table, hand, DOUBLE_WINNER) + unseen(rules, table, hand, MINUS)
    ) * rules.finishing_move


@inlined
def cards_before(rules: Record, table: Record, last: int, claimed: bool) -> int:
    """Cards that the seats after the mover and before `last` hold, or may draw on their turns."""
    draws = table.deck_size > 0 and (rules.draw_to_challenge or not claimed)
    cards, seat = 0, next_seat(rules, table.seat)
    while seat != last:
        cards += table.hand_sizes[seat] + draws
        seat = next_seat(rules, seat)
    return cards


@inlined
def chance_of_none(mind: Record, wanted: int, tries: int) -> float:
    """About the chance that `tries` unseen cards include none of the `wanted` ones."""
    miss, chance = max(1 - tries / max(mind.unseen - (wanted - 1) / 2, 1.0), 0.0), 1.0
    while wanted:  # miss ** wanted, by steps that round alike on every machine
        chance *= miss if wanted & 1 else 1.0
        miss, wanted = miss * miss, wanted >> 1
    return chance


@inlined
def unbanned(rules: Record, table: Record, seat: int, way: int, stem: int, length: int, letters: int) -> int:
    if rules.house.having[FORBID]:
        return letters ^ banned_letters(rules, table, seat, way, stem, length, letters)[0]
    return letters


@inlined
def onward_letters(
    rules: Record, table: Record, stem: int, node: int, length: int, sealed: bool
) -> tuple[int, int]:
    """The letters that the next player could add to a text, and those that could stand in its last place."""
    seat, rival = table.seat, next_seat(rules, table.seat)
    adds = unbanned(rules, table, rival, ADDING, node, length + 1, known_to(rules, seat, node).fits)
    covers = 0 if sealed or length == 1 else known_to(rules, seat, stem).fits
    return adds, unbanned(rules, table, rival, COVERING, stem, length, covers)


@inlined
def held_among(hand: Record, letters: int) -> int:
    cards, letters = 0, letters & hand.letters
    while letters:
        cards += hand.count[lowest_bit(letters)]
        letters &= letters - 1
    return cards


@inlined
def share_answered(rules: Record, table: Record, hand: Record, node: int, adds: int, held: int) -> float:
    """Of the unseen cards among `adds`, the share after which one of the letters `held` makes a word."""
    text = known_to(rules, table.seat, node)
    cards = answered = 0
    while adds:
        letter = lowest_bit(adds)
        adds &= adds - 1
        finishing = known_to(rules, table.seat, child_of(text, letter)).ends | text.ends & ~(1 << letter)
        cards += unseen(rules, table, hand, letter)
        answered += unseen(rules, table, hand, letter) * (finishing & held != 0)
    return answered / max(cards, 1)
