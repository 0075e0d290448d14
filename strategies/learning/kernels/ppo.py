"""One update of the network from a few games: PPO (Schulman and others, 2017), drawn toward a magnet.

The magnet is a slow average of the network itself, as in magnetic mirror descent (Sokota and others, 2023).
Without it, self-play goes round in circles wherever the right play is a mix. A sparring partner's
moves teach too, as far as the learner might have made them (V-trace: Espeholt and others, 2018). They count
by the root of that, or it would never take up a move that it had ruled out.
"""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from simulator.kernels.compiling import Array, numeric, numeric_entry
from strategies.learning.kernels.network import (
    FIRST_BIAS,
    HEAD_SCALE,
    SECOND_BIAS,
    VALUES,
    WIDTH,
    forward,
    gather,
    head,
    log_chances,
)

_CLIP = 0.2
_MOMENTUM, _MEMORY = np.float32(0.8), np.float32(0.99)  # Adam's two rates


class Batch(NamedTuple):
    """Decisions, in the order in which they were made."""

    tokens: Array
    edges: Array  # decision i has the tokens from edges[i] to edges[i + 1]
    moves: Array
    made: Array
    drawn: Array  # the chance that a sparring partner had of making that move, or 0 for the learner's own
    following: Array  # the same player's next decision in that game, or -1
    returns: Array  # of that game: for each player, from the mover on
    columns: int


class Rates(NamedTuple):
    step: float
    entropy: float
    floor: float  # a pull toward even play which, unlike entropy's, still reaches a move that was given up
    magnet: float
    value: float
    blend: float  # lambda, of generalised advantage estimation
    discount: float
    minibatch: int


class _Work(NamedTuple):
    """Zeros, since compiled code does not allocate."""

    found: Array  # the rows of every decision's position
    sizes: Array  # and their weights
    inputs: Array  # decision i has those from inputs[i] to inputs[i + 1]
    offers: Array  # likewise, its moves in `by_move`
    sloping: Array  # the rows of one decision's moves
    by_row: Array
    by_move: Array
    by_seat: Array
    by_decision: Array  # the log chance of each move made, and how far it stands for the learner's own
    layers: Array
    touched: Array


def update(
    net: Array,
    magnet: Array,
    adam: Array,
    starts: Array,
    rows: Array,
    weights: Array,
    batch: Batch,
    order: Array,
    rates: Rates,
) -> None:
    """`adam` has each row's gradient and its two averages. `order` lists the decisions to learn from."""
    most = int((starts[batch.tokens + 1] - starts[batch.tokens]).sum()) + 1
    offers, floats = np.append(0, batch.moves.cumsum()), partial(np.zeros, dtype=np.float32)
    work = _Work(
        np.empty(most, np.int32),
        np.empty(most, np.float32),
        np.zeros_like(offers),
        offers,
        np.empty(most, np.int32),
        floats((2, len(net))),
        floats((2, offers[-1])),
        floats((2, *batch.returns.shape)),
        floats((2, len(batch.moves))),
        floats((8, WIDTH)),
        np.zeros(len(net), np.bool_),
    )
    _update(net, magnet, adam, starts, rows, weights, batch, order, rates, work)


@numeric_entry
def _update(
    net: Array,
    magnet: Array,
    adam: Array,
    starts: Array,
    rows: Array,
    weights: Array,
    batch: Batch,
    order: Array,
    rates: Rates,
    work: _Work,
) -> None:
    count, players = batch.returns.shape
    found, sizes, inputs, offers, sloping, by_row, by_move, by_seat, by_decision, layers, touched = work
    sums, slopes, pull, logs = by_row[0], by_row[1], by_move[0], by_move[1]
    first, second, back_first, back_second = layers[0], layers[1], layers[2], layers[3]
    values, targets, before, trust = by_seat[0], by_seat[1], by_decision[0], by_decision[1]

    for at in range(count):
        split = batch.edges[at + 1] - batch.moves[at] * batch.columns
        position, of_moves = batch.tokens[batch.edges[at] : split], batch.tokens[split : batch.edges[at + 1]]
        low = inputs[at]
        inputs[at + 1] = high = low + gather(position, starts, rows, weights, sums, found[low:], sizes[low:])
        if rates.magnet:
            forward(magnet, found[low:high], sizes[low:high], first, second)
            log_chances(
                magnet, of_moves, starts, rows, weights, second, slopes, pull[offers[at] : offers[at + 1]]
            )
        forward(net, found[low:high], sizes[low:high], first, second)
        log_chances(net, of_moves, starts, rows, weights, second, slopes, logs[: batch.moves[at]])
        before[at] = logs[batch.made[at]]
        trust[at] = min(math.exp(before[at]) / batch.drawn[at], 1) if batch.drawn[at] else 1
        for seat in range(players):
            values[at, seat] = head(net, VALUES + seat, second)
    mean = square = 0.0
    for at in range(count - 1, -1, -1):
        later = batch.following[at]
        for seat in range(players):
            if later < 0:
                targets[at, seat] = batch.returns[at, seat]
            else:
                blend = rates.blend * trust[later]
                blended = blend * targets[later, seat] + (1 - blend) * values[later, seat]
                targets[at, seat] = rates.discount * blended
        mean += (targets[at, 0] - values[at, 0]) / count
        square += (targets[at, 0] - values[at, 0]) ** 2 / count
    spread = math.sqrt(max(square - mean * mean, 0)) + 0.01

    gradient = adam[0]
    for done in range(len(order)):
        at = order[done]
        moves, low, high, offered = batch.moves[at], inputs[at], inputs[at + 1], offers[at]
        of_moves = batch.tokens[batch.edges[at + 1] - moves * batch.columns : batch.edges[at + 1]]
        forward(net, found[low:high], sizes[low:high], first, second)
        log_chances(net, of_moves, starts, rows, weights, second, slopes, logs[:moves])
        advantage = (targets[at, 0] - values[at, 0] - mean) / spread
        ratio = math.exp(logs[batch.made[at]] - before[at])
        gain = advantage * min(ratio, 3) * math.sqrt(trust[at])
        if (ratio - 1) * math.copysign(1, advantage) > _CLIP:
            gain = 0.0
        usual = 0.0
        for move in range(moves):
            cost = (rates.entropy + rates.magnet) * logs[move] - rates.magnet * pull[offered + move]
            usual += math.exp(logs[move]) * cost
        used = 0
        for unit in range(WIDTH):
            back_second[unit] = 0
        for move in range(moves):
            cost = (rates.entropy + rates.magnet) * logs[move] - rates.magnet * pull[offered + move]
            slope = math.exp(logs[move]) * (gain + cost - usual) - gain * (move == batch.made[at])
            slope += rates.floor * (math.exp(logs[move]) - 1 / moves)
            if abs(slope) > 1e-4:
                for column in range(move, len(of_moves), moves):
                    for part in range(starts[of_moves[column]], starts[of_moves[column] + 1]):
                        sloping[used] = rows[part]
                        used += slopes[rows[part]] == 0
                        slopes[rows[part]] += slope * weights[part]
        for row in sloping[:used]:
            _back_from_head(net, gradient, row, np.float64(slopes[row]), second, back_second)
            slopes[row], touched[row] = 0, True
        for seat in range(players):
            share = 1.0 if seat == 0 else 0.5 / players
            error = (head(net, VALUES + seat, second) - targets[at, seat]) / spread
            slope = rates.value * error * share * math.sqrt(trust[at])
            _back_from_head(net, gradient, VALUES + seat, slope, second, back_second)
            touched[VALUES + seat] = True
        back_second[WIDTH - 1] = 0
        for unit in range(WIDTH):
            back_first[unit] = back_second[unit] * (first[unit] > 0)
            back_second[unit] *= second[unit] > first[unit]
            gradient[SECOND_BIAS, unit] += back_second[unit]
        for row in range(WIDTH):
            if first[row] > 0:
                active = first[row]
                back_first[row] += head(net, row, back_second) / HEAD_SCALE
                sums[row] += active
                for unit in range(WIDTH):
                    gradient[row, unit] += active * back_second[unit]
        for unit in range(WIDTH):
            gradient[FIRST_BIAS, unit] += back_first[unit]
        for each in range(low, high):
            row, size = found[each], sizes[each]
            sums[row] += size
            touched[row] = True
            for unit in range(WIDTH):
                gradient[row, unit] += size * back_first[unit]
        if (done + 1) % rates.minibatch == 0:
            _step(net, adam, touched, sums, rates, layers[4:6], layers[6:])


@numeric
def _back_from_head(net: Array, gradient: Array, row: int, slope: float, second: Array, back: Array) -> None:
    scaled = np.float32(slope * HEAD_SCALE)
    for unit in range(WIDTH):
        gradient[row, unit] += scaled * second[unit]
        back[unit] += scaled * net[row, unit]


@numeric
def _step(
    net: Array, adam: Array, touched: Array, sums: Array, rates: Rates, of_biases: Array, shift: Array
) -> None:
    """Adam's, on the rows that were used. It learns sooner by stepping as if each input had a mean of 0."""
    gradient, step = adam[0], np.float32(rates.step)
    for layer in range(2):
        for unit in range(WIDTH):
            of_biases[layer, unit], shift[layer, unit] = gradient[SECOND_BIAS + layer, unit], 0
    for row in range(len(net)):
        if touched[row] or row < VALUES:
            layer, mean = int(row >= WIDTH), np.float32(sums[row] / rates.minibatch)
            for unit in range(WIDTH):
                slope = gradient[row, unit] - mean * of_biases[layer, unit]
                adam[1, row, unit] = moving = slope + _MOMENTUM * (adam[1, row, unit] - slope)
                adam[2, row, unit] = size = slope * slope + _MEMORY * (adam[2, row, unit] - slope * slope)
                change = step * moving / (np.sqrt(size) + np.float32(1e-3))
                net[row, unit] -= change
                shift[layer, unit] += mean * change
                gradient[row, unit] = 0
            touched[row], sums[row] = False, 0
    for layer in range(2):
        for unit in range(WIDTH):
            net[SECOND_BIAS + layer, unit] += shift[layer, unit]
