"""Counting what happens in a game, for its row. Nothing here changes the play."""

from simulator.games.alphabeetles.kernels.lexicon import is_complete
from simulator.games.alphabeetles.kernels.points import (
    best_rival_score,
    collects,
    leaders,
    winners_share,
    winnings,
)
from simulator.games.alphabeetles.kernels.state import (
    DEAD,
    DOUBLE_CARD,
    DOUBLE_WINNER,
    NOBODY,
    SWAP,
    TURN_LIMIT,
    WILD,
    WORD,
)
from simulator.games.alphabeetles.options import COUNTED_ROUNDS, LONG_WORD
from simulator.kernels.bits import count_bits, lowest_bit
from simulator.kernels.chance import mix
from simulator.kernels.compiling import Array, Record, inlined, kernel
from simulator.limits import MAX_FACES, MAX_PLAYERS

CARD_COLUMNS = ("dealt", "stranded", "fired")


@inlined
def tally_fired(state: Record, fired: int) -> None:
    while fired:
        state.tally.row.house_fired[lowest_bit(fired)] += 1
        fired &= fired - 1


@inlined
def tally_decision(state: Record, move: int) -> None:
    state.tally.row.course = mix(state.tally.row.course, move * MAX_PLAYERS + state.board.seat)
    state.tally.had_choice |= state.menu.size > 1
    tally_fired(state, state.menu.bans)


@inlined
def tally_bonus(state: Record, face: int, card: int) -> None:
    state.tally.row.bonus_played[face - MAX_FACES] += 1
    state.tally.played[card] += state.tally.played[card] < 255


@inlined
def tally_swing(state: Record, face: int, points: int) -> None:
    state.tally.row.bonus_swing[face - MAX_FACES] += points


@inlined
def tally_turn(state: Record, blank: bool) -> None:
    row, waits, seat = state.tally.row, state.tally.waits, state.board.seat
    row.blank_turns += blank
    row.unplayable_turns += blank & (not state.tally.had_choice)
    state.tally.had_choice = False
    waits[seat] = waits[seat] + 1 if blank else 0
    row.longest_wait = max(row.longest_wait, waits[seat])
    row.longest_stall = max(row.longest_stall, state.board.stall)


@inlined
def _tally_win(setup: Record, state: Record) -> None:
    board, row = state.board, state.tally.row
    points, fired = state.latest.round_points, state.latest.round_fired
    # The winning claim was made a lap before the round ended: here, on the winner's first turn.
    instant = board.turn < 2 * setup.players
    row.won_rounds += 1
    row.points += points
    row.instant_rounds += instant
    row.capital_instant[board.text[0]] += instant
    row.starter_rounds += board.claim == board.starter
    row.extended_rounds += is_complete(setup, board.stem)
    row.word_cards += board.length
    row.word_lengths[min(board.length, LONG_WORD)] += 1
    if collects(setup, board.claim_face):
        cards, doubled = winners_share(setup, board, board.claim)
        tally_swing(state, DOUBLE_CARD, points - winnings(setup, cards, board.double_winners, fired))
        tally_swing(state, DOUBLE_WINNER, points - winnings(setup, cards + doubled, 0, fired))
    tally_swing(state, WILD, points if board.claim_face == WILD else 0)
    tally_swing(state, SWAP, points if board.claim_swapped else 0)


@inlined
def _tally_hands(setup: Record, board: Record, row: Record) -> None:
    held = 0
    for seat in range(setup.players):
        held += board.hand_sizes[seat]
        row.largest_hand = max(row.largest_hand, board.hand_sizes[seat])
    row.final_hands = held
    if board.round < COUNTED_ROUNDS:
        row.hands_after[board.round] = held


@inlined
def _tally_standings(setup: Record, board: Record, row: Record, tally: Record) -> None:
    ahead = leaders(setup, board)
    leader = lowest_bit(ahead)
    if count_bits(ahead) == 1:
        row.lead_changes += tally.leader != NOBODY and tally.leader != leader
        tally.leader = leader
    tally.leaders_after[board.round] = ahead
    if board.over:
        row.winners, row.top_score = ahead, board.scores[leader]
        row.margin = board.scores[leader] - best_rival_score(setup, board, leader)
        row.comeback = board.round > 0 and ahead & tally.leaders_after[(board.round - 1) // 2] == 0


@kernel
def tally_round(setup: Record, state: Record) -> None:
    """Once the round has been scored."""
    board, row = state.board, state.tally.row
    row.turns += board.turn
    row.longest_gap = max(row.longest_gap, min(board.turn, setup.players - 1))  # nobody ever loses a turn
    row.dead_rounds += board.ending == DEAD
    row.limit_rounds += board.ending == TURN_LIMIT
    row.empty_deck_rounds += board.deck_size == 0
    row.capital_rounds[board.text[0]] += 1
    row.capital_dead[board.text[0]] += board.ending == DEAD
    if board.ending == WORD:
        _tally_win(setup, state)
    _tally_hands(setup, board, row)
    _tally_standings(setup, board, row, state.tally)


@kernel
def track_cards(state: Record, columns: Array, game: int) -> None:
    """Fills a finished game's row of each of CARD_COLUMNS."""
    for card in range(columns.shape[2]):
        columns[0, game, card] = state.tally.dealt[card]
        columns[1, game, card] = state.piles.holder[card] != 0
        columns[2, game, card] = state.tally.played[card]
