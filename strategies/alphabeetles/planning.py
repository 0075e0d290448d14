"""The Monte Carlo planner: it imagines the unseen cards, and plays its best moves out to the round's end.

It supposes that everyone knows its own words and weighs moves as it does. Candidates are tried on the same
imagined deals, and after each heat the worse half drop out.
"""

import math

import numpy as np

from simulator.games.alphabeetles.moves import list_moves, move_at
from simulator.games.alphabeetles.rounds import end_round
from simulator.games.alphabeetles.rules import apply_move
from simulator.games.alphabeetles.scoring import leaders
from simulator.games.alphabeetles.state import (
    BLIND,
    DOUBLE_WINNER,
    MINUS,
    PLAYING,
    REDEAL,
    RULES,
    STATE,
    SWAP,
    record,
)
from simulator.kernels.bits import count_bits, has_bit
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.records import copy_record
from strategies.alphabeetles.imagining import GUESS, deal_hidden_cards, recall, sort_cards
from strategies.alphabeetles.mind import MIND, SHORTLIST
from strategies.alphabeetles.weighing import weigh_moves
from strategies.alphabeetles.worth import POINTS

PLAN = record(
    swing=np.float64,  # the lead that multiplies the odds of winning by e, with one round left
    totals=(np.float64, SHORTLIST),
    rules=RULES,  # as the planner supposes them
    mind=MIND,  # of everyone in a play-out
    guess=GUESS,
    world=STATE,
)

# Fitted to the winners of careful tables under the standard rules, where other cards in hand told nothing.
_SWING_CARDS = 4.5  # a swing, in cards of average points
_DOUBLE_WINNER_EDGE, _SWAP_EDGE, _MINUS_EDGE = 1.65, 1.3, 0.5  # log odds of winning, for each one held
# Play-outs are noisy, so the weights' favourite starts up to this many wins ahead of the other moves.
_HEAD_START = 4.0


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
    plan.swing = max(_SWING_CARDS * points / rules.playing_cards, 1.0)


@inlined
def _hand_edge(rules: Record, hand: Record) -> float:
    """What a hand that is carried into the next round adds to the log odds of winning."""
    if rules.hands == REDEAL:
        return 0.0
    finishing = _DOUBLE_WINNER_EDGE * hand.count[DOUBLE_WINNER] + _MINUS_EDGE * hand.count[MINUS]
    return finishing * rules.finishing_move + _SWAP_EDGE * hand.count[SWAP] * (rules.swap_sight != BLIND)


@inlined
def _winning_chance(plan: Record, seat: int) -> float:
    """After a round: exact if it was the last, and otherwise a smooth guess from the scores and hands."""
    rules, table = plan.rules, plan.world.table
    if table.round == rules.rounds:
        return has_bit(leaders(rules, table), seat) / count_bits(leaders(rules, table))
    scale, odds = plan.swing * math.sqrt(rules.rounds - table.round), 0.0
    own = table.scores[seat] / scale + _hand_edge(rules, plan.world.hands[seat])
    for each in range(rules.players):
        odds += math.exp(table.scores[each] / scale + _hand_edge(rules, plan.world.hands[each]) - own)
    return 1 / odds


@kernel
def _play_out(plan: Record, move: int) -> float:
    rules, world, table = plan.rules, plan.world, plan.world.table
    copy_record(world, plan.guess.dealt)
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
    return _winning_chance(plan, plan.guess.known.table.seat)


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
    rules: Record, table: Record, history: Record, hand: Record, mind: Record, plan: Record, stream: Record
) -> None:
    """Puts the best of the shortlist first, within `mind.playouts` play-outs."""
    _suppose(rules, table, mind, plan)
    sort_cards(rules, table, hand, plan.guess)
    recall(rules, table, history, plan.guess)
    running, budget, heats = min(mind.listed, mind.playouts), mind.playouts, 0
    while 1 << heats < running:
        heats += 1
    for place in range(running):
        behind = (mind.worths[0] - mind.worths[place]) / max(mind.weights[POINTS], 1e-9)
        plan.totals[place] = -_HEAD_START * min(behind / plan.swing, 1.0)
    while running > 1 and budget >= running:
        deals = max(budget // heats // running, 1)
        for _ in range(deals):
            deal_hidden_cards(rules, table, hand, plan.guess, stream)
            for place in range(running):
                plan.totals[place] += _play_out(plan, mind.moves[place])
        _rank(mind, plan, running)
        budget, heats, running = budget - deals * running, heats - 1, (running + 1) // 2
