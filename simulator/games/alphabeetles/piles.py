"""Moving cards between the deck and the hands."""

from simulator.games.alphabeetles.state import FACES, RING
from simulator.kernels.chance import below
from simulator.kernels.compiling import Array, Record, inlined, kernel
from simulator.kernels.records import clear_record
from simulator.limits import MAX_FACES


@inlined
def letter_set(face: int) -> int:
    """The set of just this letter, or the empty set for a bonus card."""
    return 1 << face if face < MAX_FACES else 0


@inlined
def give_card(rules: Record, game: Record, seat: int, card: int) -> None:
    hand, piles, face = game.hands[seat], game.piles, rules.face[card]
    piles.beneath[card] = piles.top[seat, face]
    piles.top[seat, face] = card
    piles.holder[card] = seat + 1
    hand.count[face] += 1
    hand.letters |= letter_set(face)
    game.table.hand_sizes[seat] += 1


@inlined
def take_card(game: Record, seat: int, face: int) -> int:
    """Takes the copy of `face` that came into the hand last."""
    hand, piles = game.hands[seat], game.piles
    card = piles.top[seat, face]
    piles.top[seat, face] = piles.beneath[card]
    piles.holder[card] = 0
    hand.count[face] -= 1
    hand.letters ^= letter_set(face) if hand.count[face] == 0 else 0
    game.table.hand_sizes[seat] -= 1
    return card


@inlined
def deck_place(game: Record, depth: int) -> int:
    return (game.piles.deck_top + depth) & (RING - 1)


@inlined
def draw_card(rules: Record, game: Record, seat: int) -> int:
    card = game.piles.deck[deck_place(game, 0)]
    game.piles.deck_top += 1
    game.table.deck_size -= 1
    give_card(rules, game, seat, card)
    return card


@kernel
def draw_cards(rules: Record, game: Record, seat: int, count: int) -> None:
    """Draws while the deck lasts."""
    for _ in range(min(count, game.table.deck_size)):
        draw_card(rules, game, seat)


@inlined
def put_under_deck(game: Record, card: int) -> None:
    game.piles.deck[deck_place(game, game.table.deck_size)] = card
    game.table.deck_size += 1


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
def empty_hands(rules: Record, game: Record) -> None:
    for seat in range(rules.players):
        clear_record(game.hands[seat])
        game.table.hand_sizes[seat] = 0
    for card in range(rules.cards):
        game.piles.holder[card] = 0
