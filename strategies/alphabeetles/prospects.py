"""What a new card would be worth to a weighing bot, which may keep it or play it in the follow-up."""

from simulator.games.alphabeetles.house import ADDING, COVERING
from simulator.games.alphabeetles.kernels.house_facts import unbanned
from simulator.games.alphabeetles.kernels.moves import doubles_held, fitting, may_finish
from simulator.games.alphabeetles.kernels.rules import may_look
from simulator.games.alphabeetles.kernels.state import ALWAYS, DECK, DOUBLE_WINNER, FACES, MINUS, WILD
from simulator.kernels.bits import has_bit, lowest_bit
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.odds import chances_of_none
from simulator.limits import MAX_FACES
from strategies.alphabeetles.outlook import next_face, unseen
from strategies.alphabeetles.scoring import (
    best_pot_score,
    finishing_score,
    letter_score,
    minus_score,
    note_keeping,
)
from strategies.alphabeetles.sight import noticed_among, thinks_of


@kernel
def _look_at_lone_bonuses(
    setup: Record, board: Record, hand: Record, agent: Record, staying: float, finishing: bool
) -> None:
    """Raises the prospects of a minus and a double-winner to the worth of playing them at once."""
    prospects, minus = agent.prospects, staying
    if finishing:
        finish = finishing_score(setup, board, hand, agent, DOUBLE_WINNER)
        prospects[DOUBLE_WINNER] = max(prospects[DOUBLE_WINNER], finish)
        minus = finishing_score(setup, board, hand, agent, MINUS)
    for target in range(setup.players):
        if target != board.seat:
            prospects[MINUS] = max(prospects[MINUS], minus + minus_score(setup, board, agent, target))


@inlined
def glance_ahead(setup: Record, board: Record, hand: Record, agent: Record, stream: Record) -> None:
    """Notes the letters that the bot would think of playing."""
    agent.adds = unbanned(
        setup, board, board.seat, ADDING, board.node, board.length + 1, fitting(setup, board, ADDING)
    )
    agent.noticed[ADDING], agent.noticed[COVERING] = noticed_among(agent, stream, agent.adds), 0
    if _is_stuck(hand, agent) or setup.follow_up_cover == ALWAYS:
        covers = unbanned(
            setup, board, board.seat, COVERING, board.stem, board.length, fitting(setup, board, COVERING)
        )
        agent.noticed[COVERING] = noticed_among(agent, stream, covers)


@inlined
def _is_stuck(hand: Record, agent: Record) -> bool:
    return agent.adds & hand.letters & ~agent.overlooked == 0


@kernel
def look_ahead(setup: Record, board: Record, hand: Record, agent: Record, staying: float) -> None:
    """After a glance, sets each face's prospects: the worth of keeping it, or of playing it at once."""
    prospects = agent.prospects
    note_keeping(setup, hand, agent, staying)
    for way in range(ADDING, COVERING + 1):
        letters = agent.noticed[way]
        while letters:
            letter = lowest_bit(letters)
            letters &= letters - 1
            if thinks_of(setup, board, agent, way, letter):
                score, hopes = letter_score(setup, board, hand, agent, way, letter, 0)
                score += best_pot_score(setup, board, agent, letter, doubles_held(hand), hopes)
                prospects[WILD] = max(prospects[WILD], score)
                if way == ADDING or not has_bit(agent.adds, letter) or setup.follow_up_cover == ALWAYS:
                    prospects[letter] = max(prospects[letter], score)
    if setup.follow_up_bonus:
        _look_at_lone_bonuses(
            setup, board, hand, agent, staying, may_finish(setup, board, _is_stuck(hand, agent))
        )
    agent.blind = _blind_score(setup, board, hand, agent)


@inlined
def _blind_score(setup: Record, board: Record, hand: Record, agent: Record) -> float:
    """Of getting an unseen card at random."""
    total = 0.0
    for letter in range(setup.letters):
        total += unseen(board, hand, letter) * agent.prospects[letter]
    for face in range(MAX_FACES, FACES):
        total += unseen(board, hand, face) * agent.prospects[face]
    return total / agent.unseen


@inlined
def swap_score(setup: Record, board: Record, hand: Record, agent: Record, target: int) -> float:
    """Of the card that a swap gets. With a look, that is the best gamble on any one face being there."""
    best = blind = agent.blind
    cards, face = board.deck_size if target == DECK else board.hand_sizes[target], 0
    while face < FACES and may_look(setup, target):
        gain = agent.prospects[face] - blind
        if blind + gain > best:
            (missing,) = chances_of_none(agent.unseen, (unseen(board, hand, face),), (cards,))
            best = max(best, blind + (1 - missing) * gain)
        face = next_face(setup, face)
    return best
