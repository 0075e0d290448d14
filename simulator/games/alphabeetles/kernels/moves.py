"""The one move generator. It reads only what the mover can see."""

from simulator.games.alphabeetles.house import ADDING, COVERING
from simulator.games.alphabeetles.kernels.codes import (
    ADD,
    BYTE,
    COVER,
    DRAW,
    FINISH,
    ON_DOUBLE_CARD,
    ON_DOUBLE_WINNER,
    PASS,
    SUBTRACT,
    SWAPPING,
    TAKE,
    WILD_ADD,
    WILD_COVER,
    move_in,
)
from simulator.games.alphabeetles.kernels.house_facts import FORBID, banned_letters
from simulator.games.alphabeetles.kernels.lexicon import known_to
from simulator.games.alphabeetles.kernels.piles import letter_set
from simulator.games.alphabeetles.kernels.state import (
    ALWAYS,
    DECK,
    DOUBLE_CARD,
    DOUBLE_WINNER,
    FACES,
    FOLLOW_UP,
    MINUS,
    NOBODY,
    SWAP,
    TAKING,
    WILD,
)
from simulator.kernels.bits import count_bits, lowest_bit, nth_bit
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.limits import MAX_FACES

MOST_MOVES = 4 * MAX_FACES * 4 + FACES * (DECK + 1) + DECK + 2
NO_LETTERS, EVERY_LETTER = 0, -1
_ONLY = 1  # the set of choices or extras of a move that has none


@inlined
def first_move(menu: Record) -> int:
    group = menu.groups[0]
    return move_in(group, lowest_bit(group.choices), lowest_bit(group.extras))


@kernel
def move_at(menu: Record, rank: int) -> int:
    at = 0
    while rank >= menu.groups[at].size:
        rank -= menu.groups[at].size
        at += 1
    group = menu.groups[at]
    if group.extras == _ONLY:
        return move_in(group, nth_bit(group.choices, rank), 0)
    choice, extra = divmod(rank, count_bits(group.extras))
    return move_in(group, nth_bit(group.choices, choice), nth_bit(group.extras, extra))


@inlined
def _offer(menu: Record, kind: int, first_choice: int, choices: int, extras: int) -> None:
    group = menu.groups[menu.used]
    group.base = (kind * BYTE + first_choice) * BYTE
    group.choices, group.extras = choices, extras
    group.size = count_bits(choices) * count_bits(extras)
    menu.size += group.size
    menu.used += group.size > 0


@inlined
def place_of(board: Record, way: int) -> tuple[int, int]:
    """The text that a letter laid in this way follows, and the length that it makes."""
    return (board.node, board.length + 1) if way == ADDING else (board.stem, board.length)


@inlined
def fitting(setup: Record, board: Record, way: int) -> int:
    """The letters that the mover knows to fit, before any ban."""
    if way == ADDING:
        return known_to(setup, board.seat, board.node).fits
    others = known_to(setup, board.seat, board.stem).fits & ~(1 << board.text[board.length - 1])
    return 0 if (board.length == 1) | board.sealed else others


@inlined
def _playable(setup: Record, board: Record, menu: Record, way: int, held: int) -> int:
    """Those of the letters `held` that may be laid in this way."""
    letters = fitting(setup, board, way) & held
    if setup.house.having[FORBID]:
        stem, length = place_of(board, way)
        banned, bans = banned_letters(setup, board, board.seat, way, stem, length, letters)
        letters ^= banned
        menu.bans |= bans
    return letters


@inlined
def _is_stuck(setup: Record, board: Record, held: int) -> bool:
    adds = fitting(setup, board, ADDING) & held
    if setup.house.having[FORBID]:
        adds ^= banned_letters(setup, board, board.seat, ADDING, board.node, board.length + 1, adds)[0]
    return adds == 0


@inlined
def doubles_held(hand: Record) -> int:
    """The set of extras that can go with a letter."""
    unders = _ONLY | (hand.count[DOUBLE_CARD] > 0) << ON_DOUBLE_CARD
    return unders | (unders << ON_DOUBLE_WINNER if hand.count[DOUBLE_WINNER] else 0)


@inlined
def _offer_letters(setup: Record, board: Record, hand: Record, menu: Record, stuck: bool) -> None:
    """The adds and covers."""
    letters, wilds = hand.letters, -(hand.count[WILD] > 0)
    if board.phase == FOLLOW_UP:
        letters, wilds = letter_set(hand.fresh), -(hand.fresh == WILD)
    adds = _playable(setup, board, menu, ADDING, letters | wilds)
    may_cover = stuck | (board.phase == FOLLOW_UP) & (setup.follow_up_cover == ALWAYS)
    covers = _playable(setup, board, menu, COVERING, letters | wilds if may_cover else 0)
    if adds | covers:
        unders = doubles_held(hand)
        _offer(menu, ADD, 0, adds & letters, unders)
        _offer(menu, WILD_ADD, 0, adds & wilds, unders)
        _offer(menu, COVER, 0, covers & letters, unders)
        _offer(menu, WILD_COVER, 0, covers & wilds, unders)


@kernel
def _offer_swaps(setup: Record, board: Record, hand: Record, menu: Record) -> None:
    targets = (board.deck_size > 0) << DECK
    for seat in range(setup.players):
        targets |= (seat != board.seat and board.hand_sizes[seat] > 0) << seat
    bonuses = 0
    for face in range(MAX_FACES, FACES):
        bonuses |= (hand.count[face] > (face == SWAP)) << face - MAX_FACES
    _offer(menu, SWAPPING, 0, hand.letters, targets)
    _offer(menu, SWAPPING, MAX_FACES, bonuses, targets)


@inlined
def may_draw(setup: Record, board: Record, claimed: bool) -> bool:
    return (board.deck_size > 0) & (setup.draw_to_challenge | (not claimed))


@inlined
def may_finish(setup: Record, board: Record, stuck: bool) -> bool:
    return stuck & (board.claim != NOBODY) & setup.finishing_move & (not board.sealed)


@inlined
def _offer_lone_bonuses(setup: Record, board: Record, menu: Record, double_winner: bool, minus: bool) -> None:
    if double_winner and menu.finishing:
        _offer(menu, FINISH, 0, _ONLY, _ONLY)
    if minus:
        _offer(menu, SUBTRACT, 0, _ONLY, (1 << setup.players) - 1 ^ 1 << board.seat)


@kernel
def list_moves(setup: Record, board: Record, hand: Record, menu: Record, overlooked: int) -> None:
    """A mover who has `overlooked` every letter that they could add is offered a stuck player's moves too."""
    menu.size = menu.used = menu.bans = 0
    if board.phase == TAKING:
        _offer(menu, TAKE, 0, hand.shown_letters, _ONLY)
        _offer(menu, TAKE, MAX_FACES, hand.shown_bonuses, _ONLY)
        return
    stuck = _is_stuck(setup, board, hand.letters & ~overlooked)
    menu.finishing = may_finish(setup, board, stuck)
    _offer_letters(setup, board, hand, menu, stuck)
    if board.phase == FOLLOW_UP:
        _offer(menu, PASS, 0, _ONLY, _ONLY)
        if setup.follow_up_bonus:
            _offer_lone_bonuses(setup, board, menu, hand.fresh == DOUBLE_WINNER, hand.fresh == MINUS)
        return

    draws = may_draw(setup, board, board.claim != NOBODY)
    _offer(menu, DRAW if draws else PASS, 0, _ONLY if stuck else 0, _ONLY)
    _offer_lone_bonuses(setup, board, menu, hand.count[DOUBLE_WINNER] > 0, hand.count[MINUS] > 0)
    if hand.count[SWAP]:
        _offer_swaps(setup, board, hand, menu)
