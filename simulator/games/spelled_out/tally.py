"""Counting what happens in a game, into its row. Nothing here changes play."""

from simulator.games.spelled_out.bonuses import pictured_as
from simulator.games.spelled_out.endings import PLAYING
from simulator.games.spelled_out.hands import card_of
from simulator.games.spelled_out.house import LAY, PASS, REBUILD
from simulator.games.spelled_out.state import MATCHING, NO_CARD, PICTURE
from simulator.kernels.bits import count_bits, lowest_bit
from simulator.kernels.chance import mix
from simulator.kernels.compiling import Array, Record, inlined, kernel
from simulator.kernels.records import clear_record


@kernel
def seats_holding(setup: Record, board: Record) -> tuple[int, int]:
    """The set of seats with the fewest cards, and the set with the most."""
    least = most = board.hand_sizes[0]
    for seat in range(setup.players):
        least, most = min(least, board.hand_sizes[seat]), max(most, board.hand_sizes[seat])
    leading = trailing = 0
    for seat in range(setup.players):
        leading |= (board.hand_sizes[seat] == least) << seat
        trailing |= (board.hand_sizes[seat] == most) << seat
    return leading, trailing


@kernel
def _count_letters(setup: Record, state: Record, counts: Array) -> int:
    total = 0
    for seat in range(setup.players):
        total += state.hands[seat].size
        for letter in range(len(counts)):
            counts[letter] += state.hands[seat].held[letter]
    return total


@kernel
def start_tally(setup: Record, state: Record, number: int) -> None:
    tally = state.tally
    clear_record(tally.row)
    tally.leader = 0
    tally.row.number, tally.row.first = number, state.board.first + 1
    _count_letters(setup, state, tally.row.letter_dealt)
    for seat in range(setup.players):
        tally.waits[seat] = 0
    for card in range(setup.cards):
        tally.fired[card] = 0


@inlined
def _tally_word(setup: Record, tally: Record, turn: Record) -> None:
    row, move = tally.row, turn.move
    tally.waits[turn.seat] = 0
    row.words += 1
    row.word_cards += move.length
    row.rebuilds += move.kind == REBUILD
    if move.kind == LAY:
        row.openings += 1
        row.opening_cards += move.length
    row.matching_bonuses += turn.bonuses & MATCHING != 0
    if turn.bonuses & PICTURE:
        row.picture_bonuses += 1
        for card in move.counted[: move.length]:
            if card != NO_CARD and setup.picture[card] == pictured_as(setup, move):
                tally.fired[card] += 1


@inlined
def _tally_lead(setup: Record, board: Record, tally: Record) -> None:
    """Hands are compared only after whole laps: within one, whoever has just moved tends to lead."""
    leading, trailing = seats_holding(setup, board)
    if board.turns % setup.players == 0:
        tally.trailing[board.turns // setup.players] = trailing & ~leading
    if count_bits(leading) == 1:
        tally.row.lead_changes += tally.leader != 0 and leading != tally.leader
        tally.leader = leading


@inlined
def _finish_row(setup: Record, state: Record) -> None:
    board, tally = state.board, state.tally
    row = tally.row
    row.turns, row.ending, row.winners = board.turns, board.ending, board.winners
    row.course = mix(row.course, board.winners)
    row.cards_left = _count_letters(setup, state, row.letter_left)
    halfway = max(board.turns // setup.players // 2, 1)
    row.comeback = board.turns > halfway * setup.players and tally.trailing[halfway] & board.winners != 0


@kernel
def tally_turn(setup: Record, state: Record) -> None:
    board, turn, tally = state.board, state.turn, state.tally
    row, move = tally.row, turn.move
    who_and_what = move.kind | turn.seat << 2 | move.zone << 5 | turn.parted << 8
    row.course = mix(mix(row.course, move.entry) ^ who_and_what, move.added)
    if move.kind == PASS:
        row.passes += 1
        tally.waits[turn.seat] += 1
        row.longest_wait = max(row.longest_wait, tally.waits[turn.seat])
    else:
        _tally_word(setup, tally, turn)
    fired = turn.fired | state.search.bans
    while fired:
        row.house_fired[lowest_bit(fired)] += 1
        fired &= fired - 1
    if board.winners or board.turns % setup.players == 0:
        _tally_lead(setup, board, tally)
    if board.ending != PLAYING:
        _finish_row(setup, state)


@kernel
def note_holders(setup: Record, state: Record, holders: Array) -> None:
    """Writes the seat, from 1, that holds each card."""
    for seat in range(setup.players):
        for letter in range(setup.lexicon.faces):
            for copy in range(state.hands[seat].held[letter]):
                holders[card_of(setup, state.hands[seat], letter, copy)] = seat + 1
