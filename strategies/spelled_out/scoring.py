"""What a weighing bot thinks of a move, or of a card to part with: each feature times its weight."""

from simulator.games.spelled_out.hands import card_of
from simulator.games.spelled_out.house import EDIT, LAY, REBUILD
from simulator.games.spelled_out.lexicon import letters_of
from simulator.kernels.bits import has_bit, lowest_bit
from simulator.kernels.chance import below
from simulator.kernels.compiling import Record, inlined, kernel
from strategies.spelled_out.outlook import earnings, most_parted
from strategies.spelled_out.shortlist import GOING_OUT, NO_BAR

_VOWEL_PERCENT = 45


@inlined
def _gain(mind: Record, hand: Record, letter: int) -> int:
    return mind.riddance[letter] + (mind.weights.spare_copies if hand.held[letter] > 1 else 0)


@inlined
def _balance(mind: Record, cards: int, vowels: int) -> int:
    return mind.weights.vowel_gap * abs(100 * vowels - _VOWEL_PERCENT * cards)


@kernel
def size_up(mind: Record, hand: Record, pool: Record, thought: Record) -> None:
    """Notes what each card of the pool would gain. One sum then gives a word's gain, vowels and cards."""
    letters, vowels, picked_up = pool.letters, 0, 0
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        is_vowel = has_bit(mind.vowels, letter)
        thought.gains[0, letter] = _gain(mind, pool, letter) * 65536 + is_vowel * 256 + 1
        vowels += is_vowel * pool.held[letter]
        picked_up += mind.riddance[letter] * (pool.held[letter] - hand.held[letter])
    thought.pool_size, thought.pool_vowels, thought.picked_up = pool.size, vowels, picked_up


@inlined
def group_score(setup: Record, board: Record, mind: Record, move: Record, thought: Record) -> int:
    """The features that all moves of the group share."""
    weights = mind.weights
    if move.kind == EDIT:
        growth = move.length - board.zones[move.zone].length
        return weights.growth * growth + (weights.own_zone if move.zone == board.seat else 0)
    growth = weights.growth * (move.length - setup.min_word_length)
    if move.kind == LAY:
        return growth + weights.opening + weights.opening_length * move.length
    return growth + weights.rebuild - thought.picked_up if move.kind == REBUILD else weights.passing


@inlined
def word_score(
    setup: Record, board: Record, mind: Record, search: Record, thought: Record, shared: int
) -> int:
    """The move's score, or anything under `thought.bar` if it cannot reach that."""
    move, total = search.move, 0
    if move.length:
        letters = letters_of(setup.lexicon, move.entry)
        for place in range(move.length):
            total += thought.gains[int(letters[place] == move.under[place]), letters[place]]
    left = thought.pool_size - (total & 255)
    score = shared + (total >> 16) + _balance(mind, left, thought.pool_vowels - (total >> 8 & 255))
    if setup.most_parted or setup.house.rules:
        cards = most_parted(setup, move)
        if left <= cards or score + cards * mind.best_parting + mind.best_turn >= thought.bar:
            discards, gifts, again = earnings(setup, board, search)
            weights, left = mind.weights, left - discards - gifts
            score += (weights.cards_shed + weights.discards) * discards + (
                weights.cards_shed + weights.gifts
            ) * gifts
            score += weights.extra_turn * again
    return score if left else GOING_OUT


@kernel
def worst_card(setup: Record, mind: Record, hand: Record, stream: Record) -> int:
    """The card whose loss leaves the best hand."""
    vowels = 0
    for letter in range(setup.lexicon.faces):
        vowels += has_bit(mind.vowels, letter) * hand.held[letter]
    worst, best, letters = 0, NO_BAR, hand.letters
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        score = _gain(mind, hand, letter) + _balance(
            mind, hand.size - 1, vowels - has_bit(mind.vowels, letter)
        )
        if score > best:
            worst, best = letter, score
    return card_of(setup, hand, worst, below(stream, hand.held[worst]))
