"""The Monte Carlo planner: it imagines the unseen cards, and plays its best moves out to the round's end.

It supposes that everyone knows its own words and weighs moves as it does. Candidates are tried on the same
imagined deals, and after each heat the worse half drop out.
"""

import math

import numpy as np

from simulator.games.alphabeetles.moves import list_moves, move_at
from simulator.games.alphabeetles.piles import give_card, shuffle
from simulator.games.alphabeetles.rounds import end_round
from simulator.games.alphabeetles.rules import apply_move
from simulator.games.alphabeetles.scoring import leaders
from simulator.games.alphabeetles.state import DECK, FACES, PLAYING, REDEAL, RULES, STATE, TAKING, record
from simulator.kernels.bits import count_bits, has_bit
from simulator.kernels.chance import next_bits
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.records import clear_record, copy_record
from simulator.limits import MAX_CARDS, MAX_FACES, MAX_PLAYERS
from strategies.alphabeetles.mind import MIND, SHORTLIST
from strategies.alphabeetles.weighing import weigh_moves
from strategies.alphabeetles.worth import POINTS, kept_worth

PLAN = record(
    "hidden_cards",
    swing=np.float64,  # about the points that one round can change
    hidden=(np.uint16, MAX_CARDS),
    counted=(np.uint16, FACES),
    totals=(np.float64, SHORTLIST),
    strengths=(np.float64, MAX_PLAYERS),
    rules=RULES,  # as the planner supposes them
    mind=MIND,  # of everyone in a play-out
    known=STATE,  # the table and the planner's hand, with no other card dealt
    dealt=STATE,
    world=STATE,
)

_SWING_LETTERS = 8.0  # a round's swing, in letters of average points


@inlined
def _suppose(rules: Record, table: Record, mind: Record, plan: Record) -> None:
    copy_record(plan.rules, rules)
    copy_record(plan.mind, mind)
    row = rules.vocabulary[table.seat]
    plan.rules.judges, plan.mind.wanted = 1 << row, 1
    for seat in range(rules.players):
        plan.rules.vocabulary[seat] = row
    points = 0
    for letter in range(rules.letters):
        points += rules.copies[letter] * rules.letter_points[letter]
    plan.swing = max(_SWING_LETTERS * points / rules.playing_cards, 1.0)


@inlined
def _sort_cards(rules: Record, table: Record, hand: Record, plan: Record) -> None:
    """Sets up `plan.known`, and lists the cards that are neither in the hand nor on the table."""
    known = plan.known
    clear_record(known)
    copy_record(known.table, table)
    plan.hidden_cards = 0
    for face in range(FACES):
        plan.counted[face] = 0
    for seat in range(rules.players):
        known.table.hand_sizes[seat] = 0
    for place in range(rules.playing_cards):
        card = rules.playing[place]
        face = rules.face[card]
        plan.counted[face] += 1
        if plan.counted[face] <= hand.count[face]:
            give_card(rules, known, table.seat, card)
        elif plan.counted[face] > hand.count[face] + table.laid[face]:
            plan.hidden[plan.hidden_cards] = card
            plan.hidden_cards += 1
    copy_record(known.hands[table.seat], hand)


@inlined
def _bring_shown_cards_forward(rules: Record, hand: Record, plan: Record, stream: Record, size: int) -> None:
    """Makes the first `size` hidden cards a pile with just the faces that a swap is showing."""
    hidden, filled = plan.hidden, 0
    for face in range(FACES):
        plan.counted[face] = 0
    for repeats in range(2):
        for place in range(filled, plan.hidden_cards):
            face = rules.face[hidden[place]]
            shown = has_bit(hand.shown_letters if face < MAX_FACES else hand.shown_bonuses, face % MAX_FACES)
            if shown and filled < size and (repeats or plan.counted[face] == 0):
                plan.counted[face] = 1
                hidden[filled], hidden[place] = hidden[place], hidden[filled]
                filled += 1
    shuffle(hidden, size, stream)


@kernel
def _deal_hidden_cards(rules: Record, table: Record, hand: Record, plan: Record, stream: Record) -> None:
    """Fills `plan.dealt` with a game that looks the same from the planner's seat."""
    dealt, first, used = plan.dealt, DECK, 0
    copy_record(dealt, plan.known)
    shuffle(plan.hidden, plan.hidden_cards, stream)
    if table.phase == TAKING:
        first = table.swap_target
        size = table.deck_size if first == DECK else table.hand_sizes[first]
        _bring_shown_cards_forward(rules, hand, plan, stream, size)
    for step in range(DECK + 1):
        pile = (first + step) % (DECK + 1)
        size = table.deck_size if pile == DECK else table.hand_sizes[pile] * (pile != table.seat)
        for depth in range(size):
            if pile == DECK:
                dealt.piles.deck[depth] = plan.hidden[used + depth]
            else:
                give_card(rules, dealt, pile, plan.hidden[used + depth])
        used += size
    dealt.stream.state, dealt.round_luck = next_bits(stream), next_bits(stream)


@inlined
def _hand_points(rules: Record, hand: Record, mind: Record) -> float:
    """What a hand that is carried into the next round is worth, at the bot's own rate for points."""
    if rules.hands == REDEAL or mind.weights[POINTS] <= 0:
        return 0.0
    worth = 0.0
    for face in range(FACES):
        for copy in range(hand.count[face]):
            worth += kept_worth(mind, face, copy + 1)
    return worth / mind.weights[POINTS]


@inlined
def _winning_chance(plan: Record, seat: int) -> float:
    """After a round: exact if it was the last, and otherwise a smooth guess from the scores and hands."""
    rules, table = plan.rules, plan.world.table
    if table.round == rules.rounds:
        return has_bit(leaders(rules, table), seat) / count_bits(leaders(rules, table))
    for each in range(rules.players):
        plan.strengths[each] = table.scores[each] + _hand_points(rules, plan.world.hands[each], plan.mind)
    scale, odds = plan.swing * math.sqrt(rules.rounds - table.round), 0.0
    for each in range(rules.players):
        odds += math.exp((plan.strengths[each] - plan.strengths[seat]) / scale)
    return 1 / odds


@kernel
def _play_out(plan: Record, move: int) -> float:
    rules, world, table = plan.rules, plan.world, plan.world.table
    copy_record(world, plan.dealt)
    while table.ending == PLAYING:
        hand = world.hands[table.seat]
        list_moves(rules, table, hand, world.menu)
        if move < 0 and world.menu.size == 1:
            move = move_at(world.menu, 0)
        elif move < 0:
            weigh_moves(rules, table, hand, world.menu, plan.mind, world.stream)
            move = plan.mind.moves[0]
        apply_move(rules, world, move)
        move = -1
    end_round(rules, world)
    return _winning_chance(plan, plan.known.table.seat)


@inlined
def _rank(mind: Record, plan: Record, running: int) -> None:
    """Sorts the candidates by their totals. Among equals, the weights' order stands."""
    totals, moves = plan.totals, mind.moves
    for start in range(1, running):
        place = start
        while place > 0 and totals[place] > totals[place - 1]:
            totals[place], totals[place - 1] = totals[place - 1], totals[place]
            moves[place], moves[place - 1] = moves[place - 1], moves[place]
            place -= 1


@kernel
def plan_moves(
    rules: Record, table: Record, hand: Record, mind: Record, plan: Record, stream: Record
) -> None:
    """Puts the best of the shortlist first, within `mind.playouts` play-outs."""
    _suppose(rules, table, mind, plan)
    _sort_cards(rules, table, hand, plan)
    running, budget, heats = min(mind.listed, mind.playouts), mind.playouts, 0
    while 1 << heats < running:
        heats += 1
    for place in range(running):
        plan.totals[place] = 0.0
    while running > 1 and budget >= running:
        deals = max(budget // heats // running, 1)
        for _ in range(deals):
            _deal_hidden_cards(rules, table, hand, plan, stream)
            for place in range(running):
                plan.totals[place] += _play_out(plan, mind.moves[place])
        _rank(mind, plan, running)
        budget, heats, running = budget - deals * running, heats - 1, (running + 1) // 2
