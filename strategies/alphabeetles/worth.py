"""What things are worth to a weighing bot: each feature of a move, times its weight."""

from simulator.games.alphabeetles.firing import DRAW_CARDS, SCORE, fired_by_letter, fired_by_win
from simulator.games.alphabeetles.house import ADDING
from simulator.games.alphabeetles.lexicon import child_of, known_to, node_at
from simulator.games.alphabeetles.moves import ON_DOUBLE_CARD, ON_DOUBLE_WINNER, place_of
from simulator.games.alphabeetles.scoring import best_rival_score, score_change, winnings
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
def card_worth(rules: Record, table: Record, mind: Record, face: int, copy: int) -> float:
    """Of holding a face's first, second or later `copy`."""
    if face < MAX_FACES:
        return mind.weights[_KEEP_LETTER] + mind.weights[_KEEP_USEFUL] * mind.usefulness[face] / copy
    last_chance = table.round + 1 == rules.rounds or rules.hands == REDEAL
    return mind.weights[_KEEP_BONUS + face - MAX_FACES] * (1 - mind.weights[_LAST_CHANCE] * last_chance)


@kernel
def _text_worth(
    rules: Record,
    table: Record,
    hand: Record,
    mind: Record,
    text: tuple[int, int, int, int],
    claim: int,
    sealed: bool,
) -> tuple[float, float]:
    """Of leaving a text, given as (stem, last letter, length, copies of that letter spent), to the opponents.

    Also gives the chance that `claim` stands.
    """
    weights, seat, (stem, last, length, spent) = mind.weights, table.seat, text
    before = known_to(rules, seat, stem)
    node = child_of(before, last) if length > 1 else table.node
    adds, in_place = onward_letters(rules, table, stem, node, length, sealed)
    others = ~(1 << last)
    ends_added, ends_in_place = adds & known_to(rules, seat, node).ends, in_place & before.ends

    rivals = cards_before(rules, table, seat, claim != NOBODY)
    finishing = unseen_as(rules, table, hand, ends_added | ends_in_place & others)
    worth = weights[_EASY_FINISH] * (1 - chance_of_none(mind, finishing, rivals))
    next_hand = table.hand_sizes[next_seat(rules, seat)]
    worth += weights[_NEXT_FINISH] * (1 - chance_of_none(mind, finishing, next_hand))
    ends = ends_added | ends_in_place
    finishers = held_among(hand, ends) - spent * has_bit(ends, last)
    worth += weights[_FINISHERS] * min(finishers, _MOST_FINISHERS)
    if weights[_ANSWERS]:
        held = hand.letters & others if hand.count[last] == spent else hand.letters
        worth += weights[_ANSWERS] * share_answered(rules, table, hand, node, adds, held)
    if claim == NOBODY:
        return worth, 0.0

    replies = unseen_as(rules, table, hand, adds | in_place & others)
    replies += 0 if sealed else unseen_finishing_cards(rules, table, hand)
    if claim != seat:
        return worth, chance_of_none(mind, replies, cards_before(rules, table, claim, True))
    safety = chance_of_none(mind, replies, rivals)
    worth += weights[_CLAIMS] + weights[_SAFE_CLAIM] * safety
    return worth + weights[_REPLIES] * replies / max(mind.unseen, 1), safety


@inlined
def _on_table(table: Record) -> tuple[int, int, int, int]:
    return table.stem, table.text[table.length - 1], table.length, 0


@inlined
def _fired_by_win(rules: Record, table: Record, seat: int, node: int, length: int, spent: int) -> int:
    if rules.house.rules:
        held = max(table.hand_sizes[seat] - spent, 0)
        return fired_by_win(rules, table, seat, node_at(rules, node), length, held)
    return 0


@inlined
def _leads(rules: Record, table: Record, rival: int) -> bool:
    return table.scores[rival] == best_rival_score(rules, table, table.seat)


@kernel
def staying_worth(rules: Record, table: Record, hand: Record, mind: Record) -> float:
    """Of leaving the text and its claim as they are."""
    worth, stands = _text_worth(rules, table, hand, mind, _on_table(table), table.claim, table.sealed)
    if table.claim == NOBODY:
        return worth
    fired = _fired_by_win(rules, table, table.claim, table.node, table.length, 0)
    collects = table.claim_face != MINUS or rules.minus_finish_collects
    points = stands * winnings(rules, (table.pot + table.doubled) * collects, table.double_winners, fired)
    leads = _leads(rules, table, table.claim)
    return worth + points * (mind.weights[_CONCEDES] + mind.weights[_CONCEDES_LEADER] * leads)


@inlined
def _points_worth(
    rules: Record, table: Record, mind: Record, hopes: Hopes, mine: int, theirs: int, doubles: int
) -> float:
    """Of the points on the table, `mine` if the mover's claim stands and `theirs` if another wins."""
    weights, (claims, safety, fired) = mind.weights, hopes
    before = winnings(rules, table.pot + table.doubled, table.double_winners, 0)
    raised = winnings(rules, theirs, doubles, 0) - before
    prize = winnings(rules, mine, doubles, fired) * claims
    return (weights[POINTS] * safety + weights[_PRIZE]) * prize + weights[_STAKES] * (1 - safety) * raised


@kernel
def finishing_worth(rules: Record, table: Record, hand: Record, mind: Record, face: int) -> float:
    """Of taking the claim with a DOUBLE_WINNER or a MINUS."""
    worth, safety = _text_worth(rules, table, hand, mind, _on_table(table), table.seat, True)
    fired = _fired_by_win(rules, table, table.seat, table.node, table.length, 1)
    points, doubles = table.pot + table.doubled, table.double_winners + (face == DOUBLE_WINNER)
    collects = face != MINUS or rules.minus_finish_collects
    return worth + _points_worth(
        rules, table, mind, (True, safety, fired), points * collects, points, doubles
    )


@inlined
def minus_worth(rules: Record, table: Record, mind: Record, target: int) -> float:
    lost = -score_change(rules, table, target, -table.pot)
    return lost * (mind.weights[_MINUS_POINTS] + mind.weights[_MINUS_LEADER] * _leads(rules, table, target))


@kernel
def letter_worth(
    rules: Record, table: Record, hand: Record, mind: Record, way: int, letter: int, spent: int
) -> tuple[float, Hopes]:
    """Of laying `letter`, but for its card and its points. `spent` is 1 if it comes from the hand."""
    seat, weights, (stem, length) = table.seat, mind.weights, place_of(table, way)
    before = known_to(rules, seat, stem)
    node, claim = child_of(before, letter), seat if has_bit(before.ends, letter) else NOBODY
    worth, safety = _text_worth(rules, table, hand, mind, (stem, letter, length, spent), claim, False)
    if length == 2 and way == ADDING and spent:
        worth += weights[_OPENING] + weights[_LONG_OPENING] * known_to(rules, seat, node).shortest
    if rules.house.rules:
        fired = fired_by_letter(rules, table, seat, way, stem, length, letter)
        worth += weights[POINTS] * score_change(rules, table, seat, total_effect(rules.house, fired, SCORE))
        worth += weights[_KEEP_LETTER] * min(total_effect(rules.house, fired, DRAW_CARDS), table.deck_size)
    return worth, (claim == seat, safety, _fired_by_win(rules, table, seat, node, length, 1))


@kernel
def pot_worth(rules: Record, table: Record, mind: Record, letter: int, under: int, hopes: Hopes) -> float:
    """Of a letter's points, and of the doubles `under` it."""
    points = table.pot + table.doubled + rules.letter_points[letter]
    doubles, spent = table.double_winners, 0.0
    if under & ON_DOUBLE_CARD:
        points += rules.letter_points[letter]
        spent += card_worth(rules, table, mind, DOUBLE_CARD, 1)
    if under & ON_DOUBLE_WINNER:
        doubles += 1
        spent += card_worth(rules, table, mind, DOUBLE_WINNER, 1)
    return _points_worth(rules, table, mind, hopes, points, points, doubles) - spent


@inlined
def best_pot_worth(
    rules: Record, table: Record, mind: Record, letter: int, unders: int, hopes: Hopes
) -> float:
    best = pot_worth(rules, table, mind, letter, 0, hopes)
    for under in range(1, (ON_DOUBLE_CARD | ON_DOUBLE_WINNER) + 1):
        if has_bit(unders, under):
            best = max(best, pot_worth(rules, table, mind, letter, under, hopes))
    return best
