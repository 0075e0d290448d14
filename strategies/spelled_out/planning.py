"""The planner: it plays its best candidates out, in games imagined from its own view.

Every candidate meets the same imagined deals, and after each stage the worse half is dropped. In its
imagination all players weigh moves as it does, each with their own vocabulary.
"""

from simulator.games.spelled_out.endings import PLAYING
from simulator.games.spelled_out.kernels.hands import copy_hand
from simulator.games.spelled_out.kernels.teams import same_side, side_total
from simulator.games.spelled_out.kernels.unseen import deal_unseen
from simulator.kernels.bits import count_bits, has_bit, lowest_bit
from simulator.kernels.chance import mix
from simulator.kernels.compiling import Record, inlined, rare
from simulator.kernels.records import copy_record
from simulator.kernels.refs import int32s
from strategies.spelled_out.shortlist import GOING_OUT
from strategies.spelled_out.turns import carry_out, choose

_STAGES = 3
_WIN = 840
_CARD_LEFT = 40  # a near miss says something too, and is far less noisy than a win
_MOST_TURNS = 100  # a game that has not ended by then is judged by the cards left


@inlined
def _imagine(setup: Record, board: Record, hand: Record, world: Record, key: int) -> None:
    address, size = world.board.made.address, world.board.made.size
    copy_record(world.board, board)
    world.board.made.address, world.board.made.size = address, size
    for word in range(board.words_made):
        int32s(world.board.made)[word] = int32s(board.made)[word]
    received = world.hands[board.seat].received
    copy_hand(setup, world.hands[board.seat], hand)
    world.hands[board.seat].received = received + 1
    deal_unseen(setup, world, mix(key, 0))
    world.luck = mix(key, 1)


@inlined
def _reward(setup: Record, board: Record, seat: int) -> int:
    """For the player's side. In a match, the cards that the others are left with count for it too."""
    side, winners = count_bits(setup.sides[seat]), board.match_winners
    won = _WIN * side // count_bits(winners) if has_bit(winners, seat) else 0
    ours, theirs = side_total(setup, seat, board.hand_sizes), 0
    for other in range(setup.players):
        if setup.rounds > 1 and not same_side(setup, seat, other):
            theirs += board.hand_sizes[other]
    return won - _CARD_LEFT * ours // side + _CARD_LEFT * theirs // (setup.players - side)


@inlined
def _play_out(setup: Record, world: Record, agent: Record, scratch: Record, code: int) -> int:
    """The reward of the player who begins with this move, at the end of the round."""
    board = world.board
    seat, last_turn = board.seat, board.turns + _MOST_TURNS
    while True:
        carry_out(setup, world, agent, code)
        if board.ending != PLAYING or board.turns == last_turn:
            break
        code = choose(setup, world, agent, scratch, 1)
    return _reward(setup, board, seat)


@inlined
def _least_rewarded(scratch: Record, running: int) -> int:
    worst = lowest_bit(running)
    for candidate in range(scratch.listed):
        if has_bit(running, candidate) and scratch.rewards[candidate] <= scratch.rewards[worst]:
            worst = candidate
    return worst


@rare
def plan(
    setup: Record, board: Record, hand: Record, agent: Record, scratch: Record, world: Record, spare: Record
) -> int:
    """The code of the best move in the shortlist. `world` and `spare` are free to be written over."""
    if scratch.listed == 1 or scratch.scores[0] == GOING_OUT:
        return scratch.codes[0]
    running, deals, budget = (1 << scratch.listed) - 1, 0, agent.playouts
    for candidate in range(scratch.listed):
        scratch.rewards[candidate] = 0
    for stages_left in range(_STAGES, 0, -1):
        rivals = count_bits(running)
        if rivals == 1:
            break
        for _ in range(budget // stages_left // rivals):
            deals, budget = deals + 1, budget - rivals
            for candidate in range(scratch.listed):
                if has_bit(running, candidate):
                    _imagine(setup, board, hand, world, mix(scratch.key, deals))
                    scratch.rewards[candidate] += _play_out(
                        setup, world, agent, spare, scratch.codes[candidate]
                    )
        while count_bits(running) > min(1 << (stages_left - 1), rivals):
            running &= ~(1 << _least_rewarded(scratch, running))
    return scratch.codes[lowest_bit(running)]
