"""The legal moves of one turn, for a Python bot. A turn can have thousands, so each is built late."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import overload

import numpy as np

from simulator.games.spelled_out.codes import parts_of
from simulator.games.spelled_out.friendly import Move, Zone
from simulator.games.spelled_out.house import EDIT, KINDS, PASS
from simulator.games.spelled_out.lexicon import Lexicon

_parts_of = parts_of.py_func  # type: ignore[attr-defined]


class MoveList(Sequence[Move]):
    def __init__(self, codes: np.ndarray, lexicon: Lexicon, zones: Sequence[Zone]) -> None:
        self._codes, self._lexicon, self._zones = codes, lexicon, zones
        self._built: dict[int, Move] = {}

    def __len__(self) -> int:
        return len(self._codes)

    @overload
    def __getitem__(self, rank: int) -> Move: ...
    @overload
    def __getitem__(self, rank: slice) -> list[Move]: ...
    def __getitem__(self, rank: int | slice) -> Move | list[Move]:
        if isinstance(rank, slice):
            return list(map(self._move, self._codes[rank].tolist()))
        return self._move(int(self._codes[rank]))

    def __iter__(self) -> Iterator[Move]:
        return map(self._move, self._codes.tolist())

    def __contains__(self, move: object) -> bool:
        return self.code_of(move) is not None

    def __repr__(self) -> str:
        return f"<{len(self)} legal moves>"

    def code_of(self, move: object) -> int | None:
        """The engine's code for `move`, if it is one of these."""
        if not isinstance(move, Move):
            return None
        for code, built in self._built.items():
            if built is move:
                return code
        entries = _parts_of(self._codes)[0]
        alike = (
            np.isin(entries, self._lexicon.entries_of(move.word))
            if isinstance(move.word, str)
            else entries < 0
        )
        return next((code for code in self._codes[alike].tolist() if self._move(code) == move), None)

    def _move(self, code: int) -> Move:
        if code not in self._built:
            self._built[code] = self._build(*_parts_of(code))
        return self._built[code]

    def _build(self, entry: int, kind: int, _forced: int, zone: int, added_set: int) -> Move:
        if kind == PASS:
            return Move("pass")
        spelling = laid = self._lexicon.spelling(entry)
        added = places_in(added_set)
        if kind == EDIT:
            under = [card.letter for card in self._zones[zone].cards]
            for place in added:
                under.insert(place, "")
            laid = tuple([new for new, old in zip(spelling, under, strict=True) if new != old])
        return Move(KINDS[kind], "".join(spelling), zone + 1, added, spelling, laid)


@lru_cache(maxsize=1024)
def places_in(members: int) -> tuple[int, ...]:
    return tuple([place for place in range(members.bit_length()) if members >> place & 1])
