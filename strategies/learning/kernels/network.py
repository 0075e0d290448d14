"""A small network: two layers, then a value for each player and a weight for each move.

All its weights are rows of one array. It is compiled, and not left to BLAS, so that a decision takes a
microsecond or two and is the same whatever other games are being played beside it.
"""

import math

import numpy as np

from simulator.kernels.compiling import Array, numeric, numeric_entry
from simulator.limits import MAX_PLAYERS

WIDTH = 64
# The rows before these lead from the first layer to the second. Those after them are the inputs'.
SECOND_BIAS, FIRST_BIAS, VALUES = WIDTH, WIDTH + 1, WIDTH + 2
FIXED_ROWS = VALUES + MAX_PLAYERS
HEAD_SCALE = np.float32(0.25)
_TRACE = np.float32(1e-30)


@numeric
def gather(
    tokens: Array, starts: Array, rows: Array, weights: Array, sums: Array, found: Array, sizes: Array
) -> int:
    """Writes a position's rows to `found` and their weights to `sizes`, and counts them. `sums` is zeros."""
    count = 0
    for token in tokens:
        for at in range(starts[token], starts[token + 1]):
            row = rows[at]
            if sums[row] == 0:
                found[count] = row
                count += 1
            total = sums[row] + weights[at]
            sums[row] = total if total != 0 else _TRACE  # so that no row is found twice
    for at in range(count):
        size, sums[found[at]] = sums[found[at]], 0
        # So that twenty Pennies do not drown one Castle.
        sizes[at] = size if abs(size) <= 1 else math.copysign(math.sqrt(abs(size)), size)
    return count


@numeric
def forward(net: Array, found: Array, sizes: Array, first: Array, second: Array) -> None:
    """Fills the two layers. The second adds to the first, and its last unit is always 1."""
    for unit in range(WIDTH):
        first[unit], second[unit] = net[FIRST_BIAS, unit], net[SECOND_BIAS, unit]
    for at in range(0, len(found) - 3, 4):  # four rows at once spare three stores in four
        a, b, c, d = found[at], found[at + 1], found[at + 2], found[at + 3]
        w, x, y, z = sizes[at], sizes[at + 1], sizes[at + 2], sizes[at + 3]
        for unit in range(WIDTH):
            first[unit] += w * net[a, unit] + x * net[b, unit] + y * net[c, unit] + z * net[d, unit]
    for at in range(len(found) // 4 * 4, len(found)):
        row, size = found[at], sizes[at]
        for unit in range(WIDTH):
            first[unit] += size * net[row, unit]
    for row in range(WIDTH):
        first[row] = size = max(first[row], np.float32(0))
        if size > 0:
            for unit in range(WIDTH):
                second[unit] += size * net[row, unit]
    for unit in range(WIDTH):
        second[unit] = max(second[unit], np.float32(0)) + first[unit]
    second[WIDTH - 1] = 1


@numeric
def head(net: Array, row: int, second: Array) -> np.float32:
    total = np.float32(0)
    for unit in range(WIDTH):
        total += net[row, unit] * second[unit]
    return total * HEAD_SCALE


@numeric
def log_chances(
    net: Array,
    tokens: Array,
    starts: Array,
    rows: Array,
    weights: Array,
    second: Array,
    sums: Array,
    out: Array,
) -> None:
    """Of each move. `tokens` has one for each of `out`, column after column. `sums` is zeros."""
    moves = len(out)
    for move in range(moves):
        out[move] = 0
    for column in range(0, len(tokens), moves):
        for move in range(moves):
            token, total = tokens[column + move], np.float32(0)
            for at in range(starts[token], starts[token + 1]):
                if sums[rows[at]] == 0:  # moves share most of their rows
                    sums[rows[at]] = head(net, rows[at], second)
                total += weights[at] * sums[rows[at]]
            out[move] += total
    for token in tokens:
        for at in range(starts[token], starts[token + 1]):
            sums[rows[at]] = 0
    top, whole = out[0], np.float32(0)
    for move in range(moves):
        top = max(top, out[move])
    for move in range(moves):
        whole += math.exp(out[move] - top)
    top += math.log(whole)
    for move in range(moves):
        out[move] -= top


@numeric_entry
def decide(
    packed: bytes,
    moves: int,
    columns: int,
    key: int,
    sharpness: float,
    net: Array,
    starts: Array,
    rows: Array,
    weights: Array,
    found: Array,
    work: Array,
) -> int:
    """Draws a move by the luck of `key`, with each move's chance raised to the power `sharpness`.

    `found` has a place for each of the network's rows and each token. `work` has two for each row, which
    begin as zeros, and the two layers. At its end this leaves each player's value, from the mover on, and
    each move's odds.
    """
    size = len(net)
    tokens = found[size : size + len(packed) // 4]
    for at in range(len(tokens)):
        tokens[at] = packed[4 * at] | packed[4 * at + 1] << 8 | packed[4 * at + 2] << 16
    position, layers = len(tokens) - moves * columns, 2 * size
    sums, sizes, first = work[:size], work[size:layers], work[layers : layers + WIDTH]
    second, odds = work[layers + WIDTH : layers + 2 * WIDTH], work[len(work) - moves :]
    count = gather(tokens[:position], starts, rows, weights, sums, found, sizes)
    forward(net, found[:count], sizes, first, second)
    log_chances(net, tokens[position:], starts, rows, weights, second, sums, odds)
    for seat in range(MAX_PLAYERS):
        work[len(work) - moves - MAX_PLAYERS + seat] = head(net, VALUES + seat, second)
    whole, top = 0.0, odds[0]
    for move in range(moves):
        top = max(top, odds[move])
    for move in range(moves):
        odds[move] = math.exp(np.float32(sharpness) * (odds[move] - top))
        whole += odds[move]
    mixed = np.uint64(key) * np.uint64(0x9E3779B97F4A7C15)  # SplitMix64
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    left = whole * (mixed >> np.uint64(11)) / 2.0**53
    for move in range(moves):
        left -= odds[move]
        if left < 0:
            return move
    return moves - 1
