"""The weighing bot. It is given the set-up, the board, its own hand and the menu, and nothing else."""

from simulator.games.alphabeetles.house import ADDING, COVERING
from simulator.games.alphabeetles.house_facts import unbanned
from simulator.games.alphabeetles.moves import (
    DRAW,
    FINISH,
    SUBTRACT,
    SWAPPING,
    TAKE,
    WILD_COVER,
    doubles_held,
    face_laid,
    fitting,
    may_finish,
    move_at,
    move_in,
    parts_of,
    place_of,
    way_of,
)
from simulator.games.alphabeetles.rules import may_look
from simulator.games.alphabeetles.state import ALWAYS, DECK, DOUBLE_WINNER, FACES, MINUS, SWAP, WILD
from simulator.kernels.bits import count_bits, has_bit, lowest_bit, nth_bit
from simulator.kernels.chance import below, uniform
from simulator.kernels.compiling import Record, inlined, kernel
from strategies.alphabeetles.features import slots
from strategies.alphabeetles.limits import thinks_of
from strategies.alphabeetles.outlook import chance_of_none, next_face, unseen
from strategies.alphabeetles.scoring import (
    best_pot_score,
    card_score,
    finishing_score,
    letter_score,
    minus_score,
    pot_score,
    size_up,
    staying_score,
)

(_WHIM,) = slots("whim")
_TIE_BREAK = 1e-6  # whim enough to choose evenly among equals


@kernel
def _consider(mind: Record, stream: Record, move: int, score: float) -> None:
    """Puts a move in its place on the shortlist, if it earns one."""
    score += (mind.weights[_WHIM] + _TIE_BREAK) * uniform(stream)
    place = mind.listed
    mind.listed = min(place + 1, mind.wanted)
    while place > 0 and score > mind.scores[place - 1]:
        if place < mind.wanted:
            mind.moves[place], mind.scores[place] = mind.moves[place - 1], mind.scores[place - 1]
        place -= 1
    if place < mind.wanted:
        mind.moves[place], mind.scores[place] = move, score


@kernel
def _noticed(mind: Record, stream: Record, choices: int) -> int:
    """As many of `choices` as the bot attends to, at random."""
    if count_bits(choices) <= mind.attention:
        return choices
    noticed = 0
    for _ in range(mind.attention):
        noticed |= 1 << nth_bit(choices ^ noticed, below(stream, count_bits(choices ^ noticed)))
    return noticed


@inlined
def _weigh_letters(
    setup: Record, board: Record, hand: Record, mind: Record, stream: Record, group: Record
) -> None:
    kind = parts_of(group.base)[0]
    letters = _noticed(
        mind, stream, group.choices & ~mind.overlooked if way_of(kind) == ADDING else group.choices
    )
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        if not thinks_of(setup, board, mind, way_of(kind), letter):
            continue
        face, unders = face_laid(kind, letter), group.extras
        score, hopes = letter_score(setup, board, hand, mind, way_of(kind), letter, int(face == letter))
        score -= card_score(setup, mind, face, hand.count[face])
        while unders:
            under = lowest_bit(unders)
            unders &= unders - 1
            points = pot_score(setup, board, mind, letter, under, hopes)
            _consider(mind, stream, move_in(group, letter, under), score + points)


@kernel
def _look_at_lone_bonuses(
    setup: Record, board: Record, hand: Record, mind: Record, staying: float, finishing: bool
) -> None:
    """Raises the prospects of a minus and a double-winner to the worth of playing them at once."""
    prospects, minus = mind.prospects, staying
    if finishing:
        finish = finishing_score(setup, board, hand, mind, DOUBLE_WINNER)
        prospects[DOUBLE_WINNER] = max(prospects[DOUBLE_WINNER], finish)
        minus = finishing_score(setup, board, hand, mind, MINUS)
    for target in range(setup.players):
        if target != board.seat:
            prospects[MINUS] = max(prospects[MINUS], minus + minus_score(setup, board, mind, target))


@kernel
def _look_ahead(
    setup: Record, board: Record, hand: Record, mind: Record, stream: Record, staying: float
) -> None:
    """Fills `mind.prospects`: a new card may be kept, or played in the follow-up."""
    prospects, face = mind.prospects, 0
    while face < FACES:
        prospects[face] = staying + card_score(setup, mind, face, hand.count[face] + 1)
        face = next_face(setup, face)
    adds, stuck = 0, True
    for way in range(ADDING, COVERING + 1):
        stem, length = place_of(board, way)
        fits = unbanned(setup, board, board.seat, way, stem, length, fitting(setup, board, way))
        letters = _noticed(mind, stream, fits)
        while letters:
            letter = lowest_bit(letters)
            letters &= letters - 1
            if thinks_of(setup, board, mind, way, letter):
                score, hopes = letter_score(setup, board, hand, mind, way, letter, 0)
                score += best_pot_score(setup, board, mind, letter, doubles_held(hand), hopes)
                prospects[WILD] = max(prospects[WILD], score)
                if not has_bit(adds, letter) or setup.follow_up_cover == ALWAYS:
                    prospects[letter] = max(prospects[letter], score)
        if way == ADDING:
            adds, stuck = fits, fits & hand.letters & ~mind.overlooked == 0
        if not stuck and setup.follow_up_cover != ALWAYS:
            break
    if setup.follow_up_bonus:
        _look_at_lone_bonuses(setup, board, hand, mind, staying, may_finish(setup, board, stuck))


@kernel
def _blind_score(setup: Record, board: Record, hand: Record, mind: Record) -> float:
    """Of getting an unseen card at random."""
    total, face = 0.0, 0
    while face < FACES:
        total += unseen(setup, board, hand, face) * mind.prospects[face]
        face = next_face(setup, face)
    return total / mind.unseen


@inlined
def _swap_score(setup: Record, board: Record, hand: Record, mind: Record, target: int) -> float:
    """Of the card that a swap gets. With a look, that is the best gamble on any one face being there."""
    best = blind = _blind_score(setup, board, hand, mind)
    cards, face = board.deck_size if target == DECK else board.hand_sizes[target], 0
    while face < FACES and may_look(setup, target):
        there = 1 - chance_of_none(mind, unseen(setup, board, hand, face), cards)
        best = max(best, blind + there * (mind.prospects[face] - blind))
        face = next_face(setup, face)
    return best


@kernel
def _weigh_swaps(
    setup: Record, board: Record, hand: Record, mind: Record, stream: Record, group: Record
) -> None:
    first_face, targets, offers = parts_of(group.base)[1], group.extras, _noticed(mind, stream, group.choices)
    while targets:
        target, choices = lowest_bit(targets), offers
        targets &= targets - 1
        score = _swap_score(setup, board, hand, mind, target) - card_score(setup, mind, SWAP, 1)
        # A planner's shortlist would fill with one swap's variants, so only the cheapest gift is weighed.
        cheapest, least = lowest_bit(choices), 1e300
        while choices:
            choice = lowest_bit(choices)
            choices &= choices - 1
            cost = card_score(setup, mind, first_face + choice, hand.count[first_face + choice])
            cost += _TIE_BREAK * uniform(stream)
            if cost < least:
                cheapest, least = choice, cost
        _consider(mind, stream, move_in(group, cheapest, target), score - least)


@inlined
def _weigh_takes(mind: Record, stream: Record, group: Record) -> None:
    first_face, choices = parts_of(group.base)[1], group.choices
    while choices:
        choice = lowest_bit(choices)
        choices &= choices - 1
        _consider(mind, stream, move_in(group, choice, 0), mind.prospects[first_face + choice])


@inlined
def _weigh_minuses(
    setup: Record, board: Record, mind: Record, stream: Record, group: Record, score: float
) -> None:
    score -= card_score(setup, mind, MINUS, 1)
    for target in range(setup.players):
        if target != board.seat:
            _consider(
                mind, stream, move_in(group, 0, target), score + minus_score(setup, board, mind, target)
            )


@kernel
def weigh_moves(
    setup: Record, board: Record, hand: Record, menu: Record, mind: Record, stream: Record
) -> None:
    """Lists the `mind.wanted` best moves in `mind.moves`. There is always at least one."""
    mind.listed = 0
    size_up(setup, board, hand, mind)
    only_letters = parts_of(menu.groups[menu.used - 1].base)[0] <= WILD_COVER
    staying = 0.0 if only_letters else staying_score(setup, board, hand, mind)
    looked_ahead = False
    for at in range(menu.used):
        group = menu.groups[at]
        kind = parts_of(group.base)[0]
        if kind in (DRAW, SWAPPING, TAKE) and not looked_ahead:
            _look_ahead(setup, board, hand, mind, stream, staying)
            looked_ahead = True
        if kind <= WILD_COVER:
            _weigh_letters(setup, board, hand, mind, stream, group)
        elif kind == DRAW:
            _consider(mind, stream, group.base, _blind_score(setup, board, hand, mind))
        elif kind == SWAPPING:
            _weigh_swaps(setup, board, hand, mind, stream, group)
        elif kind == TAKE:
            _weigh_takes(mind, stream, group)
        elif kind == SUBTRACT:
            score = finishing_score(setup, board, hand, mind, MINUS) if menu.finishing else staying
            _weigh_minuses(setup, board, mind, stream, group, score)
        elif kind == FINISH:
            score = finishing_score(setup, board, hand, mind, DOUBLE_WINNER)
            _consider(mind, stream, group.base, score - card_score(setup, mind, DOUBLE_WINNER, 1))
        else:
            _consider(mind, stream, group.base, staying)
    if mind.listed == 0:  # it must add a letter, though it thinks of none of the words
        _consider(mind, stream, move_at(menu, below(stream, menu.size)), 0.0)
