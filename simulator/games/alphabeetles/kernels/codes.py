"""A move as one number, its code.

That holds its kind, a choice (the letter laid, or the face given or taken) and an extra (the doubles
underneath, or the target).
"""

from simulator.games.alphabeetles.house import ADDING, COVERING
from simulator.games.alphabeetles.kernels.state import WILD
from simulator.kernels.compiling import Record, inlined

KINDS = ("add", "add", "cover", "cover", "draw", "pass", "swap", "take", "minus", "finish")
ADD, WILD_ADD, COVER, WILD_COVER, DRAW, PASS, SWAPPING, TAKE, SUBTRACT, FINISH = range(len(KINDS))
ON_DOUBLE_CARD, ON_DOUBLE_WINNER = 1, 2  # the bits of a letter's extra

BYTE = 256  # each part of a move is a digit in this base


@inlined
def move_in(group: Record, choice: int, extra: int) -> int:
    return group.base + choice * BYTE + extra


@inlined
def parts_of(move: int) -> tuple[int, int, int]:
    """Its kind, choice and extra."""
    return move >> 16, move >> 8 & BYTE - 1, move & BYTE - 1


@inlined
def way_of(kind: int) -> int:
    """Whether a move that lays a letter is ADDING or COVERING."""
    return ADDING if kind <= WILD_ADD else COVERING


@inlined
def face_laid(kind: int, letter: int) -> int:
    return WILD if kind & 1 else letter
