"""The legal moves of one decision, as a Python bot is given them."""

from collections.abc import Iterator, Sequence
from typing import overload

from simulator.games.alphabeetles import moves as codes
from simulator.games.alphabeetles.friendly import Move
from simulator.games.alphabeetles.state import DECK

_UNDERS = ((), ("double-card",), ("double-winner",), ("double-card", "double-winner"))
_FACES_PLAYED = {codes.SWAPPING: "swap", codes.SUBTRACT: "minus", codes.FINISH: "double-winner"}


class Moves(Sequence[Move]):
    """Each is built when it is first asked for."""

    def __init__(self, numbers: list[int], faces: Sequence[str], spelling: Sequence[str]) -> None:
        self.numbers, self._faces, self._spelling = numbers, faces, spelling
        self._built: dict[int, Move] = {}

    def __len__(self) -> int:
        return len(self.numbers)

    @overload
    def __getitem__(self, rank: int) -> Move: ...
    @overload
    def __getitem__(self, rank: slice) -> list[Move]: ...
    def __getitem__(self, rank: int | slice) -> Move | list[Move]:
        if isinstance(rank, slice):
            return [self.describe(number) for number in self.numbers[rank]]
        return self.describe(self.numbers[rank])

    def __iter__(self) -> Iterator[Move]:
        return map(self.describe, self.numbers)

    def __contains__(self, move: object) -> bool:
        return self.number_of(move) is not None

    def number_of(self, move: object) -> int | None:
        """The engine's number for `move`, if it is one of these."""
        if not isinstance(move, Move):
            return None
        for number, built in self._built.items():
            if built is move:
                return number
        return next((number for number in self.numbers if self.describe(number) == move), None)

    def describe(self, number: int) -> Move:
        if number not in self._built:
            self._built[number] = self._build(*codes.parts_of.py_func(number))  # type: ignore[attr-defined]
        return self._built[number]

    def _build(self, kind: int, choice: int, extra: int) -> Move:
        name, face, text = codes.KINDS[kind], self._faces[choice], "".join(self._spelling)
        if kind <= codes.WILD_COVER:
            word = (text if name == "add" else "".join(self._spelling[:-1])) + face
            wild = kind in (codes.WILD_ADD, codes.WILD_COVER)
            return Move(name, word, "wild" if wild else face, face, _UNDERS[extra])
        if kind == codes.TAKE:
            return Move(name, text, face)
        target = ("deck" if extra == DECK else extra + 1) if name in ("swap", "minus") else None
        give = face if name == "swap" else None
        return Move(name, None if name == "pass" else text, _FACES_PLAYED.get(kind), give=give, target=target)
