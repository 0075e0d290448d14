"""The weighing bot. It is given the rules, the table, its own hand and the menu, and nothing else."""

from simulator.games.alphabeetles.house import ADDING, COVERING
from simulator.games.alphabeetles.lexicon import child_of, known_to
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
    move_at,
    move_in,
    parts_of,
    place_of,
    way_of,
)
from simulator.games.alphabeetles.rules import may_look
from simulator.games.alphabeetles.state import DECK, DOUBLE_WINNER, FACES, MINUS, SWAP, WILD
from simulator.kernels.bits import count_bits, has_bit, lowest_bit, nth_bit
from simulator.kernels.chance import below, uniform
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.limits import MAX_FACES
from strategies.alphabeetles.features import slots
from strategies.alphabeetles.outlook import chance_of_none, unbanned, unseen
from strategies.alphabeetles.worth import (
    best_pot_worth,
    card_worth,
    finishing_worth,
    letter_worth,
    minus_worth,
    pot_worth,
    staying_worth,
)

(_WHIM,) = slots("whim")
_TIE_BREAK = 1e-6  # whim enough to choose evenly among equals


@inlined
def _next_face(rules: Record, face: int) -> int:
    """Steps through the letters that have cards, and then the bonus cards."""
    return MAX_FACES if face + 1 == rules.letters else face + 1


@kernel
def _consider(mind: Record, stream: Record, move: int, worth: float) -> None:
    """Puts a move in its place on the shortlist, if it earns one."""
    worth += (mind.weights[_WHIM] + _TIE_BREAK) * uniform(stream)
    place = mind.listed
    mind.listed = min(place + 1, mind.wanted)
    while place > 0 and worth > mind.worths[place - 1]:
        if place < mind.wanted:
            mind.moves[place], mind.worths[place] = mind.moves[place - 1], mind.worths[place - 1]
        place -= 1
    if place < mind.wanted:
        mind.moves[place], mind.worths[place] = move, worth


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
def _thinks_of(rules: Record, table: Record, mind: Record, way: int, letter: int) -> bool:
    """Whether the letter leads to a word that is short enough for this bot."""
    before = known_to(rules, table.seat, place_of(table, way)[0])
    return known_to(rules, table.seat, child_of(before, letter)).shortest <= mind.longest_word


@inlined
def _weigh_letters(
    rules: Record, table: Record, hand: Record, mind: Record, stream: Record, group: Record
) -> None:
    kind, letters = parts_of(group.base)[0], _noticed(mind, stream, group.choices)
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        if not _thinks_of(rules, table, mind, way_of(kind), letter):
            continue
        face, unders = face_laid(kind, letter), group.extras
        worth, hopes = letter_worth(rules, table, hand, mind, way_of(kind), letter, int(face == letter))
        worth -= card_worth(rules, table, mind, face, hand.count[face])
        while unders:
            under = lowest_bit(unders)
            unders &= unders - 1
            points = pot_worth(rules, table, mind, letter, under, hopes)
            _consider(mind, stream, move_in(group, letter, under), worth + points)


@kernel
def _look_ahead(
    rules: Record, table: Record, hand: Record, mind: Record, stream: Record, staying: float
) -> None:
    """Fills `mind.prospects`: a new card may be kept, or played in the follow-up."""
    prospects, face = mind.prospects, 0
    while face < FACES:
        prospects[face] = staying + card_worth(rules, table, mind, face, hand.count[face] + 1)
        face = _next_face(rules, face)
    adds = 0
    for way in range(ADDING, COVERING + 1):
        stem, length = place_of(table, way)
        fits = unbanned(rules, table, table.seat, way, stem, length, fitting(rules, table, way))
        letters = _noticed(mind, stream, fits)
        while letters:
            letter = lowest_bit(letters)
            letters &= letters - 1
            if _thinks_of(rules, table, mind, way, letter):
                worth, hopes = letter_worth(rules, table, hand, mind, way, letter, 0)
                worth += best_pot_worth(rules, table, mind, letter, doubles_held(hand), hopes)
                prospects[WILD] = max(prospects[WILD], worth)
                if not has_bit(adds, letter):
                    prospects[letter] = max(prospects[letter], worth)
        if fits & hand.letters:
            break  # not stuck, so there will be no covering
        adds = fits


@kernel
def _blind_worth(rules: Record, table: Record, hand: Record, mind: Record) -> float:
    """Of getting an unseen card at random."""
    total, face = 0.0, 0
    while face < FACES:
        total += unseen(rules, table, hand, face) * mind.prospects[face]
        face = _next_face(rules, face)
    return total / mind.unseen


@inlined
def _swap_worth(rules: Record, table: Record, hand: Record, mind: Record, target: int) -> float:
    """Of the card that a swap gets. With a look, that is the best gamble on any one face being there."""
    best = blind = _blind_worth(rules, table, hand, mind)
    cards, face = table.deck_size if target == DECK else table.hand_sizes[target], 0
    while face < FACES and may_look(rules, target):
        there = 1 - chance_of_none(mind, unseen(rules, table, hand, face), cards)
        best = max(best, blind + there * (mind.prospects[face] - blind))
        face = _next_face(rules, face)
    return best


@kernel
def _weigh_swaps(
    rules: Record, table: Record, hand: Record, mind: Record, stream: Record, group: Record
) -> None:
    first_face, targets, offers = parts_of(group.base)[1], group.extras, _noticed(mind, stream, group.choices)
    while targets:
        target, choices = lowest_bit(targets), offers
        targets &= targets - 1
        worth = _swap_worth(rules, table, hand, mind, target) - card_worth(rules, table, mind, SWAP, 1)
        # A planner's shortlist would fill with one swap's variants, so only the cheapest gift is weighed.
        cheapest, least = lowest_bit(choices), 1e300
        while choices:
            choice = lowest_bit(choices)
            choices &= choices - 1
            cost = card_worth(rules, table, mind, first_face + choice, hand.count[first_face + choice])
            cost += _TIE_BREAK * uniform(stream)
            if cost < least:
                cheapest, least = choice, cost
        _consider(mind, stream, move_in(group, cheapest, target), worth - least)


@inlined
def _weigh_takes(mind: Record, stream: Record, group: Record) -> None:
    first_face, choices = parts_of(group.base)[1], group.choices
    while choices:
        choice = lowest_bit(choices)
        choices &= choices - 1
        _consider(mind, stream, move_in(group, choice, 0), mind.prospects[first_face + choice])


@inlined
def _weigh_minuses(
    rules: Record, table: Record, mind: Record, stream: Record, group: Record, worth: float
) -> None:
    worth -= card_worth(rules, table, mind, MINUS, 1)
    for target in range(rules.players):
        if target != table.seat:
            _consider(
                mind, stream, move_in(group, 0, target), worth + minus_worth(rules, table, mind, target)
            )


@kernel
def weigh_moves(
    rules: Record, table: Record, hand: Record, menu: Record, mind: Record, stream: Record
) -> None:
    """Lists the `mind.wanted` best moves in `mind.moves`. There is always at least one."""
    mind.listed, mind.unseen = 0, table.deck_size - table.hand_sizes[table.seat]
    for seat in range(rules.players):
        mind.unseen += table.hand_sizes[seat]
    only_letters = parts_of(menu.groups[menu.used - 1].base)[0] <= WILD_COVER
    staying = 0.0 if only_letters else staying_worth(rules, table, hand, mind)
    looked_ahead = False
    for at in range(menu.used):
        group = menu.groups[at]
        kind = parts_of(group.base)[0]
        if kind in (DRAW, SWAPPING, TAKE) and not looked_ahead:
            _look_ahead(rules, table, hand, mind, stream, staying)
            looked_ahead = True
        if kind <= WILD_COVER:
            _weigh_letters(rules, table, hand, mind, stream, group)
        elif kind == DRAW:
            _consider(mind, stream, group.base, _blind_worth(rules, table, hand, mind))
        elif kind == SWAPPING:
            _weigh_swaps(rules, table, hand, mind, stream, group)
        elif kind == TAKE:
            _weigh_takes(mind, stream, group)
        elif kind == SUBTRACT:
            worth = finishing_worth(rules, table, hand, mind, MINUS) if menu.finishing else staying
            _weigh_minuses(rules, table, mind, stream, group, worth)
        elif kind == FINISH:
            worth = finishing_worth(rules, table, hand, mind, DOUBLE_WINNER)
            _consider(mind, stream, group.base, worth - card_worth(rules, table, mind, DOUBLE_WINNER, 1))
        else:
            _consider(mind, stream, group.base, staying)
    if mind.listed == 0:  # it must add a letter, though it thinks of none of the words
        _consider(mind, stream, move_at(menu, below(stream, menu.size)), 0.0)
