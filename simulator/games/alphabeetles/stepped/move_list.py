"""The legal moves of one decision, as a Python bot is given them."""

from collections.abc import Sequence

from simulator.games.alphabeetles.kernels.codes import (
    FINISH,
    KINDS,
    SUBTRACT,
    SWAPPING,
    TAKE,
    WILD_ADD,
    WILD_COVER,
    parts_of,
)
from simulator.games.alphabeetles.kernels.state import DECK
from simulator.games.alphabeetles.views import Move
from simulator.games.lazy_moves import LazyMoves

_UNDERS = ((), ("double-card",), ("double-winner",), ("double-card", "double-winner"))
_FACES_PLAYED = {SWAPPING: "swap", SUBTRACT: "minus", FINISH: "double-winner"}


class MoveList(LazyMoves[Move]):
    move_type = Move

    def __init__(self, codes: list[int], faces: Sequence[str], spelling: Sequence[str]) -> None:
        super().__init__(codes)
        self._faces, self._spelling = faces, spelling

    def _build(self, code: int) -> Move:
        kind, choice, extra = parts_of.py_func(code)  # type: ignore[attr-defined]
        name, face, text = KINDS[kind], self._faces[choice], "".join(self._spelling)
        if kind <= WILD_COVER:
            word = (text if name == "add" else "".join(self._spelling[:-1])) + face
            wild = kind in (WILD_ADD, WILD_COVER)
            return Move(name, word, "wild" if wild else face, face, _UNDERS[extra])
        if kind == TAKE:
            return Move(name, text, face)
        target = ("deck" if extra == DECK else extra + 1) if name in ("swap", "minus") else None
        give = face if name == "swap" else None
        return Move(name, None if name == "pass" else text, _FACES_PLAYED.get(kind), give=give, target=target)
