"""The Monte Carlo planner: it imagines the unseen cards, and plays its best moves out to the round's end.

It supposes that everyone knows its own words and weighs moves as it does. Candidates are tried on the same
imagined deals, and after each heat the worse half drop out.
"""

import math

from simulator.games.alphabeetles.kernels.moves import NO_LETTERS, first_move, list_moves
from simulator.games.alphabeetles.kernels.points import best_score, leaders
from simulator.games.alphabeetles.kernels.rounds import end_round
from simulator.games.alphabeetles.kernels.rules import make_move
from simulator.games.alphabeetles.kernels.state import BLIND, DOUBLE_WINNER, MINUS, PLAYING, REDEAL, SWAP
from simulator.games.alphabeetles.kernels.unseen import deal_unseen, recall, sort_cards
from simulator.kernels.bits import count_bits, has_bit
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.records import copy_record
from strategies.alphabeetles.scoring import POINTS
from strategies.alphabeetles.weighing import weigh_moves

# Fitted to the winners of careful tables under the standard rules, where other cards in hand told nothing.
_SWING_CARDS = 4.5  # a swing, in cards of average points
_DOUBLE_WINNER_EDGE, _SWAP_EDGE, _MINUS_EDGE = 1.65, 1.3, 0.5  # log odds of winning, for each one held
# Play-outs are noisy, so the weights' favourite starts up to this many wins ahead of the other moves.
_HEAD_START = 4.0


@inlined
def _suppose(setup: Record, board: Record, agent: Record, scratch: Record) -> None:
    copy_record(scratch.setup, setup)
    copy_record(scratch.agent, agent)
    row = setup.vocabulary[board.seat]
    scratch.setup.judges, scratch.agent.wanted, scratch.agent.overlooked = 1 << row, 1, NO_LETTERS
    for seat in range(setup.players):
        scratch.setup.vocabulary[seat] = row
        copy_record(scratch.setup.known[seat], setup.known[board.seat])
    points = 0
    for letter in range(setup.letters):
        points += setup.copies[letter] * setup.letter_points[letter]
    scratch.swing = max(_SWING_CARDS * points / setup.playing_cards, 1.0)


@inlined
def _hand_edge(setup: Record, hand: Record) -> float:
    """What a hand that is carried into the next round adds to the log odds of winning."""
    if setup.hands == REDEAL:
        return 0.0
    finishing = _DOUBLE_WINNER_EDGE * hand.count[DOUBLE_WINNER] + _MINUS_EDGE * hand.count[MINUS]
    swapping = 0 if setup.swap_sight == BLIND else _SWAP_EDGE * hand.count[SWAP]
    return swapping + (finishing if setup.finishing_move else 0)


@inlined
def _rounds_left(scratch: Record) -> float:
    """On the way to a target, a leader gains about one swing a round."""
    setup, board = scratch.setup, scratch.world.board
    left = float(setup.rounds - board.round)
    if setup.target_score:
        return min(max((setup.target_score - best_score(setup, board)) / scratch.swing, 1.0), left)
    return left


@inlined
def _winning_chance(scratch: Record, seat: int) -> float:
    """After a round: exact if it was the last, and otherwise a smooth guess from the scores and hands."""
    setup, board = scratch.setup, scratch.world.board
    if board.over:
        return has_bit(leaders(setup, board), seat) / count_bits(leaders(setup, board))
    scale, odds = scratch.swing * math.sqrt(_rounds_left(scratch)), 0.0
    own = board.scores[seat] / scale + _hand_edge(setup, scratch.world.hands[seat])
    for each in range(setup.players):
        odds += math.exp(board.scores[each] / scale + _hand_edge(setup, scratch.world.hands[each]) - own)
    return 1 / odds


@kernel
def _play_out(scratch: Record, move: int, overlooked: int) -> float:
    setup, world, board = scratch.setup, scratch.world, scratch.world.board
    copy_record(world, scratch.guess.dealt)
    while board.ending == PLAYING:
        hand = world.hands[board.seat]
        list_moves(setup, board, hand, world.menu, overlooked)
        if move < 0 and world.menu.size == 1:
            move = first_move(world.menu)
        elif move < 0:
            weigh_moves(setup, board, hand, world.menu, scratch.agent, world.stream)
            move = scratch.agent.moves[0]
        make_move(setup, world, move)
        move, overlooked = -1, NO_LETTERS
    end_round(setup, world)
    return _winning_chance(scratch, scratch.guess.known.board.seat)


@inlined
def _rank(agent: Record, scratch: Record, running: int) -> None:
    """Sorts the candidates by their totals. Among equals, the weights' order stands."""
    totals, moves = scratch.totals, agent.moves
    for start in range(1, running):
        place = start
        while place > 0 and totals[place] > totals[place - 1]:
            totals[place], totals[place - 1] = totals[place - 1], totals[place]
            moves[place], moves[place - 1] = moves[place - 1], moves[place]
            place -= 1


@kernel
def plan(
    setup: Record,
    board: Record,
    history: Record,
    hand: Record,
    agent: Record,
    scratch: Record,
    stream: Record,
) -> None:
    """Puts the best of the shortlist first, within `agent.playouts` play-outs."""
    _suppose(setup, board, agent, scratch)
    sort_cards(setup, board, hand, scratch.guess)
    recall(setup, board, history, scratch.guess)
    running, budget, heats = min(agent.listed, agent.playouts), agent.playouts, 0
    while 1 << heats < running:
        heats += 1
    for place in range(running):
        behind = (agent.scores[0] - agent.scores[place]) / max(agent.weights[POINTS], 1e-9)
        scratch.totals[place] = -_HEAD_START * min(behind / scratch.swing, 1.0)
    while running > 1 and budget >= running:
        deals = max(budget // heats // running, 1)
        for _ in range(deals):
            deal_unseen(setup, board, hand, scratch.guess, stream)
            for place in range(running):
                scratch.totals[place] += _play_out(scratch, agent.moves[place], agent.overlooked)
        _rank(agent, scratch, running)
        budget, heats, running = budget - deals * running, heats - 1, (running + 1) // 2
