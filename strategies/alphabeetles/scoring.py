"""What things are worth to a weighing bot: each feature of a move, times its weight."""

from simulator.games.alphabeetles.house import ADDING
from simulator.games.alphabeetles.house_facts import DRAW_CARDS, SCORE, rules_for_letter, rules_for_win
from simulator.games.alphabeetles.lexicon import child_of, known_to, node_at
from simulator.games.alphabeetles.moves import ON_DOUBLE_CARD, ON_DOUBLE_WINNER, place_of
from simulator.games.alphabeetles.points import best_rival_score, score_change, winnings
from simulator.games.alphabeetles.state import DOUBLE_CARD, DOUBLE_WINNER, MINUS, NOBODY, REDEAL
from simulator.kernels.bits import has_bit
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.house import total_effect
from simulator.limits import MAX_FACES
from strategies.alphabeetles.features import slots
from strategies.alphabeetles.outlook import (
    cards_before,
    chance_of_none,
    held_among,
    next_seat,
    onward_letters,
    share_answered,
    unseen_as,
    unseen_finishing_cards,
)

POINTS, _PRIZE, _STAKES = slots("points", "prize", "stakes")
_CLAIMS, _SAFE_CLAIM, _REPLIES = slots("claims", "safe-claim", "replies")
_EASY_FINISH, _NEXT_FINISH, _FINISHERS, _ANSWERS = slots("easy-finish", "next-finish", "finishers", "answers")
_CONCEDES, _CONCEDES_LEADER = slots("concedes", "concedes-leader")
_OPENING, _LONG_OPENING = slots("opening", "long-opening")
_MINUS_POINTS, _MINUS_LEADER, _LAST_CHANCE = slots("minus-points", "minus-leader", "last-chance")
# The bonus cards' features follow the first in the order of their faces.
_KEEP_LETTER, _KEEP_USEFUL, _KEEP_BONUS = slots("keep-letter", "keep-useful-letter", "keep-double-card")

_MOST_FINISHERS = 3

# Whether a move takes the claim, the chance that it then wins the round, and the house rules that would fire.
Hopes = tuple[bool, float, int]


@inlined
def card_score(setup: Record, board: Record, mind: Record, face: int, copy: int) -> float:
    """Of holding a face's first, second or later `copy`."""
    if face < MAX_FACES:
        return mind.weights[_KEEP_LETTER] + mind.weights[_KEEP_USEFUL] * mind.usefulness[face] / copy
    last_chance = board.round + 1 == setup.rounds or setup.hands == REDEAL
    return mind.weights[_KEEP_BONUS + face - MAX_FACES] * (1 - mind.weights[_LAST_CHANCE] * last_chance)


@kernel
def _text_score(
    setup: Record,
    board: Record,
    hand: Record,
    mind: Record,
    text: tuple[int, int, int, int],
    claim: int,
    sealed: bool,
) -> tuple[float, float]:
    """Of leaving a text, given as (stem, last letter, length, copies of that letter spent), to the opponents.

    Also gives the chance that `claim` stands.
    """
    weights, seat, (stem, last, length, spent) = mind.weights, board.seat, text
    before = known_to(setup, seat, stem)
    node = child_of(before, last) if length > 1 else board.node
    adds, in_place = onward_letters(setup, board, stem, node, length, sealed)
    others = ~(1 << last)
    ends_added, ends_in_place = adds & known_to(setup, seat, node).ends, in_place & before.ends

    rivals = cards_before(setup, board, seat, claim != NOBODY)
    finishing = unseen_as(setup, board, hand, ends_added | ends_in_place & others)
    score = weights[_EASY_FINISH] * (1 - chance_of_none(mind, finishing, rivals))
    next_hand = board.hand_sizes[next_seat(setup, seat)]
    score += weights[_NEXT_FINISH] * (1 - chance_of_none(mind, finishing, next_hand))
    ends = ends_added | ends_in_place
    finishers = held_among(hand, ends) - spent * has_bit(ends, last)
    score += weights[_FINISHERS] * min(finishers, _MOST_FINISHERS)
    if weights[_ANSWERS]:
        held = hand.letters & others if hand.count[last] == spent else hand.letters
        score += weights[_ANSWERS] * share_answered(setup, board, hand, node, adds, held)
    if claim == NOBODY:
        return score, 0.0

    replies = unseen_as(setup, board, hand, adds | in_place & others)
    replies += 0 if sealed else unseen_finishing_cards(setup, board, hand)
    if claim != seat:
        return score, chance_of_none(mind, replies, cards_before(setup, board, claim, True))
    safety = chance_of_none(mind, replies, rivals)
    score += weights[_CLAIMS] + weights[_SAFE_CLAIM] * safety
    return score + weights[_REPLIES] * replies / max(mind.unseen, 1), safety


@inlined
def _on_board(board: Record) -> tuple[int, int, int, int]:
    return board.stem, board.text[board.length - 1], board.length, 0


@inlined
def _rules_for_win(setup: Record, board: Record, seat: int, node: int, length: int, spent: int) -> int:
    if setup.house.rules:
        held = max(board.hand_sizes[seat] - spent, 0)
        return rules_for_win(setup, board, seat, node_at(setup, node), length, held)
    return 0


@inlined
def _leads(setup: Record, board: Record, rival: int) -> bool:
    return board.scores[rival] == best_rival_score(setup, board, board.seat)


@kernel
def staying_score(setup: Record, board: Record, hand: Record, mind: Record) -> float:
    """Of leaving the text and its claim as they are."""
    score, stands = _text_score(setup, board, hand, mind, _on_board(board), board.claim, board.sealed)
    if board.claim == NOBODY:
        return score
    fired = _rules_for_win(setup, board, board.claim, board.node, board.length, 0)
    collects = board.claim_face != MINUS or setup.minus_finish_collects
    points = stands * winnings(setup, (board.pot + board.doubled) * collects, board.double_winners, fired)
    leads = _leads(setup, board, board.claim)
    return score + points * (mind.weights[_CONCEDES] + mind.weights[_CONCEDES_LEADER] * leads)


@inlined
def _points_score(
    setup: Record, board: Record, mind: Record, hopes: Hopes, mine: int, theirs: int, doubles: int
) -> float:
    """Of the points on the board, `mine` if the mover's claim stands and `theirs` if another wins."""
    weights, (claims, safety, fired) = mind.weights, hopes
    before = winnings(setup, board.pot + board.doubled, board.double_winners, 0)
    raised = winnings(setup, theirs, doubles, 0) - before
    prize = winnings(setup, mine, doubles, fired) * claims
    return (weights[POINTS] * safety + weights[_PRIZE]) * prize + weights[_STAKES] * (1 - safety) * raised


@kernel
def finishing_score(setup: Record, board: Record, hand: Record, mind: Record, face: int) -> float:
    """Of taking the claim with a DOUBLE_WINNER or a MINUS."""
    score, safety = _text_score(setup, board, hand, mind, _on_board(board), board.seat, True)
    fired = _rules_for_win(setup, board, board.seat, board.node, board.length, 1)
    points, doubles = board.pot + board.doubled, board.double_winners + (face == DOUBLE_WINNER)
    collects = face != MINUS or setup.minus_finish_collects
    return score + _points_score(
        setup, board, mind, (True, safety, fired), points * collects, points, doubles
    )


@inlined
def minus_score(setup: Record, board: Record, mind: Record, target: int) -> float:
    lost = -score_change(setup, board, target, -board.pot)
    return lost * (mind.weights[_MINUS_POINTS] + mind.weights[_MINUS_LEADER] * _leads(setup, board, target))


@kernel
def letter_score(
    setup: Record, board: Record, hand: Record, mind: Record, way: int, letter: int, spent: int
) -> tuple[float, Hopes]:
    """Of laying `letter`, but for its card and its points. `spent` is 1 if it comes from the hand."""
    seat, weights, (stem, length) = board.seat, mind.weights, place_of(board, way)
    before = known_to(setup, seat, stem)
    node, claim = child_of(before, letter), seat if has_bit(before.ends, letter) else NOBODY
    score, safety = _text_score(setup, board, hand, mind, (stem, letter, length, spent), claim, False)
    if length == 2 and way == ADDING and spent:
        score += weights[_OPENING] + weights[_LONG_OPENING] * known_to(setup, seat, node).shortest
    if setup.house.rules:
        fired = rules_for_letter(setup, board, seat, way, stem, length, letter)
        score += weights[POINTS] * score_change(setup, board, seat, total_effect(setup.house, fired, SCORE))
        score += weights[_KEEP_LETTER] * min(total_effect(setup.house, fired, DRAW_CARDS), board.deck_size)
    return score, (claim == seat, safety, _rules_for_win(setup, board, seat, node, length, 1))


@kernel
def pot_score(setup: Record, board: Record, mind: Record, letter: int, under: int, hopes: Hopes) -> float:
    """Of a letter's points, and of the doubles `under` it."""
    points = board.pot + board.doubled + setup.letter_points[letter]
    doubles, spent = board.double_winners, 0.0
    if under & ON_DOUBLE_CARD:
        points += setup.letter_points[letter]
        spent += card_score(setup, board, mind, DOUBLE_CARD, 1)
    if under & ON_DOUBLE_WINNER:
        doubles += 1
        spent += card_score(setup, board, mind, DOUBLE_WINNER, 1)
    return _points_score(setup, board, mind, hopes, points, points, doubles) - spent


@inlined
def best_pot_score(
    setup: Record, board: Record, mind: Record, letter: int, unders: int, hopes: Hopes
) -> float:
    best = pot_score(setup, board, mind, letter, 0, hopes)
    for under in range(1, (ON_DOUBLE_CARD | ON_DOUBLE_WINNER) + 1):
        if has_bit(unders, under):
            best = max(best, pot_score(setup, board, mind, letter, under, hopes))
    return best
