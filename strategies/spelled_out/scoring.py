"""What a weighing bot thinks of a move, or of a card to part with: each feature times its weight."""

from simulator.games.spelled_out.house import EDIT, LAY, REBUILD
from simulator.games.spelled_out.kernels.blanks import blank_places
from simulator.games.spelled_out.kernels.hands import card_of, count_vowels
from simulator.games.spelled_out.kernels.house_facts import EXTRA_TURN, SKIP_NEXT
from simulator.games.spelled_out.kernels.lexicon import heads_of, letters_of
from simulator.games.spelled_out.kernels.moves import laid_places
from simulator.games.spelled_out.kernels.seating import receiver_of
from simulator.games.spelled_out.kernels.state import HEAD
from simulator.games.spelled_out.kernels.stock import next_draws, stays_empty
from simulator.games.spelled_out.kernels.teams import same_side
from simulator.kernels.bits import count_bits, eight_bytes, equal_bytes, has_bit, lowest_bit
from simulator.kernels.blocks import Block
from simulator.kernels.chance import below
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.lanes import set_value, sum_by_byte
from strategies.spelled_out.outlook import cards_drawn, earnings, most_owed
from strategies.spelled_out.shortlist import GOING_OUT, NO_BAR

_VOWEL_PERCENT = 45
_GAIN_PLACE = 13  # a card's gain is noted so many bits up, over its lean, so that one sum gives both
_LEANS = 1 << _GAIN_PLACE
_ANY_LEAN = 2**20 - 1  # a mask that changes none, but lets the compiler multiply quicker
_NEARLY_OUT = 3  # cards


@inlined
def _gain(agent: Record, hand: Record, letter: int) -> int:
    return agent.shed_value[letter] + agent.weights.spare_copies * min(hand.held[letter] - 1, 1)


@inlined
def _lean(cards: int, vowels: int) -> int:
    """How many vowels there are too many, in hundredths of a card."""
    return 100 * vowels - _VOWEL_PERCENT * cards


@inlined
def _balance(agent: Record, lean: int) -> int:
    return agent.weights.vowel_gap * (abs(lean) & _ANY_LEAN)


@inlined
def best_balance(agent: Record, scratch: Record, cards: int) -> int:
    """No hand that is left after laying up to so many cards has a better one."""
    least, most = scratch.lean - _lean(cards, cards), scratch.lean - _lean(cards, 0)
    return _balance(agent, max(least, -most, 0) if agent.weights.vowel_gap < 0 else max(-least, most))


@kernel
def size_up(agent: Record, hand: Record, pool: Record, scratch: Record) -> None:
    """Notes what each card of the pool would gain."""
    letters, lean, picked_up = pool.letters, 0, 0
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        leaning = _lean(1, has_bit(agent.vowels, letter))
        set_value(scratch.gains, letter, _gain(agent, pool, letter) * _LEANS + leaning)
        lean += leaning * pool.held[letter]
        picked_up += agent.shed_value[letter] * (pool.held[letter] - hand.held[letter])
    scratch.pool_size, scratch.lean, scratch.picked_up = pool.size, lean, picked_up


@inlined
def gain_in(total: int) -> int:
    return (total + _LEANS // 2) >> _GAIN_PLACE


@inlined
def _hinders_teammate(setup: Record, board: Record, seat: int) -> bool:
    """Cards hurt only the teammate who is about to win. Bots that spared theirs all game lost more often."""
    nearly_out = board.hand_sizes[seat] <= min(board.hand_sizes[board.seat], _NEARLY_OUT)
    return same_side(setup, board.seat, seat) and nearly_out


@inlined
def group_score(setup: Record, board: Record, agent: Record, move: Record, scratch: Record) -> int:
    """The features that all moves of the group share."""
    weights = agent.weights
    if move.kind == EDIT:
        growth = move.length - board.zones[move.zone].length
        hinders = agent.teammate_zone != 0 and _hinders_teammate(setup, board, move.zone)
        others = agent.teammate_zone if hinders else 0
        return weights.growth * growth + (weights.own_zone if move.zone == board.seat else others)
    growth = weights.growth * (move.length - setup.min_word_length)
    if move.kind == LAY:
        return growth + weights.opening + weights.opening_length * move.length
    return growth + weights.rebuild - scratch.picked_up if move.kind == REBUILD else weights.passing


@inlined
def _gains_of_head(scratch: Record, head: int, under: int) -> int:
    return sum_by_byte(scratch.gains, head | equal_bytes(head, under))


@inlined
def _hand_score(agent: Record, scratch: Record, total: int) -> int:
    """For the cards laid and the hand that they leave, from the sum of their gains."""
    lean = ((total + _LEANS // 2) & (_LEANS - 1)) - _LEANS // 2
    return gain_in(total) + _balance(agent, scratch.lean - lean)


@inlined
def is_plain(setup: Record, search: Record) -> bool:
    """Whether `plain_scores` will do for the group's words, but those that earn a bonus."""
    return 0 < search.move.length <= HEAD and not (setup.house.rules or search.blanks)


@inlined
def plain_scores(setup: Record, agent: Record, scratch: Record, entries: Block, unders: Block) -> Block:
    """What `word_score` adds to the group's score, for eight words. Each `move.under` is a lane."""
    return _hand_score(agent, scratch, _gains_of_head(scratch, heads_of(setup.lexicon, entries), unders))


@kernel
def _blanks_instead(setup: Record, search: Record, scratch: Record) -> int:
    """What changes in a word's sum of gains, since blanks stand in for some of its letters."""
    move, change = search.move, 0
    letters = letters_of(setup.lexicon, move.entry)
    places = blank_places(setup, search.pool, move, laid_places(setup, move))
    while places:
        change += scratch.gains.values[setup.blank] - scratch.gains.values[letters[lowest_bit(places)]]
        places &= places - 1
    return change


@kernel
def _effects_score(setup: Record, board: Record, agent: Record, move: Record, gifts: int, fired: int) -> int:
    """What the house rules that fire are worth, but for their discards."""
    having, to_teammate = setup.house.having, _hinders_teammate(setup, board, receiver_of(setup, board, move))
    drawn = cards_drawn(setup, board, fired)
    return (
        gifts * (agent.teammate_gift if to_teammate else agent.gift)
        - drawn * agent.discard
        + min(next_draws(setup, board, fired), board.stock_size - drawn) * agent.next_draw
        + (fired & having[EXTRA_TURN] != 0) * agent.weights.extra_turn
        + (fired & having[SKIP_NEXT] != 0) * agent.skip
    )


@inlined
def word_score(
    setup: Record, board: Record, agent: Record, search: Record, scratch: Record, shared: int
) -> int:
    """The move's score, or anything under `scratch.bar` if it cannot reach that."""
    move, total, fired = search.move, 0, 0
    if move.length:
        letters = letters_of(setup.lexicon, move.entry)
        total = _gains_of_head(scratch, eight_bytes(letters), eight_bytes(move.under))
        for place in range(HEAD, move.length):
            total += 0 if letters[place] == move.under[place] else scratch.gains.values[letters[place]]
        if search.blanks:
            total += _blanks_instead(setup, search, scratch)
    left = scratch.pool_size - count_bits(laid_places(setup, move))
    score = shared + _hand_score(agent, scratch, total)
    if setup.most_owed or setup.house.rules:
        cards = most_owed(setup, move)
        if left <= cards or score + cards * agent.best_owed + agent.best_effects >= scratch.bar:
            discards, gifts, fired = earnings(setup, board, search)
            left -= discards + gifts
            score += agent.discard * discards
            if fired:
                score += _effects_score(setup, board, agent, move, gifts, fired)
    return GOING_OUT if left == 0 and stays_empty(setup, board, move, fired) else score


@kernel
def worst_card(setup: Record, agent: Record, hand: Record, stream: Record) -> int:
    """The card whose loss leaves the best hand. A blank goes last."""
    vowels, worst, best, letters = count_vowels(setup, hand), setup.blank, NO_BAR, hand.letters
    if setup.blanks:
        letters &= ~(1 << setup.blank)
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        score = _gain(agent, hand, letter) + _balance(
            agent, _lean(hand.size - 1, vowels - has_bit(agent.vowels, letter))
        )
        if score > best:
            worst, best = letter, score
    return card_of(setup, hand, worst, below(stream, hand.held[worst]))
