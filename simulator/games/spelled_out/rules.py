"""The deal and the turn. A turn is `make_move`, then `part_with` for each card owed, then `end_turn`."""

from simulator.games.spelled_out.bonuses import best_bonuses, note_matches
from simulator.games.spelled_out.endings import PLAYING, STALEMATE, TURN_LIMIT, WIN
from simulator.games.spelled_out.groups import align
from simulator.games.spelled_out.hands import add_card, add_zone_cards, card_of, clear_hand, remove_card
from simulator.games.spelled_out.house import PASS, REBUILD
from simulator.games.spelled_out.house_facts import DISCARD, EXTRA_TURN, GIVE, rules_for_group, rules_for_word
from simulator.games.spelled_out.lexicon import letters_of
from simulator.games.spelled_out.moves import laid_places
from simulator.games.spelled_out.state import NO_CARD
from simulator.games.spelled_out.tally import seats_holding, start_tally, tally_turn
from simulator.kernels.bits import has_bit, lowest_bit
from simulator.kernels.chance import below, game_key, mix
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.house import total_effect
from simulator.kernels.refs import int32s
from simulator.limits import MAX_PLAYERS


@kernel
def begin_round(setup: Record, state: Record, first: int, number: int) -> None:
    """Starts a game whose hands are dealt."""
    board = state.board
    board.seat = board.first = first
    board.turns = board.passers = board.winners = board.words_made = 0
    board.ending = PLAYING
    for seat in range(setup.players):
        board.hand_sizes[seat] = state.hands[seat].size
        _clear_zone(board.zones[seat])
    start_tally(setup, state, number)


@kernel
def start_game(setup: Record, state: Record, seed: int, reseed: int, number: int) -> None:
    key, stream, deck = game_key(seed, number), state.stream, state.deck
    stream.state, state.luck = mix(key, 0), mix(key, 1 + reseed)
    first = below(stream, setup.players)
    for card in range(setup.cards):
        other = below(stream, card + 1)
        deck[card] = deck[other]
        deck[other] = card
    wanted = dealt = 0
    for seat in range(setup.players):
        clear_hand(state.hands[seat])
        wanted += setup.deal_sizes[seat]
    while dealt < wanted:
        for seat in range(setup.players):
            if state.hands[seat].size < setup.deal_sizes[seat]:
                add_card(setup, state.hands[seat], deck[dealt])
                dealt += 1
    begin_round(setup, state, first, number)


@inlined
def player_key(state: Record) -> int:
    """The mover's luck for this turn. It is new each turn, so two arms part only where a choice differs."""
    return mix(mix(state.luck, state.board.seat), state.board.turns)


@inlined
def _clear_zone(zone: Record) -> None:
    zone.length, zone.size, zone.last_card = 0, 0, NO_CARD


@kernel
def _take_cards(setup: Record, state: Record) -> None:
    """Takes from the hand a set of cards that earns the most discards, drawing at random among equals."""
    hand, turn, matches = state.hands[state.board.seat], state.turn, state.search.matches
    move, unfilled, most = turn.move, turn.laid, 0
    letters = letters_of(setup.lexicon, move.entry)
    if setup.bonuses:
        note_matches(setup, hand, hand.letters, matches)
        most = setup.discards_for[best_bonuses(setup, hand, matches, move, unfilled)]
    while unfilled:
        place = lowest_bit(unfilled)
        unfilled &= unfilled - 1
        letter = int(letters[place])
        while True:
            card = card_of(setup, hand, letter, below(state.stream, hand.held[letter]))
            turn.cards[place] = move.counted[place] = card
            remove_card(setup, hand, card)
            if most == 0:
                break
            note_matches(setup, hand, 1 << letter, matches)
            turn.bonuses = best_bonuses(setup, hand, matches, move, unfilled)
            if setup.discards_for[turn.bonuses] == most:
                break
            add_card(setup, hand, card)


@inlined
def _lay_cards(setup: Record, board: Record, turn: Record) -> None:
    move = turn.move
    zone, letters = board.zones[move.zone], letters_of(setup.lexicon, move.entry)
    old = zone.length
    for place in range(move.length - 1, -1, -1):  # from the right, since old piles only move right
        old -= not has_bit(move.added, place)
        if has_bit(turn.laid, place):
            card = zone.tops[place] = turn.cards[place]
            board.laid_before[card], zone.last_card = zone.last_card, card
            zone.size += 1
        else:
            zone.tops[place] = zone.tops[old]
        zone.letters[place] = letters[place]
    zone.length, zone.entry = move.length, move.entry
    if not setup.repeat_words:
        int32s(board.made)[board.words_made] = move.entry
        board.words_made += 1


@kernel
def make_move(setup: Record, state: Record) -> None:
    """Makes the legal move in `state.turn.move`, and notes the discards and gifts that are owed."""
    board, turn = state.board, state.turn
    move, hand = turn.move, state.hands[board.seat]
    state.stream.state = mix(mix(state.luck, MAX_PLAYERS), board.turns)
    align(setup, board, move)
    turn.seat, turn.laid = board.seat, laid_places(setup, move)
    turn.bonuses = turn.fired = turn.parted = 0
    if setup.house.rules:
        turn.fired = rules_for_group(setup, board, move) & rules_for_word(setup, move, turn.laid)
    if move.kind == REBUILD:
        add_zone_cards(setup, board, hand)
        _clear_zone(board.zones[board.seat])
    if move.kind != PASS:
        _take_cards(setup, state)
        _lay_cards(setup, board, turn)
    board.hand_sizes[board.seat] = hand.size
    earned = setup.discards_for[turn.bonuses] + total_effect(setup.house, turn.fired, DISCARD)
    turn.discards = min(earned, hand.size)
    turn.gifts = min(total_effect(setup.house, turn.fired, GIVE), hand.size - turn.discards)
    turn.receiver = move.zone if move.zone != board.seat else _next_seat(setup, board.seat)


@inlined
def cards_owed(turn: Record) -> int:
    return turn.discards + turn.gifts - turn.parted


@kernel
def part_with(setup: Record, state: Record, card: int) -> None:
    """Discards a card of the mover's hand or, once the discards are made, gives it."""
    board, turn = state.board, state.turn
    hand = state.hands[board.seat]
    remove_card(setup, hand, card)
    board.hand_sizes[board.seat] -= 1
    if turn.parted < turn.discards:
        hand.discarded[card >> 6] |= 1 << (card & 63)
    else:
        add_card(setup, state.hands[turn.receiver], card)
        board.hand_sizes[turn.receiver] += 1
    turn.parted_with[turn.parted] = card
    turn.parted += 1


@inlined
def _next_seat(setup: Record, seat: int) -> int:
    return seat + 1 if seat + 1 < setup.players else 0


@kernel
def end_turn(setup: Record, state: Record) -> None:
    board, turn = state.board, state.turn
    board.turns += 1
    idle = turn.move.kind == PASS and turn.parted == 0
    board.passers = board.passers | (1 << board.seat) if idle else 0
    if board.hand_sizes[board.seat] == 0:
        board.ending = WIN
    elif board.passers == (1 << setup.players) - 1:
        board.ending = STALEMATE
    elif board.turns == setup.turn_limit:
        board.ending = TURN_LIMIT
    if board.ending == WIN or (board.ending != PLAYING and setup.fewest_cards_win):
        board.winners = seats_holding(setup, board)[0]
    tally_turn(setup, state)
    if not turn.fired & setup.house.having[EXTRA_TURN]:
        board.seat = _next_seat(setup, board.seat)
