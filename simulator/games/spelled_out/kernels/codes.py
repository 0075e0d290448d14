"""A move as one integer, for lists of moves."""

from simulator.games.spelled_out.house import PASS
from simulator.games.spelled_out.kernels.lexicon import length_of
from simulator.kernels.compiling import Record, inlined


@inlined
def code_of(move: Record) -> int:
    return (move.entry + 1) | move.kind << 24 | move.forced << 26 | move.zone << 27 | move.added << 30


@inlined
def parts_of(code: int) -> tuple[int, int, int, int, int]:
    """The entry, the kind, whether it is forced, the zone and the set of places added."""
    return (code & 0xFFFFFF) - 1, code >> 24 & 3, code >> 26 & 1, code >> 27 & 7, code >> 30


@inlined
def read_code(setup: Record, code: int, move: Record) -> None:
    move.entry, move.kind, move.forced, move.zone, move.added = parts_of(code)
    move.length = 0 if move.kind == PASS else length_of(setup.lexicon, move.entry)
