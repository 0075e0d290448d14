"""The legal moves of one decision, for a Python bot. There can be thousands, so each is built late."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar, overload

Move = TypeVar("Move")


class LazyMoves(Sequence[Move]):
    """`codes` are the engine's numbers for the moves."""

    move_type: type[Move]

    def __init__(self, codes: Sequence[int]) -> None:
        self.codes = codes
        self._built: dict[int, Move] = {}

    def __len__(self) -> int:
        return len(self.codes)

    @overload
    def __getitem__(self, rank: int) -> Move: ...
    @overload
    def __getitem__(self, rank: slice) -> list[Move]: ...
    def __getitem__(self, rank: int | slice) -> Move | list[Move]:
        if isinstance(rank, slice):
            return list(map(self.describe, self.codes[rank]))
        code = self.codes[rank]
        if code not in self._built:
            self._built[code] = self._promise(code)
        return self._built[code]

    def __iter__(self) -> Iterator[Move]:
        return map(self.describe, self.codes)

    def __contains__(self, move: object) -> bool:
        return self.code_of(move) is not None

    def __repr__(self) -> str:
        return f"<{len(self)} legal moves>"

    def code_of(self, move: object) -> int | None:
        """None unless `move` is one of these."""
        for code, built in self._built.items():
            if built is move:
                return code
        if not isinstance(move, self.move_type):
            return None
        return next((code for code in self._codes_like(move) if self.describe(code) == move), None)

    def ranks_like(self, move: Move) -> list[int]:
        """Where the moves are that might equal `move`, found without building any."""
        like = set(self._codes_like(move))
        return [rank for rank, code in enumerate(self.codes) if code in like]

    def describe(self, code: int) -> Move:
        if code not in self._built:
            self._built[code] = self._build(code)
        return self._built[code]

    def _promise(self, code: int) -> Move:
        """A move that was picked by its rank, and may never be read."""
        return self._build(code)

    def _codes_like(self, move: Move) -> Iterable[int]:
        """Those that might stand for a move that was not built here."""
        return self.codes

    @abstractmethod
    def _build(self, code: int) -> Move: ...
