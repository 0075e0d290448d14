"""The compiled steps by which Python plays one game. Each is compiled only when it is first needed."""

from simulator.games.spelled_out.endings import PLAYING
from simulator.games.spelled_out.kernels import rounds, rules
from simulator.games.spelled_out.kernels.codes import code_of, read_code
from simulator.games.spelled_out.kernels.groups import next_group, start_search
from simulator.games.spelled_out.kernels.hands import add_card, card_of, clear_hand, nth_card
from simulator.games.spelled_out.kernels.members import list_words, picked
from simulator.games.spelled_out.kernels.moves import find_words
from simulator.games.spelled_out.kernels.tally import start_tally
from simulator.games.spelled_out.kernels.unseen import deal_unseen
from simulator.kernels.chance import below, mix
from simulator.kernels.compiling import Array, Record, entry, kernel
from simulator.limits import MAX_WORD_CARDS

SHOWN = 12
MADE = -1


@entry
def start_game(setups: Array, states: Array, seed: int, reseed: int, number: int) -> None:
    rounds.start_game(setups[0], states[0], seed, reseed, number)


@entry
def next_round(setups: Array, states: Array) -> None:
    rounds.next_round(setups[0], states[0])


@entry
def arrange(setups: Array, states: Array, holders: Array, first: int) -> None:
    """Starts again, with each card held by the seat that `holders` gives, from 1, or else in the stock."""
    setup, state = setups[0], states[0]
    state.stock_top = state.board.stock_size = 0
    for seat in range(setup.players):
        clear_hand(state.hands[seat])
    for card in range(setup.cards):
        if holders[card]:
            add_card(setup, state.hands[holders[card] - 1], card)
        else:
            state.deck[state.board.stock_size] = card
            state.board.stock_size += 1
    rounds.start_match(setup, state.board)
    start_tally(setup, state, 0)
    rounds.begin_round(setup, state, first)


@kernel
def _list_hand(setup: Record, hand: Record, cards: Array) -> int:
    listed = 0
    for letter in range(setup.faces):
        for copy in range(hand.held[letter]):
            cards[listed] = card_of(setup, hand, letter, copy)
            listed += 1
    return listed


@entry
def list_hand(setups: Array, states: Array, seat: int, cards: Array) -> int:
    return _list_hand(setups[0], states[0].hands[seat], cards)


@kernel
def _append(shown: Array, used: int, numbers: Array) -> int:
    for place in range(len(numbers)):
        shown[used + place] = numbers[place]
    return used + len(numbers)


@kernel
def _show(setup: Record, state: Record, shown: Array) -> int:
    board, hand = state.board, state.hands[state.board.seat]
    place = state.turn.move.zone
    zone = board.zones[place]
    shown[0], shown[1], shown[2], shown[3] = board.seat, board.over, board.ending, board.turns
    shown[4], shown[5], shown[6], shown[7] = board.first, board.last_zone, board.stock_size, board.round
    shown[8], shown[9], shown[10], shown[11] = place, zone.entry, zone.size, zone.length
    used = _append(shown, SHOWN, board.hand_sizes[: setup.players])
    used = _append(shown, used, board.scores[: setup.players])
    used = _append(shown, used, zone.tops[: zone.length])
    return used + _list_hand(setup, hand, shown[used:])


@entry
def show(setups: Array, states: Array, shown: Array) -> int:
    """Writes what a view needs, since Python takes longer to read one field than this takes for all.

    SHOWN numbers come first, the last four of them about the zone of the latest move. Then come the hands'
    sizes, the scores, that zone's top cards and the mover's hand. Tells how many numbers there are.
    """
    return _show(setups[0], states[0], shown)


@entry
def list_moves(setups: Array, states: Array, codes: Array, stuck: bool) -> int:
    """Counts the legal moves, or those of a player who is `stuck`, and writes as many as fit in `codes`."""
    return _list_moves(setups[0], states[0], codes, stuck)


@kernel
def _list_moves(setup: Record, state: Record, codes: Array, stuck: bool) -> int:
    board, search, move, count = state.board, state.search, state.search.move, 0
    sight = search.sight
    sight.limited = sight.stuck = stuck
    sight.edit_limit, sight.word_limit, sight.overlooks = MAX_WORD_CARDS, MAX_WORD_CARDS, 0
    start_search(setup, state.hands[board.seat], search, False)
    while next_group(setup, board, search):
        if find_words(setup, board, search, True):
            for move.entry in picked(search, list_words(setup, board, search)):
                if count < len(codes):
                    codes[count] = code_of(move)
                count += 1
    return count


@entry
def make_move(setups: Array, states: Array, code: int) -> int:
    """Tells how many cards the mover must now part with."""
    setup, state = setups[0], states[0]
    read_code(setup, code, state.turn.move)
    rules.make_move(setup, state)
    return rules.cards_owed(state.turn)


@entry
def part_with(setups: Array, states: Array, card: int) -> None:
    rules.part_with(setups[0], states[0], card)


@entry
def end_turn(setups: Array, states: Array, code: int, shown: Array, codes: Array) -> tuple[int, int]:
    """Makes the move, unless it is MADE, and draws at random any cards that are still owed.

    Then does `show` and, if the round goes on, `list_moves`: a call from Python costs as much as either.
    """
    setup, state = setups[0], states[0]
    if code != MADE:
        read_code(setup, code, state.turn.move)
        rules.make_move(setup, state)
    hand = state.hands[state.board.seat]
    while rules.cards_owed(state.turn):
        rules.part_with(setup, state, nth_card(setup, hand, below(state.stream, hand.size)))
    rules.end_turn(setup, state)
    moves = _list_moves(setup, state, codes, False) if state.board.ending == PLAYING else 0
    return _show(setup, state, shown), moves


@entry
def redraw_hidden(setups: Array, states: Array, seed: int) -> None:
    deal_unseen(setups[0], states[0], mix(0, seed))
