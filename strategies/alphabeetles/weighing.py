"""The weighing bot. It is given the set-up, the board, its own hand and the menu, and nothing else."""

import math

from simulator.games.alphabeetles.house import ADDING
from simulator.games.alphabeetles.kernels.codes import (
    DRAW,
    FINISH,
    SUBTRACT,
    SWAPPING,
    TAKE,
    WILD_COVER,
    face_laid,
    move_in,
    parts_of,
    way_of,
)
from simulator.games.alphabeetles.kernels.moves import move_at
from simulator.games.alphabeetles.kernels.state import DOUBLE_WINNER, MINUS, SWAP
from simulator.kernels.bits import lowest_bit
from simulator.kernels.chance import below, uniform
from simulator.kernels.compiling import Record, inlined, kernel
from strategies.alphabeetles.features import slots
from strategies.alphabeetles.prospects import glance_ahead, look_ahead, swap_score
from strategies.alphabeetles.scoring import (
    card_score,
    finishing_score,
    letter_score,
    minus_score,
    pot_score,
    size_up,
    staying_score,
    unseen_card_score,
)
from strategies.alphabeetles.sight import noticed_among, thinks_of

(_WHIM,) = slots("whim")
_NO_MOVE = -1
_TIE_BREAK = 1e-6  # whim enough to choose evenly among equals
_ROUNDING = 1e-7  # more than two ways to add up a score can differ by


@inlined
def _whim(agent: Record, stream: Record) -> float:
    return (agent.weights[_WHIM] + _TIE_BREAK) * uniform(stream)


@inlined
def _keep_if_best(agent: Record, move: int, score: float) -> None:
    """A worse move goes to the unused second place: with no branch on the score, the next need not wait."""
    agent.moves[int(score <= agent.scores[0])] = move
    agent.scores[0], agent.listed = max(agent.scores[0], score), 1


@inlined
def _consider(agent: Record, stream: Record, move: int, score: float) -> None:
    score += _whim(agent, stream)
    if agent.wanted == 1:
        _keep_if_best(agent, move, score)
    else:
        _shortlist(agent, move, score)


@kernel
def _shortlist(agent: Record, move: int, score: float) -> None:
    """Puts a move in its place, if it earns one."""
    place = agent.listed
    agent.listed = min(place + 1, agent.wanted)
    while place > 0 and score > agent.scores[place - 1]:
        if place < agent.wanted:
            agent.moves[place], agent.scores[place] = agent.moves[place - 1], agent.scores[place - 1]
        place -= 1
    if place < agent.wanted:
        agent.moves[place], agent.scores[place] = move, score


@inlined
def _weigh_letters(
    setup: Record, board: Record, hand: Record, agent: Record, stream: Record, group: Record
) -> None:
    kind = parts_of(group.base)[0]
    letters = noticed_among(
        agent, stream, group.choices & ~agent.overlooked if way_of(kind) == ADDING else group.choices
    )
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        if not thinks_of(setup, board, agent, way_of(kind), letter):
            continue
        face, unders = face_laid(kind, letter), group.extras
        score, hopes = letter_score(setup, board, hand, agent, way_of(kind), letter, int(face == letter))
        score -= card_score(setup, agent, face, hand.count[face])
        while unders:
            under = lowest_bit(unders)
            unders &= unders - 1
            points = pot_score(setup, board, agent, letter, under, hopes)
            _consider(agent, stream, move_in(group, letter, under), score + points)


@kernel
def _weigh_swaps(
    setup: Record, board: Record, hand: Record, agent: Record, stream: Record, group: Record
) -> None:
    first_face, targets = parts_of(group.base)[1], group.extras
    offers = noticed_among(agent, stream, group.choices)
    while targets:
        target, choices = lowest_bit(targets), offers
        targets &= targets - 1
        score = swap_score(setup, board, hand, agent, target) - card_score(setup, agent, SWAP, 1)
        # A planner's shortlist would fill with one swap's variants, so only the cheapest gift is weighed.
        cheapest, least = lowest_bit(choices), 1e300
        while choices:
            choice = lowest_bit(choices)
            choices &= choices - 1
            cost = card_score(setup, agent, first_face + choice, hand.count[first_face + choice])
            cost += _TIE_BREAK * uniform(stream)
            cheapest, least = choice if cost < least else cheapest, min(cost, least)
        _consider(agent, stream, move_in(group, cheapest, target), score - least)


@inlined
def _weigh_takes(agent: Record, stream: Record, group: Record) -> None:
    first_face, choices = parts_of(group.base)[1], group.choices
    while choices:
        choice = lowest_bit(choices)
        choices &= choices - 1
        _consider(agent, stream, move_in(group, choice, 0), agent.prospects[first_face + choice])


@inlined
def _weigh_minuses(
    setup: Record, board: Record, agent: Record, stream: Record, group: Record, score: float
) -> None:
    score -= card_score(setup, agent, MINUS, 1)
    for target in range(setup.players):
        if target != board.seat:
            _consider(
                agent, stream, move_in(group, 0, target), score + minus_score(setup, board, agent, target)
            )


@kernel
def weigh_moves(
    setup: Record, board: Record, hand: Record, menu: Record, agent: Record, stream: Record
) -> None:
    """Lists the `agent.wanted` best moves in `agent.moves`. There is always at least one."""
    agent.listed, agent.scores[0] = 0, -math.inf
    size_up(setup, board, hand, agent)
    last_kind = parts_of(menu.groups[menu.used - 1].base)[0]
    staying = 0.0 if last_kind <= WILD_COVER else staying_score(setup, board, hand, agent)
    glanced, draw, whim = False, _NO_MOVE, 0.0
    draw_can_wait = last_kind not in (SWAPPING, TAKE) and agent.wanted == 1
    for at in range(menu.used):
        group = menu.groups[at]
        kind = parts_of(group.base)[0]
        if kind in (DRAW, SWAPPING, TAKE) and not glanced:
            glance_ahead(setup, board, hand, agent, stream)
            glanced = True
            if not draw_can_wait:
                look_ahead(setup, board, hand, agent, staying)
        if kind <= WILD_COVER:
            _weigh_letters(setup, board, hand, agent, stream, group)
        elif kind == DRAW and draw_can_wait:
            draw, whim = group.base, _whim(agent, stream)
        elif kind == DRAW:
            _consider(agent, stream, group.base, agent.blind)
        elif kind == SWAPPING:
            _weigh_swaps(setup, board, hand, agent, stream, group)
        elif kind == TAKE:
            _weigh_takes(agent, stream, group)
        elif kind == SUBTRACT:
            score = finishing_score(setup, board, hand, agent, MINUS) if menu.finishing else staying
            _weigh_minuses(setup, board, agent, stream, group, score)
        elif kind == FINISH:
            score = finishing_score(setup, board, hand, agent, DOUBLE_WINNER)
            _consider(agent, stream, group.base, score - card_score(setup, agent, DOUBLE_WINNER, 1))
        else:
            _consider(agent, stream, group.base, staying)
    if draw != _NO_MOVE:
        # Looking ahead can only make a draw better, and it is mostly the best move already.
        score = staying + unseen_card_score(setup, board, hand, agent) + whim - _ROUNDING
        if score <= agent.scores[0]:
            look_ahead(setup, board, hand, agent, staying)
            score = agent.blind + whim
        _keep_if_best(agent, draw, score)
    if agent.listed == 0:  # it must add a letter, though it thinks of none of the words
        _consider(agent, stream, move_at(menu, below(stream, menu.size)), 0.0)
