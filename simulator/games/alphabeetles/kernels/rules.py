"""What each move does, and how a turn ends."""

from simulator.games.alphabeetles.house import COVERING
from simulator.games.alphabeetles.kernels.codes import (
    DRAW,
    FINISH,
    ON_DOUBLE_CARD,
    ON_DOUBLE_WINNER,
    PASS,
    SUBTRACT,
    SWAPPING,
    TAKE,
    WILD_COVER,
    face_laid,
    parts_of,
    way_of,
)
from simulator.games.alphabeetles.kernels.house_facts import DRAW_CARDS, SCORE, rules_for_letter
from simulator.games.alphabeetles.kernels.lexicon import child_of, is_complete, node_at
from simulator.games.alphabeetles.kernels.luck import BLIND_PICK, FORGETTING, turn_stream
from simulator.games.alphabeetles.kernels.moves import place_of
from simulator.games.alphabeetles.kernels.piles import (
    deck_place,
    draw_card,
    draw_cards,
    give_card,
    letter_set,
    nth_face,
    put_under_deck,
    take_card,
)
from simulator.games.alphabeetles.kernels.points import minus_takes, score_change
from simulator.games.alphabeetles.kernels.state import (
    DEAD,
    DECK,
    DECK_OPEN,
    DOUBLE_CARD,
    DOUBLE_WINNER,
    FACES,
    FOLLOW_UP,
    MINUS,
    NOBODY,
    OPEN,
    REMEMBERED,
    SWAP,
    TAKING,
    TURN,
    TURN_LIMIT,
    WORD,
)
from simulator.games.alphabeetles.kernels.tally import (
    tally_bonus,
    tally_decision,
    tally_fired,
    tally_swing,
    tally_turn,
)
from simulator.kernels.chance import below, uniform
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.house import total_effect
from simulator.limits import MAX_FACES

_BLINDLY = -1  # in place of the face to take


@inlined
def may_look(setup: Record, target: int) -> bool:
    """Whether a player who swaps with `target` picks the card."""
    return setup.swap_sight == OPEN or (setup.swap_sight == DECK_OPEN and target == DECK)


@kernel
def _lay_card(state: Record, face: int) -> int:
    card = take_card(state, state.board.seat, face)
    state.board.unlaid[face] -= 1
    if face >= MAX_FACES:
        tally_bonus(state, face, card)
    return card


@inlined
def _take_claim(state: Record, face: int) -> None:
    board = state.board
    state.tally.row.steals += board.claim != NOBODY
    board.claim, board.claim_face, board.claim_swapped = board.seat, face, board.swapped


@inlined
def _lay_letter(setup: Record, state: Record, kind: int, letter: int, under: int) -> None:
    """An add or a cover."""
    board, latest, face = state.board, state.latest, face_laid(kind, letter)
    way = way_of(kind)
    stem, length = place_of(board, way)
    fired = rules_for_letter(setup, board, board.seat, way, stem, length, letter) if setup.house.rules else 0
    latest.card, latest.fired = _lay_card(state, face), fired
    board.pot += setup.letter_points[letter]
    board.own_points[board.seat] += setup.letter_points[letter]
    if under & ON_DOUBLE_CARD:
        latest.double_card = _lay_card(state, DOUBLE_CARD)
        board.doubled += setup.letter_points[letter]
        board.own_doubled[board.seat] += setup.letter_points[letter]
    if under & ON_DOUBLE_WINNER:
        latest.double_winner = _lay_card(state, DOUBLE_WINNER)
        board.double_winners += 1

    state.tally.row.covers += way == COVERING
    board.stem, board.length, board.sealed, board.stall = stem, length, False, 0
    board.text[length - 1], board.node = letter, child_of(node_at(setup, stem), letter)
    if is_complete(setup, board.node):
        _take_claim(state, face)
    else:
        board.claim = NOBODY

    if fired:
        tally_fired(state, fired)
        points = total_effect(setup.house, fired, SCORE)
        board.scores[board.seat] += score_change(setup, board, board.seat, points)
        draw_cards(setup, state, board.seat, total_effect(setup.house, fired, DRAW_CARDS))


@inlined
def _make_finishing_move(state: Record, face: int) -> None:
    _take_claim(state, face)
    state.board.sealed = True
    state.tally.row.finishes += 1


@inlined
def _forfeit(state: Record, card: int, face: int) -> None:
    state.latest.card = card
    tally_bonus(state, face, card)
    put_under_deck(state, card)


@inlined
def _subtract(setup: Record, state: Record, target: int) -> None:
    board = state.board
    lost = state.latest.lost = minus_takes(setup, board, target)
    board.scores[target] -= lost
    board.scores[board.seat] += lost * setup.minus_steals
    tally_swing(state, MINUS, lost)
    _forfeit(state, take_card(state, board.seat, MINUS), MINUS)
    if state.menu.finishing:
        _make_finishing_move(state, MINUS)


@inlined
def _look_through(setup: Record, state: Record) -> None:
    """Shows the mover the faces that the swap's target has."""
    board, hand = state.board, state.hands[state.board.seat]
    letters = bonuses = 0
    if board.swap_target == DECK:
        for depth in range(board.deck_size):
            face = setup.face[state.piles.deck[deck_place(state, depth)]]
            letters |= letter_set(face)
            bonuses |= 1 << face - MAX_FACES if face >= MAX_FACES else 0
    else:
        other = state.hands[board.swap_target]
        letters = other.letters
        for face in range(MAX_FACES, FACES):
            bonuses |= (other.count[face] > 0) << face - MAX_FACES
    hand.shown_letters, hand.shown_bonuses, board.phase = letters, bonuses, TAKING


@inlined
def _trade_with_deck(setup: Record, state: Record, given: int, wanted: int) -> int:
    deck, depth = state.piles.deck, 0
    if wanted == _BLINDLY:
        depth = below(turn_stream(state, BLIND_PICK), state.board.deck_size)
    else:
        while setup.face[deck[deck_place(state, depth)]] != wanted:
            depth += 1
    got, deck[deck_place(state, depth)] = deck[deck_place(state, depth)], given
    return got


@inlined
def _trade_with_seat(setup: Record, state: Record, given: int, wanted: int) -> int:
    other = state.board.swap_target
    if wanted == _BLINDLY:
        rank = below(turn_stream(state, BLIND_PICK), state.board.hand_sizes[other])
        wanted = nth_face(state.hands[other], rank)
    got = take_card(state, other, wanted)
    give_card(setup, state, other, given)
    return got


@kernel
def _swap(setup: Record, state: Record, wanted: int) -> None:
    board, hand = state.board, state.hands[state.board.seat]
    swap_card, given = take_card(state, board.seat, SWAP), take_card(state, board.seat, hand.offered)
    if board.swap_target == DECK:
        got = _trade_with_deck(setup, state, given, wanted)
    else:
        got = _trade_with_seat(setup, state, given, wanted)
    give_card(setup, state, board.seat, got)
    _forfeit(state, swap_card, SWAP)
    state.latest.given, state.latest.got = given, got
    hand.fresh, board.swapped, board.phase = setup.face[got], True, FOLLOW_UP


@kernel
def _refill(setup: Record, state: Record) -> None:
    board = state.board
    state.latest.refilled = min(
        max(setup.deal[board.seat] - board.hand_sizes[board.seat], 0), board.deck_size
    )
    draw_cards(setup, state, board.seat, state.latest.refilled)


@inlined
def _forgets_to_shout(setup: Record, state: Record) -> bool:
    board = state.board
    down_to_one = board.hand_sizes[board.seat] == 1 and board.began_with > 1
    return down_to_one and uniform(turn_stream(state, FORGETTING)) < setup.forget_chance


@inlined
def end_turn(setup: Record, state: Record, passed: bool) -> None:
    board = state.board
    if setup.refill:
        _refill(setup, state)
    state.latest.forgot = _forgets_to_shout(setup, state) and board.deck_size > 0
    if state.latest.forgot:
        draw_cards(setup, state, board.seat, 1)
        state.tally.row.forgotten += 1
    board.stall += passed
    tally_turn(state, passed & (not board.swapped))
    board.passes = board.passes + 1 if passed and board.phase == TURN else 0
    board.turn += 1
    board.seat = board.seat + 1 if board.seat + 1 < setup.players else 0
    board.phase, board.swapped, board.began_with = TURN, False, board.hand_sizes[board.seat]
    if board.seat == board.claim:
        board.ending = WORD
    elif board.passes == setup.players:
        board.ending = DEAD
    elif board.turn == setup.turn_limit:
        board.ending = TURN_LIMIT


@inlined
def _remember(history: Record, board: Record, kind: int, shown: int) -> None:
    event = history.latest[history.events % REMEMBERED]
    event.node, event.length, event.held = board.node, board.length, board.hand_sizes[board.seat]
    event.seat, event.phase, event.kind, event.shown = board.seat, board.phase, kind, shown
    history.events += 1


@kernel
def make_move(setup: Record, state: Record, move: int) -> None:
    """Makes one of the moves in `state.menu`."""
    board, hand = state.board, state.hands[state.board.seat]
    kind, choice, extra = parts_of(move)
    tally_decision(state, move)
    _remember(state.history, board, kind, choice if kind <= WILD_COVER else extra)
    if kind <= WILD_COVER:
        _lay_letter(setup, state, kind, choice, extra)
    elif kind == DRAW:
        state.latest.got = draw_card(setup, state, board.seat)
        hand.fresh, board.phase = setup.face[state.latest.got], FOLLOW_UP
        return
    elif kind == SWAPPING:
        hand.offered, board.swap_target = choice, extra
        if may_look(setup, extra):
            _look_through(setup, state)
        else:
            _swap(setup, state, _BLINDLY)
        return
    elif kind == TAKE:
        _swap(setup, state, choice)
        return
    elif kind == SUBTRACT:
        _subtract(setup, state, extra)
    elif kind == FINISH:
        state.latest.card = _lay_card(state, DOUBLE_WINNER)
        board.double_winners += 1
        _make_finishing_move(state, DOUBLE_WINNER)
    end_turn(setup, state, kind == PASS)
