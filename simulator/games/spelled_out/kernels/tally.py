"""Counting what happens in a game, into its row. Nothing here changes play."""

from simulator.games.spelled_out.endings import WIN
from simulator.games.spelled_out.house import LAY, MATCHING, PASS, PICTURE, REBUILD
from simulator.games.spelled_out.kernels.bonuses import pictured_as
from simulator.games.spelled_out.kernels.hands import card_of
from simulator.games.spelled_out.kernels.state import NO_CARD
from simulator.games.spelled_out.kernels.teams import is_one_side, lowest_and_highest
from simulator.kernels.bits import has_bit, lowest_bit
from simulator.kernels.chance import mix
from simulator.kernels.compiling import Array, Record, inlined, kernel
from simulator.kernels.records import clear_record

_NOBODY = 1 << 30  # more cards than anybody has


@kernel
def note_holders(setup: Record, state: Record, holders: Array) -> None:
    """Writes the seat, from 1, that holds each card."""
    for seat in range(setup.players):
        for letter in range(setup.faces):
            for copy in range(state.hands[seat].held[letter]):
                holders[card_of(setup, state.hands[seat], letter, copy)] = seat + 1


@kernel
def _count_letters(setup: Record, state: Record, counts: Array) -> int:
    total = 0
    for seat in range(setup.players):
        total += state.hands[seat].size
        for letter in range(setup.faces):
            counts[letter] += state.hands[seat].held[letter]
    return total


@kernel
def start_tally(setup: Record, state: Record, number: int) -> None:
    tally = state.tally
    clear_record(tally.row)
    tally.leader, tally.row.number = 0, number
    for card in range(setup.cards):
        tally.fired[card] = 0


@kernel
def tally_deal(setup: Record, state: Record) -> None:
    tally = state.tally
    if state.board.round == 0:
        tally.row.first = state.board.first + 1
    _count_letters(setup, state, tally.row.letter_dealt)
    for seat in range(setup.players):
        tally.waits[seat] = tally.last_moved[seat] = 0
    if setup.draws:
        for card in range(setup.cards):
            tally.holders[card] = 0
        note_holders(setup, state, tally.holders)


@inlined
def _tally_draws(setup: Record, tally: Record, turn: Record) -> None:
    """A card that is drawn counts as dealt, once a round."""
    for place in range(turn.drawn):
        card = turn.drawn_cards[place]
        if not tally.holders[card]:
            tally.holders[card] = turn.drawn_by[place] + 1
            tally.row.letter_dealt[setup.letter[card]] += 1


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


@kernel
def _tally_lead(setup: Record, tally: Record, cards: Array) -> int:
    """From the cards that count against each seat. Returns the set of seats that are last."""
    leading, trailing = lowest_and_highest(setup, cards)
    if is_one_side(setup, leading):
        tally.row.lead_changes += tally.leader != 0 and leading != tally.leader
        tally.leader = leading
    return trailing & ~leading


@kernel
def _margin(setup: Record, cards: Array, winners: int) -> int:
    """How many more cards count against the best loser than against the best winner."""
    best_winner = best_loser = _NOBODY
    for seat in range(setup.players):
        if has_bit(winners, seat):
            best_winner = min(best_winner, cards[seat])
        else:
            best_loser = min(best_loser, cards[seat])
    return 0 if best_loser == _NOBODY else best_loser - best_winner


@kernel
def tally_turn(setup: Record, state: Record) -> None:
    board, turn, tally = state.board, state.turn, state.tally
    row, move = tally.row, turn.move
    who_and_what = move.kind | turn.seat << 2 | move.zone << 5 | turn.parted << 8 | turn.drawn << 20
    row.course = mix(mix(row.course, move.entry) ^ who_and_what, move.added)
    row.longest_gap = max(row.longest_gap, board.turns - 1 - tally.last_moved[turn.seat])
    tally.last_moved[turn.seat] = board.turns
    if move.kind == PASS:
        row.passes += 1
        tally.waits[turn.seat] += 1
        row.longest_wait = max(row.longest_wait, tally.waits[turn.seat])
    else:
        _tally_word(setup, tally, turn)
    _tally_draws(setup, tally, turn)
    fired = turn.fired | state.search.bans
    while fired:
        row.house_fired[lowest_bit(fired)] += 1
        fired &= fired - 1
    # Hands are compared only after whole laps: within one, whoever has just moved tends to lead.
    if setup.rounds == 1 and board.turns % setup.players == 0:
        tally.trailing[board.turns // setup.players] = _tally_lead(setup, tally, board.hand_sizes)


@kernel
def tally_round(setup: Record, state: Record) -> None:
    board, tally = state.board, state.tally
    row = tally.row
    row.turns += board.turns
    for seat in range(setup.players):
        row.longest_gap = max(row.longest_gap, board.turns - tally.last_moved[seat])
    row.ending, row.winners = board.ending, board.match_winners
    row.round_endings[board.ending - WIN] += 1
    row.course = mix(row.course, board.winners)
    row.cards_left += _count_letters(setup, state, row.letter_left)
    if setup.rounds > 1:
        tally.trailing[board.round + 1] = _tally_lead(setup, tally, board.totals)
        row.margin = _margin(setup, board.totals, board.match_winners)
        row.comeback = tally.trailing[setup.rounds // 2] & board.match_winners != 0
    elif board.winners:
        _tally_lead(setup, tally, board.hand_sizes)
        row.margin = _margin(setup, board.hand_sizes, board.winners)
        halfway = max(board.turns // setup.players // 2, 1)
        row.comeback = board.turns > halfway * setup.players and tally.trailing[halfway] & board.winners != 0
