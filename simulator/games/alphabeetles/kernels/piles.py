"""Moving cards between the deck and the hands."""

from simulator.games.alphabeetles.kernels.state import FACES, RING
from simulator.kernels.chance import below
from simulator.kernels.compiling import Array, Record, inlined, kernel
from simulator.kernels.records import clear_record
from simulator.limits import MAX_FACES


@inlined
def letter_set(face: int) -> int:
    """The set of just this letter, or the empty set for a bonus card."""
    return 1 << face if face < MAX_FACES else 0


@inlined
def give_card(setup: Record, state: Record, seat: int, card: int) -> None:
    hand, piles, face = state.hands[seat], state.piles, setup.face[card]
    piles.beneath[card] = piles.top[seat, face]
    piles.top[seat, face] = card
    piles.holder[card] = seat + 1
    hand.count[face] += 1
    hand.letters |= letter_set(face)
    state.board.hand_sizes[seat] += 1


@inlined
def take_card(state: Record, seat: int, face: int) -> int:
    """Takes the copy of `face` that came into the hand last."""
    hand, piles = state.hands[seat], state.piles
    card = piles.top[seat, face]
    piles.top[seat, face] = piles.beneath[card]
    piles.holder[card] = 0
    hand.count[face] -= 1
    hand.letters ^= letter_set(face) if hand.count[face] == 0 else 0
    state.board.hand_sizes[seat] -= 1
    return card


@inlined
def deck_place(state: Record, depth: int) -> int:
    return (state.piles.deck_top + depth) & (RING - 1)


@inlined
def draw_card(setup: Record, state: Record, seat: int) -> int:
    card = state.piles.deck[deck_place(state, 0)]
    state.piles.deck_top += 1
    state.board.deck_size -= 1
    give_card(setup, state, seat, card)
    return card


@kernel
def draw_cards(setup: Record, state: Record, seat: int, count: int) -> None:
    """Draws while the deck lasts."""
    for _ in range(min(count, state.board.deck_size)):
        draw_card(setup, state, seat)


@inlined
def put_under_deck(state: Record, card: int) -> None:
    state.piles.deck[deck_place(state, state.board.deck_size)] = card
    state.board.deck_size += 1


@inlined
def nth_face(hand: Record, rank: int) -> int:
    """The face of the card that has `rank` cards before it in a sorted hand."""
    face = 0
    while face < FACES - 1 and rank >= hand.count[face]:
        rank -= hand.count[face]
        face += 1
    return face


@inlined
def shuffle(cards: Array, count: int, stream: Record) -> None:
    for place in range(1, count):
        other = below(stream, place + 1)
        cards[place], cards[other] = cards[other], cards[place]


@kernel
def empty_hands(setup: Record, state: Record) -> None:
    for seat in range(setup.players):
        clear_record(state.hands[seat])
        state.board.hand_sizes[seat] = 0
    for card in range(setup.cards):
        state.piles.holder[card] = 0
