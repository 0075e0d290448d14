"""What a move does. A turn is `make_move`, `part_with` for each card owed, and `end_turn`."""

from simulator.games.spelled_out.endings import PLAYING, STALEMATE, TURN_LIMIT, WIN
from simulator.games.spelled_out.house import PASS, REBUILD
from simulator.games.spelled_out.kernels.bonuses import best_bonuses, note_matches
from simulator.games.spelled_out.kernels.groups import align
from simulator.games.spelled_out.kernels.hands import add_card, add_zone_cards, remove_card, take_card
from simulator.games.spelled_out.kernels.house_facts import DISCARD, GIVE, rules_for_group, rules_for_word
from simulator.games.spelled_out.kernels.lexicon import letters_of
from simulator.games.spelled_out.kernels.moves import laid_places
from simulator.games.spelled_out.kernels.rounds import clear_zone, end_round
from simulator.games.spelled_out.kernels.seating import is_out, next_mover, receiver_of
from simulator.games.spelled_out.kernels.stock import make_draws
from simulator.games.spelled_out.kernels.tally import tally_turn
from simulator.kernels.bits import has_bit, lowest_bit
from simulator.kernels.chance import below, mix
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.house import total_effect
from simulator.kernels.refs import int32s
from simulator.limits import MAX_PLAYERS


@inlined
def player_key(state: Record) -> int:
    """The mover's luck for this turn. It is new each turn, so two arms part only where a choice differs."""
    return mix(mix(state.luck, state.board.seat), state.board.turns)


@kernel
def _take_cards(setup: Record, state: Record) -> None:
    """Takes from the hand a set of cards that earns the most discards, drawing at random among equals."""
    hand, turn, matches = state.hands[state.board.seat], state.turn, state.search.matches
    move, unfilled, most = turn.move, turn.laid, 0
    letters = letters_of(setup.lexicon, move.entry)
    if setup.bonuses:
        note_matches(setup, hand, hand.letters, matches)
        most = setup.bonus_rank[best_bonuses(setup, hand, matches, move, unfilled)]
    while unfilled:
        place = lowest_bit(unfilled)
        unfilled &= unfilled - 1
        letter = int(letters[place]) if hand.held[letters[place]] else setup.blank
        while True:
            card = take_card(setup, hand, letter, below(state.stream, hand.held[letter]))
            turn.cards[place] = move.counted[place] = card
            if most == 0:
                break
            note_matches(setup, hand, 1 << letter, matches)
            turn.bonuses = best_bonuses(setup, hand, matches, move, unfilled)
            if setup.bonus_rank[turn.bonuses] == most:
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
    zone.length, zone.entry, board.last_zone = move.length, move.entry, move.zone
    if not setup.repeat_words:
        int32s(board.made)[board.words_made] = move.entry
        board.words_made += 1


@inlined
def discards_and_gifts(
    setup: Record, board: Record, move: Record, bonuses: int, fired: int, left: int
) -> tuple[int, int]:
    """What a move earns, as far as the cards `left` in the hand go. Nobody who is out is given cards."""
    discards = min(setup.discards_for[bonuses] + total_effect(setup.house, fired, DISCARD), left)
    gifts = min(total_effect(setup.house, fired, GIVE), left - discards)
    return discards, 0 if gifts and is_out(board, receiver_of(setup, board, move)) else gifts


@kernel
def make_move(setup: Record, state: Record) -> None:
    """Makes the legal move in `state.turn.move`, and notes the cards that the mover must part with."""
    board, turn = state.board, state.turn
    move, hand = turn.move, state.hands[board.seat]
    state.stream.state = mix(mix(state.luck, MAX_PLAYERS), board.turns)
    align(setup, board, move)
    turn.seat, turn.held, turn.laid = board.seat, hand.size, laid_places(setup, move)
    turn.bonuses = turn.parted = turn.trades = turn.drawn = 0
    turn.fired = rules_for_group(setup, board, move) if setup.house.rules else 0
    if move.kind == REBUILD:
        add_zone_cards(setup, board, hand)
        clear_zone(board.zones[board.seat])
    if move.kind != PASS:
        _take_cards(setup, state)
        _lay_cards(setup, board, turn)
    if turn.fired:
        turn.fired &= rules_for_word(setup, move, turn.laid, turn.bonuses)
    board.hand_sizes[board.seat] = hand.size
    turn.discards, turn.gifts = discards_and_gifts(setup, board, move, turn.bonuses, turn.fired, hand.size)
    turn.receiver = receiver_of(setup, board, move)
    if move.kind == PASS:
        turn.trades = min(setup.pass_trades, hand.size - turn.discards - turn.gifts, board.stock_size)


@inlined
def cards_owed(turn: Record) -> int:
    return turn.discards + turn.gifts + turn.trades - turn.parted


@kernel
def part_with(setup: Record, state: Record, card: int) -> None:
    """Takes a card from the mover's hand: for the discards first, then the gifts, then the trade."""
    board, turn = state.board, state.turn
    hand = state.hands[board.seat]
    remove_card(setup, hand, card)
    board.hand_sizes[board.seat] -= 1
    if turn.parted < turn.discards:
        hand.discarded[card >> 6] |= 1 << (card & 63)
    elif turn.parted < turn.discards + turn.gifts:
        add_card(setup, state.hands[turn.receiver], card)
        board.hand_sizes[turn.receiver] += 1
    turn.parted_with[turn.parted] = card
    turn.parted += 1


@inlined
def _ending(setup: Record, board: Record, lap_over: bool) -> int:
    if board.out:
        return WIN if lap_over or not setup.equal_turns else PLAYING
    if board.passers == (1 << setup.players) - 1:
        return STALEMATE
    return TURN_LIMIT if board.turns == setup.turn_limit else PLAYING


@kernel
def end_turn(setup: Record, state: Record) -> None:
    """If this ends the round but not the game, `next_round` must follow."""
    board, turn = state.board, state.turn
    if setup.draws:
        make_draws(setup, state)
    board.turns += 1
    idle = turn.move.kind == PASS and turn.parted == 0 and turn.drawn == 0
    board.passers = board.passers | (1 << board.seat) if idle else 0
    board.out |= (board.hand_sizes[board.seat] == 0) << board.seat
    board.seat, lap_over = next_mover(setup, board, turn)
    board.ending = _ending(setup, board, lap_over)
    tally_turn(setup, state)
    if board.ending != PLAYING:
        end_round(setup, state)
