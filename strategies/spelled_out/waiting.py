"""Plain moves wait to be scored eight at a time, with no branch on any score, as their letters arrive."""

from simulator.games.spelled_out.kernels.codes import code_of
from simulator.games.spelled_out.kernels.state import NO_ENTRY
from simulator.kernels.bits import eight_bytes, lowest_bit
from simulator.kernels.blocks import LANES, empty_block
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.lanes import lanes_reaching, larger, largest, load_lanes, load_singly, store_lanes
from simulator.kernels.refs import int64s
from strategies.spelled_out.scoring import plain_scores
from strategies.spelled_out.shortlist import NO_BAR, consider
from strategies.spelled_out.state import MOST_WAITING


@inlined
def put_off(setup: Record, agent: Record, search: Record, scratch: Record, picks: int, shared: int) -> None:
    """So many of the words picked from the group wait for `weigh_waiting`."""
    waiting, search.move.entry = scratch.waiting, NO_ENTRY
    group, under = code_of(search.move), eight_bytes(search.move.under)
    for first in range(0, picks, LANES):
        if waiting.count + LANES > MOST_WAITING:
            weigh_waiting(setup, agent, scratch)
        place = waiting.count
        store_lanes(waiting.entries, place, load_singly(int64s(search.picks), first))
        store_lanes(waiting.groups, place, group)
        store_lanes(waiting.unders, place, under)
        store_lanes(waiting.scores, place, shared)
        waiting.count = place + min(picks - first, LANES)


@kernel
def weigh_waiting(setup: Record, agent: Record, scratch: Record) -> None:
    waiting, best, reaching = scratch.waiting, empty_block() + scratch.bar, 0
    store_lanes(waiting.scores, waiting.count, 2 * NO_BAR)  # for the lanes left over
    for first in range(0, waiting.count, LANES):
        entries, unders = load_lanes(waiting.entries, first), load_lanes(waiting.unders, first)
        scores = load_lanes(waiting.scores, first) + plain_scores(setup, agent, scratch, entries, unders)
        store_lanes(waiting.scores, first, scores)
        best = larger(best, scores)
    least = largest(best) if scratch.wanted == 1 else scratch.bar
    for first in range(0, waiting.count, LANES):
        reaching |= lanes_reaching(load_lanes(waiting.scores, first), least) << first
    while reaching:
        place = lowest_bit(reaching)
        reaching &= reaching - 1
        consider(scratch, waiting.groups[place] + waiting.entries[place] - NO_ENTRY, waiting.scores[place])
    waiting.count = 0
