"""The legal moves of one turn, as a Python bot is given them."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from simulator.games.lazy_dataclass import promiser_of
from simulator.games.lazy_moves import LazyMoves
from simulator.games.spelled_out.house import EDIT, KINDS, PASS, REBUILD
from simulator.games.spelled_out.kernels.codes import parts_of
from simulator.games.spelled_out.kernels.lexicon import Lexicon
from simulator.games.spelled_out.kernels.state import NO_ENTRY
from simulator.games.spelled_out.views import Move, Zone

_promise_move, _PASS = promiser_of(Move), Move("pass")
_parts_of = parts_of.py_func  # type: ignore[attr-defined]


class MoveList(LazyMoves[Move]):
    move_type = Move

    def __init__(
        self,
        codes: Sequence[int],
        lexicon: Lexicon,
        zones: Sequence[Zone],
        hand: list[str],
        own_zone: list[str],
    ) -> None:
        """The letters of `hand` and of all the cards in `own_zone` are needed only if the deck has blanks."""
        super().__init__(codes)
        self._position = lexicon, zones, hand, own_zone

    def _codes_like(self, move: Move) -> list[int]:
        codes = np.array(self.codes, np.int64)
        entries = self._position[0].entries_of(move.word) if isinstance(move.word, str) else [NO_ENTRY]
        return codes[np.isin(_parts_of(codes)[0], entries)].tolist()

    def _promise(self, code: int) -> Move:
        return _promise_move(_move_of, (code, self._position))

    def _build(self, code: int) -> Move:
        return _move_of((code, self._position))


def _move_of(facts: tuple[int, tuple[Lexicon, Sequence[Zone], list[str], list[str]]]) -> Move:
    """Apart from the list, since a promise that referred to its list would leave a cycle in every turn."""
    code, (lexicon, zones, hand, own_zone) = facts
    entry, kind, _, zone, added_set = _parts_of(code)
    if kind == PASS:
        return _PASS
    spelling = laid = lexicon.spelling(entry)
    added = places_in(added_set)
    if kind == EDIT:
        under = list(zones[zone].spelling)
        for place in added:
            under.insert(place, "")
        laid = tuple([new for new, old in zip(spelling, under, strict=True) if new != old])
    pool = hand + own_zone if kind == REBUILD else hand
    blanks = _missing(laid, pool) if pool else ()
    return Move(KINDS[kind], "".join(spelling), zone + 1, added, spelling, laid, blanks)


def _missing(laid: tuple[str, ...], pool: list[str]) -> tuple[str, ...]:
    return tuple([each for place, each in enumerate(laid) if laid[:place].count(each) >= pool.count(each)])


@lru_cache(maxsize=1024)
def places_in(members: int) -> tuple[int, ...]:
    return tuple([place for place in range(members.bit_length()) if members >> place & 1])
