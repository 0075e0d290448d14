"""Games that look the same as the real one from a planner's seat.

A player who showed that they were stuck held no letter that fitted then, and the planner remembers it.
"""

import numpy as np

from simulator.games.alphabeetles.house import ADDING
from simulator.games.alphabeetles.kernels.codes import (
    COVER,
    DRAW,
    FINISH,
    PASS,
    SWAPPING,
    WILD_COVER,
    face_laid,
)
from simulator.games.alphabeetles.kernels.house_facts import unbanned
from simulator.games.alphabeetles.kernels.lexicon import known_to
from simulator.games.alphabeetles.kernels.piles import give_card, letter_set, shuffle
from simulator.games.alphabeetles.kernels.state import DECK, FACES, FOLLOW_UP, REMEMBERED, STATE, TAKING, TURN
from simulator.kernels.bits import has_bit
from simulator.kernels.chance import below, next_bits
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.records import clear_record, copy_record, record_type
from simulator.limits import MAX_CARDS, MAX_FACES, MAX_PLAYERS

# What is known of one opponent's cards, oldest first: for each, the letters that it cannot be.
CLUES = record_type("cards", cannot_be=(np.int64, MAX_CARDS))
GUESS = record_type(
    "hidden_cards",
    hidden=(np.uint16, MAX_CARDS),
    counted=(np.uint16, FACES),
    clues=(CLUES, MAX_PLAYERS),
    known=STATE,  # the board and the planner's hand, with no other card dealt
    dealt=STATE,
)

_TRIES = 30  # to find a card that suits its clue, which is wrong if the opponent knows fewer words


@kernel
def _drop_clue(clues: Record, place: int) -> None:
    clues.cards = max(clues.cards - 1, 0)
    for later in range(place, clues.cards):
        clues.cannot_be[later] = clues.cannot_be[later + 1]


@kernel
def _resize(clues: Record, cards: int) -> None:
    """Nothing is known of a new card. A bonus card that was played could have been any, even the oldest."""
    while clues.cards > cards:
        _drop_clue(clues, 0)
    for place in range(clues.cards, cards):
        clues.cannot_be[place] = 0
    clues.cards = cards


@inlined
def _learn_from(setup: Record, board: Record, guess: Record, event: Record) -> None:
    clues, kind = guess.clues[event.seat], event.kind
    _resize(clues, event.held)
    if event.phase == TURN and kind in (COVER, WILD_COVER, DRAW, PASS, FINISH):
        fits = known_to(setup, board.seat, event.node).fits
        fits = unbanned(setup, board, event.seat, ADDING, event.node, event.length + 1, fits)
        for place in range(clues.cards):
            clues.cannot_be[place] |= fits
    if kind <= WILD_COVER:
        laid, place = letter_set(face_laid(kind, event.shown)), 0
        while place < clues.cards - 1 and (event.phase == FOLLOW_UP or clues.cannot_be[place] & laid):
            place += 1
        _drop_clue(clues, place)
    elif kind == SWAPPING:
        _drop_clue(clues, 0)
        _drop_clue(clues, 0)
        if event.shown != DECK:
            _drop_clue(guess.clues[event.shown], 0)


@inlined
def recall(setup: Record, board: Record, history: Record, guess: Record) -> None:
    """Gathers clues to the opponents' cards from the moves that everyone saw."""
    for seat in range(setup.players):
        guess.clues[seat].cards = 0
    for past in range(max(history.events - REMEMBERED, 0), history.events):
        _learn_from(setup, board, guess, history.latest[past % REMEMBERED])
    for seat in range(setup.players):
        _resize(guess.clues[seat], 0 if seat == board.seat else board.hand_sizes[seat])


@inlined
def sort_cards(setup: Record, board: Record, hand: Record, guess: Record) -> None:
    """Sets up `guess.known`, and lists the cards that are neither in the hand nor on the board."""
    known = guess.known
    clear_record(known)
    copy_record(known.board, board)
    guess.hidden_cards = 0
    for face in range(FACES):
        guess.counted[face] = 0
    for seat in range(setup.players):
        known.board.hand_sizes[seat] = 0
    for place in range(setup.playing_cards):
        card = setup.playing[place]
        face = setup.face[card]
        guess.counted[face] += 1
        if guess.counted[face] <= hand.count[face]:
            give_card(setup, known, board.seat, card)
        elif guess.counted[face] > hand.count[face] + setup.copies[face] - board.unlaid[face]:
            guess.hidden[guess.hidden_cards] = card
            guess.hidden_cards += 1
    copy_record(known.hands[board.seat], hand)


@inlined
def _place(setup: Record, state: Record, pile: int, depth: int, card: int) -> None:
    if pile == DECK:
        state.piles.deck[depth] = card
    else:
        give_card(setup, state, pile, card)


@inlined
def _deal_shown_pile(setup: Record, board: Record, hand: Record, guess: Record, stream: Record) -> int:
    """Gives a swap's target all the faces that it is showing, and no other. Tells how many cards it took."""
    hidden, pile, filled = guess.hidden, board.swap_target, 0
    size = board.deck_size if pile == DECK else board.hand_sizes[pile]
    shuffle(hidden, guess.hidden_cards, stream)
    for face in range(FACES):
        guess.counted[face] = 0
    for repeats in range(2):
        for place in range(filled, guess.hidden_cards):
            face = setup.face[hidden[place]]
            shown = has_bit(hand.shown_letters if face < MAX_FACES else hand.shown_bonuses, face % MAX_FACES)
            if shown and filled < size and (repeats or guess.counted[face] == 0):
                guess.counted[face] = 1
                hidden[filled], hidden[place] = hidden[place], hidden[filled]
                filled += 1
    shuffle(hidden, size, stream)
    for depth in range(size):
        _place(setup, guess.dealt, pile, depth, hidden[depth])
    return size


@inlined
def _pick(setup: Record, guess: Record, stream: Record, used: int, cannot_be: int) -> int:
    """A random hidden card beyond the first `used`, which it then joins."""
    hidden, place = guess.hidden, used
    for _ in range(_TRIES):
        place = used + below(stream, guess.hidden_cards - used)
        if letter_set(setup.face[hidden[place]]) & cannot_be == 0:
            break
    hidden[used], hidden[place] = hidden[place], hidden[used]
    return hidden[used]


@kernel
def deal_unseen(setup: Record, board: Record, hand: Record, guess: Record, stream: Record) -> None:
    """Fills `guess.dealt`. Hands are dealt a card at a time, so the strictest clues are met first."""
    dealt, shown, used, most = guess.dealt, -1, 0, 0
    copy_record(dealt, guess.known)
    if board.phase == TAKING:
        shown, used = board.swap_target, _deal_shown_pile(setup, board, hand, guess, stream)
    for seat in range(setup.players):
        most = max(most, guess.clues[seat].cards)
    for place in range(most):
        for seat in range(setup.players):
            clues = guess.clues[seat]
            if seat != shown and place < clues.cards:
                give_card(setup, dealt, seat, _pick(setup, guess, stream, used, clues.cannot_be[place]))
                used += 1
    for depth in range(guess.hidden_cards - used):
        dealt.piles.deck[depth] = _pick(setup, guess, stream, used + depth, 0)
    dealt.stream.state, dealt.round_luck = next_bits(stream), next_bits(stream)
