"""Random numbers (SplitMix64). A stream is a record, so that it can be started anywhere from a key.

Game i depends only on (seed, i): `game_key` gives its key, and `mix` derives one for each purpose.
"""

import numpy as np

from simulator.kernels.bits import shift_down
from simulator.kernels.compiling import Record, inlined

STREAM = np.dtype([("state", np.int64)], align=True)

_STEP, _FIRST, _SECOND = np.array(
    [0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB], np.uint64
).view(np.int64)


@inlined
def _scramble(bits: int) -> int:
    # Unsigned products wrap; LLVM may assume that signed ones never overflow.
    bits = np.int64(np.uint64(bits ^ shift_down(bits, 30)) * np.uint64(_FIRST))  # type: ignore[assignment]
    bits = np.int64(np.uint64(bits ^ shift_down(bits, 27)) * np.uint64(_SECOND))  # type: ignore[assignment]
    return bits ^ shift_down(bits, 31)


@inlined
def mix(key: int, part: int) -> int:
    """A new key, unrelated to `key` and to that of any other `part`."""
    return _scramble(np.int64(np.uint64(key) + np.uint64(part + 1) * np.uint64(_STEP)))  # type: ignore[arg-type]


@inlined
def game_key(seed: int, number: int) -> int:
    return mix(mix(0, seed), number)


@inlined
def next_bits(stream: Record) -> int:
    stream.state = np.int64(np.uint64(stream.state) + np.uint64(_STEP))
    return _scramble(stream.state)


@inlined
def below_by(key: int, count: int) -> int:
    """Uniform in 0..count-1, for a count under 2**31."""
    return (shift_down(key, 32) * count) >> 32


@inlined
def below(stream: Record, count: int) -> int:
    return below_by(next_bits(stream), count)


@inlined
def uniform(stream: Record) -> float:
    """Uniform in [0, 1)."""
    return shift_down(next_bits(stream), 11) / 2.0**53
