"""The best few moves so far. Ties are broken by a hash, so the order of the search never matters."""

from simulator.kernels.chance import mix
from simulator.kernels.compiling import Record, inlined, kernel

GOING_OUT = 1 << 60  # no weights add up to this
NO_BAR = -GOING_OUT


@inlined
def start_shortlist(thought: Record, wanted: int) -> None:
    thought.wanted, thought.listed, thought.waiting.count, thought.bar = wanted, 0, 0, NO_BAR


@kernel
def consider(thought: Record, code: int, score: int) -> None:
    tie_break, place = mix(thought.key, code), thought.listed
    while place > 0:
        ahead = place - 1
        if score < thought.scores[ahead] or (
            score == thought.scores[ahead] and tie_break <= thought.tie_breaks[ahead]
        ):
            break
        if place < thought.wanted:
            _put(thought, place, thought.codes[ahead], thought.scores[ahead], thought.tie_breaks[ahead])
        place = ahead
    if place < thought.wanted:
        _put(thought, place, code, score, tie_break)
        thought.listed = min(thought.listed + 1, thought.wanted)
    if thought.listed == thought.wanted:
        thought.bar = thought.scores[thought.listed - 1]


@inlined
def _put(thought: Record, place: int, code: int, score: int, tie_break: int) -> None:
    thought.codes[place], thought.scores[place], thought.tie_breaks[place] = code, score, tie_break
