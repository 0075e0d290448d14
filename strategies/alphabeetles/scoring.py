"""What things are worth to a weighing bot: each feature of a move, times its weight."""

from simulator.games.alphabeetles.house import ADDING
from simulator.games.alphabeetles.kernels.codes import ON_DOUBLE_CARD, ON_DOUBLE_WINNER
from simulator.games.alphabeetles.kernels.house_facts import (
    DRAW_CARDS,
    SCORE,
    rules_for_letter,
    rules_for_win,
)
from simulator.games.alphabeetles.kernels.lexicon import child_of, expect_children, known_to
from simulator.games.alphabeetles.kernels.moves import may_draw, place_of
from simulator.games.alphabeetles.kernels.points import (
    best_rival_score,
    best_score,
    claimed_points,
    collects,
    doubled_up,
    losers_share,
    minus_takes,
    score_change,
    winners_share,
    winnings,
)
from simulator.games.alphabeetles.kernels.state import (
    DOUBLE_CARD,
    DOUBLE_WINNER,
    FACES,
    MINUS,
    NOBODY,
    OWN_CARDS,
    REDEAL,
)
from simulator.kernels.bits import has_bit
from simulator.kernels.blocks import LANES
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.house import total_effect
from simulator.kernels.lanes import store_lanes
from simulator.kernels.odds import chances_of_none
from simulator.limits import MAX_FACES
from strategies.alphabeetles.features import slots
from strategies.alphabeetles.outlook import (
    cards_before,
    count_cards,
    held_among,
    onward_letters,
    share_answered,
    unseen,
    unseen_as,
)
from strategies.alphabeetles.steering import steered_points

POINTS, _PRIZE, _STAKES = slots("points", "prize", "stakes")
_CLAIMS, _SAFE_CLAIM, _REPLIES = slots("claims", "safe-claim", "replies")
_EASY_FINISH, _NEXT_FINISH, _FINISHERS, _ANSWERS = slots("easy-finish", "next-finish", "finishers", "answers")
_CONCEDES, _CONCEDES_LEADER = slots("concedes", "concedes-leader")
_OPENING, _LONG_OPENING = slots("opening", "long-opening")
_IMPATIENCE, _STEERING = slots("impatience", "steering")
_MINUS_POINTS, _MINUS_LEADER, _LAST_CHANCE = slots("minus-points", "minus-leader", "last-chance")
# The bonus cards' features follow the first in the order of their faces.
_KEEP_LETTER, _KEEP_USEFUL, _KEEP_BONUS = slots("keep-letter", "keep-useful-letter", "keep-double-card")

_MOST_FINISHERS = 3
_LEAST_GAME_POINT = 50  # so that no card is worth keeping when it could win the game

# Whether a move takes the claim, the chance that it then wins the round, and the house rules that would fire.
Hopes = tuple[bool, float, int]


@inlined
def card_score(setup: Record, agent: Record, face: int, copy: int) -> float:
    """Of holding a face's first, second or later `copy`."""
    weights = agent.weights
    if face < MAX_FACES:
        return (
            weights[_KEEP_LETTER] + weights[_KEEP_USEFUL] * agent.usefulness[face] / copy - agent.replacement
        )
    keep = weights[_KEEP_BONUS + face - MAX_FACES] * (1 - weights[_LAST_CHANCE] * agent.last_chance)
    # A minus that steals moves twice the points.
    return (2 * keep if (face == MINUS) & setup.minus_steals else keep) - agent.replacement


@inlined
def note_keeping(setup: Record, hand: Record, agent: Record, staying: float) -> None:
    """Sets each face's prospects to the worth of keeping one more of it."""
    prospects, weights = agent.prospects, agent.weights
    if weights[_KEEP_USEFUL]:
        for letter in range(setup.letters):
            prospects[letter] = staying + card_score(setup, agent, letter, hand.count[letter] + 1)
    else:
        any_letter = staying + card_score(setup, agent, 0, 1)
        for first in range(0, setup.letters, LANES):
            store_lanes(prospects, first, any_letter)
    for face in range(MAX_FACES, FACES):
        prospects[face] = staying + card_score(setup, agent, face, 1)


@kernel
def unseen_card_score(setup: Record, board: Record, hand: Record, agent: Record) -> float:
    """Of keeping a card that is picked at random from the unseen ones."""
    total, letters = 0.0, agent.unseen
    for face in range(MAX_FACES, FACES):
        total += unseen(board, hand, face) * card_score(setup, agent, face, 1)
        letters -= unseen(board, hand, face)
    if agent.weights[_KEEP_USEFUL]:
        for letter in range(setup.letters):
            total += unseen(board, hand, letter) * card_score(setup, agent, letter, hand.count[letter] + 1)
    else:
        total += letters * card_score(setup, agent, 0, 1)
    return total / agent.unseen


@inlined
def size_up(setup: Record, board: Record, hand: Record, agent: Record) -> None:
    """Works out what is the same for every move of a decision."""
    count_cards(setup, board, hand, agent)
    agent.last_chance = board.round + 1 == setup.rounds or setup.hands == REDEAL
    if setup.target_score:
        agent.last_chance |= best_score(setup, board) + board.pot + board.doubled >= setup.target_score
    agent.replacement = 0.0
    if setup.refill and board.deck_size:
        agent.replacement = unseen_card_score(setup, board, hand, agent)


@inlined
def _game_point(setup: Record, board: Record, seat: int, points: int) -> int:
    """If collecting `points` would win `seat` the game by its target, what the game counts for in points."""
    if setup.target_score == 0:
        return 0
    score = board.scores[seat] + points
    wins = score >= max(setup.target_score, best_rival_score(setup, board, seat))
    return wins * max(setup.target_score, _LEAST_GAME_POINT)


@inlined
def _text_score(
    setup: Record,
    board: Record,
    hand: Record,
    agent: Record,
    text: tuple[int, int, int, int],
    claim: int,
    sealed: bool,
) -> tuple[float, float]:
    """Of leaving a text, given as (stem, last letter, length, copies of that letter spent), to the opponents.

    Also gives the chance that `claim` stands.
    """
    weights, seat, (stem, last, length, spent) = agent.weights, board.seat, text
    before = known_to(setup, seat, stem)
    node = child_of(before, last) if length > 1 else board.node
    expect_children(setup, seat, known_to(setup, seat, node))
    adds, in_place = onward_letters(setup, board, stem, node, length, sealed)
    others = ~(1 << last)
    ends_added, ends_in_place = adds & known_to(setup, seat, node).ends, in_place & before.ends

    rivals = threats = agent.rival_cards + (setup.players - 1) * may_draw(setup, board, claim != NOBODY)
    finishing, replies = unseen_as(board, hand, agent, ends_added | ends_in_place & others), 0
    if claim != NOBODY:
        replies = unseen_as(board, hand, agent, adds | in_place & others) + (
            0 if sealed else agent.finishing_cards
        )
        threats = rivals if claim == seat else cards_before(setup, board, claim)
    unfinished, next_cannot, stands = chances_of_none(
        agent.unseen, (finishing, finishing, replies), (rivals, agent.next_cards, threats)
    )
    score = weights[_EASY_FINISH] * (1 - unfinished) + weights[_NEXT_FINISH] * (1 - next_cannot)
    if weights[_FINISHERS]:
        ends = ends_added | ends_in_place
        finishers = held_among(hand, ends) - spent * has_bit(ends, last)
        score += weights[_FINISHERS] * min(finishers, _MOST_FINISHERS)
    if weights[_ANSWERS]:
        held = hand.letters & others if hand.count[last] == spent else hand.letters
        score += weights[_ANSWERS] * share_answered(setup, board, hand, node, adds, held)
    if claim == NOBODY:
        return score, 0.0
    if claim == seat:
        score += weights[_CLAIMS] + weights[_SAFE_CLAIM] * stands
        score += weights[_REPLIES] * replies / max(agent.unseen, 1)
    return score, stands


@kernel
def _board_score(
    setup: Record, board: Record, hand: Record, agent: Record, claim: int, sealed: bool
) -> tuple[float, float]:
    text = board.stem, board.text[board.length - 1], board.length, 0
    return _text_score(setup, board, hand, agent, text, claim, sealed)


@inlined
def _rules_for_win(setup: Record, board: Record, seat: int, node: int, length: int, spent: int) -> int:
    if setup.house.rules:
        held = max(board.hand_sizes[seat] - spent, 0)
        return rules_for_win(setup, board, seat, node, length, held)
    return 0


@inlined
def _leads(setup: Record, board: Record, rival: int) -> bool:
    return board.scores[rival] == best_rival_score(setup, board, board.seat)


@kernel
def staying_score(setup: Record, board: Record, hand: Record, agent: Record) -> float:
    """Of leaving the text and its claim as they are."""
    score, stands = _board_score(setup, board, hand, agent, board.claim, board.sealed)
    if board.claim == NOBODY:
        return score
    fired = _rules_for_win(setup, board, board.claim, board.node, board.length, 0)
    points = claimed_points(setup, board, fired)
    points += _game_point(setup, board, board.claim, points) - losers_share(setup, board, board.claim)
    leads = _leads(setup, board, board.claim)
    return score + stands * points * (agent.weights[_CONCEDES] + agent.weights[_CONCEDES_LEADER] * leads)


@inlined
def _points_score(
    setup: Record, board: Record, agent: Record, hopes: Hopes, added: int, doubles: int, paid: bool
) -> float:
    """Of the round's points, once the move has `added` some and left so many double-winners."""
    weights, seat, (claims, safety, fired) = agent.weights, board.seat, hopes
    theirs, given, kept = board.pot + board.doubled, added, 0
    if setup.scoring == OWN_CARDS:
        theirs, given, kept = theirs // setup.players, 0, losers_share(setup, board, seat) + added
    raised = doubled_up(setup, theirs + given, doubles) - doubled_up(setup, theirs, board.double_winners)
    score = weights[_STAKES] * (1 - safety) * raised
    if claims:
        cards, doubled = winners_share(setup, board, seat)
        mine = (cards + doubled + added) * paid
        points = winnings(setup, mine, doubles, fired)
        prize = points - kept + _game_point(setup, board, seat, points)
        score += (weights[POINTS] * safety + weights[_PRIZE]) * prize
        if agent.steers:
            # Rivals gladly leave a claim that is penalised, however easily they could disturb it.
            score += weights[_STEERING] * (1 - safety) * min(points - doubled_up(setup, mine, doubles), 0)
    return score + weights[POINTS] * (added - given)


@kernel
def finishing_score(setup: Record, board: Record, hand: Record, agent: Record, face: int) -> float:
    """Of taking the claim with a DOUBLE_WINNER or a MINUS."""
    score, safety = _board_score(setup, board, hand, agent, board.seat, True)
    fired = _rules_for_win(setup, board, board.seat, board.node, board.length, 1)
    doubles = board.double_winners + (face == DOUBLE_WINNER)
    return score + _points_score(
        setup, board, agent, (True, safety, fired), 0, doubles, collects(setup, face)
    )


@kernel
def minus_score(setup: Record, board: Record, agent: Record, target: int) -> float:
    weights, lost = agent.weights, minus_takes(setup, board, target)
    stolen = lost * setup.minus_steals
    if setup.target_score:
        # It may put the game out of the target's reach for this round, or within the mover's.
        due = claimed_points(setup, board, 0) if target == board.claim else 0
        lost += _game_point(setup, board, target, due) - _game_point(setup, board, target, due - lost)
        stolen += _game_point(setup, board, board.seat, stolen) - _game_point(setup, board, board.seat, 0)
    harm = weights[_MINUS_POINTS] + weights[_MINUS_LEADER] * _leads(setup, board, target)
    return lost * harm + stolen * weights[POINTS]


@kernel
def letter_score(
    setup: Record, board: Record, hand: Record, agent: Record, way: int, letter: int, spent: int
) -> tuple[float, Hopes]:
    """Of laying `letter`, but for its card and its points. `spent` is 1 if it comes from the hand."""
    seat, weights, (stem, length) = board.seat, agent.weights, place_of(board, way)
    before = known_to(setup, seat, stem)
    node, claim = child_of(before, letter), seat if has_bit(before.ends, letter) else NOBODY
    score, safety = _text_score(setup, board, hand, agent, (stem, letter, length, spent), claim, False)
    if length == 2 and way == ADDING and spent:
        score += weights[_OPENING] + weights[_LONG_OPENING] * known_to(setup, seat, node).shortest
    if weights[_IMPATIENCE]:
        score += weights[_IMPATIENCE] * (board.stall // setup.players)
    if agent.steers and board.claim == NOBODY:
        score += weights[_STEERING] * (1 - safety) * steered_points(setup, board, agent, node)
    if setup.house.rules:
        fired = rules_for_letter(setup, board, seat, way, stem, length, letter)
        score += weights[POINTS] * score_change(setup, board, seat, total_effect(setup.house, fired, SCORE))
        score += weights[_KEEP_LETTER] * min(total_effect(setup.house, fired, DRAW_CARDS), board.deck_size)
    return score, (claim == seat, safety, _rules_for_win(setup, board, seat, node, length, 1))


@inlined
def pot_score(setup: Record, board: Record, agent: Record, letter: int, under: int, hopes: Hopes) -> float:
    """Of a letter's points, and of the doubles `under` it."""
    points = setup.letter_points[letter]
    doubles, spent = board.double_winners, 0.0
    if under & ON_DOUBLE_CARD:
        points += setup.letter_points[letter]
        spent += card_score(setup, agent, DOUBLE_CARD, 1)
    if under & ON_DOUBLE_WINNER:
        doubles += 1
        spent += card_score(setup, agent, DOUBLE_WINNER, 1)
    return _points_score(setup, board, agent, hopes, points, doubles, True) - spent


@inlined
def best_pot_score(
    setup: Record, board: Record, agent: Record, letter: int, unders: int, hopes: Hopes
) -> float:
    best = pot_score(setup, board, agent, letter, 0, hopes)
    for under in range(1, (ON_DOUBLE_CARD | ON_DOUBLE_WINNER) + 1):
        if has_bit(unders, under):
            best = max(best, pot_score(setup, board, agent, letter, under, hopes))
    return best
