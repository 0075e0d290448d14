"""The deal. What is left of the deck is the stock."""

from simulator.games.spelled_out.kernels.hands import add_card, clear_hand, count_vowels
from simulator.kernels.chance import below
from simulator.kernels.compiling import Record, inlined, kernel


@inlined
def _shuffle(setup: Record, state: Record) -> None:
    deck = state.deck
    for card in range(setup.cards):
        other = below(state.stream, card + 1)
        deck[card] = deck[other]
        deck[other] = card


@inlined
def _deal_once(setup: Record, state: Record, first: int) -> None:
    """Extra cards come last, so that a game with them has the hands of the game without."""
    deck, wanted, dealt = state.deck, 0, 0
    for seat in range(setup.players):
        clear_hand(state.hands[seat])
        wanted += setup.deal_sizes[seat]
    while dealt < wanted:
        for seat in range(setup.players):
            if state.hands[seat].size < setup.deal_sizes[seat]:
                add_card(setup, state.hands[seat], deck[dealt])
                dealt += 1
    for place in range(setup.players):
        for _ in range(setup.extra_cards[place]):
            add_card(setup, state.hands[(first + place) % setup.players], deck[dealt])
            dealt += 1
    state.stock_top, state.board.stock_size = dealt % setup.cards, setup.cards - dealt


@inlined
def _is_mulligan(setup: Record, state: Record) -> bool:
    for seat in range(setup.players):
        if count_vowels(setup, state.hands[seat]) < setup.mulligan_vowels:
            return True
    return False


@kernel
def deal_hands(setup: Record, state: Record, first: int) -> None:
    while True:
        _shuffle(setup, state)
        _deal_once(setup, state, first)
        if not (setup.mulligan_vowels and _is_mulligan(setup, state)):
            return
