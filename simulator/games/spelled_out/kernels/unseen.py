"""Dealing again the cards that the mover cannot see."""

from simulator.games.spelled_out.kernels.hands import add_card, card_of, clear_hand
from simulator.games.spelled_out.kernels.state import NO_CARD
from simulator.kernels.bits import has_bit
from simulator.kernels.chance import below
from simulator.kernels.compiling import Array, Record, kernel


@kernel
def list_unseen(setup: Record, board: Record, hand: Record, cards: Array) -> int:
    """Writes, in order, the cards that the hand's owner has not held, discarded or seen in a zone."""
    for card in range(setup.cards):
        cards[card] = NO_CARD if has_bit(hand.discarded[card >> 6], card & 63) else card
    for letter in range(setup.faces):
        for copy in range(hand.held[letter]):
            cards[card_of(setup, hand, letter, copy)] = NO_CARD
    for zone in range(setup.players):
        card = board.zones[zone].last_card
        while card != NO_CARD:
            cards[card] = NO_CARD
            card = board.laid_before[card]
    unseen = 0
    for card in range(setup.cards):
        if cards[card] != NO_CARD:
            cards[unseen] = card
            unseen += 1
    return unseen


@kernel
def deal_unseen(setup: Record, state: Record, key: int) -> None:
    """Deals the other hands and the stock anew, at their sizes, from only the mover's view and `key`."""
    board, cards = state.board, state.deck
    left = list_unseen(setup, board, state.hands[board.seat], cards)
    state.stream.state = key
    for seat in range(setup.players):
        if seat != board.seat:
            clear_hand(state.hands[seat])
            for _ in range(board.hand_sizes[seat]):
                drawn = below(state.stream, left)
                add_card(setup, state.hands[seat], cards[drawn])
                left -= 1
                cards[drawn] = cards[left]
    state.stock_top = 0
    if setup.draws:
        for place in range(board.stock_size):
            drawn = place + below(state.stream, left - place)
            cards[place], cards[drawn] = cards[drawn], cards[place]
