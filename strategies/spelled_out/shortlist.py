"""The best few moves so far. Ties are broken by a hash, so the order of the search never matters."""

from simulator.kernels.chance import mix
from simulator.kernels.compiling import Record, inlined, kernel

GOING_OUT = 1 << 60  # no weights add up to this
NO_BAR = -GOING_OUT


@inlined
def start_shortlist(scratch: Record, wanted: int) -> None:
    scratch.wanted, scratch.listed, scratch.waiting.count, scratch.bar = wanted, 0, 0, NO_BAR


@kernel
def consider(scratch: Record, code: int, score: int) -> None:
    tie_break, place = mix(scratch.key, code), scratch.listed
    while place > 0:
        ahead = place - 1
        if score < scratch.scores[ahead] or (
            score == scratch.scores[ahead] and tie_break <= scratch.tie_breaks[ahead]
        ):
            break
        if place < scratch.wanted:
            _put(scratch, place, scratch.codes[ahead], scratch.scores[ahead], scratch.tie_breaks[ahead])
        place = ahead
    if place < scratch.wanted:
        _put(scratch, place, code, score, tie_break)
        scratch.listed = min(scratch.listed + 1, scratch.wanted)
    if scratch.listed == scratch.wanted:
        scratch.bar = scratch.scores[scratch.listed - 1]


@inlined
def _put(scratch: Record, place: int, code: int, score: int, tie_break: int) -> None:
    scratch.codes[place], scratch.scores[place], scratch.tie_breaks[place] = code, score, tie_break
